package compare

import (
	"slices"

	"benchsite/generator/internal/metric"
)

// An Outcome is a diff's answer as a whole.
type Outcome string

// The outcomes. Only a successor regresses or improves; a rival is behind or ahead.
const (
	OutcomeRegression   Outcome = "regression"
	OutcomeImprovement  Outcome = "improvement"
	OutcomeNoRegression Outcome = "noRegression"
	OutcomeNoChange     Outcome = "noChange"
	OutcomeBehind       Outcome = "behind"
	OutcomeAhead        Outcome = "ahead"
	OutcomeLevel        Outcome = "aboutLevel"
	OutcomeMixed        Outcome = "mixedOutcome"
	OutcomeLongerWaits  Outcome = "longerWaits"
	OutcomeShorterWaits Outcome = "shorterWaits"
	OutcomeTooNoisy     Outcome = "noisyOutcome"
	OutcomeWithinNoise  Outcome = "quietOutcome"
	OutcomeIncomparable Outcome = "notComparable"
)

// Regressed reports whether B is a regression and no mere rival.
func (d *Difference) Regressed() bool { return d.Regression && !d.Rival }

// Outcome weighs the speeds, the capacity and the metrics that moved far.
func (d *Difference) Outcome() Outcome {
	switch {
	case d.Regressed() && d.fellOutright():
		return OutcomeRegression
	case !d.Comparable():
		return OutcomeIncomparable
	}
	s := d.signs()
	doubtful := slices.ContainsFunc(d.Summaries, func(s Summary) bool { return s.Percent < 0 && d.TooNoisy(s) })
	switch {
	case s.mixed || (s.speed[Faster] || s.far[Faster]) && (s.speed[Slower] || s.far[Slower]):
		return OutcomeMixed
	case s.speed[Slower]:
		return d.either(OutcomeNoRegression, OutcomeBehind)
	case s.speed[Faster] && !doubtful:
		return d.either(OutcomeImprovement, OutcomeAhead)
	case slices.ContainsFunc(d.Summaries, d.TooNoisy):
		return OutcomeTooNoisy
	case s.waits[Slower]:
		return OutcomeLongerWaits
	case s.waits[Faster]:
		return OutcomeShorterWaits
	case s.stirred:
		return d.either(OutcomeNoRegression, OutcomeLevel)
	case slices.ContainsFunc(d.Summaries, d.WithinNoise):
		return OutcomeWithinNoise
	}
	return d.either(OutcomeNoChange, OutcomeLevel)
}

func (d *Difference) either(ofSuccessor, ofRival Outcome) Outcome {
	if d.Rival {
		return ofRival
	}
	return ofSuccessor
}

// fellOutright reports whether a regression is more than one side of a crossover.
func (d *Difference) fellOutright() bool {
	return Failed(d.B) || d.Count(Lost) > 0 ||
		slices.ContainsFunc(d.Gates(), func(t Trend) bool { return !t.Mixed && (t.Verdict == Slower || t.Slower.PastTwice > 0) })
}

// signs says which verdicts occur in a diff.
type signs struct {
	// speed is of capacity, totals and gated metrics, far of the other metrics
	// that moved far, and waits of the latencies among those.
	speed, far, waits map[Verdict]bool
	mixed             bool
	stirred           bool // anything moved at all
}

func (d *Difference) signs() signs {
	s := signs{speed: map[Verdict]bool{Faster: d.Count(Gained) > 0, Slower: d.Count(Lost) > 0}, far: map[Verdict]bool{}, waits: map[Verdict]bool{}}
	for _, trends := range [][]Trend{d.Totals, d.Gates()} {
		for i := range trends {
			t := &trends[i]
			s.speed[t.Verdict], s.mixed, s.stirred = true, s.mixed || t.Mixed, s.stirred || t.Faster.Cells+t.Slower.Cells > 0
		}
	}
	for _, move := range d.Moves() {
		s.stirred = s.stirred || move.Way != Same
		// One cell that got far better was most likely a stall in A.
		if move.Far && (move.Cell == nil || move.Way == Slower) {
			s.far[move.Way], s.waits[move.Way] = true, s.waits[move.Way] || move.Metric.Unit == metric.TTFT.Unit
		}
	}
	return s
}

// WithinNoise reports whether a summary is past the threshold and only noise makes it the same.
func (d *Difference) WithinNoise(s Summary) bool {
	return s.Verdict == Same && metric.Apart(100, 100+s.Percent, d.Threshold)
}

// TooNoisy reports whether noise hides a change of more than twice the threshold.
func (d *Difference) TooNoisy(s Summary) bool {
	return s.Verdict == Same && metric.Apart(100, 100+s.Percent, 2*d.Threshold)
}
