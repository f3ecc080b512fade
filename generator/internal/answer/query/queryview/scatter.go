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
	"benchsite/generator/internal/render/chart"
)

// signs turn a figure into one of which more is better.
var signs = map[metric.Direction]float64{metric.Higher: 1, metric.Lower: -1}

// scatter draws a labelled point for each row, and their frontier.
func (w *writer) scatter(p *query.Plot, c *chart.Chart) (*Plot, error) {
	c.Scatter = true
	// A larger model is worth having at the same speed, and a smaller one at the same score.
	signX, signY := 1.0, signs[w.metrics[0].Better]
	if m := p.Across; m != nil {
		c.X, signX = chart.Axis{Title: units.Join(", ", m.Title, m.In(w.Currency).Unit), Decimals: m.Decimals, Close: m.IsScore}, signs[m.Better]
	} else if c.X = (chart.Axis{Title: p.Size.Label, Decimals: 1}); w.metrics[0].IsScore {
		signX = -1
	}
	var points []chart.Point
	fromName := 0
	for i, row := range p.Rows {
		place := row.Places[0]
		var size query.Value
		switch {
		case p.Size != nil:
			size = place.Fact(p.Size)
		case p.Across.IsScore:
			size.Number = p.Across.Of(place.Run, query.WholeRun)
		case place.Cell != nil:
			size.Number = p.Across.Of(place.Run, place.Cell)
		}
		if x, ok := size.Number.Get(); ok && place.Status() == run.Valid {
			name := joined(w.rows[i])
			points = append(points, chart.Point{X: x, Y: place.Value.Or(0), Name: name, Href: w.Href(place.Run), Label: units.Join(" · ", name, w.detail(place))})
			if strings.HasSuffix(size.Label, setup.FromName) {
				fromName++
			}
		}
	}
	if len(points) == 0 {
		return nil, errNothingToDraw
	}
	var frontier, others []chart.Point
	for _, own := range points {
		if signX*signY == 0 || slices.ContainsFunc(points, func(rival chart.Point) bool {
			x, y := signX*(rival.X-own.X), signY*(rival.Y-own.Y)
			return x >= 0 && y >= 0 && x+y > 0
		}) {
			others = append(others, own)
		} else {
			frontier = append(frontier, own)
		}
	}
	slices.SortStableFunc(frontier, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	notes := w.warnings("points", "columns")
	if len(frontier) > 0 {
		band := lists.Mapped(frontier, func(own chart.Point) chart.Point {
			return chart.Point{X: own.X, Y: own.Y, Label: own.Label, Href: own.Href}
		})
		c.Series = append(c.Series, chart.Series{Name: "Frontier", Band: true, Points: band})
		more := map[float64]string{1: "higher", -1: "lower"}
		notes = append(notes, "The frontier joins the points that no other beats with a "+more[signX]+" "+p.X+" and a "+more[signY]+" "+w.metrics[0].Name+".")
	}
	c.Series = append(c.Series, chart.Series{Name: "Runs", Dots: true, Points: slices.Concat(frontier, others)}) // The first names are the first to get room.
	if fromName > 0 {
		notes = append(notes, "The size of "+units.Count(fromName, "point")+" is from the model's name.")
	}
	if left := len(p.Rows) - len(points); left > 0 {
		notes = append(notes, "Not drawn: "+units.Count(left, "measurement")+" without "+p.X+" or a valid figure.")
	}
	return &Plot{c, notes}, nil
}
