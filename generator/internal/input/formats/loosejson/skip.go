package loosejson

import (
	"encoding/binary"
	"math/bits"
)

// Nearly all of a result file is indentation, names and digits, so the
// functions here pass over them eight bytes at a time. Each returns the offset
// of the first byte from i on that is not of its kind.
//
// In a word of eight bytes, subtracting n from each sets the top bit of the
// first byte that is below n. The bytes after that one do not matter.
const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
)

// skipPlain passes over all but quotes, backslashes and control characters.
func skipPlain(text []byte, i int) int {
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64(text[i:])
		quote, backslash := word^('"'*eachByte), word^('\\'*eachByte)
		if stop := ((word - ' '*eachByte) | (quote - eachByte) | (backslash - eachByte)) &^ word & topBits; stop != 0 {
			return i + bits.TrailingZeros64(stop)/8
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

func skipDigits(text []byte, i int) int {
	for ; i+8 <= len(text); i += 8 {
		values := binary.LittleEndian.Uint64(text[i:]) ^ ('0' * eachByte)
		if stop := (values | (values + (0x80-10)*eachByte)) & topBits; stop != 0 {
			return i + bits.TrailingZeros64(stop)/8
		}
	}
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

func isDigit(c byte) bool { return c-'0' < 10 }

func skipSpace(text []byte, i int) int {
	for i < len(text) && (text[i] == ' ' || text[i] == '\n' || text[i] == '\r' || text[i] == '\t') {
		if i++; i+8 <= len(text) {
			i += bits.TrailingZeros64(binary.LittleEndian.Uint64(text[i:])^(' '*eachByte)) / 8
		}
	}
	return i
}
