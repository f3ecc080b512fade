package view

import (
	"math"
	"strconv"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
)

// DiffPanel shows one metric of a phase: as a matrix of changes, or as pairs of
// bars when it has one load.
func DiffPanel(d *compare.Difference, g *compare.Grid, m metric.Metric) Panel {
	panel := Panel{Label: m.Label, Subtitle: units.Join(" ", m.Label, m.Unit)}
	if m.Better == metric.Lower {
		panel.Subtitle = m.Label + " in " + m.Unit + ", lower is better"
	}
	switch {
	case g.List:
		panel.Table = changeBars(d, g, m)
	case len(g.Loads) == 1:
		panel.Subtitle, panel.Table = panel.Subtitle+" · "+units.Load(g.Loads[0]), changeBars(d, g, m)
	default:
		panel.Subtitle += " · change from A to B"
		panel.Table = changeMatrix(g, func(c *compare.Cell) table.Cell { return matrixCell(d, c, m) })
	}
	panel.Table.Caption = g.Phase.Label() + ": " + m.Label
	return panel
}

// changeMatrix lays out a grid, with what fill makes of each place, which may be nil.
func changeMatrix(g *compare.Grid, fill func(*compare.Cell) table.Cell) *table.Table {
	t := &table.Table{Class: "matrix change", Head: make([]table.Cell, 1+len(g.Loads)), Height: len(g.Rows)}
	t.Head[0].Text = "Context"
	for i, load := range g.Loads {
		t.Head[1+i].Text = units.Load(load)
	}
	if g.List {
		t.Head = table.Texts("Cell", "Change")
	}
	t.At = func(row, column int) table.Cell {
		if column == 0 {
			return table.Cell{Text: words.RowLabel(g, &g.Rows[row])}
		}
		return fill(g.Rows[row].Cells[column-1])
	}
	return t
}

func matrixCell(d *compare.Difference, c *compare.Cell, m metric.Metric) table.Cell {
	switch {
	case c.OverCapacity():
		return table.Cell{Text: "Over capacity", Tone: table.Over}
	case c.Blank():
		return table.Cell{Text: units.Missing, Tone: table.Absent}
	}
	cell := judgedCell(d, c, m)
	cell.Note = words.Reading(d.A, c.A, m) + " → " + words.Reading(d.B, c.B, m)
	return cell
}

func changeBars(d *compare.Difference, g *compare.Grid, m metric.Metric) *table.Table {
	// A suspect figure has no bar, as it could shrink all the others to nothing.
	bar := func(r *run.Run, cell *run.Measurement) float64 {
		if v, trusted := m.Trusted(r, cell); trusted {
			return v
		}
		return 0
	}
	longest := math.SmallestNonzeroFloat64
	for _, row := range g.Rows {
		longest = max(longest, bar(d.A, row.First.A), bar(d.B, row.First.B))
	}
	t := &table.Table{Class: "paired change", Head: table.Texts("Context", "A above B", "A", "B", "Change")}
	t.Head[1].Drawing = true
	if g.List {
		t.Head[0].Text = "Cell"
	}
	for _, row := range g.Rows {
		c := row.First
		t.Body = append(t.Body, []table.Cell{
			{Text: words.RowLabel(g, &row)},
			{Pair: [2]float64{bar(d.A, c.A) / longest, bar(d.B, c.B) / longest}},
			{Text: words.Reading(d.A, c.A, m)},
			{Text: words.Reading(d.B, c.B, m)},
			judgedCell(d, c, m),
		})
	}
	return t
}

// judgedCell shows the verdict on one metric of a cell.
func judgedCell(d *compare.Difference, c *compare.Cell, m metric.Metric) table.Cell {
	if c.Suspect() {
		return table.Cell{Text: "Suspect", Tone: table.Suspect}
	}
	return changeCell(d.Judge(c, m))
}

// changeCell shows a change in the colour of its verdict, with its noise.
func changeCell(change compare.Change) table.Cell {
	cell := table.Cell{Text: words.Change(change), Tone: table.Tone(change.Verdict)}
	if change.Verdict == compare.Faster || change.Verdict == compare.Slower {
		cell.Look = "by" + strconv.Itoa(strength(change.Percent.Or(0)))
	}
	if noise, ok := change.Noise.Get(); ok {
		cell.Detail = "noise " + units.Fixed(noise, 1) + "%"
	}
	return cell
}

// strength grades a change from 1 to 4, alike for a gain and the loss that undoes it.
func strength(percent float64) int {
	ratio := max(1+percent/100, 1/(1+percent/100))
	grade := 1
	for _, step := range []float64{1.1, 1.25, 1.6} {
		if ratio > step {
			grade++
		}
	}
	return grade
}
