package diffview

import (
	"math"
	"strconv"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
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
		panel.Subtitle = units.Join(" in ", m.Label, m.Unit) + ", lower is better"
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
	t := &table.Table{Class: "matrix change", Height: len(g.Rows)}
	t.Head = append(table.Texts("Context"), table.Texts(lists.Mapped(g.Loads, units.Load)...)...)
	if g.List {
		t.Head = table.Texts("Cell", "Change")
	}
	t.At = func(row, column int) table.Cell {
		if column == 0 {
			return table.Cell{Text: g.Rows[row].Label}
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
			{Text: row.Label},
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

// ChangeCell shows a change in the colour of its verdict, with its noise. An arrow
// marks one that counts, so that colour never has to.
func ChangeCell(change match.Change) table.Cell {
	percent, known := change.Percent.Or(0), change.Percent.Known()
	moved := change.Verdict == match.Faster || change.Verdict == match.Slower
	cell := table.Cell{Text: units.Change(percent), Tone: table.Tone(change.Verdict)}
	switch {
	case change.Verdict == match.Incomparable:
		cell.Text = units.Missing
	case !known && moved:
		cell.Text = diff.Say("fromZero")
	case !known:
		cell.Text = phrase.Capitalized(string(change.Verdict))
	case change.Verdict == match.Same:
	case percent > 0:
		cell.Text = "▲ " + cell.Text
	default:
		cell.Text = "▼ " + cell.Text
	}
	if moved { // A gain is as strong as the loss that undoes it.
		cell.Look = "by" + strconv.Itoa(lists.Count([]float64{0, 1.1, 1.25, 1.6}, func(step float64) bool { return diff.Fold(percent) > step }))
	}
	if noise, ok := change.Noise.Get(); ok {
		cell.Detail = "noise " + units.Fixed(noise, 1) + "%"
	}
	return cell
}
