package history

import (
	"math"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// A series is one metric in one phase, which a history follows from step to step.
type series struct {
	phase  run.Phase
	metric metric.Metric
}

// in returns the series' change in a comparison, which has no cells if it was not measured.
func (s series) in(c *comparison.Comparison) comparison.PhaseChange {
	return c.Change(s.phase, s.metric.Name)
}

// gain returns the series' change as a logarithm that is above 0 for the better.
func (s series) gain(c *comparison.Comparison) float64 {
	change := comparison.LogRatio(s.in(c).Percent)
	if s.metric.Better == metric.Lower {
		return -change
	}
	return change
}

// drop returns how much gain is lost when the series gets worse by some percent.
func (s series) drop(percent float64) float64 {
	if s.metric.Better == metric.Lower {
		return comparison.LogRatio(percent)
	}
	return -comparison.LogRatio(-min(percent, 100))
}

// A point is where a series stands at one moment, as the sum of its gains since
// the first. Runs in no known order are one point, and so regress once.
type point struct {
	gain             float64
	fastest, slowest int // entries
}

// leastSteps is how many steps a history needs for its scatter to be told from its changes.
const leastSteps = 5

// points chains the steps of a series.
func (h *History) points(s series) []point {
	var points []point
	gains, runs := map[int]float64{}, 0.0 // by entry; runs counts those of the last point
	for i, e := range h.Entries {
		if e.Step == nil || s.in(e.Step).Cells == 0 {
			continue
		}
		if len(points) == 0 {
			points = append(points, point{0, e.before, e.before})
		}
		last := &points[len(points)-1]
		if _, chained := gains[e.before]; !chained {
			gains[e.before] = last.gain
		}
		gain := gains[e.before] + s.gain(e.Step)
		gains[i] = gain
		if h.Entries[last.slowest].moment != e.moment {
			points, runs = append(points, point{gain, i, i}), 1
			continue
		}
		runs++
		last.gain += (gain - last.gain) / runs
		if gain < gains[last.slowest] {
			last.slowest = i
		} else if gain > gains[last.fastest] {
			last.fastest = i
		}
	}
	return points
}

// scatter estimates the standard deviation of one point from the steps between
// points. It is 0 for a short series, and for one that mostly goes one way: those
// steps are changes, not noise.
func scatter(points []point) float64 {
	var sizes []float64
	rises := 0
	for i := 1; i < len(points); i++ {
		step := points[i].gain - points[i-1].gain
		sizes = append(sizes, math.Abs(step))
		rises += lists.OneIf(step > 0)
	}
	if fewer := min(rises, len(sizes)-rises); len(sizes) < leastSteps || fewer < 2 || 5*fewer < len(sizes) {
		return 0
	}
	const outlier = 6 // times the median size, which makes 4 standard deviations
	var squares, n float64
	typical := comparison.Median(sizes)
	for _, size := range sizes {
		if size <= outlier*typical {
			squares, n = squares+size*size, n+1
		}
	}
	return math.Sqrt(squares / n / 2) // A step has the noise of two points.
}

func byChance(step, noise float64) bool { return math.Abs(step) < 3.5*noise }
