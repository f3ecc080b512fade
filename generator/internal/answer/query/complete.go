package query

import (
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
)

// Complete returns the words of a query that begin with what a user has typed.
func (d *Data) Complete(typed string) []string {
	dimensions := lists.Mapped(d.Dimensions(), func(dim *Dimension) string { return dim.Name })
	var choices []string
	name, _, hasValue := strings.Cut(typed, "=")
	switch dim, err := d.Dimension(strings.TrimSuffix(name, "!")); {
	case !hasValue:
		for _, word := range slices.Concat(Keywords, dimensions) {
			choices = append(choices, word+"=")
		}
	case name == "rows" || name == "columns":
		choices = slices.Concat(dimensions, []string{Cell, MetricAxis})
	case name == "lines":
		choices = slices.Concat(dimensions, []string{Cell})
	case name == "show":
		choices = dimensions
	case name == "x":
		choices = slices.Concat(dimensions, d.Metrics.Names())
	case name == "metric":
		choices = d.Metrics.Names()
	case name == "keep":
		choices = []string{string(KeepBest), string(KeepLatest)}
	case err == nil:
		choices = dim.Keys()
	}
	done := typed[:strings.LastIndexAny(typed, "=,")+1]
	var words []string
	for _, choice := range choices {
		if strings.HasPrefix(done+choice, typed) {
			words = append(words, done+choice)
		}
	}
	return words
}
