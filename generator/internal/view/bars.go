package view

import (
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// bars shows a grid that has one load as a bar per row.
func (s *Section) bars(r *run.Run, g *Grid, total metric.Metric) Panel {
	longest := 0.0
	for i := range r.Measurements { // The phase's other workloads share the scale.
		if m := &r.Measurements[i]; m.Phase == g.Phase && loadValue(m.Key) == loadValue(g.Loads[0]) {
			longest = max(longest, m.TotalTPS.Or(0))
		}
	}
	hasTTFT := metric.TTFT.Measured(r, g.Cells)
	t := &table.Table{
		Caption: s.Title + ": " + total.Title,
		Class:   "bars",
		Head:    []table.Cell{{Text: g.rowTitle()}, {Text: "Share of the fastest"}, {Text: total.Unit}},
	}
	if hasTTFT {
		t.Head = append(t.Head, table.Cell{Text: metric.TTFT.Title})
	}
	for _, row := range g.Rows {
		m := g.At(row, g.Loads[0])
		figure := s.figure(r, m, total)
		cells := []table.Cell{barLabel(row), {Tone: figure.Tone, Share: m.TotalTPS.Over(run.Of(longest)).Or(0)}, figure}
		if hasTTFT {
			cells = append(cells, table.Cell{Text: ttftNote(m)})
		}
		t.Rows = append(t.Rows, cells)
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
	return Panel{Label: total.Label, Subtitle: subtitle, Table: t}
}

func barLabel(row run.Key) table.Cell {
	switch {
	case row.OutputLength > 0:
		return table.Cell{Text: units.Row(row)}
	case row.CachedTokens > 0:
		return table.Cell{
			Text: units.Tokens(row.Context) + " context",
			Note: units.Tokens(row.Context-row.CachedTokens) + " new on " + units.Tokens(row.CachedTokens) + " cached",
		}
	}
	return table.Cell{Text: units.Tokens(row.Context) + " context"}
}

// lone shows a grid's only cell as a row of its figures. A bar would have
// nothing to be measured against.
func (s *Section) lone(r *run.Run, g *Grid, total metric.Metric) Panel {
	m := g.Cells[0]
	head, row := []table.Cell{{Text: g.rowTitle()}}, []table.Cell{{Text: units.Row(g.Rows[0])}}
	for i, measure := range []metric.Metric{total, metric.PerRequest, metric.TTFT, metric.ITL} {
		repeatsTotal := measure.Name == metric.PerRequest.Name && measure.Text(r, m) == metric.Total.Text(r, m)
		if i == 0 || m.Status.HasNumbers() && measure.Of(r, m).Known() && !repeatsTotal {
			head, row = append(head, table.Cell{Text: measure.Label + " " + measure.Unit}), append(row, s.figure(r, m, measure))
		}
	}
	t := &table.Table{Caption: s.Title + ": " + total.Title, Class: "lone", Head: head, Rows: [][]table.Cell{row}}
	return Panel{Label: total.Label, Subtitle: units.Load(m.Key), Table: t}
}
