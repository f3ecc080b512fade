package view

import (
	"math"
	"strconv"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
	"benchsite/generator/internal/words"
)

// diffSection shows one phase of a diff.
func diffSection(d *compare.Difference, g *compare.Grid) *Section {
	s := &Section{ID: strings.ReplaceAll(string(g.Phase), "_", "-"), Phase: g.Phase, Title: g.Phase.Label()}
	alone := len(g.Loads) == 1 && g.Loads[0].Concurrency == 1
	for i, m := range compare.Metrics {
		if i == 0 || g.Has(m) && (!alone || m.Name != metric.PerRequest.Name) {
			s.Panels = append(s.Panels, DiffPanel(d, g, m))
		}
	}
	return s
}

// DiffPanel shows one metric of a phase: as a matrix of changes, or as pairs of
// bars when it has one load.
func DiffPanel(d *compare.Difference, g *compare.Grid, m metric.Metric) Panel {
	panel := Panel{Label: m.Label, Subtitle: m.Label + " " + m.Unit}
	if m.Better == metric.Lower {
		panel.Subtitle = m.Label + " in " + m.Unit + ", lower is better"
	}
	if len(g.Loads) == 1 {
		panel.Subtitle, panel.Table = panel.Subtitle+" · "+units.Load(g.Loads[0]), changeBars(d, g, m)
	} else {
		panel.Subtitle += " · change from A to B"
		panel.Table = ChangeMatrix(g, func(c *compare.Cell) table.Cell { return matrixCell(d, c, m) })
	}
	panel.Table.Caption = g.Phase.Label() + ": " + m.Label
	return panel
}

// ChangeMatrix lays out a grid, with what fill makes of each place, which may be nil.
func ChangeMatrix(g *compare.Grid, fill func(*compare.Cell) table.Cell) *table.Table {
	t := &table.Table{Class: "matrix change", Head: table.Texts("Context")}
	for _, load := range g.Loads {
		t.Head = append(t.Head, table.Cell{Text: units.Load(load)})
	}
	for _, row := range g.Rows {
		cells := append(make([]table.Cell, 0, len(t.Head)), table.Cell{Text: row.Label})
		for _, c := range row.Cells {
			cells = append(cells, fill(c))
		}
		t.Rows = append(t.Rows, cells)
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
	longest := math.SmallestNonzeroFloat64
	for _, row := range g.Rows {
		longest = max(longest, m.Of(d.A, row.First.A).Or(0), m.Of(d.B, row.First.B).Or(0))
	}
	t := &table.Table{Class: "paired change", Head: table.Texts("Context", "A above B", "A", "B", "Change")}
	t.Head[1].Drawing = true
	for _, row := range g.Rows {
		c := row.First
		t.Rows = append(t.Rows, []table.Cell{
			{Text: row.Label},
			{Pair: [2]float64{m.Of(d.A, c.A).Or(0) / longest, m.Of(d.B, c.B).Or(0) / longest}},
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
	return ChangeCell(compare.Judge(c.A, c.B, m, d.Threshold))
}

// ChangeCell shows a change in the colour of its verdict, with its noise.
func ChangeCell(change compare.Change) table.Cell {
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
