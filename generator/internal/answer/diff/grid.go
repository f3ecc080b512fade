package diff

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/panel"
)

// A Grid lays out one phase of a diff, lengths down and loads across. It has
// the rows and columns in which both runs have a cell and one of them a figure.
type Grid struct {
	Phase run.Phase
	Loads []run.Key // only the load of each is set
	Rows  []GridRow
	// List is set when few cells share a length or a load. Each then has a row,
	// named by both, in one column without a load.
	List bool
	// These are set when rows differ in their tool, and in their workload.
	ByTool, ByWorkload bool
}

// A GridRow is a row of a [Grid].
type GridRow struct {
	First *match.Cell   // the cell that the row is named after
	Cells []*match.Cell // one for each load; nil where neither run has one
}

// Grids lays out the phases that the runs have in common, prefill last.
func (d *Difference) Grids() []Grid {
	var grids []Grid
	for _, phase := range []run.Phase{run.Decode, run.EndToEnd, run.Prefill} {
		if grid := d.grid(phase); len(grid.Rows) > 0 {
			grids = append(grids, grid)
		}
	}
	return grids
}

// inBoth reports whether both runs have a cell, and one of them a figure for it.
func inBoth(c *match.Cell) bool {
	return c.A != nil && c.B != nil && (c.A.Status.HasNumbers() || c.B.Status.HasNumbers())
}

func (d *Difference) grid(phase run.Phase) Grid {
	g := Grid{Phase: phase}
	var shared, others []*match.Cell
	for i := range d.Cells {
		if c := &d.Cells[i]; c.Phase == phase && inBoth(c) {
			shared, g.Loads = append(shared, c), append(g.Loads, c.Load())
		} else if c.Phase == phase {
			others = append(others, c)
		}
	}
	slices.SortFunc(g.Loads, match.LoadOrder)
	g.Loads = slices.Compact(g.Loads)
	for _, c := range slices.Concat(shared, others) {
		g.place(c)
		if panel.Sparse(len(g.Rows), len(g.Loads), len(shared)) {
			g.List, g.Loads = true, []run.Key{{}}
			g.Rows = lists.Mapped(shared, func(c *match.Cell) GridRow { return GridRow{First: c, Cells: []*match.Cell{c}} })
			break
		}
	}
	for _, row := range g.Rows {
		g.ByTool = g.ByTool || row.First.Tool() != g.Rows[0].First.Tool()
		g.ByWorkload = g.ByWorkload || row.First.Test() != g.Rows[0].First.Test()
	}
	return g
}

// place puts a cell in the first row that fits it and has room.
func (g *Grid) place(c *match.Cell) {
	column := slices.Index(g.Loads, c.Load())
	if column < 0 {
		return
	}
	cell := cmp.Or(c.A, c.B)
	row := slices.IndexFunc(g.Rows, func(row GridRow) bool {
		first := row.First
		return row.Cells[column] == nil && first.Tool() == c.Tool() && first.Test() == c.Test() &&
			cmp.Or(first.A, first.B).Shape().SameRow(cell.Shape())
	})
	switch {
	case row >= 0:
		g.Rows[row].Cells[column] = c
	case inBoth(c):
		g.Rows = append(g.Rows, GridRow{First: c, Cells: make([]*match.Cell, len(g.Loads))})
		g.Rows[len(g.Rows)-1].Cells[column] = c
	}
}

// Unmatched counts the measured cells that only one run has.
func (d *Difference) Unmatched() (onlyA, onlyB int) {
	only := func(here, there *run.Measurement) bool {
		return here != nil && here.Status.HasNumbers() && (there == nil || there.Status == run.NotRun)
	}
	for i := range d.Cells {
		c := &d.Cells[i]
		onlyA += lists.OneIf(only(c.A, c.B))
		onlyB += lists.OneIf(only(c.B, c.A))
	}
	return onlyA, onlyB
}

// A Shift is a row in which one run carries loads that the other cannot.
type Shift struct {
	Grid    *Grid
	Row     *GridRow
	Verdict match.Verdict // Lost or Gained
	Cells   []*match.Cell // those with that verdict
	// MostA and MostB are the cells of the heaviest load that is valid in each run, or nil.
	MostA, MostB *match.Cell
}

// Shifts lists the capacity that was lost, then the capacity that was gained.
func Shifts(grids []Grid) []Shift {
	var shifts []Shift
	for _, verdict := range []match.Verdict{match.Lost, match.Gained} {
		for g := range grids {
			for row := range grids[g].Rows {
				if s := grids[g].shift(row, verdict); len(s.Cells) > 0 {
					shifts = append(shifts, s)
				}
			}
		}
	}
	return shifts
}

func (g *Grid) shift(row int, verdict match.Verdict) Shift {
	s := Shift{Grid: g, Row: &g.Rows[row], Verdict: verdict}
	for _, c := range s.Row.Cells {
		if c == nil {
			continue
		}
		if c.A != nil && c.A.Status == run.Valid {
			s.MostA = c
		}
		if c.B != nil && c.B.Status == run.Valid {
			s.MostB = c
		}
		if c.Verdict == verdict {
			s.Cells = append(s.Cells, c)
		}
	}
	return s
}
