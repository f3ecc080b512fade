package diff

import (
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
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
	OutcomeRunsDiffer   Outcome = "runsDiffer"
	OutcomePartial      Outcome = "partlyComparable"
	OutcomeIncomparable Outcome = "notComparable"
)

// Regressed reports whether B is a regression and no mere rival or repeat.
func (d *Difference) Regressed() bool { return d.Regression && !d.Rival && !d.Repeat }

// Outcome weighs the speeds, the capacity and the metrics that moved far.
func (d *Difference) Outcome() Outcome {
	switch {
	case d.Regressed() && d.fellOutright():
		return OutcomeRegression
	case !d.Comparable():
		return OutcomeIncomparable
	}
	worse, better := d.signs(match.Slower, match.Lost), d.signs(match.Faster, match.Gained)
	mixed := slices.ContainsFunc(slices.Concat(d.Totals, d.Gates()), func(t Trend) bool { return t.Mixed }) ||
		(better.speed || better.far) && (worse.speed || worse.far)
	farCell := slices.ContainsFunc(d.Gates(), func(t Trend) bool { return t.Faster.PastTwice+t.Slower.PastTwice > 0 })
	switch {
	case d.Repeat && (mixed || farCell || worse.speed || better.speed || worse.waits || better.waits):
		return OutcomeRunsDiffer
	case mixed:
		return OutcomeMixed
	case len(d.unjudged()) > 0:
		return OutcomePartial
	case worse.speed && !better.hidden:
		return d.either(OutcomeNoRegression, OutcomeBehind)
	case better.speed && !worse.hidden:
		return d.either(OutcomeImprovement, OutcomeAhead)
	case slices.ContainsFunc(d.Totals, d.TooNoisy):
		return OutcomeTooNoisy
	case worse.waits:
		return OutcomeLongerWaits
	case better.waits:
		return OutcomeShorterWaits
	case worse.anything || better.anything:
		return d.either(OutcomeNoRegression, OutcomeLevel)
	case slices.ContainsFunc(d.Totals, d.WithinNoise):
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

// unjudged returns the phases that both runs measured, and in which nothing has a verdict.
func (d *Difference) unjudged() []run.Phase {
	var phases []run.Phase
	for _, phase := range run.Phases {
		var inA, inB, judged bool
		for i := range d.Cells {
			if c := &d.Cells[i]; c.Phase == phase {
				inA, inB = inA || c.A != nil && c.A.Status.HasNumbers(), inB || c.B != nil && c.B.Status.HasNumbers()
				judged = judged || c.Verdict != match.Incomparable
			}
		}
		if inA && inB && !judged && !slices.ContainsFunc(d.Moves(), func(m Move) bool { return m.Phase == phase }) {
			phases = append(phases, phase)
		}
	}
	return phases
}

// signs say what moved one way in a diff.
type signs struct {
	speed    bool // the capacity, a total, what stands in for one, or a gated metric
	far      bool // another metric, and far
	waits    bool // a latency among those
	hidden   bool // a total, though too noisy to judge
	anything bool // even a single cell
}

func (d *Difference) signs(way, capacity match.Verdict) signs {
	s := signs{speed: d.Count(capacity) > 0}
	for _, t := range slices.Concat(d.Totals, d.Gates()) {
		s.speed = s.speed || t.Verdict == way
		s.anything = s.anything || t.Tally(way).Cells > 0
	}
	s.hidden = slices.ContainsFunc(d.Totals, func(t Trend) bool { return d.TooNoisy(t) && (t.Percent < 0) == (way == match.Slower) })
	for _, move := range d.Moves() {
		s.anything = s.anything || move.Way == way
		// One cell that moved far was most likely a stall, which counts only against a successor.
		if move.Way == way && move.Far && (move.Cell == nil || way == match.Slower && !d.Rival && !d.Repeat) {
			isWait := move.Metric.Unit == metric.TTFT.Unit
			s.far, s.waits, s.speed = true, s.waits || isWait, s.speed || move.StandsIn && !isWait
		}
	}
	return s
}

// WithinNoise reports whether a trend is past the threshold and only noise makes it the same.
func (d *Difference) WithinNoise(t Trend) bool {
	return t.Verdict == match.Same && t.gap() > d.Threshold
}

// TooNoisy reports whether noise hides a change of more than twice the threshold.
func (d *Difference) TooNoisy(t Trend) bool {
	return t.Verdict == match.Same && t.gap() > 2*d.Threshold
}
