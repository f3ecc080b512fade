package queryview

import (
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/table"
)

// Write writes a table across runs as text or Markdown.
func Write(doc *document.Document, t *Table) {
	if doc.Format != document.Markdown {
		doc.Line(t.Title, table.Bold)
	} else if title := table.Escape(t.Title); title != "" {
		doc.WriteString("**" + title + "**\n\n")
	}
	doc.Line(t.Subtitle, "")
	doc.Table(t.Table)
	if len(t.Notes) > 0 {
		doc.Separate()
	} else if doc.Format == document.Markdown {
		doc.Truncate(doc.Len() - 1) // The blank line after a table.
	}
	for _, note := range t.Notes {
		doc.Line(note, table.Faint)
	}
}

type placeJSON struct {
	// Table tells apart the tables of an overview.
	Table  string         `json:"table,omitempty"`
	Row    map[string]any `json:"row"`
	Column map[string]any `json:"column"`
	Run    string         `json:"run"`
	*run.Key
	run.Test
	Status run.Status            `json:"status"`
	Reason string                `json:"reason,omitempty"`
	Value  run.Number            `json:"value"`
	Values map[string]run.Number `json:"values,omitempty"`
	Facts  map[string]any        `json:"facts,omitempty"`
	Best   bool                  `json:"best"`
	Change run.Number            `json:"change_pct,omitzero"`
	Among  int                   `json:"kept_of,omitempty"`
}

type columnJSON struct {
	Table  string         `json:"table,omitempty"`
	Column map[string]any `json:"column"`
	Wins   int            `json:"wins"`
	OfBest run.Number     `json:"of_best_pct,omitzero"`
}

// WriteJSON writes the places of tables that have a measurement, after any finding.
func WriteJSON(out *document.Document, tables []*query.Table, finding any) error {
	doc := struct {
		Finding  any          `json:"finding,omitempty"`
		Metric   string       `json:"metric"`
		Cells    []placeJSON  `json:"cells"`
		Columns  []columnJSON `json:"columns"`
		Warnings []string     `json:"warnings"`
	}{Finding: finding, Metric: tables[0].Metric().Name, Warnings: []string{}}
	for _, t := range tables {
		name := ""
		if len(tables) > 1 {
			name = t.Heading()
		}
		for _, row := range t.Rows {
			for i, p := range row.Places {
				if p != nil {
					place := newPlaceJSON(t, p)
					place.Table, place.Row, place.Column = name, headJSON(row.Head), headJSON(t.Columns[i].Head)
					doc.Cells = append(doc.Cells, place)
				}
			}
		}
		for _, c := range t.Columns {
			doc.Columns = append(doc.Columns, columnJSON{name, headJSON(c.Head), c.Wins, c.OfBest.Times(100)})
		}
		doc.Warnings = lists.AppendNew(doc.Warnings, newWriter(t, Options{}).warnings("rows", "columns")...)
	}
	return out.Encode(doc)
}

func newPlaceJSON(t *query.Table, p *query.Place) placeJSON {
	place := placeJSON{Run: p.Run.ID, Status: p.Status(), Reason: p.Reason(), Value: p.Value, Best: p.Best, Change: p.Change}
	if len(t.Facts) > 0 {
		place.Facts = map[string]any{}
	}
	for _, dim := range t.Facts {
		if place.Facts[dim.Name] = nil; p.Fact(dim).Known() && (p.Cell != nil && p.Cell != metric.WholeRun || !dim.OfCells) {
			place.Facts[dim.Name] = p.Fact(dim).Label
		}
	}
	if p.Cell != nil && p.Cell != metric.WholeRun {
		place.Key, place.Test = &p.Cell.Key, units.NamedTest(p.Cell.Test)
	}
	if t.Keep != "" {
		place.Among = p.Among
	}
	if len(t.Metrics) > 1 && !t.ByMetric() {
		place.Values = map[string]run.Number{}
		for _, m := range t.Metrics {
			place.Values[m.Name] = m.Of(p.Run, p.Cell)
		}
	}
	return place
}

// headJSON gives each value as a filter spells it, a cell's counts as numbers, and an unknown one as null.
func headJSON(head query.Head) map[string]any {
	values := make(map[string]any, len(head))
	for _, c := range head {
		switch v := c.Value(); {
		case !v.Known():
			values[c.Name] = nil
		case c.OfCells && v.Number.String() == v.Key:
			values[c.Name] = v.Number
		default:
			values[c.Name] = v.Key
		}
	}
	return values
}

// WriteDimensions writes a site's dimensions, each with its first few values, or in JSON with all.
func WriteDimensions(doc *document.Document, dimensions []*query.Dimension) error {
	if doc.Format == document.JSON {
		list := lists.Mapped(dimensions, func(dim *query.Dimension) dimensionJSON { return dimensionJSON{dim.Name, dim.Keys()} })
		return doc.Encode(map[string]any{"dimensions": append(list, dimensionJSON{query.Cell, []string{}})})
	}
	const shown, longest = 4, 40
	t := &table.Table{Caption: "Dimensions", Head: []table.Cell{{Text: "Dimension"}, {Text: "Count"}, {Text: "Values", Left: true}}}
	for _, dim := range dimensions {
		keys := dim.Keys()
		first := lists.Mapped(keys[:min(shown, len(keys))], func(key string) string { return units.CutEnd(key, longest) })
		if len(keys) > shown {
			first = append(first, "…")
		}
		t.Body = append(t.Body, []table.Cell{{Text: dim.Name, Code: true}, {Text: units.Int(len(keys))}, {Text: strings.Join(first, ", "), Left: true}})
	}
	t.Body = append(t.Body, []table.Cell{{Text: query.Cell, Code: true}, {}, {Text: "all that a query leaves open about a cell", Left: true}})
	doc.Table(t)
	return nil
}

type dimensionJSON struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}
