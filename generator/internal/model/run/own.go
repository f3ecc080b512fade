package run

import "slices"

// An OwnMetric describes a score, a figure or a formula of the site's owner.
type OwnMetric struct {
	Name, Title, Unit string
	Better            string // "higher", "lower", or empty for neither
	Phase             Phase  // empty for any
	Decimals          int
	// IsScore is set for a number about a whole run, which all its cells share.
	IsScore bool
}

// medianOwnFigures returns the median of each own figure over a cell's counted repeats.
func (m *Measurement) medianOwnFigures() map[string]float64 {
	samples := map[string][]float64{}
	for repeat := range m.Counted {
		for name, v := range repeat.OwnFigures {
			samples[name] = append(samples[name], v)
		}
	}
	if len(samples) == 0 {
		return nil
	}
	medians := make(map[string]float64, len(samples))
	for name, values := range samples {
		slices.Sort(values)
		medians[name] = Median(values).Or(0)
	}
	return medians
}
