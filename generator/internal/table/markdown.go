package table

import "bytes"

// Markdown appends the table, and a blank line, in what both GitHub and Reddit render.
func (t *Table) Markdown(buf *bytes.Buffer) {
	head, rows := t.flat()
	markdownRow(buf, head)
	for i, c := range head {
		if i == 0 || c.Left {
			buf.WriteString("|:--")
		} else {
			buf.WriteString("|--:")
		}
	}
	buf.WriteString("|\n")
	for _, row := range rows {
		markdownRow(buf, row)
	}
	buf.WriteByte('\n')
}

// emphases are the marks round the text of a cell that has a tone.
var emphases = map[Tone]string{Best: "**", Better: "**", Worse: "**", Gained: "**", Lost: "**", Unset: "*"}

func markdownRow(buf *bytes.Buffer, cells []Cell) {
	for i := range cells {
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
		if c.Note != "" || c.Detail != "" {
			buf.WriteString(" (" + Escape(c.small()) + ")")
		}
		buf.WriteByte(' ')
	}
	buf.WriteString("|\n")
}
