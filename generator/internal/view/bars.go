package view

import (
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// bars shows a grid that has one load as a bar per row.
func (s *Section) bars(r *run.Run, g *Grid, total Metric) Panel {
	longest := 0.0
	for i := range r.Measurements { // The phase's other workloads share the scale.
		if m := &r.Measurements[i]; m.Phase == g.Phase && loadValue(m.Key) == loadValue(g.Loads[0]) {
			longest = max(longest, m.TotalTPS.Or(0))
		}
	}
	hasTTFT := TTFT.measured(r, g.Cells)
	table := &Table{
		Caption: s.Title + ": " + total.Title,
		Class:   "bars",
		Head:    []Cell{{Text: g.rowTitle()}, {Text: "Share of the fastest"}, {Text: total.Unit}},
	}
	if hasTTFT {
		table.Head = append(table.Head, Cell{Text: TTFT.Title})
	}
	for _, row := range g.Rows {
		m := g.At(row, g.Loads[0])
		figure := s.figure(r, m, total)
		cells := []Cell{barLabel(row), {Class: figure.Class, Share: m.TotalTPS.Over(run.Of(longest)).Or(0)}, figure}
		if hasTTFT {
			cells = append(cells, Cell{Text: ttftNote(m)})
		}
		table.Rows = append(table.Rows, cells)
	}

	subtitle := "total tok/s by context length"
	if g.Phase == run.Prefill {
		subtitle = "prompt tok/s by context length"
	} else if g.Rows[0].OutputLength > 0 {
		subtitle = "total tok/s by prompt and output length"
	}
	if load := g.Loads[0]; g.Phase != run.Prefill || load.Concurrency != 1 {
		subtitle += " · " + units.Load(load)
	}
	return Panel{Label: total.Label, Subtitle: subtitle, Table: table}
}

func barLabel(row run.Key) Cell {
	switch {
	case row.OutputLength > 0:
		return Cell{Text: units.Row(row)}
	case row.CachedTokens > 0:
		return Cell{
			Text: units.Tokens(row.Context) + " context",
			Note: units.Tokens(row.Context-row.CachedTokens) + " new on " + units.Tokens(row.CachedTokens) + " cached",
		}
	}
	return Cell{Text: units.Tokens(row.Context) + " context"}
}

// lone shows a grid's only cell as a row of its figures. A bar would have
// nothing to be measured against.
func (s *Section) lone(r *run.Run, g *Grid, total Metric) Panel {
	m := g.Cells[0]
	head, row := []Cell{{Text: g.rowTitle()}}, []Cell{{Text: units.Row(g.Rows[0])}}
	for i, metric := range []Metric{total, PerRequest, TTFT, ITL} {
		repeatsTotal := metric.Name == PerRequest.Name && metric.Text(r, m) == Total.Text(r, m)
		if i == 0 || m.Status.HasNumbers() && metric.Of(r, m).Known() && !repeatsTotal {
			head, row = append(head, Cell{Text: metric.Label + " " + metric.Unit}), append(row, s.figure(r, m, metric))
		}
	}
	table := &Table{Caption: s.Title + ": " + total.Title, Class: "lone", Head: head, Rows: [][]Cell{row}}
	return Panel{Label: total.Label, Subtitle: units.Load(m.Key), Table: table}
}
