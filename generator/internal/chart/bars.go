package chart

import (
	"html"
	"strconv"
	"strings"
)

// Bars lie on their sides, so that a group's name has the width of the page.
// The sizes are in pixels, and charts.js lays ECharts' bars on the same places.
const (
	BarHeight = 12
	BarStep   = 15
	GroupGap  = 28 // between the bars of two groups, with the name in it
)

// GroupHeight returns the height of one group of bars, with its share of the gaps.
func (c *Chart) GroupHeight() int { return len(c.Series)*BarStep + GroupGap }

// BarTop returns how far down a bar begins. Its point's X is its group.
func (c *Chart) BarTop(series int, p Point) int {
	return int(p.X)*c.GroupHeight() + (GroupGap+BarStep-BarHeight)/2 + series*BarStep
}

func (c *Chart) writeBars(b *strings.Builder, y Scale) {
	percent := func(share float64) string { return strconv.FormatFloat(100*share, 'f', 1, 64) + "%" }
	height := strconv.Itoa(len(c.Groups) * c.GroupHeight())
	write(b, `<svg role=img height=`, height, ` aria-label="`, html.EscapeString(c.Title+" by "+c.X.Title), `"><g class=groups>`)
	for i, name := range c.Groups {
		write(b, `<text y=`, strconv.Itoa(c.BarTop(0, Point{X: float64(i)})-5), `>`, html.EscapeString(name), `</text>`)
	}
	b.WriteString(`</g>`)
	zero := y.Share(0)
	for i, series := range c.Series {
		write(b, `<g class="`, series.class(), `">`)
		for _, p := range series.Points {
			top, end := c.BarTop(i, p), y.Share(p.Y)
			write(b, `<rect rx=2 height=`, strconv.Itoa(BarHeight), ` y=`, strconv.Itoa(top), ` x=`, percent(min(zero, end)), ` width=`, percent(max(zero, end)-min(zero, end)), ` />`)
			write(b, `<text dx=5 x=`, percent(max(zero, end)), ` y=`, strconv.Itoa(top+BarHeight-2), `>`, html.EscapeString(c.Y.Figure(p.Y)), `</text>`)
		}
		b.WriteString(`</g>`)
	}
	b.WriteString(`</svg>`)
}
