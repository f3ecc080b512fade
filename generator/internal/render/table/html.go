package table

import (
	"bytes"
	"html"
	"html/template"
	"strconv"
	"strings"

	"benchsite/generator/internal/model/units"
)

// HTML returns what [Table.WriteHTML] writes.
func (t *Table) HTML() template.HTML {
	var b bytes.Buffer
	_ = t.WriteHTML(&b) // It never fails.
	return template.HTML(b.String())
}

// WriteHTML appends the table in a box that scrolls sideways when it must.
// Tables hold most of a site's text, and a template action per cell would cost
// several times as much.
func (t *Table) WriteHTML(b *bytes.Buffer) error {
	b.WriteString(`<div class=scroll role=group tabindex=0`)
	writeText(b, ` aria-label="`, t.Caption, `"`)
	b.WriteString(`><table`)
	writeText(b, ` class="`, t.Class, `"`)
	b.WriteString(`>`)
	writeText(b, `<caption>`, t.Caption, `</caption>`)
	b.WriteString(`<thead>`)
	if len(t.Groups) > 0 {
		b.WriteString(`<tr class=groups>`)
		for i := range t.Groups {
			tag := "<th scope=colgroup"
			if t.Groups[i].Text == "" {
				tag = "<td"
			}
			t.Groups[i].write(b, tag+" colspan="+strconv.Itoa(max(t.Groups[i].Span, 1)))
		}
	}
	b.WriteString(`<tr>`)
	for i := range t.Head {
		t.Head[i].write(b, "<th scope=col")
	}
	b.WriteString(`<tbody>`)
	room := make([]Cell, 0, usualWidth)
	for i := range t.height() {
		writeRow(b, t.row(i, room))
	}
	if len(t.Foot) > 0 {
		b.WriteString(`<tfoot>`)
	}
	for _, row := range t.Foot {
		writeRow(b, row)
	}
	b.WriteString(`</table></div>`)
	return nil
}

func writeRow(b *bytes.Buffer, row []Cell) {
	row[0].write(b, "<tr><th scope=row")
	for i := 1; i < len(row); i++ {
		row[i].write(b, "<td")
	}
}

func (c *Cell) write(b *bytes.Buffer, openTag string) {
	b.WriteString(openTag)
	writeText(b, ` class="`, c.Class(), `"`)
	writeText(b, ` title="`, c.Hint, `"`)
	b.WriteByte('>')
	b.WriteString(string(c.Picture))
	if c.Share > 0 {
		b.WriteString(`<svg aria-hidden=true><rect rx=3 height=100% width=` + units.Fixed(100*c.Share, 1) + `% /></svg>`)
	}
	writeText(b, `<span class=badge>`, c.Badge, `</span> `)
	if c.Pair[0] > 0 || c.Pair[1] > 0 {
		b.WriteString(`<svg aria-hidden=true><rect y=0 rx=2 height=9 width=` + units.Fixed(100*c.Pair[0], 1) + `% />`)
		b.WriteString(`<rect y=11 rx=2 height=9 width=` + units.Fixed(100*c.Pair[1], 1) + `% /></svg>`)
	}
	if c.Text == "" { // A head whose group says it all.
		writeText(b, `<span class=visually-hidden>`, c.Hint, `</span>`)
	}
	switch text := escapeHTML(c.Text); {
	case c.Href != "":
		writeText(b, `<a href="`, c.Href, `">`)
		b.WriteString(text)
		b.WriteString(`</a>`)
	case strings.HasPrefix(openTag, "<th scope=col"): // A head may break where a file's name has "_".
		b.WriteString(strings.ReplaceAll(text, "_", "_<wbr>"))
	default:
		b.WriteString(text)
	}
	writeText(b, ` <small>`, c.Note, `</small>`)
	writeText(b, ` <small>`, c.Detail, `</small>`)
}

// writeText writes text between two pieces of markup, or nothing without a text.
func writeText(b *bytes.Buffer, before, text, after string) {
	if text != "" { // Most are empty, and this much is inlined.
		writeBetween(b, before, text, after)
	}
}

func writeBetween(b *bytes.Buffer, before, text, after string) {
	b.Write(append(append(append(b.AvailableBuffer(), before...), escapeHTML(text)...), after...))
}

// escapeHTML is [html.EscapeString], quicker for figures and words, which need no escape.
func escapeHTML(text string) string {
	for i := range len(text) {
		switch text[i] {
		case '<', '>', '&', '"', '\'':
			return html.EscapeString(text)
		}
	}
	return text
}

// Anchor returns text as HTML, and as a link if there is an address.
func Anchor(href, text string) string {
	if href == "" {
		return html.EscapeString(text)
	}
	return `<a href="` + html.EscapeString(href) + `">` + html.EscapeString(text) + `</a>`
}
