package comparison

import (
	"math"
	"slices"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A Comparison is a [Difference] without its cells, small enough to keep thousands of.
type Comparison struct {
	A, B   *run.Run
	Phases []PhaseChange // of the total speed
	// Others are the changes in the other metrics that can make a regression.
	Others []PhaseChange
	// These are those of the runs' [setup.Difference].
	Changes, Unknown []setup.Pair
	UnlistedDiffer   bool

	Gained, Lost int
	// Worst is the change in percent of the slowest cell whose total speed is a regression.
	Worst      run.Number
	WorstCell  run.Key
	Regression bool
	Caveats    []diff.Caveat

	// These are set only by [WithOutcome], Sides for an outcome that the speeds do not explain.
	Outcome diff.Outcome
	Sides   string
	// AsRepeat is the outcome that the pair's own diff has if nothing recorded changed, and else empty.
	AsRepeat diff.Outcome

	Spread float64 // the root mean square of the logarithms of the cells' ratios
}

// A PhaseChange is the summary of one metric, with the two means behind it.
type PhaseChange struct {
	diff.Summary
	Metric string // its name
	label  string
	A, B   float64
}

// New sums up a difference.
func New(d *diff.Difference) *Comparison {
	c := &Comparison{
		A: d.A, B: d.B, Changes: d.Settings.Changes, Unknown: d.Settings.Unknown, UnlistedDiffer: d.Settings.UnlistedDiffer,
		Gained: d.Count(match.Gained), Lost: d.Count(match.Lost), Regression: d.Regression, Caveats: d.Caveats(),
	}
	change := func(t diff.Trend) PhaseChange { return PhaseChange{t.Summary, t.Metric.Name, t.Metric.Label, t.A, t.B} }
	c.Phases = lists.Mapped(d.Totals, change)
	for _, t := range d.Gates() {
		if t.Metric.Name != metric.Total.Name {
			c.Others = append(c.Others, change(t))
		}
	}
	var squares, n float64
	for i := range d.Cells {
		cell := &d.Cells[i]
		if percent, ok := cell.Percent.Get(); ok {
			change := LogRatio(percent)
			squares, n = squares+change*change, n+1
		}
		if cell.Verdict == match.Slower && cell.Percent.Or(0) < c.Worst.Or(0) && d.Gated(metric.Total) && d.PastTwice(cell, metric.Total) {
			c.Worst, c.WorstCell = cell.Percent, cell.Key
		}
	}
	c.Spread = math.Sqrt(squares / max(n, 1))
	return c
}

// WithOutcome is [New] with the outcome, for which every metric must be compared.
func WithOutcome(d *diff.Difference) *Comparison {
	c := New(d)
	c.Outcome = d.Outcome()
	if c.Outcome == diff.OutcomeMixed || c.Outcome == diff.OutcomeLongerWaits || c.Outcome == diff.OutcomeShorterWaits {
		c.Sides = diff.Sides(d)
	}
	if alone := *d; len(d.Settings.Changed) == 0 {
		if alone.Relate(diff.Request{Ordered: true}); alone.Repeat {
			c.AsRepeat = alone.Outcome()
		}
	}
	return c
}

// Between returns nil when two runs have nothing to say about each other.
func Between(r diff.Rules, a, b *setup.Setup) *Comparison {
	if d := r.Between(a, b); d.SpeedsCompare() || d.Regression {
		return WithOutcome(d)
	}
	return nil
}

// Phase returns the change of the total speed in a phase, which has no cells if the runs share none there.
func (c *Comparison) Phase(phase run.Phase) PhaseChange { return c.Change(phase, metric.Total.Name) }

// Change is [Comparison.Phase] for the metric of a name.
func (c *Comparison) Change(phase run.Phase, name string) PhaseChange {
	for _, changes := range [...][]PhaseChange{c.Phases, c.Others} {
		for _, p := range changes {
			if p.Phase == phase && p.Metric == name {
				return p
			}
		}
	}
	return PhaseChange{}
}

// Falls returns a copy of the comparison with only what got worse.
func (c *Comparison) Falls() *Comparison {
	held := func(p PhaseChange) bool { return p.Verdict != match.Slower }
	falls := *c
	falls.Gained = 0
	falls.Phases = slices.DeleteFunc(slices.Clone(c.Phases), held)
	falls.Others = slices.DeleteFunc(slices.Clone(c.Others), held)
	return &falls
}

// LogRatio turns a change in percent into a number that adds up over changes
// in a row, and is as large for a gain as for the loss that undoes it.
func LogRatio(percent float64) float64 { return math.Log1p(percent / 100) }

// PercentOf undoes [LogRatio].
func PercentOf(logRatio float64) float64 { return math.Expm1(logRatio) * 100 }

// Median sorts values and returns their median.
func Median(values []float64) float64 {
	slices.Sort(values)
	return run.Median(values).Or(0)
}
