package view

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/units"
)

// diffSection shows one phase of a diff: as a matrix of changes, or as pairs of
// bars when it has one load.
func diffSection(g *compare.Grid, threshold float64) *Section {
	s := &Section{ID: strings.ReplaceAll(string(g.Phase), "_", "-"), Phase: g.Phase, Title: g.Phase.Label()}
	alone := len(g.Loads) == 1 && g.Loads[0].Concurrency == 1
	for i, metric := range compare.Metrics {
		if i > 0 && (!g.Has(metric) || alone && metric.Name == compare.PerRequest.Name) {
			continue
		}
		panel := Panel{Label: metric.Label, Subtitle: metric.Label + " " + metric.Unit}
		if metric.LowerIsBetter {
			panel.Subtitle = metric.Label + " in " + metric.Unit + ", lower is better"
		}
		if len(g.Loads) == 1 {
			panel.Subtitle, panel.Table = panel.Subtitle+" · "+units.Load(g.Loads[0]), changeBars(g, metric, threshold)
		} else {
			panel.Subtitle, panel.Table = panel.Subtitle+" · change from A to B", changeMatrix(g, metric, threshold)
		}
		panel.Table.Caption = s.Title + ": " + metric.Label
		s.Panels = append(s.Panels, panel)
	}
	return s
}

func changeMatrix(g *compare.Grid, metric compare.Metric, threshold float64) *Table {
	table := &Table{Class: "matrix change", Head: []Cell{{Text: "Context"}}}
	for _, load := range g.Loads {
		table.Head = append(table.Head, Cell{Text: units.Load(load)})
	}
	for _, row := range g.Rows {
		cells := append(make([]Cell, 0, len(table.Head)), Cell{Text: row.Label})
		for _, c := range row.Cells {
			switch {
			case c.OverCapacity():
				cells = append(cells, Cell{Text: "Over capacity", Class: "over"})
			case c.Blank():
				cells = append(cells, Cell{Text: units.Missing, Class: "absent"})
			default:
				cell := changeCell(c, metric, threshold)
				cell.Note = c.Readings(metric)
				cells = append(cells, cell)
			}
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

func changeBars(g *compare.Grid, metric compare.Metric, threshold float64) *Table {
	longest := math.SmallestNonzeroFloat64
	for _, row := range g.Rows {
		longest = max(longest, metric.Of(row.First.A).Or(0), metric.Of(row.First.B).Or(0))
	}
	table := &Table{Class: "paired change", Head: []Cell{{Text: "Context"}, {Text: "A above B"}, {Text: "A"}, {Text: "B"}, {Text: "Change"}}}
	for _, row := range g.Rows {
		c := row.First
		table.Rows = append(table.Rows, []Cell{
			{Text: row.Label},
			{Pair: [2]float64{metric.Of(c.A).Or(0) / longest, metric.Of(c.B).Or(0) / longest}},
			{Text: compare.Reading(c.A, metric)},
			{Text: compare.Reading(c.B, metric)},
			changeCell(c, metric, threshold),
		})
	}
	return table
}

// changeCell shows the verdict on one metric of a cell.
func changeCell(c *compare.Cell, metric compare.Metric, threshold float64) Cell {
	if c.Suspect() {
		return Cell{Text: "Suspect", Class: "suspect"}
	}
	change := compare.Judge(c.A, c.B, metric, threshold)
	cell := Cell{Text: cmp.Or(verdictWords[change.Verdict], change.Text()), Class: string(change.Verdict)}
	if change.Verdict == compare.Faster || change.Verdict == compare.Slower {
		cell.Class += " by" + strconv.Itoa(strength(change.Percent.Or(0)))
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
