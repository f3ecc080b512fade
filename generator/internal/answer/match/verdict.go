package match

import (
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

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
	// A rise from zero has none.
	Percent run.Number
	// Noise is the wider of the two sides' spreads in percent, when either side
	// was measured more than once.
	Noise run.Number
}

// Judge compares one metric of a cell of each run. Either cell may be nil.
func Judge(runA, runB *run.Run, a, b *run.Measurement, m *metric.Metric, threshold float64) Change {
	switch {
	case a == nil || b == nil:
		return Change{Verdict: Incomparable}
	case a.Status == run.Valid && turnedAway(b):
		return Change{Verdict: Lost}
	case b.Status == run.Valid && turnedAway(a):
		return Change{Verdict: Gained}
	}
	before, okA := m.Sample(runA, a)
	after, okB := m.Sample(runB, b)
	if !okA || !okB || m.Better == "" {
		return Change{Verdict: Incomparable}
	}
	change := Change{Verdict: Same, Percent: percent(before.Value, after.Value), Noise: before.Noise}
	if after.Noise.Or(-1) > before.Noise.Or(-1) {
		change.Noise = after.Noise
	}
	if !m.Tied(before, after, threshold) {
		change.Verdict = Direction(m, before.Value, after.Value)
	}
	return change
}

// percent returns the change from a to b, which a rise from zero lacks.
func percent(a, b float64) run.Number {
	switch a {
	case b:
		return run.Of(0)
	case 0:
		return run.Number{}
	}
	return run.Of(metric.Percent(b / a))
}

// turnedAway reports whether the server could not carry a cell's load.
func turnedAway(cell *run.Measurement) bool {
	return cell.Status == run.OverCapacity || cell.Status == run.Error
}

// Direction says which way a metric went from a to b, however slightly.
func Direction(m *metric.Metric, a, b float64) Verdict {
	if m.Beats(b, a) {
		return Faster
	}
	return Slower
}

// LeastCompleted is the share of a demanded rate that a cell must complete.
// The rest allows for random arrivals, and for the wait for the last requests.
const LeastCompleted = 0.8
