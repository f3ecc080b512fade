package diag

import (
	"strings"
	"unicode"
)

// Printable replaces the control characters of a line, so that a file's name or
// content cannot steer the terminal that shows it.
func Printable(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, line)
}
