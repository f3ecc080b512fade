package queryview

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
)

// A Plot is a chart across runs, with what its reader must know.
type Plot struct {
	Chart *chart.Chart
	Notes []string
}

var errNothingToDraw = errors.New("none of the chosen measurements has a valid figure to draw; choose others")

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
	switch {
	case p.Points:
		return w.scatter(p, c)
	case p.Ranked:
		return w.rankedBars(c)
	case p.Form == query.FormDots:
		return w.strips(c)
	}
	across := w.across(p, c)

	left, drawn := 0, 0
	for i, row := range p.Rows {
		series := chart.Series{Name: joined(w.rows[i]), Style: drawn, Dashed: drawn/chart.Colours%2 == 1}
		series.Points = w.points(p, row, across)
		for _, place := range row.Places {
			if place != nil && place.Status() != run.Valid {
				left++
			}
		}
		if len(series.Points) == 0 {
			continue
		}
		if drawn++; drawn <= chart.Styles {
			if only := onlyRun(row); only != nil {
				series.Href = options.Href(only)
			}
			c.Series = append(c.Series, series)
		}
	}
	if c.Empty() {
		return nil, errNothingToDraw
	}
	if len(c.Series) == 1 { // Its name needs no legend.
		c.Note, c.Series[0].Name = units.Join(" · ", c.Note, c.Series[0].Name), ""
	}
	c.NamesEnds = !p.Bars && len(c.Series) > 1
	chart.FitWaits(c, m)
	rows, columns := "lines", "points"
	if p.Bars {
		rows, columns = "colours", "groups"
	}
	notes := w.warnings(rows, columns)
	if drawn > chart.Styles {
		notes = append(notes, "These are the first "+units.Int(chart.Styles)+" of "+units.Int(drawn)+" "+rows+".")
	}
	if left > 0 {
		notes = append(notes, "Not drawn: "+units.Count(left, "measurement")+" without a valid figure.")
	}
	return &Plot{c, notes}, nil
}

// points returns the valid figures of a row.
func (w *writer) points(p *query.Plot, row *query.Row, across func(int, *query.Place) run.Number) (points []chart.Point) {
	for column, place := range row.Places {
		if place == nil || place.Status() != run.Valid {
			continue
		}
		x, y, label := across(column, place), place.Value, w.detail(place)
		if p.Relative != "" {
			y = place.Change
		}
		if p.Across != nil {
			label = units.Join(" · ", w.columnName(column), label)
		}
		if x.Known() && y.Known() {
			points = append(points, chart.Point{X: x.Or(0), Y: y.Or(0), Label: label, Href: w.Href(place.Run)})
		}
	}
	return points
}

// onlyRun returns the run of all a row's places, or nil if they are of several.
func onlyRun(row *query.Row) (only *run.Run) {
	for _, p := range row.Places {
		if p != nil && only != nil && p.Run != only {
			return nil
		} else if p != nil {
			only = p.Run
		}
	}
	return only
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
		places[i] = float64(i)
		switch day, err := time.Parse(time.DateOnly, v.Key); {
		case p.Bars:
			c.Groups = append(c.Groups, label)
		case column.Head[0].Name == "load":
			c.X.Title, c.X.Log = chart.LoadTitle(strings.HasSuffix(v.Key, query.RateSuffix)), true
			places[i], label = v.Number.Or(0), units.Short(v.Number.Or(0))
		case err == nil:
			places[i] = float64(day.Unix() / (24 * 60 * 60))
		default:
			places[i] = v.Number.Or(places[i])
		}
		labels[places[i]] = label
	}
	const wideRange = 16 // A sweep by doubling is spaced evenly.
	c.X.Log = c.X.Log || !p.Bars && places[0] > 0 && places[len(places)-1] >= wideRange*places[0]
	return func(column int, _ *query.Place) run.Number { return run.Of(places[column]) }
}
