package run

import (
	"cmp"
	"sort"
)

// A Shape is all that decides whether two cells are the same one. A key alone
// makes the shape of a cell whose lengths are exact.
type Shape struct {
	Key
	Test
	// Mean is set when the lengths are measured means, and Stated when a person
	// named the workload.
	Mean, Stated bool
}

// Shape returns the shape of a cell.
func (m *Measurement) Shape() Shape {
	return Shape{m.Key, m.Test, m.MeanLengths, m.StatedWorkload}
}

// Output returns the length of the reply in any phase, or 0 if it is not known.
func (s Shape) Output() int { return cmp.Or(s.OutputLength, s.ReplyLength) }

// SameCell reports whether two cells have the same row and the same load.
func (s Shape) SameCell(other Shape) bool { return s.Load() == other.Load() && s.SameRow(other) }

// SameRow reports whether two cells are the same but for their loads.
func (s Shape) SameRow(other Shape) bool {
	return s.Phase == other.Phase &&
		(s.SamePrompt(other) && SameLength(s.OutputLength, other.OutputLength, s.Mean || other.Mean) || s.OneWorkload(other))
}

// SamePrompt reports whether two cells have the same context, as much of it cached.
func (s Shape) SamePrompt(other Shape) bool {
	mean := s.Mean || other.Mean
	return SameLength(s.Context, other.Context, mean) && SameLength(s.CachedTokens, other.CachedTokens, mean)
}

// OneWorkload reports whether a person named two cells alike, so that their
// measured lengths need not agree.
func (s Shape) OneWorkload(other Shape) bool {
	return s.Stated && other.Stated && s.Test == other.Test && (s.Mean || other.Mean)
}

// SameLength reports whether two token counts name the same row: within 1% when
// both were stated, and within 5% when either is a measured mean.
func SameLength(a, b int, mean bool) bool {
	percent := 1
	if mean {
		percent = 5
	}
	low, high := min(a, b), max(a, b)
	return (high-low)*100 <= high*percent
}

// A Load is the part of a key that matches exactly or not at all.
type Load struct {
	Phase       Phase
	Concurrency int
	RequestRate float64
}

// Load returns the key without its lengths.
func (k Key) Load() Load { return Load{k.Phase, k.Concurrency, k.RequestRate} }

// Near returns the cells of a run that may be in a key's row, so that a search need not try all.
func (r *Run) Near(key Key) []Measurement {
	from := func(context int) int {
		bound := Key{Phase: key.Phase, Context: context}
		return sort.Search(len(r.Measurements), func(i int) bool { return r.Measurements[i].Compare(bound) >= 0 })
	}
	slack := key.Context/16 + 1 // More than [SameLength] allows.
	return r.Measurements[from(key.Context-slack):from(key.Context+slack)]
}
