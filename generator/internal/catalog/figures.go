package catalog

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A figure is a number in a name.
type figure struct {
	name *name
	// word is the index of the word that it is in.
	word   int
	number float64
	// unit is the letters that it follows, in its word or the last before; nth
	// counts the numbers between.
	unit string
	nth  int
	// attached is set if the unit is in the same word.
	attached, explained bool
}

// figures returns the numbers of a name: 1024 and 128 for "in1k_128".
func (n *name) figures() []*figure {
	var all []*figure
	unit, nth := "", 0
	for i, w := range n.words {
		var last *figure
		for rest := strings.Replace(w.text, "inf", "0", 1); rest != "" && !w.explained; {
			after := strings.TrimLeft(rest, "0123456789.")
			if len(after) < len(rest) {
				number, err := strconv.ParseFloat(rest[:len(rest)-len(after)], 64)
				if err != nil {
					number = math.NaN() // A version.
				}
				if after != "" && after[0] == 'k' {
					number, after = number*1024, after[1:]
				}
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
	return all
}

// explainNumbers marks the words whose numbers are those of the file's cells.
// A known unit needs only to be right. Any other must be right in every name.
func explainNumbers(names []*name) {
	var all, unknown, unchecked []*figure
	wrong := map[string]bool{}
	for _, n := range names {
		for _, f := range n.figures() {
			all = append(all, f)
			switch meanings, known := f.meanings(); {
			case !known:
				unknown = append(unknown, f)
			case n.measured():
				f.explained = slices.ContainsFunc(meanings, f.claim)
				wrong[f.unit] = wrong[f.unit] || !f.explained
			case len(meanings) > 0:
				unchecked = append(unchecked, f)
			}
		}
	}
	for _, f := range unchecked { // A failed log goes by the names around it.
		f.explained = !wrong[f.unit] && !math.IsNaN(f.number)
	}
	type position struct {
		unit string
		nth  int
	}
	for _, same := range groupBy(unknown, func(f *figure) position { return position{f.unit, f.nth} }) {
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
	for _, same := range groupBy(all, func(f *figure) place { return place{f.name, f.word} }) {
		if f := same[0]; !slices.ContainsFunc(same, func(f *figure) bool { return !f.explained }) {
			f.name.words[f.word].explained = true
			if _, known := f.meanings(); known {
				explainUnit(f.name.words[:f.word], f.unit)
			}
		}
	}
}

// explainUnit marks the unit that words end in, which may be several: max_input_len.
func explainUnit(words []word, unit string) {
	if len(words) == 0 || words[len(words)-1].text != unit {
		return
	}
	for i := len(words) - 1; i >= 0; i-- {
		if text := words[i].text; text != unit && text != "max" && text != "num" && text != "request" && (len(text) == 1 || len(unitAxes[text]) == 0) {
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

// claim reports whether a figure is the file's value on an axis, and notes that.
func (f *figure) claim(a axis) bool {
	unlimited := a == axisLoad && f.number == 0
	share := randomShare
	if a == axisOutput {
		share = 0.9 // The number is only a limit.
	}
	if !unlimited && !f.name.has(a, f.number, share) {
		return false
	}
	f.name.named[a] = true
	return true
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
	return rises || last != nil && !last.attached && a >= axisContext && last.number >= shortLength && last.name.has(a, last.number, nearShare)
}
