package setup

import (
	"cmp"
	"slices"
	"strings"
)

// unexplained reports whether two variants still differ without the words that
// the changed settings account for.
func (d *Difference) unexplained(a, b string) bool {
	if a == b {
		return false
	}
	var said []string
	for _, p := range d.Changed {
		said = slices.Concat(said, pieces(p.Name), pieces(p.A), pieces(p.B))
	}
	unsaid := func(piece string) bool {
		return !slices.Contains(said, piece) && !slices.Contains(said, strings.TrimPrefix(piece, "no"))
	}
	rest := func(variant string, value func(Pair) string) []string {
		words := strings.FieldsFunc(variant, func(c rune) bool { return c == ' ' || c == '-' })
		return slices.DeleteFunc(words, func(word string) bool {
			return !slices.ContainsFunc(pieces(word), unsaid) ||
				slices.ContainsFunc(d.Changed, func(p Pair) bool { return abbreviates(word, p.Name, value(p)) })
		})
	}
	return !slices.Equal(rest(a, func(p Pair) string { return p.A }), rest(b, func(p Pair) string { return p.B }))
}

// SwitchDigits maps the values of a switch to the digits that stand for them in names.
var SwitchDigits = map[string]string{"true": "1", "on": "1", "false": "0", "off": "0", "": "0"}

// abbreviates reports whether a word is short for a setting with a value: "tp2"
// for tensor-parallel-size 2, "fa" and "nofa" for flash-attn on and off.
func abbreviates(word, name, value string) bool {
	word = strings.ToLower(word)
	letters := strings.Trim(word, digits)
	number := strings.Replace(word, letters, "", 1)
	if rest, off := strings.CutPrefix(letters, "no"); number == "" && off {
		letters, number = rest, "0"
	}
	if len(letters) < 2 || cmp.Or(number, "1") != cmp.Or(SwitchDigits[value], value) {
		return false
	}
	for words := Words(name); len(words) > 0; words = words[1:] {
		if words[0][0] == letters[0] && inOrder(letters, strings.Join(words, "")) {
			return true
		}
	}
	return false
}

// inOrder reports whether text has all the letters, in their order.
func inOrder(letters, text string) bool {
	for _, letter := range letters {
		var found bool
		if _, text, found = strings.Cut(text, string(letter)); !found {
			return false
		}
	}
	return true
}

// mentions reports whether text has all the words and numbers of part, in a row.
func mentions(text, part string) bool {
	wanted := strings.Join(pieces(part), " ")
	return wanted != "" && strings.Contains(" "+strings.Join(pieces(text), " ")+" ", " "+wanted+" ")
}

// pieces splits text into its runs of letters and its runs of digits.
func pieces(text string) (list []string) {
	for _, word := range Words(text) {
		for word != "" {
			end := len(word) - len(strings.TrimLeft(word, digits))
			if end == 0 {
				if end = strings.IndexAny(word, digits); end < 0 {
					end = len(word)
				}
			}
			list, word = append(list, word[:end]), word[end:]
		}
	}
	return list
}
