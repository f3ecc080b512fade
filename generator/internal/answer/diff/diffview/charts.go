package diffview

import (
	"slices"
	"strings"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/chart"
)

// greyStyle draws A in the grey that stands for it elsewhere on the page.
const greyStyle = 4

// newCharts overlays the curves of two runs, A dashed and B solid.
func newCharts(d *diff.Difference, grids []diff.Grid) []*chart.Chart {
	var charts []*chart.Chart
	add := func(g *diff.Grid, c *chart.Chart) {
		c.Note += " · " + strings.ToLower(g.Phase.Label())
		if chart.HasCurve(c) {
			charts = append(charts, c)
		}
	}
	for i := range grids {
		if g := &grids[i]; len(g.Loads) > 1 {
			byRate := slices.ContainsFunc(g.Loads, func(load run.Key) bool { return load.RequestRate > 0 })
			lines, second := loadLines(d, g, byRate), metric.PerRequest
			if byRate {
				second = metric.TTFT
			}
			add(g, chart.AgainstLoad(lines, metric.Total, byRate))
			add(g, chart.AgainstLoad(lines, second, byRate))
		}
	}
	if len(charts) > 0 { // Beside a matrix, the bars of one load say enough.
		return charts
	}
	for i := range grids {
		if g := &grids[i]; len(g.Loads) == 1 && !g.List && onlyDepthVaries(g.Rows) {
			cells := lists.Mapped(g.Rows, func(row diff.GridRow) *match.Cell { return row.First })
			lines := linePair(d, cells, "", 0)
			lines[0].Style = greyStyle
			add(g, chart.AgainstContext(lines, metric.Total))
		}
	}
	return charts
}

// loadLines draws the first, the middle and the last row that has a curve: with
// two lines to a row, more would hide each other.
func loadLines(d *diff.Difference, g *diff.Grid, byRate bool) []chart.Line {
	var pairs [][]chart.Line
	for style, row := range g.Rows {
		cells := slices.DeleteFunc(slices.Clone(row.Cells), func(c *match.Cell) bool {
			return c.Blank() || (c.RequestRate > 0) != byRate
		})
		if len(cells) > 1 {
			pairs = append(pairs, linePair(d, cells, " · "+chart.RowName(row.Label), style))
		}
	}
	if n := len(pairs); n > 3 {
		pairs = [][]chart.Line{pairs[0], pairs[n/2], pairs[n-1]}
	}
	return slices.Concat(pairs...)
}

func linePair(d *diff.Difference, cells []*match.Cell, suffix string, style int) []chart.Line {
	a, b := chart.Line{Name: "A" + suffix, Style: style, Dashed: true, Run: d.A}, chart.Line{Name: "B" + suffix, Style: style, Run: d.B}
	for _, c := range cells {
		if c.A != nil {
			a.Cells = append(a.Cells, c.A)
		}
		if c.B != nil {
			b.Cells = append(b.Cells, c.B)
		}
	}
	return []chart.Line{a, b}
}

// onlyDepthVaries reports whether rows are one test at growing contexts.
func onlyDepthVaries(rows []diff.GridRow) bool {
	for i := 1; i < len(rows); i++ {
		p, c := rows[i-1].First, rows[i].First
		if c.Context <= p.Context || c.OutputLength != p.OutputLength || c.Test() != p.Test() || c.Tool() != p.Tool() ||
			c.CachedTokens+p.CachedTokens > 0 && c.Context-c.CachedTokens != p.Context-p.CachedTokens {
			return false
		}
	}
	return true
}
