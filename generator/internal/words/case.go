package words

import (
	"strings"
	"unicode"
)

// Capitalized returns a text that starts with an ASCII word as a sentence starts.
func Capitalized(text string) string {
	first := min(1, len(text))
	return strings.ToUpper(text[:first]) + text[first:]
}

// midSentence drops the capital of a label, unless it opens with an abbreviation.
func midSentence(label string) string {
	if len(label) < 2 || unicode.IsUpper(rune(label[1])) {
		return label
	}
	return strings.ToLower(label[:1]) + label[1:]
}
