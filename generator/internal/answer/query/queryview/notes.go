package queryview

import (
	"slices"
	"strings"
	"unicode/utf8"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// subtitle says what the figures are, and what all of them share.
func (w *writer) subtitle() string {
	m := w.metrics[0]
	what := units.Join(", ", m.Title, m.Unit)
	if m.Better == metric.Lower {
		what += ", lower is better"
	}
	if w.ByMetric() {
		what = "Metrics"
	}
	if len(w.ColumnAxis) > 0 && !slices.ContainsFunc(w.ColumnAxis, explainsItself) {
		what += ", by " + inSentence(w.ColumnAxis)
	}
	return units.Join(" · ", what, w.shared())
}

func explainsItself(dim *query.Dimension) bool {
	return dim.Name == "run" || dim.Name == "label" || dim.Name == query.Cell || dim.Name == query.MetricAxis
}

// shared says the cell, the model and the hardware, as far as all figures have the same.
func (w *writer) shared() string {
	parts := []string{w.Shared}
	for _, c := range w.Alike {
		parts = append(parts, c.Said()...)
	}
	return units.Join(" · ", lists.AppendNew(nil, parts...)...) // A run's label may begin with its model.
}

// inSentence names dimensions as a query does: "backend and hipblaslt".
func inSentence(dimensions []*query.Dimension) string {
	return phrase.And(lists.Mapped(dimensions, func(dim *query.Dimension) string { return strings.TrimPrefix(dim.Name, "settings.") }))
}

// warnings returns what a reader must know before comparing the table's
// figures, calling its rows and columns by the given words.
func (w *writer) warnings(rows, columns string) []string {
	var notes []string
	if len(w.Split) > 0 {
		notes = append(notes, phrase.Capitalized(rows)+" are split by "+inSentence(w.Split)+", where measurements would otherwise be mixed.")
	}
	for along, where := range []string{"within " + rows, "between " + columns, "between " + rows} {
		const most = 6
		var said []string
		for _, d := range w.Differences {
			if d.Along == query.Along(along) {
				said = append(said, describeDifference(d))
			}
		}
		if len(said) > most {
			said = append(said[:most-1], units.Int(len(said)-most+1)+" more")
		}
		if len(said) > 0 && !w.BesideTable {
			notes = append(notes, "Also different "+where+": "+phrase.And(said)+".")
		}
	}
	byContext := slices.ContainsFunc(slices.Concat(w.RowAxis, w.ColumnAxis), func(dim *query.Dimension) bool { return dim.Name == "context" })
	if byContext && w.has(func(p *query.Place) bool {
		return p != nil && p.Value.Known() && p.Cell.Phase == run.Prefill && p.Cell.CachedTokens > 0
	}) {
		notes = append(notes, "A prefill's context includes its depth: cached tokens, which were not timed.")
	}
	if len(w.Columns) < w.AllColumns {
		notes = append(notes, "These are the "+units.Int(len(w.Columns))+" strongest of "+units.Int(w.AllColumns)+" "+columns+".")
	}
	if w.MostRows > 0 && w.MostRows < w.AllRows {
		notes = append(notes, "These are the first "+units.Int(len(w.Rows))+" of "+units.Int(w.AllRows)+" "+rows+".")
	}
	return notes
}

// describeDifference names a dimension with its values, if they are few and short.
func describeDifference(d query.Difference) string {
	const most, longest = 3, 60
	labels := lists.Mapped(d.Shown, func(v query.Value) string { return v.Label })
	values := strings.Join(labels, ", ")
	if len(labels) > most || utf8.RuneCountInString(values) > longest {
		values = units.Count(len(labels), "value")
	}
	return inSentence([]*query.Dimension{d.Dimension}) + " (" + values + ")"
}

// base names the column that changes are against.
func (w *writer) base() string {
	var names []string
	for i, column := range w.Columns {
		if column.Base {
			names = append(names, w.columnName(i))
		}
	}
	if len(names) == 1 {
		return names[0]
	}
	return "the column with " + w.Relative + " that is otherwise the same"
}

// key explains the marks and the small figures that the table has.
func (w *writer) key() []string {
	var parts []string
	if w.ByMetric() && slices.ContainsFunc(w.Metrics, func(m metric.Metric) bool { return m.Better == metric.Lower }) {
		parts = append(parts, "An arrow means that lower is better.")
	}
	line := "row"
	if w.MetricsAcross() {
		line = "column"
	}
	switch within := "within " + units.Short(w.Threshold) + "%"; {
	case !w.has(isBest):
	case w.Page && w.ranked > 0:
		parts = append(parts, "Bold is the best"+w.ifTied(" or tied ("+within+", or twice that if noisy), plain a tie of many")+", grey is behind, and orange over 2× behind.")
	default:
		parts = append(parts, "The best of a "+line+" is marked"+w.ifTied(", and ties with any "+within+" of it, or twice that where noise covers the gap")+".")
	}
	switch {
	case w.Relative != "":
		parts = append(parts, "Percentages are changes against "+w.base()+".")
	case w.ranked > 0 && !w.terse():
		parts = append(parts, "Percentages are gaps to the best.")
	}
	switch {
	case w.Page: // The last row says it.
	case w.ranked > 1 && w.CommonRows > 0:
		parts = append(parts, "The last row is a geometric mean over the "+units.Count(w.CommonRows, "row")+" that every column has"+w.ifTied("; a tie counts as a win")+".")
	case w.ranked > 1:
		parts = lists.AppendKnown(parts, w.ifTied("A tie counts as a win."))
	}
	if w.has(func(p *query.Place) bool { return p != nil && p.Status() == run.Suspect }) {
		parts = append(parts, "A suspect figure is not ranked.")
	}
	if w.has(func(p *query.Place) bool { return p == nil }) {
		parts = append(parts, "A dash was not measured.")
	}
	if len(parts) == 0 {
		return nil
	}
	return []string{strings.Join(parts, " ")}
}

// ifTied returns words if several figures share the lead of a row or, with the metrics across, of a column.
func (w *writer) ifTied(words string) string {
	led := map[int]bool{}
	for line, row := range w.Rows {
		for column, p := range row.Places {
			if w.MetricsAcross() {
				line = column
			}
			if isBest(p) && led[line] {
				return words
			}
			led[line] = led[line] || isBest(p)
		}
	}
	return ""
}

// has reports whether any place, which may be nil, is a wanted one.
func (w *writer) has(wanted func(*query.Place) bool) bool {
	return slices.ContainsFunc(w.Rows, func(row *query.Row) bool { return slices.ContainsFunc(row.Places, wanted) })
}
