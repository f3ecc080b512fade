package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Decode returns UTF-8, UTF-16 or Windows-1252 text as UTF-8 without a
// byte-order mark. Text that is that already is not copied.
//
// No library does this safely: x/net's charset looks at the first kilobyte
// only, and gogs/chardet takes a short UTF-8 note with "70 °C" for Latin-1.
func Decode(data []byte) []byte {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), len(data) > 1 && data[0] != 0 && data[1] == 0:
		return decode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), data)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), len(data) > 1 && data[0] == 0 && data[1] != 0:
		return decode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), data)
	}
	if data = bytes.TrimPrefix(data, []byte("\ufeff")); utf8.Valid(data) {
		return data
	}
	// Line by line, since logs cut characters in half, and one such line must not garble the rest.
	decoded := make([]byte, 0, len(data))
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			line = decode(charmap.Windows1252, line)
		}
		decoded = append(decoded, line...)
	}
	return decoded
}

func decode(from encoding.Encoding, data []byte) []byte {
	decoded, _ := from.NewDecoder().Bytes(data) // These decoders replace what they cannot read.
	return decoded
}

// DecodeLines is like [Decode], and makes every line end in "\n".
func DecodeLines(data []byte) []byte {
	data = bytes.ReplaceAll(Decode(data), []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
}

// HeadLength is how many bytes of a file [IsBinary] looks at.
const HeadLength = 512

// IsBinary reports whether data is no text. Text may have a stray NUL, and the
// run of them that a crash leaves at its end.
func IsBinary(data []byte) bool {
	head := bytes.TrimRight(data[:min(len(data), HeadLength)], "\x00")
	return len(head) == 0 && len(data) > 0 || bytes.Count(Decode(head), []byte{0}) > 1
}
