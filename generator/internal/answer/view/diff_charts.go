package view

import (
	"slices"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/chart"
)

// greyStyle draws A in the grey that stands for it elsewhere on the page.
const greyStyle = 4

// diffCharts overlays the curves of two runs, A dashed and B solid.
func diffCharts(d *compare.Difference, grids []compare.Grid) []*chart.Chart {
	var charts []*chart.Chart
	add := func(g *compare.Grid, c *chart.Chart) {
		c.Note += " · " + strings.ToLower(g.Phase.Label())
		if hasCurve(c) {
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
			add(g, againstLoad(lines, metric.Total, byRate))
			add(g, againstLoad(lines, second, byRate))
		}
	}
	if len(charts) > 0 { // Beside a matrix, the bars of one load say enough.
		return charts
	}
	for i := range grids {
		if g := &grids[i]; len(g.Loads) == 1 && !g.List && onlyDepthVaries(g.Rows) {
			cells := lists.Mapped(g.Rows, func(row compare.GridRow) *compare.Cell { return row.First })
			lines := linePair(d, cells, "", 0)
			lines[0].Style = greyStyle
			add(g, againstContext(lines, metric.Total))
		}
	}
	return charts
}

// loadLines draws the first, the middle and the last row that has a curve: with
// two lines to a row, more would hide each other.
func loadLines(d *compare.Difference, g *compare.Grid, byRate bool) []Line {
	var pairs [][]Line
	for style, row := range g.Rows {
		cells := slices.DeleteFunc(slices.Clone(row.Cells), func(c *compare.Cell) bool {
			return c.Blank() || (c.RequestRate > 0) != byRate
		})
		if len(cells) > 1 {
			pairs = append(pairs, linePair(d, cells, " · "+rowName(words.RowLabel(g, &row)), style))
		}
	}
	if n := len(pairs); n > 3 {
		pairs = [][]Line{pairs[0], pairs[n/2], pairs[n-1]}
	}
	return slices.Concat(pairs...)
}

// rowName says what a bare length in a legend is.
func rowName(label string) string {
	if strings.Contains(label, " ") {
		return label
	}
	return label + " context"
}

func linePair(d *compare.Difference, cells []*compare.Cell, suffix string, style int) []Line {
	a, b := Line{Name: "A" + suffix, Style: style, Dashed: true, Run: d.A}, Line{Name: "B" + suffix, Style: style, Run: d.B}
	for _, c := range cells {
		if c.A != nil {
			a.Cells = append(a.Cells, c.A)
		}
		if c.B != nil {
			b.Cells = append(b.Cells, c.B)
		}
	}
	return []Line{a, b}
}

// onlyDepthVaries reports whether rows are one test at growing contexts.
func onlyDepthVaries(rows []compare.GridRow) bool {
	for i := 1; i < len(rows); i++ {
		p, c := rows[i-1].First, rows[i].First
		if c.Context <= p.Context || c.OutputLength != p.OutputLength || c.Workload != p.Workload || c.Tool != p.Tool ||
			c.CachedTokens+p.CachedTokens > 0 && c.Context-c.CachedTokens != p.Context-p.CachedTokens {
			return false
		}
	}
	return true
}
