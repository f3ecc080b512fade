package grouping

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/lists"
)

// A figure is a number in a name.
type figure struct {
	name *name
	// word is the index of the word that it is in.
	word   int
	number float64
	// unit is the letters that it follows, in its word or the last before. It is
	// the nth, from 0, of the numbers that follow them.
	unit    string
	nth, of int
	// attached is set if the unit is in the same word.
	attached, explained bool
}

var spelledPoint = regexp.MustCompile(`(\d)p(\d+)(qps|rps|$)`)

// plainNumbers respells the rates "inf" and "0p5" as 0 and 0.5.
func plainNumbers(word string) string {
	if strings.Contains(word, "p") {
		word = spelledPoint.ReplaceAllString(word, "$1.$2$3")
	}
	return strings.Replace(word, "inf", "0", 1)
}

// joinRates makes one word of the two that spell one of a file's rates, as in
// rate_2_5 and 0-5qps. Scripts write them so to keep points out of names.
func joinRates(words []word, rates []float64) []word {
	const digits = "0123456789"
	for i := 1; i < len(words) && len(rates) > 0; i++ {
		before, after := words[i-1].text, words[i].text
		whole := before[len(strings.TrimRight(before, digits+".")):]
		fraction := after[:len(after)-len(strings.TrimLeft(after, digits))]
		if words[i].joint == "" || whole == "" || fraction == "" {
			continue
		}
		if rate, err := strconv.ParseFloat(whole+"."+fraction, 64); err == nil && slices.Contains(rates, rate) {
			words[i-1].text += "." + after
			words = slices.Delete(words, i, i+1)
		}
	}
	return words
}

// partUnits splits each word that is a chain of units and numbers, such as
// tp2c8in1024, so that the cells can explain some links and leave the others.
func partUnits(words []word) []word {
	for i, w := range slices.Backward(words) {
		if links := unitChain(w.text); len(links) > 1 && !w.explained {
			links[0].joint = w.joint
			words = slices.Replace(words, i, i+1, links...)
		}
	}
	return words
}

// unitChain returns the links of a word, or nil if it is no chain. Single
// letters alone make none, as b1c3 may be a commit.
func unitChain(text string) []word {
	var links []word
	spelledOut := false
	for text != "" {
		number := strings.TrimLeftFunc(text, unicode.IsLetter)
		unit, rest := text[:len(text)-len(number)], strings.TrimLeft(number, "0123456789.")
		if _, known := unitAxes[unit]; !known || rest == number {
			return nil
		}
		rest = strings.TrimPrefix(rest, "k")
		links, text = append(links, word{text: text[:len(text)-len(rest)]}), rest
		spelledOut = spelledOut || len(unit) > 1
	}
	if !spelledOut {
		return nil
	}
	return links
}

// figures returns the numbers of a name: 1024 and 128 for "in1k_128".
func (n *name) figures() []*figure {
	var all []*figure
	unit, nth := "", 0
	for i, w := range n.words {
		var last *figure
		for rest := plainNumbers(w.text); rest != "" && !w.explained; {
			after := strings.TrimLeft(rest, "0123456789.")
			if len(after) < len(rest) {
				var number float64
				number, after = numberOf(rest[:len(rest)-len(after)], after)
				last = &figure{name: n, word: i, number: number, unit: unit, nth: nth, attached: !isDigit(w.text[0]) && w.text != "inf"}
				all, rest, nth = append(all, last), after, nth+1
				continue
			}
			after = strings.TrimLeftFunc(rest, func(r rune) bool { return r < '0' || r > '9' })
			switch letters := rest[:len(rest)-len(after)]; {
			case last != nil && after == "":
				last.unit, last.nth = letters, 0
				if len(letters) == 1 || len(unitAxes[letters]) == 0 {
					last.number = math.NaN() // As in 8b or 300w.
				}
			case last == nil || letters != "x":
				unit, nth = letters, 0
			}
			rest = after
		}
	}
	for i, f := range slices.Backward(all) {
		f.of = f.nth + 1
		if i+1 < len(all) && all[i+1].nth == f.nth+1 {
			f.of = all[i+1].of
		}
	}
	return all
}

// numberOf reads digits, with a k that follows them. A version is not a number.
func numberOf(digits, after string) (number float64, rest string) {
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return math.NaN(), after
	}
	if rest, thousands := strings.CutPrefix(after, "k"); thousands {
		return number * 1024, rest
	}
	return number, after
}

