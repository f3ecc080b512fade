package metric

import (
	"math"

	"benchsite/generator/internal/model/run"
)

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
// percent, or within the noise of either. Every verdict asks here, and every
// script asks areTied in site.js. A rank asks [Sample.Against].
func Tied(a, b Sample, threshold float64) bool {
	return !Apart(a.Value, b.Value, max(threshold, a.Noise.Or(0), b.Noise.Or(0)))
}

// A Standing is how a figure ranks under a better one.
type Standing int

// Only a figure that is Level shares a rank or a win.
const (
	Behind Standing = iota
	TooNoisy
	Level
)

// Against ranks s by its gap to best, rounded as a page shows it. Noise widens
// a tie to twice the threshold and no further, so that it never earns a win.
// Scripts ask standingOf in site.js.
func (s Sample) Against(best Sample, threshold float64) Standing {
	gap := math.Round(10*math.Abs(Percent(s.Value/best.Value))) / 10
	switch {
	case gap <= threshold:
		return Level
	case !Tied(s, best, threshold):
		return Behind
	case gap <= 2*threshold:
		return Level
	}
	return TooNoisy
}
