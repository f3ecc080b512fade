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
}

// wideColumns is the number from which a table's heads are grouped and its cells narrow.
const wideColumns = 7

// NewTable words a table.
func NewTable(t *query.Table, options Options) *Table {
	w := newWriter(t, options)
	out := &table.Table{Caption: units.Join(": ", t.Heading(), w.subtitle()), Class: "grid"}
	out.Groups, out.Head = w.columnHeads()
	if w.terse() {
		out.Class = "grid wide"
		if out.Groups != nil && len(t.Facts) == 0 {
			out.Head[0].Note = cutSharedWord(out.Head[1:])
		}
	}
	for i, row := range t.Rows {
		cells := append(make([]table.Cell, 0, len(out.Head)), w.rowHead(i))
		for _, dim := range t.Facts {
			cells = append(cells, table.Cell{Text: cmp.Or(facts(row, dim), units.Missing)})
		}
		for column := range row.Places {
			cells = append(cells, w.cell(row, column))
		}
		out.Body = append(out.Body, cells)
	}
	out.Foot = w.foot()
	out.Head = slices.Insert(out.Head, 1, table.Texts(lists.Mapped(t.Facts, func(dim *query.Dimension) string { return dim.Label })...)...)
	if out.Groups != nil {
		out.Groups[0].Span = 1 + len(t.Facts)
	}
	return &Table{Title: t.Heading(), Subtitle: w.subtitle(), Table: out, Notes: w.notes()}
}

// terse reports whether the table is a wide one on a page, where a cell has room for its figure alone.
func (w *writer) terse() bool { return w.Page && len(w.Columns) >= wideColumns }

// cutSharedWord takes from heads the word that all begin with, and returns it.
func cutSharedWord(heads []table.Cell) string {
	word, _, _ := strings.Cut(heads[0].Text, " ")
	if slices.ContainsFunc(heads, func(c table.Cell) bool { return !strings.HasPrefix(c.Text, word+" ") || strings.Contains(c.Text, "·") }) {
		return ""
	}
	for i := range heads {
		heads[i].Text = heads[i].Text[len(word)+1:]
	}
	return word
}

// facts says a row's values of a dimension, or nothing if none is known.
func facts(row *query.Row, dim *query.Dimension) string {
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
	w := &writer{Table: t, Options: options, metrics: []metric.Metric{t.Metric().In(options.Currency)}}
	for _, m := range t.Metrics[min(1, len(t.Metrics)):] {
		w.metrics = append(w.metrics, m.In(options.Currency))
	}
	if t.ByMetric() { // The others have places of their own.
		w.metrics = w.metrics[:1]
	}
	if m := &w.metrics[0]; m.Name == metric.Total.Name && !w.has(isOfSeveralRequests) {
		m.Label, m.Title = "Speed", "Speed"
	}
	var rows, columns []query.Head
	for _, row := range t.Rows {
		if rows = append(rows, row.Head); row.Leader >= 0 {
			w.ranked++
		}
		w.slowPrefill = w.slowPrefill || slices.ContainsFunc(row.Places, func(p *query.Place) bool {
			return p != nil && p.Value.Or(100) < 100 && p.Metric.Name == metric.Total.Name && p.Cell.Phase == run.Prefill
		})
	}
	for _, column := range t.Columns {
		columns = append(columns, column.Head)
	}
	down, across := len(t.RowAxis), len(t.ColumnAxis)
	if t.X != "" { // A legend has no head that names its dimension.
		down = 0
	} else if across > 0 && slices.ContainsFunc(columns, func(h query.Head) bool { return !h[0].OfCells && h[0].Value().Number.Known() }) {
		across = 0 // A column that is headed "2" says nothing.
	}
	w.rows, w.columns = headWords(rows, down), headWords(columns, across)
	return w
}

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

// columnHeads groups the heads by their first dimension or, in a wide table, by their first word.
func (w *writer) columnHeads() (groups, heads []table.Cell) {
	heads, groups = table.Texts(cmp.Or(axisLabel(w.RowAxis), "Figure")), []table.Cell{{}}
	split := func(i int) (group, rest string) {
		if parts := w.columns[i]; len(parts) > 1 {
			return parts[0].String(), joined(parts[1:])
		}
		name := w.columnName(i)
		if len(w.Columns) < wideColumns || w.ColumnAxis[0].OfCells {
			return "", name
		}
		if parts := w.columns[i][0]; len(parts) > 1 {
			return parts[0], parts[1:].String()
		}
		if strings.Contains(name, "·") { // Its first word would part it from the dot.
			return "", name
		}
		group, rest, _ = strings.Cut(name, " ")
		return group, rest
	}
	grouped := false
	for start := 0; start < len(w.Columns); {
		group, _ := split(start)
		end := start + 1
		for ; end < len(w.Columns) && group != ""; end++ {
			if next, _ := split(end); next != group {
				break
			}
		}
		alone := end-start == 1 && len(w.ColumnAxis) < 2
		for i := start; i < end; i++ {
			head := table.Cell{Text: w.columnName(i), Hint: w.columnName(i)}
			if !alone {
				_, head.Text = split(i)
			}
			if w.Columns[i].Base {
				head.Look = "base"
			}
			heads = append(heads, head)
		}
		if alone {
			group = ""
		}
		groups, grouped = append(groups, table.Cell{Text: group, Span: end - start}), grouped || !alone
		start = end
	}
	if !grouped {
		return nil, heads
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
	if w.Page && row.Leader >= 0 {
		head.Look = "led"
		head.Detail = "★ " + w.columnName(row.Leader) + ": " + w.figure(row.Places[row.Leader])
		if ties := lists.Count(row.Places, isBest) - 1; ties > 0 {
			head.Detail += ", tied with " + units.Int(ties)
		}
	}
	return head
}

// figure writes prefill's speed in whole numbers, as a run's page does, unless any is small.
func (w *writer) figure(p *query.Place) string {
	if p.Cell.Phase == run.Prefill && p.Metric.Name == metric.Total.Name && !w.slowPrefill {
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
	case row.Leader != column:
		gap := units.Change(metric.Percent(p.Value.Or(0) / row.Places[row.Leader].Value.Or(0)))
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
	cell.Look = shade(row, column)
	if cell.Detail = w.detail(p); p.TooNoisy {
		cell.Detail = units.Join(" · ", "too noisy to tell", cell.Detail)
	}
	return cell
}

func isOfSeveralRequests(p *query.Place) bool {
	return p != nil && p.Value.Known() && (p.Cell.Concurrency != 1 || p.Cell.RequestRate > 0)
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
	case share == 0 || p.TooNoisy:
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
	noun := "cell"
	if p.Cell == query.WholeRun {
		noun = "run"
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
			cell = table.Cell{Text: units.Fixed(100*share, 1) + "%", Note: units.Count(column.Wins, "win")}
			if share > top-1e-9 {
				cell.Tone = table.Best
			}
		}
		cells = append(cells, cell)
	}
	return [][]table.Cell{cells}
}
