package chart

import "math"

// A Rank is a named row of a chart, with one bar or a strip of dots.
type Rank struct {
	Name   string
	Href   string // of its run, or ""
	Facts  []string
	Figure string
	Marks  []Mark
}

// A Mark is a bar, a dot, or a cross for a failure.
type Mark struct {
	Share        float64 // of the width, from 0 to 1
	Label, Href  string
	Best, Failed bool
}

// StripHeight is in pixels.
const StripHeight = 28

// StripTicks label the width of a strip.
var StripTicks = []Tick{{0, "0"}, {0.5, "50%"}, {1, "best"}}

// Place returns where a mark of a strip lies, as a share of the width and in pixels from the top.
// Near dots take turns in lanes, and crosses queue at the top left. draw.js does the same.
func (r *Rank) Place(i int) (across float64, down int) {
	const near, crossStep, crossesInRow = 0.02, 0.03, 16
	own, before := r.Marks[i], 0
	for _, other := range r.Marks[:i] {
		if other.Failed == own.Failed && math.Abs(other.Share-own.Share) < near {
			before++
		}
	}
	if own.Failed {
		return crossStep * float64(1+before%crossesInRow), 6 + before/crossesInRow%3*8
	}
	lanes := [...]int{0, -4, 4, -8, 8, -2, 2, -6, 6}
	return own.Share, StripHeight/2 + lanes[before%len(lanes)]
}

func thousandths(share float64) int { return int(math.Round(share * 1000)) }

// writeRanks leaves the words to the page, which can wrap them on a phone, and draws only the marks.
func (c *Chart) writeRanks(p *pen) {
	p.text(`<div class=ranks role=table aria-label="`, c.Title)
	p.write(`"><div role=row>`)
	for _, head := range c.Heads {
		p.text(`<span role=columnheader>`, head)
		p.write(`</span>`)
	}
	p.write(`<span class=marks aria-hidden=true><svg height=14>`)
	if c.Strips {
		for _, t := range StripTicks {
			p.percent(`<text y=11 x=`, thousandths(t.Value))
			p.text(`>`, t.Label)
			p.write(`</text>`)
		}
	}
	p.write(`</svg></span></div>`)
	for _, r := range c.Ranks {
		p.write(`<div role=row><span role=rowheader>`)
		p.link(r.Href)
		p.text("", r.Name)
		p.endLink(r.Href)
		for _, fact := range r.Facts {
			p.text(`</span><span role=cell>`, fact)
		}
		p.text(`</span><b role=cell>`, r.Figure)
		if c.Strips {
			p.whole(`</b><span class=marks aria-hidden=true><svg class=strip height=`, StripHeight)
			p.write(`><line x1=50% x2=50% y2=100% /><line x1=100% x2=100% y2=100% />`)
		} else {
			p.whole(`</b><span class=marks aria-hidden=true><svg height=`, BarHeight)
			p.write(`>`)
		}
		for i, m := range r.Marks {
			p.mark(m.Href)
			end := c.openMark(p, &r, i)
			p.text(`><title>`, m.Label)
			p.write(`</title>` + end)
			p.endLink(m.Href)
		}
		p.write(`</svg></span></div>`)
	}
	p.write(`</div>`)
}

// openMark begins the tag of a mark, and returns what ends its element.
func (c *Chart) openMark(p *pen, r *Rank, i int) string {
	across, down := r.Place(i)
	switch m := r.Marks[i]; {
	case !c.Strips:
		p.percent(`<rect rx=2 height=100% width=`, thousandths(m.Share))
		return `</rect>`
	case m.Failed:
		p.percent(`<text class=cross x=`, thousandths(across))
		p.whole(` y=`, down)
		return `×</text>`
	case m.Best:
		p.write(`<circle class=leads`)
	default:
		p.write(`<circle`)
	}
	p.percent(` r=4 cx=`, thousandths(across))
	p.whole(` cy=`, down)
	return `</circle>`
}
