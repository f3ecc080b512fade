package effects

import (
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// An Effect is what one change of one setting did to total speed.
type Effect struct {
	From, To string // empty for a flag that is not set
	// Pairs holds the comparisons in which nothing else changed.
	Pairs []*comparison.Comparison
	// Setups counts the models and machines among the pairs.
	Setups int
	// Phases has an entry for each phase with a cell that is valid on both sides.
	Phases []PhaseEffect
	// Cells is in key order. It is Partial when the pairs have too many different ones.
	Cells   []CellEffect
	Partial bool

	to *value
}

func newEffect(from, to *value) *Effect { return &Effect{From: from.label, To: to.label, to: to} }

// A CellEffect is the change of one cell over the pairs that compare it: their
// geometric mean on one setup, and their median on several.
type CellEffect struct {
	// Cell has the sides of the first of those pairs. Its Percent is missing when
	// no pair has it valid on both.
	match.Cell
	Pairs        int // with any verdict
	Gained, Lost int // pairs

	results pool
}

// A setupKey is equal for runs of one model, in one quantization, on one machine and engine.
type setupKey [4]string

func setupOf(r *run.Run) setupKey {
	return setupKey{setup.Model(r).Key, r.Engine.Quantization, setup.Machine(r).Key, setup.Engine(r).Key}
}

func (e *Effect) add(d *diff.Difference) {
	const mostCells = 512 // keeps the search for a cell's place short
	if e.Pairs == nil {
		e.Cells = make([]CellEffect, 0, len(d.Cells))
	}
	e.Pairs = append(e.Pairs, comparison.New(d))
	known, at := len(e.Cells), -1
	for i := range d.Cells {
		c := &d.Cells[i]
		if c.Verdict == match.Incomparable {
			continue
		}
		at = place(e.Cells[:known], c, at+1)
		if at < 0 && known >= mostCells {
			e.Partial = true
			continue
		}
		if at < 0 {
			at = len(e.Cells)
			e.Cells = append(e.Cells, CellEffect{Cell: match.Pair(c.A, c.B)})
		}
		cell := &e.Cells[at]
		cell.Pairs++
		switch c.Verdict {
		case match.Gained:
			cell.Gained++
		case match.Lost:
			cell.Lost++
		default:
			cell.results = append(cell.results, Result{Percent: c.Percent.Or(0), Verdict: c.Verdict})
		}
	}
}

// place returns the index of a cell, or -1. It starts at hint, which is right
// whenever the pairs have the same shape.
func place(cells []CellEffect, c *match.Cell, hint int) int {
	for step := range cells {
		i := (hint + step) % len(cells)
		if have := &cells[i]; have.Tool() == c.Tool() && have.Test() == c.Test() && c.A.Shape().SameCell(run.Shape{Key: have.Key}) {
			return i
		}
	}
	return -1
}

// finish works out the means, once all pairs are added.
func (e *Effect) finish(threshold float64) {
	setups := lists.Grouped(e.Pairs, func(c *comparison.Comparison) setupKey { return setupOf(c.A) })
	e.Setups = len(setups)
	for i := range e.Cells {
		cell := &e.Cells[i]
		if len(cell.results) > 0 {
			percent, verdict := cell.results.mean(threshold)
			if e.Setups > 1 {
				percent, verdict = cell.results.median()
			}
			cell.Percent, cell.Verdict, cell.results = run.Of(percent), verdict, nil
		}
		switch {
		case cell.Gained > 0 && cell.Lost > 0:
			cell.Verdict = Mixed
		case cell.Gained > 0:
			cell.Verdict = match.Gained
		case cell.Lost > 0:
			cell.Verdict = match.Lost
		}
	}
	slices.SortStableFunc(e.Cells, func(a, b CellEffect) int { return a.Compare(b.Key) })
	for _, phase := range run.Phases {
		if p := poolPhase(phase, setups, threshold); len(p.Pairs) > 0 {
			p.Most, p.Least = e.extremes(phase, threshold)
			p.Crossover = p.Crossover && p.Most.Percent > 0 && p.Least.Percent < 0
			e.Phases = append(e.Phases, p)
		}
	}
}

// Pairs returns the comparisons behind effects.
func Pairs(effects ...*Effect) []*comparison.Comparison {
	return slices.Concat(lists.Mapped(effects, func(e *Effect) []*comparison.Comparison { return e.Pairs })...)
}

// Phase returns the effect in a phase, or nil.
func (e *Effect) Phase(phase run.Phase) *PhaseEffect {
	if i := slices.IndexFunc(e.Phases, func(p PhaseEffect) bool { return p.Phase == phase }); i >= 0 {
		return &e.Phases[i]
	}
	return nil
}

// Change returns the effect in a phase in percent, which is 0 for a reference.
func (e *Effect) Change(phase run.Phase) run.Number {
	if p := e.Phase(phase); p != nil {
		return run.Of(p.Percent)
	}
	if len(e.Pairs) == 0 {
		return run.Of(0)
	}
	return run.Number{}
}

// Grids lays out the effect's cells as those of a diff are. The map leads from
// each cell of a grid to its mean.
func (e *Effect) Grids() ([]diff.Grid, map[*match.Cell]*CellEffect) {
	layout := diff.Difference{Cells: make([]match.Cell, len(e.Cells))}
	means := make(map[*match.Cell]*CellEffect, len(e.Cells))
	for i := range e.Cells {
		layout.Cells[i], means[&layout.Cells[i]] = e.Cells[i].Cell, &e.Cells[i]
	}
	return layout.Grids(), means
}
