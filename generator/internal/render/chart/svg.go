package chart

import (
	"math"
	"slices"

	"benchsite/generator/internal/base/lists"
)

// plotHeight is in pixels, and the theme's .plot rule leaves room round it.
// Widths are shares of the page, so text keeps its size on any screen.
const plotHeight = 200

// across returns where a value lies in thousandths of the width, and down where in pixels from the top.
func (s *Scale) across(v float64) int { return thousandths(s.Share(v)) }
func (s *Scale) down(v float64) int   { return int(math.Round((1 - s.Share(v)) * plotHeight)) }

func (c *Chart) writeSVG(p *pen, x, y *Scale) {
	role := "img"
	if slices.ContainsFunc(c.Series, func(s Series) bool { return len(s.Points) > 0 && s.Points[0].Href != "" }) {
		role = "group" // An image may hold no links.
	}
	p.text(`<svg role=`+role+` aria-label="`, c.Title)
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
	var layouts [len(nameLayouts)][]Name
	for i, room := range nameLayouts {
		margin := room.margin * float64(lists.OneIf(c.NamesEnds))
		layouts[i] = c.Names(x, y, room.width-margin, plotHeight, margin)
	}
	for i := range c.Series {
		c.Series[i].open(p, `<g`)
		c.Series[i].writeLine(p, x, y)
		for layout, names := range layouts {
			for _, name := range names {
				if name.Series == i {
					name.write(p, layout, x)
				}
			}
		}
		p.write(`</g>`)
	}
	p.write(`</svg>`)
}

// nameLayouts are the least widths of a plot at which the theme shows each layout
// of names, and the part of that which it leaves to the names of lines.
var nameLayouts = [...]struct{ width, margin float64 }{{220, 0}, {540, 180}, {860, 260}}

func (n *Name) write(p *pen, layout int, x *Scale) {
	p.whole(`<g class="name w`, layout)
	p.percent(`"><svg x=`, x.across(n.X))
	p.number(` y=`, n.level)
	p.write(`>`)
	if n.Drop != 0 {
		p.number(`<path d="M5 0L17 `, n.Drop)
		p.write(`"/>`)
	}
	p.link(n.Href)
	p.number(`<text x=`, n.Aside)
	p.number(` y=`, n.Drop+4)
	if n.Aside < 0 {
		p.write(` text-anchor=end`)
	}
	p.text(`>`, n.Name)
	p.write(`</text>`)
	p.endLink(n.Href)
	p.write(`</svg></g>`)
}

func (s *Series) writeLine(p *pen, x, y *Scale) {
	type place struct{ across, down int }
	places := make([]place, 0, 16)
	for _, point := range s.Points {
		places = append(places, place{x.across(point.X), y.down(point.Y)})
	}
	if len(places) > 1 && !s.Dots {
		p.write(`<svg viewBox="0 0 1000 200" preserveAspectRatio=none><path class=line d="M`)
		for _, at := range places {
			p.whole(" ", at.across)
			p.whole(" ", at.down)
		}
		p.write(`"/></svg>`)
	}
	for i, at := range places {
		p.mark(s.Points[i].Href)
		p.whole(`<use href=#m`, s.Style%Markers)
		p.percent(` x=`, at.across)
		p.whole(` y=`, at.down)
		if s.Points[i].Marked {
			p.percent(` /><circle class=ring r=8 cx=`, at.across)
			p.whole(` cy=`, at.down)
		}
		p.write(` />`)
		p.endLink(s.Points[i].Href)
	}
}
