package queryview

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// A Table is the answer to a query, in words and figures.
type Table struct {
	Title    string // the query's own with its panel, or ""
	Subtitle string
	Table    *table.Table
	Notes    []string
	// Folds is set if a phone may show each row's winner alone.
	Folds bool
}

// Options say where a table will stand.
type Options struct {
	Currency string
	// Href returns the address of a run's page, or "".
	Href func(*run.Run) string
	// ModelHref, if set, returns that of the page of a run's model.
	ModelHref func(*run.Run) string
	// Page adds what only a page shows: each row's winner in its head, shades and hints.
	Page bool
	// BesideTable is set for a picture whose table says what else differs.
	BesideTable bool
}

// NewTable words a table.
func NewTable(t *query.Table, options Options) *Table {
	w := newWriter(t, options)
	out := &table.Table{Caption: units.Join(": ", t.Heading(), w.subtitle()), Class: "grid"}
	out.Groups, out.Head = w.columnHeads()
	if w.terse() {
		out.Class = "grid wide"
	}
	for i, row := range t.Rows {
		cells := append(out.NewRow(w.rowHead(i)), table.Texts(w.facts(row)...)...)
		for column := range row.Places {
			cells = append(cells, w.cell(row, column))
		}
		out.Body = append(out.Body, cells)
	}
	out.Foot = w.foot()
	folds := w.ranked > 0 && len(t.Columns) > 2 && len(t.Facts) == 0 && t.Relative == ""
	return &Table{Title: t.Heading(), Subtitle: w.subtitle(), Table: out, Notes: append(w.warnings("rows", "columns"), w.key()...), Folds: folds}
}

// terse reports whether the table is a wide one on a page, where a cell has room for its figure alone.
func (w *writer) terse() bool { return w.Page && len(w.Columns) >= wideColumns }

func (w *writer) factHeads() []string {
	return lists.Mapped(w.Facts, func(dim *query.Dimension) string { return dim.Label })
}

func (w *writer) facts(row *query.Row) []string {
	return lists.Mapped(w.Facts, func(dim *query.Dimension) string { return cmp.Or(fact(row, dim), units.Missing) })
}

// fact says a row's values of a dimension, or nothing if none is known.
func fact(row *query.Row, dim *query.Dimension) string {
	values := row.Facts(dim)
	if !slices.ContainsFunc(values, query.Value.Known) {
		return ""
	}
	return strings.Join(lists.Mapped(values, func(v query.Value) string { return v.Label }), " / ")
}

type writer struct {
	*query.Table
	Options
	metrics []metric.Metric
	// rows and columns hold the words of each head, a label for each dimension.
	rows, columns [][]setup.Label
	ranked        int // rows
	slowPrefill   bool
}

func newWriter(t *query.Table, options Options) *writer {
	w := &writer{Table: t, Options: options, metrics: []metric.Metric{t.Metric()}}
	if len(t.Metrics) > 1 && !t.ByMetric() { // On an axis, the others have places of their own.
		w.metrics = t.Metrics
	}
	w.metrics = lists.Mapped(w.metrics, func(m metric.Metric) metric.Metric { return m.In(options.Currency) })
	if m := &w.metrics[0]; m.Name == metric.Total.Name && !w.has(isOfSeveralRequests) {
		m.Label, m.Title = "Speed", "Speed"
	}
	w.ranked = lists.Count(t.Rows, func(row *query.Row) bool { return row.Leader >= 0 })
	w.slowPrefill = w.has(func(p *query.Place) bool { return p != nil && p.Value.Or(100) < 100 && isPrefillSpeed(p) })
	rows := lists.Mapped(t.Rows, func(row *query.Row) query.Head { return row.Head })
	columns := lists.Mapped(t.Columns, func(column *query.Column) query.Head { return column.Head })
	down, across := len(t.RowAxis), len(t.ColumnAxis)
	if t.X != "" { // A legend has no head that names its dimension.
		down = 0
	} else if across > 0 && slices.ContainsFunc(columns, func(h query.Head) bool { return !h[0].OfCells && h[0].Value().Number.Known() }) {
		across = 0 // A column that is headed "2" says nothing.
	}
	w.rows, w.columns = headWords(rows, down), headWords(columns, across)
	return w
}

// topOf returns the column of a row's leader or of its only valid figure, or else -1.
func topOf(row *query.Row) int {
	if lists.Count(row.Places, (*query.Place).Trusted) == 1 {
		return slices.IndexFunc(row.Places, (*query.Place).Trusted)
	}
	return row.Leader
}

// standing says how the top of a row stands to the next.
func standing(row *query.Row) string {
	next := 0.0
	for i := range row.Places {
		if i != row.Leader {
			next = max(next, row.OfBest(i))
		}
	}
	switch ties := lists.Count(row.Places, isBest) - 1; {
	case !slices.ContainsFunc(row.Places, (*query.Place).Trusted):
		return "no valid figure"
	case topOf(row) < 0:
		return "not ranked"
	case row.Leader < 0:
		return "alone"
	case ties > 0:
		return "tied with " + units.Int(ties)
	case slices.ContainsFunc(row.Places, func(p *query.Place) bool { return p != nil && p.TooNoisy }):
		return "too noisy to tell"
	case next == 0:
		return "leads"
	}
	return "leads by " + phrase.Margin(1/next)
}

