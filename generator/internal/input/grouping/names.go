package grouping

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/disk"
)

var (
	// timestamp matches a date with or without a time, or seconds since 1970.
	timestamp = regexp.MustCompile(`(^|[^0-9])(?:20\d\d[-_.]?[01]\d[-_.]?[0-3]\d(?:[-_tT ]?[0-2]\d[-_:.h]?[0-5]\d(?:[-_:.m]?[0-5]\d(?:[._]\d{3,6})?)?[zZ]?)?|[0-3]\d[-_.]?[0-3]\d[-_.]?202\d|1[6-9]\d{8}(?:\d{3})?)($|[^0-9])`)
	runNumber = regexp.MustCompile(`(^|[^a-z0-9])(?:(?:run|rep|repeat|trial|iter|iteration|attempt|round|pass|take|measured|measurement)[-_=# ]?\d+|r\d)($|[^a-z0-9.]|\.[a-z])`)
	shard     = regexp.MustCompile(`-\d{5}-of-\d{5}`)
)

// NameIn returns a file's path below a folder, in lower case.
func NameIn(home string, s *Source) string {
	return strings.ToLower(strings.TrimPrefix(s.Rel[len(home):], "/"))
}

// WithoutRepeatMarks removes from a name what differs between repeats.
func WithoutRepeatMarks(name string) string {
	if !strings.ContainsAny(name, "0123456789") {
		return name
	}
	if strings.Contains(name, "20") || strings.Contains(name, "1") {
		name = timestamp.ReplaceAllString(name, "$1$2")
	}
	return runNumber.ReplaceAllString(name, "$1$2")
}

// IDWords splits a name as an id does. A bare number stays with the word before
// it, so that "tp-2" and "rate-0.5" are one word each.
func IDWords(name string) []string {
	var all []string
	joined := true
	for word := range strings.SplitSeq(slug.Words(name), "-") {
		switch {
		case word == "":
		case isNumber(word) && !joined:
			all[len(all)-1] += "-" + word
		default:
			all = append(all, word)
		}
		joined = isNumber(word)
	}
	return all
}

func isNumber(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) }

// A word is a run of letters and digits in a path, in lower case.
type word struct {
	text string
	// joint is the hyphen, underscore or equals sign that alone parts it from the word before, or "".
	joint string
	// explained is set once metadata or the cells account for it.
	explained bool
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// splitWords splits at all punctuation but a point between digits.
func splitWords(name string) []word {
	var all []word
	start, gap := -1, 0
	for i, r := range name + " " {
		point := r == '.' && start >= 0 && i+1 < len(name) && isDigit(name[i-1]) && isDigit(name[i+1])
		switch inside := inWord(r) || point; {
		case inside && start < 0:
			start = i
		case !inside && start >= 0:
			w := word{text: name[start:i]}
			if joint := name[gap:start]; joint == "-" || joint == "_" || joint == "=" {
				w.joint = joint
			}
			all, start, gap = append(all, w), -1, i
		}
	}
	return all
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// pathWords returns the words of a part's path, without dates, repeat numbers
// and what its metadata explains. Clean is applied to the path first.
func (p *Part) pathWords(clean func(*Part, string) string) []word {
	rel := p.Source.Rel
	name := []byte(rel)
	var captured []word
	for _, layer := range p.Layers {
		if layer.Match != nil {
			for _, s := range layer.Match.Spans {
				blankWords(name, rel, len(rel)-s.Start, len(rel)-s.End)
			}
			if layer.Stated.Date != "" { // Without its day, a time would not be known for one.
				for _, at := range timestamp.FindAllStringSubmatchIndex(rel, -1) {
					blankWords(name, rel, at[3], at[4])
				}
			}
			for _, value := range layer.Match.Values {
				captured = append(captured, splitWords(strings.ToLower(value))...)
			}
		} else if layer.StatesSetup && layer.Dir != "" && layer.Dir != ".." {
			blankWords(name, rel, strings.LastIndexByte(layer.Dir, '/')+1, len(layer.Dir))
		}
	}
	bare := WithoutRepeatMarks(strings.ToLower(clean(p, string(name[:len(disk.Stem(rel))]))))
	if strings.Contains(bare, "-of-") {
		bare = shard.ReplaceAllString(bare, "")
	}
	words := splitWords(bare)
	for i, w := range words { // A path often says the model or the machine twice.
		words[i].explained = !isNumber(w.text) && slices.ContainsFunc(captured, func(c word) bool { return c.text == w.text })
	}
	return words
}

// blankWords overwrites in name each word of rel that reaches into a range.
func blankWords(name []byte, rel string, start, end int) {
	if first, _ := utf8.DecodeRuneInString(rel[start:]); inWord(first) {
		start = len(strings.TrimRightFunc(rel[:start], inWord))
	}
	if last, _ := utf8.DecodeLastRuneInString(rel[:end]); inWord(last) {
		end = len(rel) - len(strings.TrimLeftFunc(rel[end:], inWord))
	}
	for i := start; i < end; i++ {
		name[i] = ' '
	}
}

// terms returns the words that nothing explains. Numbers stay with the word
// before them, so that "tp-2" and "rocm6_4_4" are one term each.
func terms(words []word) []word {
	var all []word
	for i, w := range words {
		if i == 0 || words[i-1].explained {
			w.joint = ""
		}
		switch {
		case w.explained:
		case w.joint != "" && isNumber(w.text):
			all[len(all)-1].text += w.joint + w.text
		default:
			all = append(all, w)
		}
	}
	return all
}

// key is equal for two spellings of a term.
func (w word) key() string { return strings.ReplaceAll(w.text, "_", "-") }

// keyOf is equal for two names that have the same terms, in whatever order.
func keyOf(name []word) string {
	keys := make([]string, len(name))
	for i, w := range name {
		keys[i] = w.key()
	}
	slices.Sort(keys)
	return strings.Join(slices.Compact(keys), " ")
}
