package table

import "bytes"

// Markdown appends the table, and a blank line, in what both GitHub and Reddit render.
func (t *Table) Markdown(buf *bytes.Buffer) { t.markdown(buf, true) }

// MarkdownWithoutNotes is [Table.Markdown] for a table whose notes another one repeats.
func (t *Table) MarkdownWithoutNotes(buf *bytes.Buffer) { t.markdown(buf, false) }

func (t *Table) markdown(buf *bytes.Buffer, notes bool) {
	t.markdownRow(buf, t.flatHead(), notes)
	for i := range t.Head {
		switch c := &t.Head[i]; {
		case c.Drawing:
		case i == 0 || c.Left:
			buf.WriteString("|:--")
		default:
			buf.WriteString("|--:")
		}
	}
	buf.WriteString("|\n")
	room := make([]Cell, 0, usualWidth)
	for i := range t.height() {
		t.markdownRow(buf, t.row(i, room), notes)
	}
	for _, row := range t.Foot {
		t.markdownRow(buf, row, notes)
	}
	buf.WriteByte('\n')
}

// emphases are the marks round the text of a cell that has a tone.
var emphases = map[Tone]string{Best: "**", Better: "**", Worse: "**", Gained: "**", Lost: "**", Unset: "*"}

func (t *Table) markdownRow(buf *bytes.Buffer, cells []Cell, notes bool) {
	for i := range cells {
		if t.Head[i].Drawing {
			continue
		}
		c := &cells[i]
		text := Escape(c.Text)
		if c.Code {
			text = Code(c.Text)
		}
		if mark := emphases[c.Tone]; mark != "" && text != "" {
			text = mark + text + mark
		}
		if c.Href != "" && text != "" {
			text = Link(text, c.Href)
		}
		buf.WriteString("| ")
		if c.Badge != "" {
			buf.WriteString(Escape(c.Badge) + " ")
		}
		buf.WriteString(text)
		small := c.Detail
		if notes {
			small = c.small()
		}
		if small != "" {
			buf.WriteString(" (" + Escape(small) + ")")
		}
		buf.WriteByte(' ')
	}
	buf.WriteString("|\n")
}
