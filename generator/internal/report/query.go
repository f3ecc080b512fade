package report

import (
	"bytes"
	"slices"
	"strings"

	"benchsite/generator/internal/query"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
	"benchsite/generator/internal/view"
)

// QueryText writes a table across runs for a terminal.
func QueryText(buf *bytes.Buffer, t *view.QueryTable, terminal table.Terminal) {
	terminal.Paragraph(buf, 0, t.Title, table.Bold)
	terminal.Paragraph(buf, 0, t.Subtitle, "")
	buf.WriteByte('\n')
	t.Table.Text(buf, terminal)
	if len(t.Notes) > 0 {
		buf.WriteByte('\n')
	}
	for _, note := range t.Notes {
		terminal.Paragraph(buf, 0, note, table.Faint)
	}
}

// QueryMarkdown writes a table across runs for a README or a post.
func QueryMarkdown(buf *bytes.Buffer, t *view.QueryTable) {
	if title := table.Escape(t.Title); title != "" {
		buf.WriteString("**" + title + "**\n\n")
	}
	buf.WriteString(table.Escape(t.Subtitle) + "\n\n")
	t.Table.Markdown(buf)
	if len(t.Notes) == 0 {
		buf.Truncate(buf.Len() - 1)
	}
	for _, note := range t.Notes {
		buf.WriteString(table.Escape(note) + "\n")
	}
}

type placeJSON struct {
	// Table tells apart the tables of an overview.
	Table  string         `json:"table,omitempty"`
	Row    map[string]any `json:"row"`
	Column map[string]any `json:"column"`
	Run    string         `json:"run"`
	*run.Key
	Workload string                `json:"workload,omitempty"`
	Status   run.Status            `json:"status"`
	Reason   string                `json:"reason,omitempty"`
	Value    run.Number            `json:"value"`
	Values   map[string]run.Number `json:"values,omitempty"`
	Best     bool                  `json:"best"`
	Change   run.Number            `json:"change_pct,omitzero"`
	Among    int                   `json:"kept_of,omitempty"`
}

type columnJSON struct {
	Table  string         `json:"table,omitempty"`
	Column map[string]any `json:"column"`
	Wins   int            `json:"wins"`
	OfBest run.Number     `json:"of_best_pct,omitzero"`
}

// QueryJSON writes the places of tables that have a measurement.
func QueryJSON(buf *bytes.Buffer, tables []*query.Table) error {
	doc := struct {
		Metric   string       `json:"metric"`
		Cells    []placeJSON  `json:"cells"`
		Columns  []columnJSON `json:"columns"`
		Warnings []string     `json:"warnings"`
	}{Metric: tables[0].Metric().Name, Warnings: []string{}}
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
		for _, warning := range view.QueryWarnings(t) {
			if !slices.Contains(doc.Warnings, warning) {
				doc.Warnings = append(doc.Warnings, warning)
			}
		}
	}
	return writeJSON(buf, doc)
}

func newPlaceJSON(t *query.Table, p *query.Place) placeJSON {
	place := placeJSON{Run: p.Run.ID, Status: p.Status(), Reason: p.Reason(), Value: p.Value, Best: p.Best, Change: p.Change}
	if p.Cell != nil {
		place.Key, place.Workload = &p.Cell.Key, p.Cell.Workload
	}
	if t.Keep != "" {
		place.Among = p.Among
	}
	if len(t.Metrics) > 1 {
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

// Dimensions lays out a site's dimensions, each with its first few values.
func Dimensions(dimensions []*query.Dimension) *table.Table {
	const shown, longest = 4, 40
	t := &table.Table{Caption: "Dimensions", Head: []table.Cell{{Text: "Dimension"}, {Text: "Count"}, {Text: "Values", Left: true}}}
	for _, dim := range dimensions {
		keys := dim.Keys()
		var first []string
		for _, key := range keys[:min(shown, len(keys))] {
			first = append(first, units.CutEnd(key, longest))
		}
		if len(keys) > shown {
			first = append(first, "…")
		}
		t.Rows = append(t.Rows, []table.Cell{{Text: dim.Name, Code: true}, {Text: units.Int(len(keys))}, {Text: strings.Join(first, ", "), Left: true}})
	}
	t.Rows = append(t.Rows, []table.Cell{{Text: query.Cell, Code: true}, {}, {Text: "all that a query leaves open about a cell", Left: true}})
	return t
}

// DimensionsJSON writes a site's dimensions with all their values.
func DimensionsJSON(buf *bytes.Buffer, dimensions []*query.Dimension) error {
	type entry struct {
		Name   string   `json:"name"`
		Values []string `json:"values"`
	}
	list := mapped(dimensions, func(dim *query.Dimension) entry { return entry{dim.Name, dim.Keys()} })
	return writeJSON(buf, map[string]any{"dimensions": append(list, entry{query.Cell, []string{}})})
}
