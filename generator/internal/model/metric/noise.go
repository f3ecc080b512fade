package metric

import (
	"math"

	"benchsite/generator/internal/model/run"
)

// Noise returns how far a cell's repeats lie apart in percent: the largest
// over the smallest or, where a tool kept only their deviation, twice that.
func (m *Metric) Noise(r *run.Run, cell *run.Measurement) run.Number {
	if low, high, n := m.Range(r, cell); n > 1 && low > 0 {
		return run.Of(Percent(high / low))
	}
	if m.followsTotal && cell.TotalTPSStddev.Or(0) > 0 {
		return cell.TotalTPSStddev.Over(cell.TotalTPS).Times(200)
	}
	return run.Number{}
}

// Range returns the least and the greatest of the n repeats behind a cell's figure.
func (m *Metric) Range(r *run.Run, cell *run.Measurement) (low, high float64, n int) {
	low, high = math.Inf(1), math.Inf(-1)
	for repeat := range cell.Counted {
		if v, ok := m.Of(r, repeat).Get(); ok {
			low, high, n = min(low, v), max(high, v), n+1
		}
	}
	return low, high, n
}

// Percent returns a ratio as a change in percent. It drops the last digits,
// which are the error of the arithmetic: 105 over 100 is 5%, not a hair more.
func Percent(ratio float64) float64 {
	return math.Floor((ratio-1)*1e11+0.5) / 1e9
}
