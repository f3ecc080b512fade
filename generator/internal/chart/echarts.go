package chart

import (
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"
	"github.com/goccy/go-json"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// options is the part of the ECharts options that differs between charts. The
// theme's script adds colours, which it reads from the stylesheet, and margins.
type options struct {
	XAxis   opts.XAxis         `json:"xAxis"`
	YAxis   opts.YAxis         `json:"yAxis"`
	Tooltip opts.Tooltip       `json:"tooltip"`
	Series  charts.MultiSeries `json:"series"`
	// The ticks of the static drawing, so that nothing moves in the upgrade.
	XTicks []Tick   `json:"xTicks"`
	YTicks []Tick   `json:"yTicks"`
	Groups []string `json:"groups,omitempty"`
	// Links has the address of each series, if any has one.
	Links []string `json:"links,omitempty"`
}

// symbols are ECharts' names for the theme's markers, in their order.
var symbols = [Markers]string{"circle", "rect", "triangle", "diamond", "path://M0 0H10L5 10Z"}

func (c *Chart) options(x, y Scale) ([]byte, error) {
	// Line.AddSeries would fill in defaults by reflection, which took a tenth of a build.
	lines, across := make(charts.MultiSeries, len(c.Series)), map[float64][2]any{}
	kind := types.ChartLine
	if len(c.Groups) > 0 {
		kind = types.ChartBar
	}
	for n, series := range c.Series {
		line := &lines[n]
		data := make([]datum, len(series.Points))
		for i, p := range series.Points {
			data[i] = c.datum(p, across)
		}
		line.Type, line.Name, line.Symbol, line.Data = kind, series.Name, symbols[series.Style%Markers], data
	}
	var links []string
	if slices.ContainsFunc(c.Series, func(s Series) bool { return s.Href != "" }) {
		for _, series := range c.Series {
			links = append(links, series.Href)
		}
	}
	trigger := "axis"
	if c.Scatter {
		trigger = "item"
	}
	return json.Marshal(&options{
		XAxis:   opts.XAxis{Type: x.kind(), Name: c.X.Title, Min: x.low, Max: x.high},
		YAxis:   opts.YAxis{Type: y.kind(), Min: y.low, Max: y.high},
		Tooltip: opts.Tooltip{Trigger: trigger},
		Series:  lines,
		XTicks:  x.Ticks,
		YTicks:  y.Ticks,
		Groups:  c.Groups,
		Links:   links,
	})
}

// A datum is what a point needs of an [opts.LineData]. It carries the tooltip's
// text, so that the browser rounds nothing differently from the tables. Its
// value is x, y, x as text, and 1 for a marked point.
type datum struct {
	Name  string `json:"name"`
	Value []any  `json:"value"`
}

// datum keeps in across what it wrote of each x, which most series share.
func (c *Chart) datum(p Point, across map[float64][2]any) datum {
	text := units.Figure(run.Of(p.Y), c.Y.Decimals, c.Y.Unit)
	if c.Y.Change {
		text = units.Change(p.Y)
	}
	if p.Label != "" {
		text += " · " + p.Label
	}
	x, known := across[p.X]
	switch {
	case known:
	case c.X.Label != nil || c.X.Log:
		x = [2]any{p.X, c.X.label(p.X)}
		across[p.X] = x
	default:
		x = [2]any{coarse(p.X), c.X.Figure(p.X)}
	}
	value := []any{x[0], coarse(p.Y), x[1]}
	if p.Marked {
		value = append(value, 1)
	}
	return datum{text, value}
}

// coarse drops the digits that cannot move a point on the screen.
func coarse(v float64) float64 {
	if math.Abs(v) < 1 {
		return v
	}
	return math.Round(v*100) / 100
}

func (s Scale) kind() string {
	if s.log {
		return "log"
	}
	return "value"
}
