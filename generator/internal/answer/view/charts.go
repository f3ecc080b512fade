package view

import (
	"math"
	"slices"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
)

// A Line is valid cells of one run that a chart joins, in order.
type Line struct {
	Name   string
	Style  int
	Dashed bool
	Hidden bool
	Run    *run.Run
	Cells  []*run.Measurement
}

// againstLoad charts a metric against requests at once or the offered rate.
func againstLoad(lines []Line, measure metric.Metric, byRate bool) *chart.Chart {
	x := chart.Axis{Title: (&Grid{ByRate: byRate}).loadTitle(), Log: true}
	return plot(lines, measure, x, func(m *run.Measurement) run.Number { return run.Positive(loadValue(m.Key)) })
}

// againstContext charts a metric against the prompt's length.
func againstContext(lines []Line, measure metric.Metric) *chart.Chart {
	x := chart.Axis{Title: "Context", Label: func(v float64) string { return units.Tokens(int(v)) }}
	return plot(lines, measure, x, func(m *run.Measurement) run.Number { return run.Of(float64(m.Context)) })
}

// tradeoffOf charts the speed of one request against the total.
func tradeoffOf(lines []Line, perRequest metric.Metric) *chart.Chart {
	x := chart.Axis{Title: "Total tok/s", Decimals: metric.Total.Decimals}
	c := plot(lines, perRequest, x, func(m *run.Measurement) run.Number { return m.TotalTPS })
	c.Name, c.Title, c.Scatter = "tradeoff", perRequest.Label+" against total", true
	return c
}

func plot(lines []Line, measure metric.Metric, x chart.Axis, across func(*run.Measurement) run.Number) *chart.Chart {
	c := &chart.Chart{
		Name: measure.Slug, Title: measure.Title, Note: measure.Unit,
		X: x, Y: chart.Axis{Unit: measure.Unit, Decimals: measure.Decimals},
	}
	c.Series = make([]chart.Series, 0, len(lines))
	for _, line := range lines {
		series := chart.Series{Name: line.Name, Style: line.Style, Dashed: line.Dashed, Hidden: line.Hidden}
		for _, m := range line.Cells {
			px, hasX := across(m).Get()
			py, hasY := measure.Of(line.Run, m).Get()
			if m.Status != run.Valid || !hasX || !hasY {
				continue
			}
			point := chart.Point{X: px, Y: py}
			if !x.Log && x.Label == nil { // The axis does not show the load.
				point.Label = units.Load(m.Key)
			}
			if series.Points == nil {
				series.Points = make([]chart.Point, 0, len(line.Cells))
			}
			series.Points = append(series.Points, point)
		}
		if len(series.Points) > 0 {
			c.Series = append(c.Series, series)
		}
	}
	fitWaits(c, measure)
	return c
}

// fitWaits puts times on a logarithmic axis where one queued request would
// otherwise flatten every other wait to nothing.
func fitWaits(c *chart.Chart, m metric.Metric) {
	const wideRange = 100
	low, high := math.Inf(1), 0.0
	for _, series := range c.Series {
		for _, point := range series.Points {
			low, high = min(low, point.Y), max(high, point.Y)
		}
	}
	if m.Better == metric.Lower && !c.Y.Change && len(c.Groups) == 0 && low > 0 && high > wideRange*low {
		c.Y.Log, c.Note = true, c.Note+", log scale"
	}
}

// hasCurve reports whether a chart joins any two points; lone points say
// nothing that a table does not.
func hasCurve(c *chart.Chart) bool {
	return slices.ContainsFunc(c.Series, func(s chart.Series) bool { return len(s.Points) > 1 })
}
