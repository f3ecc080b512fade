package diffview

import (
	"math"
	"strconv"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// metricPanel shows one metric of a phase: as a matrix of changes, or as pairs of
// bars when it has one load.
func metricPanel(d *diff.Difference, g *diff.Grid, m metric.Metric) panel.Panel {
	panel := panel.Panel{Label: m.Label, Subtitle: units.Join(" ", m.Label, m.Unit)}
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
		panel.Table = ChangeMatrix(g, func(c *match.Cell) table.Cell { return matrixCell(d, c, m) })
	}
	panel.Table.Caption = g.Phase.Label() + ": " + m.Label
	return panel
}

// ChangeMatrix lays out a grid, with what fill makes of each place, which may be nil.
func ChangeMatrix(g *diff.Grid, fill func(*match.Cell) table.Cell) *table.Table {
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
			return table.Cell{Text: diff.RowLabel(g, &g.Rows[row])}
		}
		return fill(g.Rows[row].Cells[column-1])
	}
	return t
}

func matrixCell(d *diff.Difference, c *match.Cell, m metric.Metric) table.Cell {
	switch {
	case c.OverCapacity():
		return table.Cell{Text: "Over capacity", Tone: table.Over}
	case c.Blank():
		return table.Cell{Text: units.Missing, Tone: table.Absent}
	}
	cell := judgedCell(d, c, m)
	cell.Note = phrase.Reading(d.A, c.A, m) + " → " + phrase.Reading(d.B, c.B, m)
	return cell
}

func changeBars(d *diff.Difference, g *diff.Grid, m metric.Metric) *table.Table {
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
			{Text: diff.RowLabel(g, &row)},
			{Pair: [2]float64{bar(d.A, c.A) / longest, bar(d.B, c.B) / longest}},
			{Text: phrase.Reading(d.A, c.A, m)},
			{Text: phrase.Reading(d.B, c.B, m)},
			judgedCell(d, c, m),
		})
	}
	return t
}

// judgedCell shows the verdict on one metric of a cell.
func judgedCell(d *diff.Difference, c *match.Cell, m metric.Metric) table.Cell {
	if c.Suspect() {
		return table.Cell{Text: "Suspect", Tone: table.Suspect}
	}
	return ChangeCell(d.Judge(c, m))
}

// ChangeCell shows a change in the colour of its verdict, with its noise.
func ChangeCell(change match.Change) table.Cell {
	cell := table.Cell{Text: diff.ChangeText(change), Tone: table.Tone(change.Verdict)}
	if change.Verdict == match.Faster || change.Verdict == match.Slower {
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
