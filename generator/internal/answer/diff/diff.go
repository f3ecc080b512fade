package diff

import (
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// Rules say what counts as a change, and what as a regression.
type Rules struct {
	Threshold float64 // percent
	// Metrics are those that can make a regression. The default is the total.
	Metrics metric.Set
	// Currency is the unit of prices.
	Currency string
}

// Gating returns the rules' metrics, or the default.
func (r Rules) Gating() metric.Set {
	if len(r.Metrics) == 0 {
		return metric.Set{metric.Total}
	}
	return r.Metrics
}

// A Difference is what changed from run A to run B.
type Difference struct {
	A, B *run.Run
	Rules

	// Cells holds every cell of either run once, in key order.
	Cells []match.Cell
	// Totals has the trend of the total speed in each phase in which both runs have one.
	Totals   []Trend
	Settings setup.Difference
	// Regression is set when B failed, a cell is one, or one of [Difference.Gates] is slower.
	Regression bool
	// Rival is set when B is no successor of A, so that it cannot regress or improve.
	Rival bool
	// Repeat is set when nothing recorded changed, so that a difference may be noise.
	Repeat bool

	// These are filled on first use.
	trends []Trend
	moves  []Move
}

// Diff compares two runs of a site, of which a need not be b's baseline.
func (r Rules) Diff(a, b *run.Run) *Difference {
	d := r.Between(setup.Of(a), setup.Of(b))
	d.Relate(Request{})
	return d
}

// Between is [Rules.Diff] for setups at hand, and takes B for a successor of A.
func (r Rules) Between(setupA, setupB *setup.Setup) *Difference {
	a, b := setupA.Run, setupB.Run
	r.Metrics = r.Gating()
	d := &Difference{A: a, B: b, Rules: r, Cells: match.Cells(a, b), Settings: setup.Diff(setupA, setupB)}
	d.Regression = Failed(b) && hasValid(a)
	for i := range d.Cells {
		c := &d.Cells[i]
		c.Change = match.Judge(a, b, c.A, c.B, &metric.Total, r.Threshold)
		c.Regression = c.Verdict == match.Lost
		for _, m := range r.Metrics {
			c.Regression = c.Regression || d.Judge(c, m).Verdict == match.Slower && d.PastTwice(c, m)
		}
		d.Regression = d.Regression || c.Regression
	}
	for _, phase := range run.Phases {
		if total := d.trend(phase, metric.Total); total.Judged() {
			d.Totals = append(d.Totals, total)
		}
	}
	d.Regression = d.Regression || slices.ContainsFunc(d.Gates(), func(t Trend) bool { return t.Verdict == match.Slower })
	return d
}

// Judge compares one metric of a cell.
func (d *Difference) Judge(c *match.Cell, m metric.Metric) match.Change {
	if m.Name == metric.Total.Name {
		return c.Change
	}
	return match.Judge(d.A, d.B, c.A, c.B, &m, d.Threshold)
}

// PastTwice reports whether a metric of a cell moved by more than twice the threshold.
func (d *Difference) PastTwice(c *match.Cell, m metric.Metric) bool {
	return m.Gap(m.Of(d.A, c.A).Or(0), m.Of(d.B, c.B).Or(0)) > 2*d.Threshold
}

// Count returns the number of cells with a verdict.
func (d *Difference) Count(verdict match.Verdict) int {
	n := 0
	for i := range d.Cells {
		if d.Cells[i].Verdict == verdict {
			n++
		}
	}
	return n
}

// SpeedsCompare reports whether any cell has a verdict on its total speed, or was lost or gained.
func (d *Difference) SpeedsCompare() bool { return d.Count(match.Incomparable) < len(d.Cells) }

// Comparable reports whether anything has a verdict. Runs without speeds may still share a latency.
func (d *Difference) Comparable() bool { return d.SpeedsCompare() || len(d.Moves()) > 0 }

// Failed reports whether a run was tried and has nothing valid to show for it.
func Failed(r *run.Run) bool { return len(r.FailedAttempts) > 0 && !hasValid(r) }

func hasValid(r *run.Run) bool {
	for i := range r.Measurements {
		if r.Measurements[i].Status == run.Valid {
			return true
		}
	}
	return false
}
