package chart

import (
	"html"
	"strconv"
)

// A pen writes the markup of a chart. Charts are a third of a site's bytes, so
// their numbers go straight into the room that the page's buffer has left.
type pen struct{ out []byte }

func (p *pen) write(markup string) { p.out = append(p.out, markup...) }

// Each of these writes some markup, and then a value.

func (p *pen) text(markup, text string) {
	p.out = append(append(p.out, markup...), html.EscapeString(text)...)
}

func (p *pen) whole(markup string, n int) {
	p.out = strconv.AppendInt(append(p.out, markup...), int64(n), 10)
}

func (p *pen) number(markup string, v float64) {
	if v == float64(int32(v)) {
		p.whole(markup, int(v))
		return
	}
	p.out = strconv.AppendFloat(append(p.out, markup...), v, 'f', -1, 64)
}

func (p *pen) percent(markup string, thousandths int) {
	p.write(markup)
	if thousandths < 0 { // A hidden line may lie outside the axes.
		p.write("-")
		thousandths = -thousandths
	}
	p.whole("", thousandths/10)
	p.out = append(p.out, '.', '0'+byte(thousandths%10), '%')
}

// mark opens the link round a mark, which is for the pointer: the keyboard has names and legends.
// Without an address it writes nothing, as does [pen.endLink].
func (p *pen) mark(href string) {
	if href != "" {
		p.text(`<a tabindex=-1 aria-hidden=true href="`, href)
		p.write(`">`)
	}
}

func (p *pen) link(href string) {
	if href != "" {
		p.text(`<a href="`, href)
		p.write(`">`)
	}
}

func (p *pen) endLink(href string) {
	if href != "" {
		p.write(`</a>`)
	}
}
