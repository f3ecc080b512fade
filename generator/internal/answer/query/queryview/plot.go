package queryview

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
)

// A Plot is a chart across runs, with what its reader must know.
type Plot struct {
	Chart *chart.Chart
	Notes []string
}

// mostRanks bounds the bars or strips of a plot. query-draw.js has the same limit.
const mostRanks = 500

// NewPlot draws a plot. Only valid figures are drawn, and a note counts the others.
func NewPlot(data *query.Data, q query.Query, options Options) (*Plot, error) {
	p, err := data.Plot(q)
	if err != nil {
		return nil, err
	}
	w := newWriter(p.Table, options)
	m := w.metrics[0]
	c := &chart.Chart{Title: cmp.Or(p.Title, m.Title), Y: chart.Axis{Unit: m.Unit, Decimals: m.Decimals, Change: p.Relative != ""}}
	what := m.Unit
	if p.Relative != "" {
		what = "change against " + p.Relative
	}
	if p.Title != "" {
		what = units.Join(", ", m.Title, what)
	}
	c.Note = units.Join(" · ", what, w.shared())
	switch p.Form {
	case query.FormScatter:
		return w.scatter(p, c)
	case query.FormBars:
		return w.bars(p, c)
	case query.FormDots:
		return w.strips(c)
	}
	return w.lines(p, c)
}

// newPlot adds a note of the measurements that were left out, and why.
func newPlot(c *chart.Chart, notes []string, left int, why string) (*Plot, error) {
	if c.Empty() {
		return nil, errors.New("none of the chosen measurements has a valid figure to draw; choose others")
	}
	if len(c.Ranks) > mostRanks {
		notes = append(notes, "These are the first "+units.Int(mostRanks)+" of "+units.Int(len(c.Ranks))+".")
		c.Ranks = c.Ranks[:mostRanks]
	}
	if left > 0 {
		notes = append(notes, "Not drawn: "+units.Count(left, "measurement")+" without "+why+".")
	}
	return &Plot{c, notes}, nil
}

// height returns what is drawn of a place, which may be nil: its valid figure, or the change of that.
func (w *writer) height(p *query.Place) run.Number {
	switch {
	case p == nil || p.Status() != run.Valid:
		return run.Number{}
	case w.Relative != "":
		return p.Change
	}
	return p.Value
}

// invalid counts the measurements without a valid figure.
func (w *writer) invalid() (count int) {
	for _, row := range w.Rows {
		count += lists.Count(row.Places, func(p *query.Place) bool { return p != nil && p.Status() != run.Valid })
	}
	return count
}

// lines draws a line for each row.
func (w *writer) lines(p *query.Plot, c *chart.Chart) (*Plot, error) {
	across := w.across(p, c)
	for i, row := range p.Rows {
		series := chart.Series{Name: joined(w.rows[i]), Style: len(c.Series), Dashed: len(c.Series)/chart.Colours%2 == 1}
		for column, place := range row.Places {
			if y, ok := w.height(place).Get(); ok && across(column, place).Known() {
				point := chart.Point{X: across(column, place).Or(0), Y: y, Label: w.detail(place), Href: w.Href(place.Run)}
				if p.Across != nil {
					point.Label = units.Join(" · ", w.columnName(column), point.Label)
				}
				series.Points = append(series.Points, point)
			}
		}
		if len(series.Points) == 0 {
			continue
		}
		if first := series.Points[0].Href; !slices.ContainsFunc(series.Points, func(point chart.Point) bool { return point.Href != first }) {
			series.Href = first
		}
		c.Series = append(c.Series, series)
	}
	notes := w.warnings("lines", "points")
	if len(c.Series) > chart.Styles {
		notes = append(notes, "These are the first "+units.Int(chart.Styles)+" of "+units.Int(len(c.Series))+" lines.")
		c.Series = c.Series[:chart.Styles]
	}
	if c.NamesEnds = len(c.Series) > 1; len(c.Series) == 1 { // Its name needs no legend.
		c.Note, c.Series[0].Name = units.Join(" · ", c.Note, c.Series[0].Name), ""
	}
	chart.FitWaits(c, w.metrics[0])
	return newPlot(c, notes, w.invalid(), "a valid figure")
}

// across gives the chart its x axis, and returns where on it a place lies.
func (w *writer) across(p *query.Plot, c *chart.Chart) func(int, *query.Place) run.Number {
	if m := p.Across; m != nil {
		c.X, c.Scatter = chart.Axis{Title: units.Join(", ", m.Title, m.In(w.Currency).Unit), Decimals: m.Decimals}, true
		return func(_ int, place *query.Place) run.Number { return m.Of(place.Run, place.Cell) }
	}
	places, labels := make([]float64, len(p.Columns)), map[float64]string{}
	c.X = chart.Axis{Title: axisLabel(p.ColumnAxis), Label: func(x float64) string { return labels[x] }}
	for i, column := range p.Columns {
		v, label := column.Head[0].Value(), w.columnName(i)
		switch day, err := time.Parse(time.DateOnly, v.Key); {
		case column.Head[0].Name == "load":
			c.X.Title, c.X.Log = chart.LoadTitle(strings.HasSuffix(v.Key, query.RateSuffix)), true
			places[i], label = v.Number.Or(0), units.Short(v.Number.Or(0))
		case err == nil:
			places[i] = float64(day.Unix() / (24 * 60 * 60))
		default:
			places[i] = v.Number.Or(float64(i))
		}
		labels[places[i]] = label
	}
	const wideRange = 16 // A sweep by doubling is spaced evenly.
	c.X.Log = c.X.Log || places[0] > 0 && places[len(places)-1] >= wideRange*places[0]
	return func(column int, _ *query.Place) run.Number { return run.Of(places[column]) }
}