// explainNumbers marks the words whose numbers are those of the file's cells.
func explainNumbers(names []*name) {
	var all []*figure
	for _, n := range names {
		all = append(all, n.figures()...)
	}
	known, unknown := lists.Partition(all, func(f *figure) bool { _, ok := f.meanings(); return ok })
	for _, same := range lists.Grouped(known, func(f *figure) string { return f.unit }) {
		explainByUnit(same)
	}
	type position struct {
		unit    string
		nth, of int
	}
	for _, same := range lists.Grouped(unknown, func(f *figure) position { return position{f.unit, f.nth, f.of} }) {
		for a := range axes {
			if follow(same, a) {
				for _, f := range same {
					f.explained, f.name.named[a] = true, true
				}
				break
			}
		}
	}
	type place struct {
		name *name
		word int
	}
	for _, same := range lists.Grouped(all, func(f *figure) place { return place{f.name, f.word} }) {
		if f := same[0]; !slices.ContainsFunc(same, func(f *figure) bool { return !f.explained }) {
			f.name.words[f.word].explained = true
			if _, known := f.meanings(); known {
				explainUnitWords(f.name.words[:f.word], f.unit)
			}
		}
	}
}

// explainByUnit marks the figures of one known unit that are right. A letter may
// mean anything, as in b1 and p40, so it must be right in every name. So must
// the unit of a failed log, which has no cells to go by.
func explainByUnit(figures []*figure) {
	meanings, _ := figures[0].meanings()
	alwaysRight := len(meanings) > 0 && !slices.ContainsFunc(figures, func(f *figure) bool {
		return f.name.measured() && !slices.ContainsFunc(meanings, f.fits)
	})
	if unit := figures[0].unit; len(unit) == 1 && unit != "c" && !alwaysRight {
		return
	}
	for _, f := range figures {
		if !f.name.measured() {
			f.explained = alwaysRight && !math.IsNaN(f.number)
		} else if i := slices.IndexFunc(meanings, f.fits); i >= 0 {
			f.explained, f.name.named[meanings[i]] = true, true
		}
	}
}

// explainUnitWords marks the unit that words end in, which may be several: max_input_len.
func explainUnitWords(words []word, unit string) {
	if len(words) == 0 || words[len(words)-1].text != unit {
		return
	}
	for i, w := range slices.Backward(words) {
		if text := w.text; text != unit && text != "max" && text != "num" && text != "request" && (len(text) == 1 || len(unitAxes[text]) == 0) {
			return
		}
		words[i].explained = true
	}
}

// meanings returns the axes that a figure's unit can stand for, if it is a known one.
func (f *figure) meanings() ([]axis, bool) {
	meanings, known := unitAxes[f.unit]
	if strings.HasSuffix(f.unit, "ctx") {
		meanings, known = inputAxes, true
	}
	return meanings, known && f.nth == 0 && (f.attached || len(f.unit) > 1) // Alone, b may be the second of two setups.
}

// fits reports whether a figure is one of its file's values on an axis.
func (f *figure) fits(a axis) bool {
	share := randomShare
	if a == axisOutput {
		share = 0.9 // The number is only a limit.
	}
	unlimited := a == axisLoad && f.number == 0
	return unlimited || f.name.has(a, f.number, share)
}

// follow reports whether the figures at one position are the values of an axis.
// One number may be so by chance, so they must rise with it, or be a bare length.
func follow(figures []*figure, a axis) bool {
	const shortLength, sameShare = 32, 0.25
	var last *figure
	rises := false
	for _, f := range slices.SortedStableFunc(slices.Values(figures), func(x, y *figure) int { return cmp.Compare(x.number, y.number) }) {
		n := f.name
		switch {
		case !n.measured():
			continue
		case n.named[a] || len(n.values[a]) != 1 || !n.has(a, f.number, randomShare):
			return false
		case last == nil:
		case f.number == last.number:
			if !n.has(a, last.name.values[a][0], sameShare) {
				return false
			}
		case n.values[a][0] < last.name.values[a][0] || n.has(a, last.name.values[a][0], nearShare):
			return false
		default:
			rises = true
		}
		last = f
	}
	return rises || last != nil && !last.attached && a >= axisContext && last.number >= shortLength && last.name.has(a, last.number, sameShare)
}
