package metric

import "benchsite/generator/internal/model/run"

// A Sample is a figure and its [Metric.Noise], which a mean over cells lacks.
type Sample struct {
	Value float64
	Noise run.Number
}

// Sample returns the metric of a cell when a verdict or a rank may rest on it.
func (m *Metric) Sample(r *run.Run, cell *run.Measurement) (Sample, bool) {
	value, ok := m.Trusted(r, cell)
	if !ok {
		return Sample{}, false
	}
	return Sample{value, m.Noise(r, cell)}, true
}

// Tied reports whether neither figure beats the other: they lie within threshold
// percent, or within the noise of either. Every rank and verdict asks here, and
// every script asks areTied in site.js.
func Tied(a, b Sample, threshold float64) bool {
	return !Apart(a.Value, b.Value, max(threshold, a.Noise.Or(0), b.Noise.Or(0)))
}
