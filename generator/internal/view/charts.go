package view

import (
	"math"
	"slices"
	"strings"

	"benchsite/generator/internal/chart"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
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

// AgainstLoad charts a metric against requests at once or the offered rate.
func AgainstLoad(lines []Line, measure metric.Metric, byRate bool) *chart.Chart {
	x := chart.Axis{Title: (&Grid{ByRate: byRate}).loadTitle(), Log: true}
	return plot(lines, measure, x, func(m *run.Measurement) run.Number { return run.Positive(loadValue(m.Key)) })
}

// AgainstContext charts a metric against the prompt's length.
func AgainstContext(lines []Line, measure metric.Metric) *chart.Chart {
	x := chart.Axis{Title: "Context", Label: func(v float64) string { return units.Tokens(int(v)) }}
	return plot(lines, measure, x, func(m *run.Measurement) run.Number { return run.Of(float64(m.Context)) })
}

// Tradeoff charts the speed of one request against the total.
func Tradeoff(lines []Line) *chart.Chart {
	x := chart.Axis{Title: "Total tok/s", Decimals: metric.Total.Decimals}
	c := plot(lines, metric.PerRequest, x, func(m *run.Measurement) run.Number { return m.TotalTPS })
	c.Name, c.Title, c.Scatter = "tradeoff", "Per request against total", true
	return c
}

func plot(lines []Line, measure metric.Metric, x chart.Axis, across func(*run.Measurement) run.Number) *chart.Chart {
	c := &chart.Chart{
		Name: measure.Slug, Title: measure.Title, Note: measure.Unit,
		X: x, Y: chart.Axis{Unit: measure.Unit, Decimals: measure.Decimals},
	}
	low, high := math.Inf(1), 0.0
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
			series.Points, low, high = append(series.Points, point), min(low, py), max(high, py)
		}
		if len(series.Points) > 0 {
			c.Series = append(c.Series, series)
		}
	}
	// One queued request would otherwise flatten every other wait to nothing.
	const wideRange = 100
	if measure.Better == metric.Lower && low > 0 && high > wideRange*low {
		c.Y.Log, c.Note = true, c.Note+", log scale"
	}
	return c
}

// HasCurve reports whether a chart joins any two points; lone points say
// nothing that a table does not.
func HasCurve(c *chart.Chart) bool {
	return slices.ContainsFunc(c.Series, func(s chart.Series) bool { return len(s.Points) > 1 })
}

// Charts returns the charts of a run. A row keeps its style in all of them.
func Charts(r *run.Run, grids []*Grid) []*chart.Chart {
	var rows []run.Key
	outputGrids := 0
	for _, g := range grids {
		if len(g.Loads) > 1 {
			rows = append(rows, g.Rows...)
		}
		if g.Phase != run.Prefill {
			outputGrids++
		}
	}
	slices.SortFunc(rows, run.Key.Compare)
	rows = slices.Compact(rows)

	var outputs, prefills []*chart.Chart
	for _, g := range grids {
		var charts []*chart.Chart
		switch {
		case len(g.Loads) > 1:
			charts = loadCharts(r, g, rows)
		case g.Phase != run.Prefill || len(rows) == 0: // Beside a matrix, prefill's bars say enough.
			charts = contextCharts(r, g)
		}
		for _, c := range slices.DeleteFunc(charts, func(c *chart.Chart) bool { return !HasCurve(c) }) {
			if g.Phase == run.Prefill {
				c.Name, c.Note = "prefill", joinKnown(" · ", c.Note, g.Workload, g.Tool)
				prefills = append(prefills, c)
				continue
			}
			if outputGrids > 1 {
				c.Note += " · " + g.Title(r)
			}
			outputs = append(outputs, c)
		}
	}
	return append(outputs, prefills...)
}

func loadCharts(r *run.Run, g *Grid, styledRows []run.Key) []*chart.Chart {
	lines := make([]Line, len(g.Rows))
	for i, row := range g.Rows {
		name := units.Row(row)
		if !strings.Contains(name, " ") {
			name += " context"
		}
		lines[i] = Line{Name: name, Style: slices.Index(styledRows, row), Run: r}
		for _, load := range g.Loads {
			if m := g.At(row, load); m != nil {
				lines[i].Cells = append(lines[i].Cells, m)
			}
		}
	}
	against := func(measure metric.Metric) *chart.Chart { return AgainstLoad(lines, measure, g.ByRate) }
	switch {
	case g.Phase == run.Prefill:
		return []*chart.Chart{against(totalOf(g.Phase, r, g.Cells))}
	case g.ByRate:
		return []*chart.Chart{against(metric.TTFT), against(metric.ITL), against(metric.Latency), against(metric.Total), against(metric.Power), against(acceptance(r, g))}
	}
	return []*chart.Chart{against(metric.Total), against(metric.PerRequest), Tradeoff(lines), against(metric.TTFT), against(metric.Power), against(acceptance(r, g))}
}

// contextCharts draws a grid of one load. Cells share a line only when nothing
// but the depth of the context differs between them.
func contextCharts(r *run.Run, g *Grid) []*chart.Chart {
	atDepth := slices.ContainsFunc(g.Rows, func(row run.Key) bool { return row.CachedTokens > 0 })
	var lines []Line
	for _, m := range g.Cells {
		name := ""
		if m.OutputLength > 0 {
			name = units.Tokens(m.OutputLength) + " tokens out"
		} else if atDepth {
			name = units.Tokens(m.Context-m.CachedTokens) + " new tokens"
		}
		index := slices.IndexFunc(lines, func(line Line) bool { return line.Name == name })
		if index < 0 {
			index = len(lines)
			lines = append(lines, Line{Name: name, Style: index, Run: r})
		}
		lines[index].Cells = append(lines[index].Cells, m)
	}
	charts := []*chart.Chart{AgainstContext(lines, totalOf(g.Phase, r, g.Cells))}
	if g.Phase != run.Prefill {
		for _, measure := range []metric.Metric{metric.TTFT, metric.Power, acceptance(r, g)} {
			charts = append(charts, AgainstContext(lines, measure))
		}
	}
	return charts
}

func acceptance(r *run.Run, g *Grid) metric.Metric {
	if metric.Acceptance.Measured(r, g.Cells) {
		return metric.Acceptance
	}
	return metric.AcceptRate
}
