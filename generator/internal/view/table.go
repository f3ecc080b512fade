package view

import (
	"html"
	"html/template"
	"strings"

	"benchsite/generator/internal/units"
)

// A Table is text in rows and columns. The first cell of a row is its header.
// Tables hold most of a site's text, so they write themselves: a template
// action per cell costs several times as much.
type Table struct {
	// Caption names the table for screen readers. It is unique on its page.
	Caption string
	Class   string // "sortable" lets the reader sort it
	Head    []Cell
	Rows    [][]Cell
}

// A Cell is right-aligned unless its Class has "text".
type Cell struct {
	Text   string
	Badge  string // small, before the text
	Note   string // small, beneath
	Detail string // small, beneath the note
	Class  string
	Href   string // relative to the page
	// Share, above 0, draws a bar of that share of the cell's width.
	Share float64
	// Pair draws two thin bars in the same way, one above the other.
	Pair [2]float64
}

// HTML returns the table in a box that scrolls sideways when it must.
func (t *Table) HTML() template.HTML {
	var b strings.Builder
	b.Grow(t.sizeHint())
	caption := html.EscapeString(t.Caption)
	b.WriteString(`<div class=scroll role=group tabindex=0 aria-label="` + caption + `"><table`)
	writeClass(&b, t.Class)
	b.WriteString(`><caption>` + caption + `</caption><thead><tr>`)
	for i := range t.Head {
		t.Head[i].write(&b, "<th scope=col")
	}
	b.WriteString(`<tbody>`)
	for _, row := range t.Rows {
		b.WriteString(`<tr>`)
		row[0].write(&b, "<th scope=row")
		for i := 1; i < len(row); i++ {
			row[i].write(&b, "<td")
		}
	}
	b.WriteString(`</table></div>`)
	return template.HTML(b.String())
}

// sizeHint is about how long the table's HTML is.
func (t *Table) sizeHint() int {
	size := 256 + 48*len(t.Head) + 24*len(t.Rows)
	for _, row := range t.Rows {
		for i := range row {
			c := &row[i]
			size += 8 + len(c.Text) + 4*len(c.Class) + 2*(len(c.Note)+len(c.Detail)+len(c.Href))
		}
	}
	return size
}

func (c *Cell) write(b *strings.Builder, openTag string) {
	b.WriteString(openTag)
	writeClass(b, c.Class)
	b.WriteByte('>')
	if c.Share > 0 {
		b.WriteString(`<svg aria-hidden=true><rect rx=3 height=100% width=` + units.Fixed(100*c.Share, 1) + `% /></svg>`)
	}
	if c.Badge != "" {
		b.WriteString(`<span class=badge>` + html.EscapeString(c.Badge) + `</span> `)
	}
	if c.Pair != [2]float64{} {
		b.WriteString(`<svg aria-hidden=true><rect y=0 rx=2 height=9 width=` + units.Fixed(100*c.Pair[0], 1) + `% />`)
		b.WriteString(`<rect y=11 rx=2 height=9 width=` + units.Fixed(100*c.Pair[1], 1) + `% /></svg>`)
	}
	writeLink(b, c.Href, c.Text)
	for _, small := range [...]string{c.Note, c.Detail} {
		if small != "" {
			b.WriteString(` <small>`)
			b.WriteString(html.EscapeString(small))
			b.WriteString(`</small>`)
		}
	}
}

// writeLink writes text, as a link if there is an address.
func writeLink(b *strings.Builder, href, text string) {
	if href == "" {
		b.WriteString(html.EscapeString(text))
		return
	}
	b.WriteString(`<a href="` + html.EscapeString(href) + `">` + html.EscapeString(text) + `</a>`)
}

func writeClass(b *strings.Builder, class string) {
	if class != "" {
		b.WriteString(` class="`)
		b.WriteString(html.EscapeString(class))
		b.WriteByte('"')
	}
}
