package runpage

import (
	"slices"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// bars shows a grid that has one load as a bar per row.
func (s *section) bars(r *run.Run, g *Grid, total metric.Metric) panel.Panel {
	longest := 0.0
	for _, m := range validCells(r, g.Phase) { // The phase's other workloads share the scale.
		if chart.LoadValue(m.Key) == chart.LoadValue(g.Loads[0]) {
			longest = max(longest, m.TotalTPS.Or(0))
		}
	}
	hasTTFT := metric.TTFT.Measured(r, g.Cells)
	t := &table.Table{
		Caption: s.Title + ": " + total.Title,
		Class:   "bars",
		Head:    []table.Cell{{Text: rowTitle(g.Rows[0])}, {Text: "Share of the fastest", Drawing: true}, {Text: total.Unit}},
	}
	if hasTTFT {
		t.Head = append(t.Head, table.Cell{Text: metric.TTFT.Title})
	}
	own := slices.DeleteFunc(metric.OwnOf(r), func(measure metric.Metric) bool { return !measure.Measured(r, g.Cells) })
	for _, measure := range own {
		t.Head = append(t.Head, table.Cell{Text: phrase.Aside(measure.Label, measure.Unit)})
	}
	for _, row := range g.Rows {
		m := g.At(row, g.Loads[0])
		figure := s.figure(r, m, &total)
		cells := append(t.NewRow(barLabel(row)), table.Cell{Tone: figure.Tone, Share: min(1, m.TotalTPS.Over(run.Of(longest)).Or(0))}, figure)
		if hasTTFT {
			cells = append(cells, table.Cell{Text: ttftNote(m)})
		}
		for _, measure := range own {
			cells = append(cells, table.Cell{Text: units.Figure(measure.Of(r, m), measure.Decimals, measure.Unit), Note: measure.Label})
		}
		t.Body = append(t.Body, cells)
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
	return panel.Panel{Label: total.Label, Metric: total.Name, Subtitle: subtitle, Table: t}
}

func barLabel(row run.Key) table.Cell {
	if row.OutputLength > 0 {
		return table.Cell{Text: units.Row(row)}
	}
	cached := units.Tokens(row.Context-row.CachedTokens) + " new on " + units.Tokens(row.CachedTokens) + " cached"
	return table.Cell{Text: units.Tokens(row.Context) + " context", Note: phrase.UnlessZero(row.CachedTokens, cached)}
}

// list shows a grid as a row of figures for each cell. A lone cell's bar would
// have nothing to be measured against.
func (s *section) list(r *run.Run, g *Grid) panel.Panel {
	metrics := slices.DeleteFunc(mainMetrics(r, g.Phase, g.Cells), func(measure metric.Metric) bool {
		differs := func(m *run.Measurement) bool { return measure.Text(r, m) != metric.Total.Text(r, m) }
		return isSpeed(measure) && measure.Name != metric.Total.Name && !slices.ContainsFunc(g.Cells, differs)
	})
	t := &table.Table{Caption: s.Title + ": " + metrics[0].Title, Class: "lone", Head: table.Texts(rowTitle(g.Rows[0]))}
	panel := panel.Panel{Label: metrics[0].Label, Metric: metrics[0].Name, Subtitle: units.Load(g.Loads[0]), Table: t}
	if len(g.Loads) > 1 {
		t.Class, t.Head = "listed sortable", append(t.Head, table.Cell{Text: chart.LoadTitle(g.ByRate)})
		panel.Subtitle = units.Count(len(g.Cells), "cell") + ", listed because few share a length or a load"
	}
	for _, measure := range metrics {
		t.Head = append(t.Head, table.Cell{Text: units.Join(" ", measure.Label, measure.Unit)})
	}
	for _, m := range g.Cells {
		row := t.NewRow(table.Cell{Text: units.Row(m.Key)})
		if len(g.Loads) > 1 {
			row = append(row, table.Cell{Text: LoadLabel(m.Key)})
		}
		for _, measure := range metrics {
			row = append(row, s.figure(r, m, &measure))
		}
		t.Body = append(t.Body, row)
	}
	return panel
}
