package match

import (
	"cmp"
	"math"

	"benchsite/generator/internal/model/run"
)

// A Cell is a cell of A beside its match in B. Its key, tool and test are
// A's when A has the cell, and its change is that of the total speed.
type Cell struct {
	run.Key
	A, B *run.Measurement // nil in the run that lacks the cell
	Change
	// Regression is set when the cell is lost, or one of the rules' metrics
	// is slower by more than twice the threshold.
	Regression bool
}

// Tool returns the tool that measured the cell, in a run that several did.
func (c *Cell) Tool() string { return cmp.Or(c.A, c.B).Tool }

// Test returns what tells the cell from others of its key.
func (c *Cell) Test() run.Test { return cmp.Or(c.A, c.B).Test }

// Suspect reports whether either side of a cell is.
func (c *Cell) Suspect() bool {
	return c.A != nil && c.A.Status == run.Suspect || c.B != nil && c.B.Status == run.Suspect
}

// Compared reports whether a cell's figures count towards means: it is valid in
// both runs, and has a change of speed unless one of them records none.
func (c *Cell) Compared() bool {
	return c.Percent.Known() || c.Verdict == Incomparable && c.A != nil && c.B != nil && c.A.Status == run.Valid && c.B.Status == run.Valid
}

// Blank reports whether a place in a grid, which may be nil, has no figure on either side.
func (c *Cell) Blank() bool {
	return c == nil || (c.A == nil || !c.A.Status.HasNumbers()) && (c.B == nil || !c.B.Status.HasNumbers())
}

// OverCapacity reports whether a place in a grid, which may be nil, fits in neither run.
func (c *Cell) OverCapacity() bool {
	return c != nil && c.A != nil && c.B != nil && c.A.Status == run.OverCapacity && c.B.Status == run.OverCapacity
}

// Load returns the part of the cell's key that is its load.
func (c *Cell) Load() run.Key { return run.Key{Concurrency: c.Concurrency, RequestRate: c.RequestRate} }

// LoadOrder orders keys from light loads to heavy, the unlimited one last.
func LoadOrder(a, b run.Key) int {
	rate := func(k run.Key) float64 {
		if k.RequestRate == 0 && k.Concurrency == 0 {
			return math.Inf(1)
		}
		return k.RequestRate
	}
	return cmp.Or(cmp.Compare(rate(a), rate(b)), a.Concurrency-b.Concurrency)
}

// RowOf returns the lengths of a key.
func RowOf(k run.Key) run.Key {
	if k.Phase == run.EndToEnd && k.Context == 0 && k.OutputLength == 0 {
		return run.Key{Phase: k.Phase} // Its lengths are unknown, not 0.
	}
	return run.Key{Context: k.Context, OutputLength: k.OutputLength, CachedTokens: k.CachedTokens}
}
