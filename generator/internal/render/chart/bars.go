package chart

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

func (c *Chart) writeBars(p *pen, _, y *Scale) {
	p.whole(c.openSVG()+` height=`, len(c.Groups)*c.GroupHeight())
	p.text(` aria-label="`, c.Title+" by "+c.X.Title)
	p.write(`"><g class=groups>`)
	for i, name := range c.Groups {
		p.whole(`<text y=`, c.BarTop(0, Point{X: float64(i)})-5)
		p.text(`>`, name)
		p.write(`</text>`)
	}
	p.write(`</g>`)
	zero := y.across(0)
	for i, series := range c.Series {
		series.open(p, `<g`)
		for _, point := range series.Points {
			top, end := c.BarTop(i, point), y.across(point.Y)
			p.mark(point.Href)
			p.whole(`<rect rx=2 height=`, BarHeight)
			p.whole(` y=`, top)
			p.percent(` x=`, min(zero, end))
			p.percent(` width=`, max(zero, end)-min(zero, end))
			p.percent(` /><text dx=5 x=`, max(zero, end))
			p.whole(` y=`, top+BarHeight-2)
			p.text(`>`, c.Y.Figure(point.Y))
			p.write(`</text>`)
			p.endLink(point.Href)
		}
		p.write(`</g>`)
	}
	p.write(`</svg>`)
}
