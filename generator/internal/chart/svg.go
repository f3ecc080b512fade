package chart

import (
	"html"
	"math"
	"strconv"
	"strings"
)

// plotHeight is in pixels, and the theme's .plot rule leaves room round it.
// Widths are shares of the page, so text keeps its size on any screen.
const plotHeight = 200

func (c *Chart) writeSVG(b *strings.Builder, x, y Scale) {
	// across is in thousandths of the width, down in pixels.
	across := func(v float64) int { return int(math.Round(x.Share(v) * 1000)) }
	down := func(v float64) string { return strconv.Itoa(int(math.Round((1 - y.Share(v)) * plotHeight))) }
	percent := func(v float64) string {
		n := across(v)
		return strconv.Itoa(n/10) + "." + strconv.Itoa(n%10) + "%"
	}

	write(b, `<svg role=img aria-label="`, html.EscapeString(c.Title+" against "+c.X.Title), `"><g class=y>`)
	for _, t := range y.Ticks {
		at := down(t.Value)
		write(b, `<line x2=100% y1=`, at, ` y2=`, at, ` /><text x=-10 y=`, at, `>`, html.EscapeString(t.Label), `</text>`)
	}
	b.WriteString(`</g><g class=x>`)
	for _, t := range x.Ticks {
		write(b, `<text x=`, percent(t.Value), ` y=220>`, html.EscapeString(t.Label), `</text>`)
	}
	write(b, `<text x=50% y=240>`, html.EscapeString(c.X.Title), `</text></g>`)

	for _, series := range c.Series {
		write(b, `<g class="`, series.class(), `">`)
		if len(series.Points) > 1 {
			b.WriteString(`<svg viewBox="0 0 1000 200" preserveAspectRatio=none><path class=line d="M`)
			for _, p := range series.Points {
				write(b, " ", strconv.Itoa(across(p.X)), " ", down(p.Y))
			}
			b.WriteString(`"/></svg>`)
		}
		for _, p := range series.Points {
			write(b, `<use href=#m`, series.marker(), ` x=`, percent(p.X), ` y=`, down(p.Y), ` />`)
			if p.Marked {
				write(b, `<circle class=ring r=8 cx=`, percent(p.X), ` cy=`, down(p.Y), ` />`)
			}
		}
		b.WriteString(`</g>`)
	}
	b.WriteString(`</svg>`)
}
