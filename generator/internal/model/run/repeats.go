package run

import "slices"

// Combine folds one or more measurements of a cell into one. The result takes
// the best status among them and the median figures of those that have it, so
// a suspect or failed repeat is kept on record and moves no number.
func Combine(cells []Measurement) Measurement {
	var repeats []Measurement
	for _, cell := range cells {
		if len(cell.Repeats) > 0 {
			repeats = append(repeats, cell.Repeats...)
		} else {
			repeats = append(repeats, cell)
		}
	}
	combined := slices.MinFunc(repeats, func(a, b Measurement) int {
		return slices.Index(Statuses, a.Status) - slices.Index(Statuses, b.Status)
	})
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
	return combined
}

// Samples returns, in rising order, the values behind one figure of a repeated
// cell. It is empty for a cell that was measured once.
func (m *Measurement) Samples(field func(*Figures) *Number) []float64 {
	var values []float64
	for i := range m.Repeats {
		repeat := &m.Repeats[i]
		if v, ok := field(&repeat.Figures).Get(); ok && repeat.Status == m.Status {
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
