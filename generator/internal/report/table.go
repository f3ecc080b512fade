package report

import (
	"bytes"
	"slices"
	"strings"

	"benchsite/generator/internal/table"

	"github.com/mattn/go-runewidth"
)

// A Terminal says what the place where text goes can show.
type Terminal struct {
	Colour bool
	Width  int // in columns; 0 for no limit
}

// A style is the parameters of an ANSI escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	blue   style = "34"
	yellow style = "33"
	alarm  style = "1;31"
)

// A span is text in one style.
type span struct {
	text  string
	style style
}

func (t Terminal) paint(s span) string {
	if !t.Colour || s.style == "" || s.text == "" {
		return table.Plain(s.text)
	}
	return "\x1b[" + string(s.style) + "m" + table.Plain(s.text) + "\x1b[0m"
}

// paragraph writes text broken between words to the terminal's width.
func (t Terminal) paragraph(buf *bytes.Buffer, s span) {
	line := ""
	for word := range strings.FieldsSeq(s.text) {
		if line != "" && t.Width > 0 && runewidth.StringWidth(line+word) >= t.Width {
			buf.WriteString(t.paint(span{line, s.style}) + "\n")
			line = ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	if line != "" {
		buf.WriteString(t.paint(span{line, s.style}) + "\n")
	}
}

const columnGap = 2

func columnWidths(rows [][]span) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, s := range row {
			widths[i] = max(widths[i], runewidth.StringWidth(table.Plain(s.text)))
		}
	}
	return widths
}

// table writes rows in indented columns: the first few, texts of them, aligned
// left and the rest right.
func (t Terminal) table(buf *bytes.Buffer, rows [][]span, texts int) {
	widths := columnWidths(rows)
	for _, row := range rows {
		var line strings.Builder
		for i, s := range row {
			padding := strings.Repeat(" ", widths[i]-runewidth.StringWidth(table.Plain(s.text)))
			line.WriteString(strings.Repeat(" ", columnGap))
			if i < texts {
				line.WriteString(t.paint(s) + padding)
			} else {
				line.WriteString(padding + t.paint(s))
			}
		}
		if text := strings.TrimRight(line.String(), " "); text != "" {
			buf.WriteString(text + "\n")
		}
	}
}

// matrix writes a table of figures in as many parts as the terminal's width
// needs, each with the first column.
func (t Terminal) matrix(buf *bytes.Buffer, rows [][]span) {
	widths := columnWidths(rows)
	for start, end := 1, 1; start < len(widths); start = end {
		for used := columnGap + widths[0]; end < len(widths); end++ {
			if used += columnGap + widths[end]; end > start && t.Width > 0 && used > t.Width {
				break
			}
		}
		var part [][]span
		for _, row := range rows {
			if slices.ContainsFunc(row[start:end], func(s span) bool { return s.text != "" }) {
				part = append(part, append([]span{row[0]}, row[start:end]...))
			}
		}
		if start > 1 {
			buf.WriteByte('\n')
		}
		t.table(buf, part, 1)
	}
}

// markdownTable writes rows of Markdown, the first being the head. The first
// few columns, texts of them, are aligned left and the rest right.
func markdownTable(buf *bytes.Buffer, rows [][]string, texts int) {
	for i, row := range rows {
		buf.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			buf.WriteString("|" + strings.Repeat(":--|", texts) + strings.Repeat("--:|", len(row)-texts) + "\n")
		}
	}
	buf.WriteByte('\n')
}

// indented writes a paragraph that starts some columns in.
func (t Terminal) indented(buf *bytes.Buffer, columns int, s span) {
	if t.Width > 0 {
		t.Width = max(t.Width-columns, 20)
	}
	var text bytes.Buffer
	t.paragraph(&text, s)
	for line := range strings.Lines(text.String()) {
		buf.WriteString(strings.Repeat(" ", columns) + line)
	}
}

// spans returns texts as a row in one style.
func spans(texts []string, s style) []span {
	row := make([]span, len(texts))
	for i, text := range texts {
		row[i] = span{text, s}
	}
	return row
}