// figure writes prefill's speed in whole numbers, as a run's page does, unless any is small.
func (w *writer) figure(p *query.Place) string {
	if isPrefillSpeed(p) && !w.slowPrefill {
		return units.Figure(p.Value, 0, "")
	}
	return units.Figure(p.Value, p.Metric.Decimals, "")
}

// statusWords stand in a place that has no figure.
var statusWords = map[run.Status]string{run.Error: "Failed", run.OverCapacity: "Over capacity", run.NotRun: "Not run"}

func (w *writer) cell(row *query.Row, column int) table.Cell {
	p := row.Places[column]
	if p == nil {
		return table.Cell{Text: units.Missing, Tone: table.Absent}
	}
	cell := table.Cell{Text: statusWords[p.Status()], Tone: table.ToneOf(p.Status())}
	if w.Href != nil {
		cell.Href = w.Href(p.Run)
	}
	if w.Page {
		cell.Hint = p.Reason()
	}
	if !p.Value.Known() {
		return cell
	}
	cell.Text, cell.Value = w.figure(p), p.Value
	spread := ""
	if noise, ok := p.Metric.Noise(p.Run, p.Cell).Get(); ok && units.Fixed(noise/2, 1) != "0.0" {
		spread = "±" + units.Fixed(noise/2, 1) + "%"
	}
	switch change, changed := p.Change.Get(); {
	case p.Status() == run.Suspect:
		cell.Note = "suspect"
	case changed:
		cell.Note = units.Change(change)
	case w.Relative != "":
	case row.Leader < 0:
		cell.Note = spread
	case row.Leader != column && p.Against(row.Places[row.Leader]).Known():
		gap := units.Change(p.Against(row.Places[row.Leader]).Or(0))
		if w.terse() {
			cell.Hint = units.Join(" · ", cell.Hint, gap+" against the best")
		} else {
			cell.Note = gap
		}
	}
	if w.Page && spread != "" && cell.Note != spread {
		cell.Hint = units.Join(" · ", cell.Hint, "spread "+spread)
	}
	if p.Best {
		cell.Tone = table.Best
	}
	if cell.Look = shade(row, column); w.Page && w.ranked > 0 && column == topOf(row) {
		cell.Look = units.Join(" ", cell.Look, "first")
	}
	if cell.Detail = w.detail(p); p.TooNoisy {
		cell.Detail = units.Join(" · ", "too noisy to tell", cell.Detail)
	}
	return cell
}

func isOfSeveralRequests(p *query.Place) bool {
	return p != nil && p.Value.Known() && (p.Cell.Concurrency != 1 || p.Cell.RequestRate > 0)
}

func isPrefillSpeed(p *query.Place) bool {
	return p.Cell.Phase == run.Prefill && p.Metric.Name == metric.Total.Name
}

func isBest(p *query.Place) bool { return p != nil && p.Best }

// shade returns the class that shows how a place stands in its row. The best are
// winners only if they are alone or at most a third of the row, as paint on most says nothing.
func shade(row *query.Row, column int) string {
	p, share := row.Places[column], row.OfBest(column)
	switch {
	case p.Best:
		valid := lists.Count(row.Places, func(p *query.Place) bool { return p != nil && p.Status() == run.Valid })
		if row.Leader < 0 || lists.Count(row.Places, isBest) <= max(1, valid/3) {
			return "winner"
		}
	case row.Leader < 0 || !p.Trusted() || p.TooNoisy:
	case share < 0.5:
		return "far"
	default:
		return "behind"
	}
	return ""
}

// detail gives a place's further metrics, and says how it was chosen.
func (w *writer) detail(p *query.Place) string {
	var parts []string
	for _, m := range w.metrics[1:] {
		if v := m.Of(p.Run, p.Cell); v.Known() {
			parts = append(parts, m.Label+" "+units.Figure(v, m.Decimals, m.Unit))
		}
	}
	noun := "run"
	if p.Open != "" {
		noun = "cell"
	}
	if parts = append(parts, p.Open); p.Among > 1 {
		parts = append(parts, units.Join(": ", string(w.Keep)+" of "+units.Count(p.Among, noun), p.Who))
	}
	return units.Join(" · ", parts...)
}

// foot sums up the columns of a table that ranks several rows.
func (w *writer) foot() [][]table.Cell {
	if w.ranked < 2 {
		return nil
	}
	cells := []table.Cell{{Text: "Against the best"}}
	if w.CommonRows == 0 {
		cells[0].Text = "Wins"
	}
	if w.Page {
		cells[0].Note = units.Join("; ", phrase.UnlessZero(w.CommonRows, "geometric mean of "+units.Count(w.CommonRows, "full row")), w.ifTied("a tie is a win"))
	}
	cells = append(cells, make([]table.Cell, len(w.Facts))...)
	top := 0.0
	for _, column := range w.Columns {
		top = max(top, column.OfBest.Or(0))
	}
	for _, column := range w.Columns {
		cell := table.Cell{Text: units.Int(column.Wins)}
		if share, ok := column.OfBest.Get(); ok {
			cell = table.Cell{Text: percent(share), Note: units.Count(column.Wins, "win")}
			if cell.Text == percent(top) {
				cell.Tone = table.Best
			}
		}
		cells = append(cells, cell)
	}
	return [][]table.Cell{cells}
}
