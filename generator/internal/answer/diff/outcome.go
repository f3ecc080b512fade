package diff

import (
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/metric"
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
	worse, better := d.signs(match.Slower, match.Lost), d.signs(match.Faster, match.Gained)
	mixed := func(t Trend) bool { return t.Mixed }
	doubtful := slices.ContainsFunc(d.Summaries, func(s Summary) bool { return s.Percent < 0 && d.TooNoisy(s) })
	switch {
	case slices.ContainsFunc(d.Totals, mixed), slices.ContainsFunc(d.Gates(), mixed), (better.speed || better.far) && (worse.speed || worse.far):
		return OutcomeMixed
	case worse.speed:
		return d.either(OutcomeNoRegression, OutcomeBehind)
	case better.speed && !doubtful:
		return d.either(OutcomeImprovement, OutcomeAhead)
	case slices.ContainsFunc(d.Summaries, d.TooNoisy):
		return OutcomeTooNoisy
	case worse.waits:
		return OutcomeLongerWaits
	case better.waits:
		return OutcomeShorterWaits
	case worse.anything || better.anything:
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
	return Failed(d.B) || d.Count(match.Lost) > 0 ||
		slices.ContainsFunc(d.Gates(), func(t Trend) bool { return !t.Mixed && (t.Verdict == match.Slower || t.Slower.PastTwice > 0) })
}

// signs say what moved one way in a diff.
type signs struct {
	speed    bool // the capacity, a total or a gated metric
	far      bool // another metric, and far
	waits    bool // a latency among those
	anything bool // even a single cell
}

func (d *Difference) signs(way, capacity match.Verdict) signs {
	s := signs{speed: d.Count(capacity) > 0}
	for _, t := range slices.Concat(d.Totals, d.Gates()) {
		s.speed = s.speed || t.Verdict == way
		s.anything = s.anything || t.Tally(way).Cells > 0
	}
	for _, move := range d.Moves() {
		s.anything = s.anything || move.Way == way
		// One cell that got far better was most likely a stall in A.
		if move.Way == way && move.Far && (move.Cell == nil || way == match.Slower) {
			s.far = true
			s.waits = s.waits || move.Metric.Unit == metric.TTFT.Unit
		}
	}
	return s
}

// WithinNoise reports whether a summary is past the threshold and only noise makes it the same.
func (d *Difference) WithinNoise(s Summary) bool {
	return s.Verdict == match.Same && metric.Apart(100, 100+s.Percent, d.Threshold)
}

// TooNoisy reports whether noise hides a change of more than twice the threshold.
func (d *Difference) TooNoisy(s Summary) bool {
	return s.Verdict == match.Same && metric.Apart(100, 100+s.Percent, 2*d.Threshold)
}
