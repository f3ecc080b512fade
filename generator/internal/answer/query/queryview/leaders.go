package queryview

import (
	"slices"
	"strconv"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// NewLeaders turns a table with a row for each cell into a matrix of who leads each: lengths
// down and loads across. It is nil if the matrix would say little.
func NewLeaders(data *query.Data, t *query.Table, curves []chart.Series, options Options) *Table {
	w := newWriter(t, options)
	if w.ranked < 2 || len(t.RowAxis)+len(t.Split) > 1 || len(t.Columns) < t.AllColumns {
		return nil
	}
	down, _ := data.OpenCell(t.Kinds, []string{"load"})
	across := data.Named("load")
	cells := lists.Mapped(t.Rows, func(row *query.Row) *query.Place {
		return row.Places[slices.IndexFunc(row.Places, func(p *query.Place) bool { return p != nil && p.Cell != nil })]
	})
	valuesOf := func(dim *query.Dimension) []query.Value {
		return slices.DeleteFunc(slices.Clone(dim.Values), func(v query.Value) bool {
			return !slices.ContainsFunc(cells, func(p *query.Place) bool { return p.Fact(dim) == v })
		})
	}
	if len(valuesOf(across)) == 1 {
		down, across = across, down
	}
	rows, columns := valuesOf(down), valuesOf(across)
	if panel.Sparse(len(rows), len(columns), len(cells)) {
		return nil
	}
	out := &table.Table{Caption: units.Join(": ", "Who leads where", t.Panel), Class: "matrix leading", Head: table.Texts(down.Label)}
	for _, v := range columns {
		out.Head = append(out.Head, table.Cell{Text: v.Label})
	}
	for _, v := range rows {
		out.Body = append(out.Body, append(table.Texts(v.Label), slices.Repeat([]table.Cell{{Text: units.Missing, Tone: table.Absent}}, len(columns))...))
	}
	names, looks, notes := w.leaderNames(curves)
	for i, p := range cells {
		tile := table.Cell{Text: standing(t.Rows[i]), Tone: table.Absent}
		if row, top := t.Rows[i], topOf(t.Rows[i]); top >= 0 {
			tile = table.Cell{Text: w.figure(row.Places[top]), Href: w.Href(row.Places[top].Run), Note: names[top], Detail: standing(row), Look: looks[top]}
			if lists.Count(row.Places, func(p *query.Place) bool { return p != nil && (p.Best || p.TooNoisy) }) == 1 {
				tile.Tone = table.Best
			}
		}
		out.Body[slices.Index(rows, p.Fact(down))][1+slices.Index(columns, p.Fact(across))] = tile
	}
	return &Table{Subtitle: w.subtitle(), Table: out, Notes: notes}
}

// leaderNames gives each column that tops a row a name and a colour, which is that of its
// curve unless another has it. If any name is too long for a tile, all are letters with a note.
func (w *writer) leaderNames(curves []chart.Series) (names, looks map[int]string, notes []string) {
	const longest, letters = 36, 26
	leaders := slices.DeleteFunc(lists.AppendNew(nil, lists.Mapped(w.Rows, topOf)...), func(top int) bool { return top < 0 })
	lettered := len(leaders) <= letters && slices.ContainsFunc(leaders, func(top int) bool { return len(w.columnName(top)) > longest })
	names, looks = map[int]string{}, map[int]string{}
	taken := map[int]bool{}
	for n, top := range leaders {
		colour := max(0, slices.IndexFunc(curves, func(s chart.Series) bool { return s.Name == w.columnName(top) })) % chart.Colours
		for taken[colour] && n < chart.Colours {
			colour = (colour + 1) % chart.Colours
		}
		names[top], looks[top], taken[colour] = w.columnName(top), "s"+strconv.Itoa(colour), true
		if lettered {
			names[top] = "setup " + string(rune('A'+n))
			notes = append(notes, phrase.Capitalized(names[top])+" is "+w.columnName(top)+".")
		}
	}
	return names, looks, notes
}
