package pick

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/model/run"
)

// A Ladder is the cells of a run that differ only in their number of users,
// fewest first.
type Ladder []*run.Measurement

// Ladders returns a ladder for each context at which a run measured a
// [SpeedEach], in the order of the run's cells.
func Ladders(r *run.Run) []Ladder {
	cells := LoadCells(r, false)
	slices.SortStableFunc(cells, rowOrder)
	var ladders []Ladder
	for len(cells) > 0 {
		end := 1
		for end < len(cells) && rowOrder(cells[0], cells[end]) == 0 {
			end++
		}
		if slices.ContainsFunc(cells[:end], hasUserSpeed) {
			ladders = append(ladders, Ladder(cells[:end:end]))
		}
		cells = cells[end:]
	}
	return ladders
}

func rowOrder(a, b *run.Measurement) int {
	rowA, rowB := a.Key, b.Key
	rowA.Concurrency, rowB.Concurrency = 0, 0
	return cmp.Or(rowA.Compare(rowB), cmp.Compare(a.Tool, b.Tool), a.Order(b.Test))
}

func hasUserSpeed(m *run.Measurement) bool {
	return m.Status == run.Valid && LimitSpeed.Of(m, 0).Known()
}

// Capacity returns the valid cell with the most users that each get at least
// minTPS, and the next cell up, which shows what stops more. Either may be nil.
func (l Ladder) Capacity(minTPS float64) (most, next *run.Measurement) {
	for _, m := range slices.Backward(l) {
		if hasUserSpeed(m) && LimitSpeed.Of(m, 0).Or(0) >= minTPS {
			return m, next
		}
		next = m
	}
	return nil, next
}
