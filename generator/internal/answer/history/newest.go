package history

import (
	"slices"
	"time"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/model/run"
)

// Dated is a regression with its history and its date.
type Dated struct {
	*Regression
	History *History
	// Found is when the later of its two runs was measured.
	Found time.Time
}

// Newest lists the regressions of all histories, newest first.
func Newest(histories []*History) []Dated {
	var list []Dated
	for _, h := range histories {
		for _, r := range h.Regressions() {
			list = append(list, Dated{r, h, slices.MaxFunc([]time.Time{MeasuredAt(r.A), MeasuredAt(r.B)}, time.Time.Compare)})
		}
	}
	slices.SortStableFunc(list, func(a, b Dated) int { return b.Found.Compare(a.Found) })
	return list
}

// MeasuredAt returns the start of 1970 for a run without a date: a feed needs
// some time, and the clock must not reach the output.
func MeasuredAt(r *run.Run) time.Time {
	if at, ok := diff.Time(r); ok {
		return at.UTC()
	}
	return time.Unix(0, 0).UTC()
}
