package match

import (
	"slices"

	"benchsite/generator/internal/model/run"
)

// Find returns a run's cell at a key, or nil. Of several it takes the one with
// the best status, then the one whose key is exact, then the first.
func Find(r *run.Run, key run.Key) *run.Measurement {
	var best *run.Measurement
	cells := r.Near(key)
	for i := range cells {
		m := &cells[i]
		if !m.Shape().SameCell(run.Shape{Key: key}) {
			continue
		}
		if best == nil || slices.Index(run.Statuses, m.Status) < slices.Index(run.Statuses, best.Status) ||
			m.Status == best.Status && m.Key == key && best.Key != key {
			best = m
		}
	}
	return best
}
