package compare

import (
	"math"

	"benchsite/generator/internal/run"
)

// DefaultThreshold is the change, in percent, that is put down to chance. Real
// repeats of one setup differ by about 2% overall and up to 7% in a cell.
const DefaultThreshold = 5

// A Verdict says what became of a cell on the way from run A to run B.
type Verdict string

// The verdicts.
const (
	Faster       Verdict = "faster"
	Slower       Verdict = "slower"
	Same         Verdict = "same"
	Gained       Verdict = "gained" // valid in B; over capacity or an error in A
	Lost         Verdict = "lost"   // valid in A; over capacity or an error in B
	Incomparable Verdict = "incomparable"
)

// A Change is the comparison of one figure between A and B.
type Change struct {
	Verdict Verdict
	// Percent is the change from A to B, when both values can be trusted.
	Percent run.Number
	// Noise is the wider of the two sides' spreads in percent, when either side
	// was measured more than once.
	Noise run.Number
}

// Judge compares one metric of two cells, either of which may be nil.
func Judge(a, b *run.Measurement, metric Metric, threshold float64) Change {
	switch {
	case a == nil || b == nil:
		return Change{Verdict: Incomparable}
	case a.Status == run.Valid && turnedAway(b):
		return Change{Verdict: Lost}
	case b.Status == run.Valid && turnedAway(a):
		return Change{Verdict: Gained}
	}
	before, okA := metric.trusted(a)
	after, okB := metric.trusted(b)
	if !okA || !okB {
		return Change{Verdict: Incomparable}
	}
	change := Change{Verdict: Same, Percent: run.Of(percentOf(after / before)), Noise: metric.Noise(a)}
	if noise := metric.Noise(b); noise.Or(-1) > change.Noise.Or(-1) {
		change.Noise = noise
	}
	if apart(before, after, max(threshold, change.Noise.Or(0))) {
		change.Verdict = Slower
		if (after > before) != metric.LowerIsBetter {
			change.Verdict = Faster
		}
	}
	return change
}

// turnedAway reports whether the server could not carry a cell's load.
func turnedAway(cell *run.Measurement) bool {
	return cell.Status == run.OverCapacity || cell.Status == run.Error
}

// apart reports whether the larger value exceeds the smaller by more than
// percent. Unlike a change from A to B, that reads the same in both directions.
func apart(a, b, percent float64) bool {
	return percentOf(max(a, b)/min(a, b)) > percent
}

// percentOf returns a ratio as a change in percent. It drops the last digits,
// which are the error of the arithmetic: 105 over 100 is 5%, not a hair more.
func percentOf(ratio float64) float64 {
	return math.Floor((ratio-1)*1e11+0.5) / 1e9
}

// Noise returns how far a cell's repeats lie apart in percent: the largest
// over the smallest or, where a tool kept only their deviation, twice that.
func (m Metric) Noise(cell *run.Measurement) run.Number {
	if samples := cell.Samples(m.Field); len(samples) > 1 && samples[0] > 0 {
		return run.Of(percentOf(samples[len(samples)-1] / samples[0]))
	}
	if m.Name == Total.Name && cell.TotalTPSStddev.Or(0) > 0 {
		return cell.TotalTPSStddev.Over(cell.TotalTPS).Times(200)
	}
	return run.Number{}
}
