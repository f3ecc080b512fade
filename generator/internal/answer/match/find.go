package match

import (
	"slices"
	"sort"

	"benchsite/generator/internal/model/run"
)

// Find returns a run's cell at a key, or nil. Of several it takes the one with
// the best status, then the one whose key is exact, then the first.
func Find(r *run.Run, key run.Key) *run.Measurement {
	var best *run.Measurement
	cells := Near(r, key)
	for i := range cells {
		m := &cells[i]
		if LoadOf(m.Key) != LoadOf(key) || !SameRow(m.Key, key, m.MeanLengths) {
			continue
		}
		if best == nil || slices.Index(run.Statuses, m.Status) < slices.Index(run.Statuses, best.Status) ||
			m.Status == best.Status && m.Key == key && best.Key != key {
			best = m
		}
	}
	return best
}

// Near returns the cells of a run in a key's phase whose context may match the key's.
func Near(r *run.Run, key run.Key) []run.Measurement {
	from := func(context int) int {
		bound := run.Key{Phase: key.Phase, Context: context}
		return sort.Search(len(r.Measurements), func(i int) bool { return r.Measurements[i].Compare(bound) >= 0 })
	}
	slack := key.Context/16 + 1 // More than [run.SameLength] allows.
	return r.Measurements[from(key.Context-slack):from(key.Context+slack)]
}
