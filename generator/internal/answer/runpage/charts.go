package runpage

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
)

// A plotting is the lines that one set of a run's charts draws.
type plotting struct {
	*Grid // the first of those that it draws
	cells []*run.Measurement
	lines []chart.Line
	// byLoad is set when a line is a row, and clear when it runs down the rows.
	byLoad bool
}

// mostSparseLines is how many lines a sparse grid may have and still be drawn.
const mostSparseLines = 24

// plottings returns one for each grid, or for workloads that are shown only
// side by side. A row keeps its style in all of them.
func plottings(r *run.Run, groups []*workloads) []*plotting {
	var rows []run.Key
	for _, w := range groups {
		for _, g := range w.grids {
			if g.severalLoads() {
				rows = append(rows, g.Rows...)
			}
		}
	}
	slices.SortFunc(rows, run.Key.Compare)
	rows = slices.Compact(rows)

	var all []*plotting
	for _, w := range groups {
		if w.joined() {
			all = append(all, w.plotting(r))
			continue
		}
		for _, g := range w.grids {
			p := &plotting{Grid: g, cells: g.Cells, byLoad: g.severalLoads()}
			if p.lines = p.linesOf(r, g, rows); !g.Sparse() || len(p.lines) <= mostSparseLines {
				all = append(all, p)
			}
		}
	}
	return all
}

// plotting draws each workload as a line.
func (w *workloads) plotting(r *run.Run) *plotting {
	p := &plotting{Grid: w.unnamed(), cells: w.cells, byLoad: slices.ContainsFunc(w.grids, (*Grid).severalLoads)}
	alike := !slices.ContainsFunc(w.keys, func(k run.Key) bool { return match.RowOf(k) != match.RowOf(w.keys[0]) })
	for _, g := range w.grids {
		for _, line := range p.linesOf(r, g, g.Rows) {
			if alike {
				line.Name = ""
			}
			line.Name, line.Style = units.Join(" · ", cmp.Or(units.Test(g.Test), "Default"), line.Name), len(p.lines)
			p.lines = append(p.lines, line)
		}
	}
	return p
}

// linesOf returns a grid's lines. A row is styled by its place among styledRows.
func (p *plotting) linesOf(r *run.Run, g *Grid, styledRows []run.Key) []chart.Line {
	if !p.byLoad {
		return contextLines(r, g)
	}
	lines := make([]chart.Line, len(g.Rows))
	for i, row := range g.Rows {
		style, _ := slices.BinarySearchFunc(styledRows, row, run.Key.Compare)
		lines[i] = chart.Line{Name: chart.RowName(units.Row(row)), Style: style, Run: r}
	}
	for _, m := range g.Cells {
		i, _ := slices.BinarySearchFunc(g.Rows, match.RowOf(m.Key), run.Key.Compare)
		lines[i].Cells = append(lines[i].Cells, m)
	}
	return lines
}

// contextLines joins cells only when nothing but the depth of the context differs between them.
func contextLines(r *run.Run, g *Grid) (lines []chart.Line) {
	atDepth := slices.ContainsFunc(g.Rows, func(row run.Key) bool { return row.CachedTokens > 0 })
	name := func(m *run.Measurement) string {
		switch {
		case m.OutputLength > 0:
			return units.CountTokens(m.OutputLength) + " out"
		case atDepth:
			return strings.Replace(units.CountTokens(m.Context-m.CachedTokens), " ", " new ", 1)
		}
		return ""
	}
	for style, cells := range lists.Grouped(g.Cells, name) {
		lines = append(lines, chart.Line{Name: name(cells[0]), Style: style, Run: r, Cells: cells})
	}
	return lines
}

func (p *plotting) draw(r *run.Run, measure metric.Metric) *chart.Chart {
	if measure.Name == metric.Total.Name {
		measure = totalOf(p.Phase, r, p.cells)
	}
	if p.byLoad {
		return chart.AgainstLoad(p.lines, measure, p.ByRate)
	}
	c := chart.AgainstContext(p.lines, measure)
	if slices.ContainsFunc(p.cells, func(m *run.Measurement) bool { return m.CachedTokens > 0 }) {
		c.Note = units.Join(" · ", c.Note, "context includes cached tokens")
	}
	return c
}

// charts returns those that a run's page has, which may lack a curve.
func (p *plotting) charts(r *run.Run) []*chart.Chart {
	draw := func(measure metric.Metric) *chart.Chart { return p.draw(r, measure) }
	if p.Phase == run.Prefill {
		c := draw(metric.Total)
		c.Name, c.Note = "prefill", units.Join(" · ", c.Note, units.Test(p.Test), p.Tool)
		return []*chart.Chart{c}
	}
	var charts []*chart.Chart
	switch perRequest := perRequestOf(p.cells); {
	case !p.byLoad:
		charts = []*chart.Chart{draw(metric.Total), draw(metric.TTFT)}
	case p.ByRate:
		charts = []*chart.Chart{draw(metric.TTFT), draw(metric.ITL), draw(metric.Latency), draw(metric.Total)}
	default:
		charts = []*chart.Chart{draw(metric.Total), draw(perRequest), chart.Tradeoff(p.lines, perRequest), draw(metric.TTFT)}
	}
	if !p.ByRate && !hasSpeed(r, p.cells) {
		charts = append(charts, draw(metric.Latency))
	}
	return append(charts, draw(metric.Power), draw(acceptanceOf(r, p.cells)))
}

// pageCharts returns the charts of a run's page, with those of prefill last.
func pageCharts(r *run.Run, all []*plotting) []*chart.Chart {
	anyByLoad := slices.ContainsFunc(all, func(p *plotting) bool { return p.byLoad })
	outputCount := lists.Count(all, func(p *plotting) bool { return p.Phase != run.Prefill })
	var outputs, prefills []*chart.Chart
	for _, p := range all {
		if p.Phase == run.Prefill && !p.byLoad && anyByLoad {
			continue // Beside a matrix, prefill's bars say enough.
		}
		for _, c := range p.charts(r) {
			switch {
			case !chart.HasCurve(c):
			case p.Phase == run.Prefill:
				prefills = append(prefills, c)
			default:
				if outputs = append(outputs, c); outputCount > 1 {
					c.Note = units.Join(" · ", c.Note, p.Title(r))
				}
			}
		}
	}
	return append(outputs, prefills...)
}

// EveryChart returns the charts of a run's page, and then one of each other
// name that it has figures for: "prefill", and the slug of any metric.
func EveryChart(r *run.Run, currency string) []*chart.Chart {
	all := plottings(r, groupWorkloads(Grids(r)))
	var ofOutput, ofPrefill []*chart.Chart
	for _, p := range all {
		var charts []*chart.Chart
		for _, measure := range slices.Concat(metric.All, metric.OwnOf(r)) {
			c := p.draw(r, measure.In(currency))
			if len(all) > 1 {
				c.Note = units.Join(" · ", c.Note, p.Title(r))
			}
			charts = append(charts, c)
		}
		if p.Phase == run.Prefill {
			ofPrefill = slices.Concat(ofPrefill, p.charts(r), charts)
		} else {
			ofOutput = append(ofOutput, charts...)
		}
	}
	named := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(pageCharts(r, all), ofOutput, ofPrefill), func(c *chart.Chart) bool {
		needless := c.Empty() || named[c.Name]
		named[c.Name] = named[c.Name] || !needless
		return needless
	})
}
