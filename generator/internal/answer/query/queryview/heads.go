package queryview

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/render/table"
)

// wideColumns is the number from which a table's heads are grouped and its cells narrow.
const wideColumns = 7

// headWords says each of heads. The first dimension needs no name, as the
// table gives it, and a run's label loses the parts that all the shown runs have.
func headWords(heads []query.Head, axis int) [][]setup.Label {
	var shared setup.Label
	for i, c := range slices.DeleteFunc(slices.Concat(heads...), func(c query.Coordinate) bool { return c.Name != "run" }) {
		if i == 0 {
			shared = c.Said()
		}
		shared, _ = lists.Partition(shared, func(part string) bool { return slices.Contains(c.Said(), part) })
	}
	words := make([][]setup.Label, len(heads))
	for i, head := range heads {
		for j, c := range head {
			said := c.Said()
			switch {
			case c.Name == "run":
				if telling := said.Without(shared...); len(telling) > 0 {
					said = telling
				}
			case j == 0 && axis > 0 && !slices.ContainsFunc(head[1:axis], isCell):
				said = setup.Label{c.Value().Label}
			case j > 0 && !c.Value().Known() && (c.Name == "variant" || c.Name == "label"):
				said = nil
			}
			words[i] = append(words[i], said)
		}
	}
	return words
}

// joined writes the words of a head in one line.
func joined(words []setup.Label) string { return slices.Concat(words...).String() }

func isCell(c query.Coordinate) bool { return c.Name == query.Cell }

// axisLabel names an axis: "Backend, hipblaslt".
func axisLabel(axis []*query.Dimension) string {
	return strings.Join(lists.Mapped(axis, func(dim *query.Dimension) string { return dim.Label }), ", ")
}

func (w *writer) columnName(i int) string {
	return cmp.Or(joined(w.columns[i]), w.metrics[0].Label)
}

// splitHead parts a column's name after its first dimension or, in a wide table, after its first word.
func (w *writer) splitHead(i int) (group, rest string) {
	switch words, name := w.columns[i], w.columnName(i); {
	case len(words) > 1:
		return words[0].String(), joined(words[1:])
	case len(w.Columns) < wideColumns || w.ColumnAxis[0].OfCells:
	case len(words[0]) > 1:
		return words[0][0], words[0][1:].String()
	case !strings.Contains(name, "·"): // Else its first word would part it from the dot.
		group, rest, _ = strings.Cut(name, " ")
	}
	return group, rest
}

// columnHeads says once, above them, what neighbouring heads begin with.
func (w *writer) columnHeads() (groups, heads []table.Cell) {
	groupOf := func(i int) (group string) {
		if 0 <= i && i < len(w.Columns) {
			group, _ = w.splitHead(i)
		}
		return group
	}
	heads = table.Texts(append([]string{cmp.Or(axisLabel(w.RowAxis), "Figure")}, w.factHeads()...)...)
	groups = []table.Cell{{Span: len(heads)}}
	var grouped []int
	for i, column := range w.Columns {
		head := table.Cell{Text: w.columnName(i), Hint: w.columnName(i)}
		if column.Base {
			head.Look = "base"
		}
		group, rest := w.splitHead(i)
		if group != "" && (len(w.ColumnAxis) > 1 || group == groupOf(i-1) || group == groupOf(i+1)) {
			head.Text, grouped = rest, append(grouped, len(heads))
		} else {
			group = ""
		}
		if group == "" || group != groupOf(i-1) {
			groups = append(groups, table.Cell{Text: group})
		}
		groups[len(groups)-1].Span++
		heads = append(heads, head)
	}
	if len(grouped) == 0 {
		return nil, heads
	}
	// A wide table also moves to its corner a word that all the rests begin with.
	word, _, _ := strings.Cut(heads[grouped[0]].Text, " ")
	differs := func(i int) bool {
		return !strings.HasPrefix(heads[i].Text, word+" ") || strings.Contains(heads[i].Text, "·")
	}
	if w.terse() && len(w.Facts) == 0 && !slices.ContainsFunc(grouped, differs) {
		heads[0].Note = word
		for _, i := range grouped {
			heads[i].Text = heads[i].Text[len(word)+1:]
		}
	}
	return groups, heads
}

// rowHead leads with the cell, where the axis has it, or else with the first dimension.
func (w *writer) rowHead(i int) table.Cell {
	row, words := w.Rows[i], slices.Clone(w.rows[i])
	if len(words) == 0 {
		return table.Cell{Text: w.metrics[0].Label}
	}
	lead := max(slices.IndexFunc(row.Head[:len(w.RowAxis)], isCell), 0)
	head := table.Cell{Text: words[lead].String()}
	head.Note = joined(slices.Delete(words, lead, lead+1))
	if c := row.Head[lead]; w.ModelHref != nil && c.Name == "model" && c.Value().Known() {
		head.Href = w.ModelHref(cmp.Or(row.Places...).Run)
	}
	if w.Page && w.ranked > 0 {
		head.Look, head.Detail = "led", standing(row)
		if top := topOf(row); top >= 0 {
			head.Detail = w.columnName(top) + ", " + head.Detail
		}
	}
	return head
}
