package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Line is valid cells of one run that a chart joins, in order.
type Line struct {
	Name   string
	Style  int
	Dashed bool
	Run    *run.Run
	Cells  []*run.Measurement
}

// AgainstLoad charts a metric against requests at once or the offered rate.
func AgainstLoad(lines []Line, measure metric.Metric, byRate bool) *Chart {
	x := Axis{Title: LoadTitle(byRate), Log: true}
	return plotLines(lines, measure, x, func(m *run.Measurement) run.Number { return run.Positive(LoadValue(m.Key)) })
}

// AgainstContext charts a metric against the prompt's length.
func AgainstContext(lines []Line, measure metric.Metric) *Chart {
	x := Axis{Title: "Context", Label: func(v float64) string { return units.Tokens(int(v)) }}
	return plotLines(lines, measure, x, func(m *run.Measurement) run.Number { return run.Of(float64(m.Context)) })
}

// Tradeoff charts the speed of one request against the total.
func Tradeoff(lines []Line, perRequest metric.Metric) *Chart {
	x := Axis{Title: "Total tok/s", Decimals: metric.Total.Decimals}
	c := plotLines(lines, perRequest, x, func(m *run.Measurement) run.Number { return m.TotalTPS })
	c.Name, c.Title, c.Scatter = "tradeoff", perRequest.Label+" against total", true
	return c
}

func plotLines(lines []Line, measure metric.Metric, x Axis, across func(*run.Measurement) run.Number) *Chart {
	c := &Chart{
		Name: measure.Slug, Title: measure.Title, Note: measure.Unit,
		X: x, Y: Axis{Unit: measure.Unit, Decimals: measure.Decimals},
	}
	c.Series = make([]Series, 0, len(lines))
	for _, line := range lines {
		series := Series{Name: line.Name, Style: line.Style, Dashed: line.Dashed}
		for _, m := range line.Cells {
			px, hasX := across(m).Get()
			py, hasY := measure.Of(line.Run, m).Get()
			if m.Status != run.Valid || !hasX || !hasY {
				continue
			}
			point := Point{X: px, Y: py}
			if !x.Log && x.Label == nil { // The axis does not show the load.
				point.Label = units.Load(m.Key)
			}
			if series.Points == nil {
				series.Points = make([]Point, 0, len(line.Cells))
			}
			series.Points = append(series.Points, point)
		}
		if len(series.Points) > 0 {
			c.Series = append(c.Series, series)
		}
	}
	FitWaits(c, measure)
	return c
}

// FitWaits puts times on a logarithmic axis where one queued request would
// otherwise flatten every other wait to nothing.
func FitWaits(c *Chart, m metric.Metric) {
	const wideRange = 100
	low, high := math.Inf(1), 0.0
	for _, series := range c.Series {
		for _, point := range series.Points {
			low, high = min(low, point.Y), max(high, point.Y)
		}
	}
	if m.Better == metric.Lower && !c.Y.Change && low > 0 && high > wideRange*low {
		c.Y.Log, c.Note = true, c.Note+", log scale"
	}
}

// HasCurve reports whether a chart joins any two points; lone points say
// nothing that a table does not.
func HasCurve(c *Chart) bool {
	return slices.ContainsFunc(c.Series, func(s Series) bool { return len(s.Points) > 1 })
}

// RowName says what a bare length in a legend is.
func RowName(label string) string {
	if strings.Contains(label, " ") {
		return label
	}
	return label + " context"
}

// LoadValue returns a load as a number, which is 0 for an unlimited one.
func LoadValue(k run.Key) float64 { return cmp.Or(k.RequestRate, float64(k.Concurrency)) }

// LoadTitle names an axis of loads.
func LoadTitle(byRate bool) string {
	if byRate {
		return "Offered requests a second"
	}
	return "Requests at once"
}
