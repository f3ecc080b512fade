package catalog

import (
	"regexp"
	"strings"
	"unicode"

	"benchsite/generator/internal/slug"
)

var (
	// timestamp matches a date with or without a time, or seconds since 1970.
	timestamp = regexp.MustCompile(`(^|[^0-9])(?:20\d\d[-_.]?[01]\d[-_.]?[0-3]\d(?:[-_t ]?[0-2]\d[-_:.h]?[0-5]\d(?:[-_:.m]?[0-5]\d(?:[._]\d{3,6})?)?z?)?|1[6-9]\d{8}(?:\d{3})?)($|[^0-9])`)
	runNumber = regexp.MustCompile(`(^|[^a-z0-9])(?:(?:run|rep|repeat|trial|iter|iteration|attempt|round|pass|take)[-_=# ]?\d+|r\d)($|[^a-z0-9.]|\.[a-z])`)
)

// nameIn returns a file's path below a folder, in lower case.
func nameIn(home string, s *source) string {
	return strings.ToLower(strings.TrimPrefix(s.rel[len(home):], "/"))
}

// withoutRepeatMarks removes from a name what differs between repeats.
func withoutRepeatMarks(name string) string {
	return runNumber.ReplaceAllString(timestamp.ReplaceAllString(name, "$1$2"), "$1$2")
}

// words splits a name at its punctuation. A bare number stays with the word
// before it, so that "tp-2" and "rate-0.5" are one word each.
func words(name string) []string {
	var all []string
	joined := true
	for word := range strings.SplitSeq(slug.Words(name), "-") {
		isNumber := !strings.ContainsFunc(word, unicode.IsLetter)
		switch {
		case word == "":
		case isNumber && !joined:
			all[len(all)-1] += "-" + word
		default:
			all = append(all, word)
		}
		joined = isNumber
	}
	return all
}
