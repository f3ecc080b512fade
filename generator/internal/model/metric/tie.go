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

// A Standing is how a figure ranks under a better one.
type Standing int

// Only a figure that is Level shares a rank or a win.
const (
	Behind Standing = iota
	TooNoisy
	Level
)

// Against ranks s by its gap to best. Noise widens a tie to twice the threshold
// and no further, so that it never earns a win. Every rank and every verdict
// asks here, and scripts ask standingOf in site.js.
func (s Sample) Against(best Sample, threshold float64) Standing {
	switch gap := shownGap(s.Value, best.Value); {
	case gap <= threshold:
		return Level
	case min(s.Value, best.Value) <= 0, Percent(max(s.Value, best.Value)/min(s.Value, best.Value)) > max(s.Noise.Or(0), best.Noise.Or(0)):
		return Behind
	case gap <= 2*threshold:
		return Level
	}
	return TooNoisy
}

// Tied reports whether neither figure is [Behind] the other.
func (m *Metric) Tied(a, b Sample, threshold float64) bool {
	if m.Beats(a.Value, b.Value) {
		a, b = b, a
	}
	return a.Against(b, threshold) != Behind
}

// Beats reports whether a is the better figure, however slightly.
func (m *Metric) Beats(a, b float64) bool { return a != b && (a > b) != (m.Better == Lower) }

// Gap returns how far the worse of two figures lies from the better, in percent.
// Unlike a change from one to the other, that reads the same both ways.
func (m *Metric) Gap(a, b float64) float64 {
	if m.Beats(a, b) {
		a, b = b, a
	}
	return shownGap(a, b)
}

// shownGap is rounded as a page shows it.
func shownGap(value, best float64) float64 {
	if value == best {
		return 0 // Both may be zero.
	}
	return math.Round(10*math.Abs(Percent(value/best))) / 10
}
