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
			size.Number = p.Across.Of(place.Run, metric.WholeRun)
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
	others, frontier := lists.Partition(points, func(own chart.Point) bool {
		return signX*signY == 0 || slices.ContainsFunc(points, func(rival chart.Point) bool {
			x, y := signX*(rival.X-own.X), signY*(rival.Y-own.Y)
			return x >= 0 && y >= 0 && x+y > 0
		})
	})
	slices.SortStableFunc(frontier, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	notes := w.warnings("points", "columns")
	if len(frontier) > 0 {
		band := lists.Mapped(frontier, func(own chart.Point) chart.Point {
			return chart.Point{X: own.X, Y: own.Y, Label: own.Label, Href: own.Href}
		})
		c.Series = append(c.Series, chart.Series{Name: "Frontier", Band: true, Points: band})
		up, across := map[float64]string{1: "above", -1: "below"}, map[float64]string{1: "right", -1: "left"}
		notes = append(notes, "The frontier joins the points that have no other "+up[signY]+" them and to their "+across[signX]+".")
	}
	c.Series = append(c.Series, chart.Series{Name: "Runs", Dots: true, Points: slices.Concat(frontier, others)}) // The first names are the first to get room.
	if fromName > 0 {
		notes = append(notes, "The size of "+units.Count(fromName, "point")+" is from the model's name.")
	}
	return newPlot(c, notes, len(p.Rows)-len(points), p.X+" or a valid figure")
}
