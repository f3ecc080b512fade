package diff

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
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
}

// A GridRow is a row of a [Grid].
type GridRow struct {
	Label string        // its lengths, and its workload and tool where the rows differ in those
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
func inBoth(c *match.Cell) bool { return c.A != nil && c.B != nil && !c.Blank() }

func (d *Difference) grid(phase run.Phase) Grid {
	shared, others := lists.Partition(lists.Where(d.Cells, func(c *match.Cell) bool { return c.Phase == phase }), inBoth)
	g := Grid{Phase: phase, Loads: lists.Mapped(shared, (*match.Cell).Load)}
	slices.SortFunc(g.Loads, match.LoadOrder)
	g.Loads = slices.Compact(g.Loads)
	name := units.Row
	for _, c := range slices.Concat(shared, others) {
		g.place(c)
		if panel.Sparse(len(g.Rows), len(g.Loads), len(shared)) {
			g.List, g.Loads, name = true, []run.Key{{}}, units.Cell
			g.Rows = lists.Mapped(shared, func(c *match.Cell) GridRow { return GridRow{First: c, Cells: []*match.Cell{c}} })
			break
		}
	}
	cells := lists.Mapped(g.Rows, func(row GridRow) *match.Cell { return row.First })
	rest := phrase.Telling(cells, func(c *match.Cell) string { return units.Test(c.Test()) }, (*match.Cell).Tool)
	for i, c := range cells {
		g.Rows[i].Label = units.Join(" · ", name(c.Key), rest[i])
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
