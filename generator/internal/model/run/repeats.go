package run

import (
	"fmt"
	"math"
	"slices"
)

// Combine folds one or more measurements of a cell into one. The result takes
// the best status among them and the median figures of those that have it, so
// a suspect or failed repeat is kept on record and moves no number. If they
// disagree, the result is suspect.
func Combine(cells []Measurement) Measurement {
	var repeats []Measurement
	for _, cell := range cells {
		if len(cell.Repeats) > 0 {
			repeats = append(repeats, cell.Repeats...)
		} else {
			repeats = append(repeats, cell)
		}
	}
	combined := *best(repeats)
	repeats = slices.DeleteFunc(repeats, func(m Measurement) bool {
		return m.Status == OverCapacity || m.Status == NotRun
	})
	if len(repeats) < 2 {
		return combined
	}
	combined.Repeats = repeats
	for _, figure := range AllFigures {
		*figure.Field(&combined.Figures) = Median(combined.Samples(figure.Field))
	}
	combined.OwnFigures = combined.medianOwnFigures()
	combined.DoubtScatter()
	return combined
}

// best returns the first of the measurements that have the best status.
func best(repeats []Measurement) *Measurement {
	first := &repeats[0]
	for i := range repeats {
		if slices.Index(Statuses, repeats[i].Status) < slices.Index(Statuses, first.Status) {
			first = &repeats[i]
		}
	}
	return first
}

// Counted yields the repeats that stand behind a cell's figures.
func (m *Measurement) Counted(yield func(*Measurement) bool) {
	if len(m.Repeats) == 0 {
		return
	}
	status := best(m.Repeats).Status
	for i := range m.Repeats {
		if m.Repeats[i].Status == status && !yield(&m.Repeats[i]) {
			return
		}
	}
}

// HasSpread reports whether a cell has repeats, or its tool's deviation over some.
func (m *Measurement) HasSpread() bool { return len(m.Repeats) > 0 || m.TotalTPSStddev.Known() }

// Disagrees reports whether half or more of a cell's repeats lie over 10% from their median.
func (m *Measurement) Disagrees() bool {
	const tolerance = 0.1
	values, _ := m.leadSamples()
	median, far := Median(values).Or(0), 0
	for _, v := range values {
		if math.Abs(v-median) > tolerance*median {
			far++
		}
	}
	return far > 0 && 2*far >= len(values)
}

// DoubtScatter makes a cell suspect if its figure stands for measurements that
// disagree, be they its repeats or a tool's own repetitions.
func (m *Measurement) DoubtScatter() {
	var reason string
	switch {
	case m.Status != Valid && m.Status != "":
		return
	case m.Disagrees():
		values, unit := m.leadSamples()
		reason = fmt.Sprintf("its repeats disagree, from %.1f to %.1f %s", values[0], values[len(values)-1], unit)
	case m.TotalTPSStddev.Over(m.TotalTPS).Or(0) > 1.0/3:
		reason = "the tool's own repetitions deviate by over a third of the figure"
	default:
		return
	}
	if m.Reason != "" {
		reason = m.Reason + "; " + reason
	}
	m.Status, m.Reason = Suspect, reason
}

// results are the figures that a test is run for, the speeds and times, with the steadiest first.
var results = func() (all []Figure) {
	for _, unit := range []string{"tok/s", "ms", "req/s"} {
		for _, f := range AllFigures {
			if f.Tag.Get("unit") == unit && f.Tag.Get("better") != "" {
				all = append(all, f)
			}
		}
	}
	return all
}()

// rankable are the figures that have a better and a worse.
var rankable = slices.DeleteFunc(slices.Clone(AllFigures), func(f Figure) bool { return f.Tag.Get("better")+f.Tag.Get("tail") == "" })

// HasResult reports whether a cell has a figure to rank it by. Counts and durations only describe its test.
func (m *Measurement) HasResult() bool {
	return len(m.OwnFigures) > 0 || slices.ContainsFunc(rankable, func(f Figure) bool { return f.Field(&m.Figures).Or(0) > 0 })
}

// leadSamples returns the samples of the first of the results that a cell's repeats have, and their unit.
func (m *Measurement) leadSamples() (values []float64, unit string) {
	if len(m.Repeats) == 0 {
		return nil, ""
	}
	for _, f := range results {
		if values := m.Samples(f.Field); len(values) > 1 {
			return values, f.Tag.Get("unit")
		}
	}
	return nil, ""
}

// Samples returns, in rising order, the values behind one figure of a repeated
// cell. It is empty for a cell that was measured once.
func (m *Measurement) Samples(field func(*Figures) *Number) []float64 {
	var values []float64
	for repeat := range m.Counted {
		if v, ok := field(&repeat.Figures).Get(); ok {
			values = append(values, v)
		}
	}
	slices.Sort(values)
	return values
}

// Median returns the median of sorted values, which is missing for none.
func Median(sorted []float64) Number {
	n := len(sorted)
	if n == 0 {
		return Number{}
	}
	return Of(sorted[(n-1)/2]/2 + sorted[n/2]/2)
}

// Percentile returns the pth percentile of sorted values, interpolated between
// the two nearest as the benchmark tools do. It is missing unless a whole sample
// lies beyond it: p90 needs 10 values, p95 20 and p99 100.
func Percentile(sorted []float64, p int) Number {
	if len(sorted)*(100-p) < 100 {
		return Number{}
	}
	place := p * (len(sorted) - 1)
	below, share := place/100, float64(place%100)/100
	return Of(sorted[below] + share*(sorted[min(below+1, len(sorted)-1)]-sorted[below]))
}
