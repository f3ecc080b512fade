package queryview

import (
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
)

// Spreadsheet lays a table out for a spreadsheet: a column for each dimension of
// the rows, then one for each column and metric, and no summary. Titled puts
// the title in a first column, for one table among several.
func Spreadsheet(t *query.Table, titled bool) *table.Table {
	w := newWriter(t, Options{})
	out, dimensions := &table.Table{}, lists.AppendNew(slices.Clone(t.RowAxis), t.Split...)
	for _, dim := range slices.Concat(dimensions, t.Facts) {
		out.Head = append(out.Head, table.Cell{Text: dim.Name})
	}
	for i := range t.Columns {
		for _, m := range w.metrics {
			name := joined(w.columns[i])
			if t.MetricsAcross() {
				name = strings.Join(lists.Mapped(t.Columns[i].Head, func(c query.Coordinate) string { return c.Value().Key }), " ")
			}
			if name == "" && t.ByMetric() {
				name = "value"
			} else if name == "" || len(w.metrics) > 1 {
				name = units.Join(" ", name, m.Name)
			}
			out.Head = append(out.Head, table.Cell{Text: name})
		}
	}
	for _, row := range t.Rows {
		cells := slices.Grow(table.Texts(make([]string, len(dimensions))...), len(row.Places))
		for _, c := range row.Head {
			cells[slices.Index(dimensions, c.Dimension)].Text = c.Value().Key
		}
		for _, dim := range t.Facts {
			cells = append(cells, table.Cell{Text: fact(row, dim)})
		}
		for _, p := range row.Places {
			for _, m := range w.metrics {
				if p != nil && t.ByMetric() {
					m = *p.Metric
				}
				cells = append(cells, datum(p, m))
			}
		}
		out.Body = append(out.Body, cells)
	}
	if titled {
		out.Head = slices.Insert(out.Head, 0, table.Cell{Text: "table"})
		out.Body = lists.Mapped(out.Body, func(row []table.Cell) []table.Cell { return slices.Insert(row, 0, table.Cell{Text: t.Heading()}) })
	}
	return out
}

// datum keeps a suspect figure from passing for a valid one in a formula.
func datum(p *query.Place, m metric.Metric) table.Cell {
	switch {
	case p == nil:
		return table.Cell{}
	case p.Status() == run.Valid:
		return table.Cell{Value: m.Of(p.Run, p.Cell)}
	}
	return table.Cell{Text: units.Join(" ", string(p.Status()), m.Of(p.Run, p.Cell).String())}
}

// Value returns the one figure that a query names, with its unit, and its run.
func Value(data *query.Data, q query.Query, currency string) (string, *run.Run, error) {
	p, err := data.Single(q)
	if err != nil {
		return "", nil, err
	}
	if !p.Value.Known() {
		return "", nil, fmt.Errorf("that cell of %s has no figure (%s); name another", p.Run.ID, units.Join(": ", strings.ToLower(p.Status().Label()), p.Reason()))
	}
	m := p.Metric.In(currency)
	text := units.Figure(p.Value, m.Decimals, m.Unit)
	switch {
	case m.Name == metric.Price.Name:
		text = m.Unit + units.Figure(p.Value, m.Decimals, "")
	case m.Unit == "%":
		text = units.Figure(p.Value, m.Decimals, "") + m.Unit
	}
	if p.Status() == run.Suspect {
		text += " (suspect)"
	}
	return text, p.Run, nil
}
