package compare

import (
	"math"
	"slices"

	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
)

// A Difference is what changed from run A to run B.
type Difference struct {
	A, B      *run.Run
	Threshold float64 // percent

	// Cells holds every cell of either run once, in key order.
	Cells []Cell
	// Summaries has an entry for each phase with a cell that is valid in both runs.
	Summaries []Summary
	Settings  setup.Difference
	// Regression is set when a cell or a summary is one.
	Regression bool
	// Warnings is [Difference.Caveats] in English.
	Warnings []string
}

// A Cell is a cell of A beside its match in B. Its key, tool and workload are
// A's when A has the cell, and its change is that of [Total].
type Cell struct {
	run.Key
	Tool, Workload string
	A, B           *run.Measurement // nil in the run that lacks the cell
	Change
	// Regression is set when the cell is lost, or slower by more than twice the threshold.
	Regression bool
}

// Suspect reports whether either side of a cell is.
func (c *Cell) Suspect() bool {
	return c.A != nil && c.A.Status == run.Suspect || c.B != nil && c.B.Status == run.Suspect
}

// Blank reports whether a place in a grid, which may be nil, has no figure on either side.
func (c *Cell) Blank() bool {
	return c == nil || (c.A == nil || !c.A.Status.HasNumbers()) && (c.B == nil || !c.B.Status.HasNumbers())
}

// OverCapacity reports whether a place in a grid, which may be nil, fits in neither run.
func (c *Cell) OverCapacity() bool {
	return c != nil && c.A != nil && c.B != nil && c.A.Status == run.OverCapacity && c.B.Status == run.OverCapacity
}

// A Summary is the geometric mean of the changes in one phase. One that is
// [Slower] is a regression.
type Summary struct {
	Phase   run.Phase
	Cells   int // valid in both runs
	Percent float64
	Verdict Verdict
}

// Diff compares b with a. Changes of up to threshold percent count as none.
func Diff(a, b *run.Run, threshold float64) *Difference {
	d := &Difference{A: a, B: b, Threshold: threshold, Cells: matchCells(a, b), Settings: setup.Diff(setup.Of(a), setup.Of(b))}
	for i := range d.Cells {
		c := &d.Cells[i]
		c.Change = Judge(c.A, c.B, metric.Total, threshold)
		c.Regression = c.Verdict == Lost ||
			c.Verdict == Slower && metric.Apart(c.A.TotalTPS.Or(0), c.B.TotalTPS.Or(0), 2*threshold)
		d.Regression = d.Regression || c.Regression
	}
	for _, phase := range run.Phases {
		if summary := d.summarize(phase); summary.Cells > 0 {
			d.Summaries = append(d.Summaries, summary)
			d.Regression = d.Regression || summary.Verdict == Slower
		}
	}
	d.Warnings = d.warnings()
	return d
}

func (d *Difference) summarize(phase run.Phase) Summary {
	summary := Summary{Phase: phase, Verdict: Same}
	var logs float64
	var faster, slower bool
	for i := range d.Cells {
		if c := &d.Cells[i]; c.Phase == phase && c.Percent.Known() {
			summary.Cells++
			logs += math.Log(c.B.TotalTPS.Or(0)) - math.Log(c.A.TotalTPS.Or(0))
			faster, slower = faster || c.Verdict == Faster, slower || c.Verdict == Slower
		}
	}
	ratio := math.Exp(logs / float64(max(summary.Cells, 1)))
	summary.Percent = metric.Percent(ratio)
	// A mean says no more than its cells: when each is within its noise, so is the mean.
	switch moved := metric.Apart(1, ratio, d.Threshold); {
	case moved && ratio > 1 && faster:
		summary.Verdict = Faster
	case moved && ratio < 1 && slower:
		summary.Verdict = Slower
	}
	return summary
}

// Count returns the number of cells with a verdict.
func (d *Difference) Count(verdict Verdict) int {
	n := 0
	for i := range d.Cells {
		if d.Cells[i].Verdict == verdict {
			n++
		}
	}
	return n
}

// Comparable reports whether any cell has a verdict other than [Incomparable].
func (d *Difference) Comparable() bool { return d.Count(Incomparable) < len(d.Cells) }

// Improved reports whether a cell was gained or a phase is faster, with no
// regression and no fall that noise could be hiding.
func (d *Difference) Improved() bool {
	faster := slices.ContainsFunc(d.Summaries, func(s Summary) bool { return s.Verdict == Faster })
	doubtful := slices.ContainsFunc(d.Summaries, func(s Summary) bool { return s.Percent < 0 && d.TooNoisy(s) })
	return !d.Regression && !doubtful && (faster || d.Count(Gained) > 0)
}

// WithinNoise reports whether a summary is past the threshold and only noise makes it the same.
func (d *Difference) WithinNoise(s Summary) bool {
	return s.Verdict == Same && metric.Apart(100, 100+s.Percent, d.Threshold)
}

// TooNoisy reports whether noise hides a change of more than twice the threshold.
func (d *Difference) TooNoisy(s Summary) bool {
	return s.Verdict == Same && metric.Apart(100, 100+s.Percent, 2*d.Threshold)
}
