package phrase

import (
	"slices"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/units"
)

// A Book is wording by key, in which {0}, {1} and so on stand for values, and
// {0 token} for a value and its noun: "1 token", "4K tokens".
type Book map[string]string

// Say fills in the phrase of a key.
func (p Book) Say(key string, values ...string) string {
	var b strings.Builder
	rest := p[key]
	for {
		before, after, found := strings.Cut(rest, "{")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		value := values[after[0]-'0']
		var noun string
		if noun, rest, _ = strings.Cut(after[1:], "}"); noun != "" && value != "1" {
			noun += "s"
		}
		b.WriteString(value + noun)
	}
}

// Capitalized returns a text that starts with an ASCII word as a sentence starts.
func Capitalized(text string) string {
	first := min(1, len(text))
	return strings.ToUpper(text[:first]) + text[first:]
}

// MidSentence drops the capital of a label, unless it opens with an abbreviation.
func MidSentence(label string) string {
	if len(label) < 2 || label[0] > unicode.MaxASCII || unicode.IsUpper(rune(label[1])) {
		return label
	}
	return strings.ToLower(label[:1]) + label[1:]
}

// Aside follows text with a remark in brackets, if there is one.
func Aside(text, remark string) string {
	if remark == "" {
		return text
	}
	return text + " (" + remark + ")"
}

// And writes a list as "a, b and c".
func And(list []string) string {
	last := len(list) - 1
	if last < 1 {
		return strings.Join(list, "")
	}
	return strings.Join(list[:last], ", ") + " and " + list[last]
}

// NonEmpty drops the empty parts.
func NonEmpty(parts ...string) []string {
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// FirstFew joins the first few of a list and counts the rest. Its items may hold commas.
func FirstFew(list []string) string {
	const most = 4
	if len(list) > most {
		return strings.Join(list[:most-1], " / ") + " and " + units.Int(len(list)-most+1) + " more"
	}
	return strings.Join(list, " / ")
}

// FewOf lists the first few of some items, and counts the rest.
func FewOf[T any](items []T, name func(T) string) string {
	const most = 4
	names := lists.Mapped(items[:min(len(items), most)], name)
	if len(items) > most {
		names = append(names, units.Int(len(items)-most)+" more")
	}
	return And(names)
}

// Telling returns for each item those of its facts in which the items differ.
func Telling[T any](items []T, facts ...func(T) string) []string {
	told := make([]string, len(items))
	for _, of := range facts {
		if slices.ContainsFunc(items, func(item T) bool { return of(item) != of(items[0]) }) {
			for i, item := range items {
				told[i] = units.Join(" · ", told[i], of(item))
			}
		}
	}
	return told
}

// Kind returns what a message shares with those that differ from it only in their numbers.
func Kind(message string) string {
	return strings.Join(strings.FieldsFunc(message, func(c rune) bool { return !unicode.IsLetter(c) }), " ")
}

// Causes lists the reasons that a tool gave, with one of each [Kind].
func Causes(reasons []string) string {
	return FirstFew(lists.Mapped(lists.Grouped(reasons, Kind), func(alike []string) string {
		if slices.Min(alike) != slices.Max(alike) {
			return alike[0] + ", and the like"
		}
		return alike[0]
	}))
}

// UnlessZero returns the text about a number, or nothing if that is zero.
func UnlessZero[N int | float64](n N, text string) string {
	if n == 0 {
		return ""
	}
	return text
}

// Margin writes a ratio above 1 as "7.4%", "31%" or "2.2×".
func Margin(ratio float64) string {
	if ratio >= 2 {
		return units.Fixed(ratio, 1) + "×"
	}
	return units.Fixed(metric.Percent(ratio), lists.OneIf(ratio < 1.1)) + "%"
}
