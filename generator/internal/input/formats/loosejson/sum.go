package loosejson

import (
	"bytes"
	"math"
)

// Sum adds up an array of numbers, each to 12 decimals, and returns NaN for
// anything else. Times in seconds, such as 0.03221474200017, are nearly all of
// the largest results, and it reads those several times faster than [Value.Float].
func (v Value) Sum() float64 {
	if v.Kind() != Array {
		return math.NaN()
	}
	const decimals = 12
	text, sum := v.Raw(), 0.0
	for i := skipSpace(text, 1); i < len(text)-1; {
		end := i
		if text[i] == '0' && text[i+1] == '.' {
			end = skipDigits(text, i+2)
		}
		if end > i && text[end] != 'e' && text[end] != 'E' {
			digits, whole := text[i+2:min(end, i+2+decimals)], 0
			for _, digit := range digits {
				whole = whole*10 + int(digit-'0')
			}
			sum += float64(whole) / math.Pow10(len(digits))
		} else {
			end = i + bytes.IndexAny(text[i:], ",] \t\r\n")
			n, ok := parseFloat(text[i:end])
			if !ok {
				return math.NaN()
			}
			sum += n
		}
		i = skipSpace(text, skipSpace(text, end)+1)
	}
	return sum
}
