package chart

import "math"

// plotHeight is in pixels, and the theme's .plot rule leaves room round it.
// Widths are shares of the page, so text keeps its size on any screen.
const plotHeight = 200

// across returns where a value lies in thousandths of the width, and down where in pixels from the top.
func (s *Scale) across(v float64) int { return int(math.Round(s.Share(v) * 1000)) }
func (s *Scale) down(v float64) int   { return int(math.Round((1 - s.Share(v)) * plotHeight)) }

func (c *Chart) writeSVG(p *pen, x, y *Scale) {
	p.text(`<svg role=img aria-label="`, c.Title)
	p.text(` against `, c.X.Title)
	p.write(`"><g class=y>`)
	for _, t := range y.Ticks {
		at := y.down(t.Value)
		p.whole(`<line x2=100% y1=`, at)
		p.whole(` y2=`, at)
		p.whole(` /><text x=-10 y=`, at)
		p.text(`>`, t.Label)
		p.write(`</text>`)
	}
	p.write(`</g><g class=x>`)
	for _, t := range x.Ticks {
		p.percent(`<text x=`, x.across(t.Value))
		p.text(` y=220>`, t.Label)
		p.write(`</text>`)
	}
	p.text(`<text x=50% y=240>`, c.X.Title)
	p.write(`</text></g>`)
	for i := range c.Series {
		c.Series[i].writeLine(p, x, y)
	}
	for _, named := range c.Names(x, y, namesWidth, plotHeight) {
		side := ` dx=8>`
		if named.Left {
			side = ` dx=-8 text-anchor=end>`
		}
		p.percent(`<text class=name x=`, x.across(named.X))
		p.whole(` y=`, y.down(named.Y)+4)
		p.text(side, named.Name)
		p.write(`</text>`)
	}
	p.write(`</svg>`)
}

// namesWidth is the least width of a plot at which the theme shows the names of points.
const namesWidth = 600

func (s *Series) writeLine(p *pen, x, y *Scale) {
	type place struct{ across, down int }
	places := make([]place, 0, 16)
	for _, point := range s.Points {
		places = append(places, place{x.across(point.X), y.down(point.Y)})
	}
	s.open(p, `<g`)
	if len(places) > 1 && !s.Dots {
		p.write(`<svg viewBox="0 0 1000 200" preserveAspectRatio=none><path class=line d="M`)
		for _, at := range places {
			p.whole(" ", at.across)
			p.whole(" ", at.down)
		}
		p.write(`"/></svg>`)
	}
	for i, at := range places {
		p.whole(`<use href=#m`, s.Style%Markers)
		p.percent(` x=`, at.across)
		p.whole(` y=`, at.down)
		if s.Points[i].Marked {
			p.percent(` /><circle class=ring r=8 cx=`, at.across)
			p.whole(` cy=`, at.down)
		}
		p.write(` />`)
	}
	p.write(`</g>`)
}
