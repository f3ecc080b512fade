package chart

import (
	"html/template"
	"math"
)

// A Rank is a named row of a chart, with one bar or a strip of dots. Neighbours
// of one name form a group, which shows it once.
type Rank struct {
	Name   string
	Href   string // of its run, or ""
	Facts  []string
	Figure string
	Marks  Marks
}

// Marks share one row.
type Marks []Mark

// A Mark is a bar, a dot, or a cross for a failure.
type Mark struct {
	// Share is where it lies in the width, from 0 to 1. A bar reaches there From its zero.
	Share, From float64
	Label, Href string
	Style       int    // a bar's colour
	Look        string // a dot's CSS classes
}

// The looks that every drawing knows.
const (
	Best   = "leads"
	Failed = "cross"
)

// The heights of marks, in pixels.
const (
	BarHeight   = 12
	StripHeight = 28
)

// StripTicks label the start, the middle and the end of a chart's strips.
var StripTicks = [3]string{"0", "50%", "best"}

// Place returns where a mark of a strip lies, as a share of the width and in pixels from the top.
// Near dots take turns in lanes, and crosses queue at the top left. draw.js does the same.
func (marks Marks) Place(i int) (across float64, down int) {
	const near, crossStep, crossesInRow = 0.02, 0.03, 16
	own, before := marks[i], 0
	for _, other := range marks[:i] {
		if (other.Look == Failed) == (own.Look == Failed) && math.Abs(other.Share-own.Share) < near {
			before++
		}
	}
	if own.Look == Failed {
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
	ticks := Ticks([3]string{})
	if c.Strips {
		ticks = Ticks(StripTicks)
	}
	p.write(string(ticks) + `</div>`)
	for i, r := range c.Ranks {
		if p.write(`<div role=row`); i > 0 && r.Name == c.Ranks[i-1].Name {
			p.write(` class=further`)
		}
		p.write(`><span role=rowheader>`)
		p.link(r.Href)
		p.text("", r.Name)
		p.endLink(r.Href)
		for _, fact := range r.Facts {
			p.text(`</span><span role=cell>`, fact)
		}
		p.text(`</span><b role=cell>`, r.Figure)
		p.write(`</b>`)
		r.Marks.write(p, c.Strips)
		p.write(`</div>`)
	}
	p.write(`</div>`)
}

// Ticks returns the labels of strips, to stand above or below them.
func Ticks(labels [3]string) template.HTML {
	p := &pen{[]byte(`<span class=marks aria-hidden=true><svg height=14>`)}
	for i, label := range labels {
		if label != "" {
			p.percent(`<text y=11 x=`, 500*i)
			p.text(`>`, label)
			p.write(`</text>`)
		}
	}
	return template.HTML(p.out) + `</svg></span>`
}

// Strip returns the marks as a strip of dots, for a cell of a table.
func (marks Marks) Strip() template.HTML {
	p := &pen{}
	marks.write(p, true)
	return template.HTML(p.out)
}

func (marks Marks) write(p *pen, asStrip bool) {
	p.write(`<span class=marks aria-hidden=true>`)
	if asStrip {
		p.whole(`<svg class=strip height=`, StripHeight)
		p.write(`><line x1=50% x2=50% y2=100% /><line x1=100% x2=100% y2=100% />`)
	} else {
		p.whole(`<svg height=`, BarHeight)
		p.write(`>`)
	}
	for i, m := range marks {
		p.mark(m.Href)
		across, down := marks.Place(i)
		end := `</circle>`
		switch {
		case !asStrip:
			p.whole(`<rect rx=2 height=100% class=s`, m.Style%Colours)
			p.percent(` x=`, thousandths(min(m.From, m.Share)))
			p.percent(` width=`, thousandths(math.Abs(m.Share-m.From)))
			end = `</rect>`
		case m.Look == Failed:
			p.percent(`<text class=cross x=`, thousandths(across))
			p.whole(` y=`, down)
			end = `×</text>`
		default:
			p.text(`<circle class="`, m.Look)
			p.percent(`" r=4 cx=`, thousandths(across))
			p.whole(` cy=`, down)
		}
		p.text(`><title>`, m.Label)
		p.write(`</title>` + end)
		p.endLink(m.Href)
	}
	p.write(`</svg></span>`)
}
