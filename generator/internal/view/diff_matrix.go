package view

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// diffSection shows one phase of a diff: as a matrix of changes, or as pairs of
// bars when it has one load.
func diffSection(g *compare.Grid, threshold float64) *Section {
	s := &Section{ID: strings.ReplaceAll(string(g.Phase), "_", "-"), Phase: g.Phase, Title: g.Phase.Label()}
	alone := len(g.Loads) == 1 && g.Loads[0].Concurrency == 1
	for i, measure := range compare.Metrics {
		if i > 0 && (!g.Has(measure) || alone && measure.Name == metric.PerRequest.Name) {
			continue
		}
		panel := Panel{Label: measure.Label, Subtitle: measure.Label + " " + measure.Unit}
		if measure.Better == metric.Lower {
			panel.Subtitle = measure.Label + " in " + measure.Unit + ", lower is better"
		}
		if len(g.Loads) == 1 {
			panel.Subtitle, panel.Table = panel.Subtitle+" · "+units.Load(g.Loads[0]), changeBars(g, measure, threshold)
		} else {
			panel.Subtitle, panel.Table = panel.Subtitle+" · change from A to B", changeMatrix(g, measure, threshold)
		}
		panel.Table.Caption = s.Title + ": " + measure.Label
		s.Panels = append(s.Panels, panel)
	}
	return s
}

func changeMatrix(g *compare.Grid, measure metric.Metric, threshold float64) *table.Table {
	t := &table.Table{Class: "matrix change", Head: []table.Cell{{Text: "Context"}}}
	for _, load := range g.Loads {
		t.Head = append(t.Head, table.Cell{Text: units.Load(load)})
	}
	for _, row := range g.Rows {
		cells := append(make([]table.Cell, 0, len(t.Head)), table.Cell{Text: row.Label})
		for _, c := range row.Cells {
			switch {
			case c.OverCapacity():
				cells = append(cells, table.Cell{Text: "Over capacity", Tone: table.Over})
			case c.Blank():
				cells = append(cells, table.Cell{Text: units.Missing, Tone: table.Absent})
			default:
				cell := changeCell(c, measure, threshold)
				cell.Note = c.Readings(measure)
				cells = append(cells, cell)
			}
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

func changeBars(g *compare.Grid, measure metric.Metric, threshold float64) *table.Table {
	longest := math.SmallestNonzeroFloat64
	for _, row := range g.Rows {
		longest = max(longest, measure.Of(nil, row.First.A).Or(0), measure.Of(nil, row.First.B).Or(0))
	}
	t := &table.Table{Class: "paired change", Head: []table.Cell{{Text: "Context"}, {Text: "A above B"}, {Text: "A"}, {Text: "B"}, {Text: "Change"}}}
	for _, row := range g.Rows {
		c := row.First
		t.Rows = append(t.Rows, []table.Cell{
			{Text: row.Label},
			{Pair: [2]float64{measure.Of(nil, c.A).Or(0) / longest, measure.Of(nil, c.B).Or(0) / longest}},
			{Text: compare.Reading(c.A, measure)},
			{Text: compare.Reading(c.B, measure)},
			changeCell(c, measure, threshold),
		})
	}
	return t
}

// changeCell shows the verdict on one metric of a cell.
func changeCell(c *compare.Cell, measure metric.Metric, threshold float64) table.Cell {
	if c.Suspect() {
		return table.Cell{Text: "Suspect", Tone: table.Suspect}
	}
	change := compare.Judge(c.A, c.B, measure, threshold)
	cell := table.Cell{Text: cmp.Or(verdictWords[change.Verdict], change.Text()), Tone: table.Tone(change.Verdict)}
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
