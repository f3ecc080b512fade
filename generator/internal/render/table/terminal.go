package table

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"benchsite/generator/internal/model/units"
)

// A Terminal says what the place where text goes can show.
type Terminal struct {
	Colour bool
	Width  int // in columns; 0 for no limit
}

// A Style is the parameters of an ANSI escape sequence.
type Style string

// The styles. Blue and red, unlike green and red, differ for nearly every reader.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Blue   Style = "34"
	Yellow Style = "33"
	Alarm  Style = "1;31"
)

var toneStyles = map[Tone]Style{
	Best: Bold, Better: Blue, Gained: Blue, Worse: Red, Failed: Red, Lost: Alarm, Suspect: Yellow,
	Over: Faint, Absent: Faint, Unset: Faint, Unrated: Faint,
}

// Paint returns text on one line, in a style if the terminal has colours.
func (t Terminal) Paint(text string, style Style) string {
	if text = Plain(text); !t.Colour || style == "" || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Paragraph appends text broken between words to the terminal's width, and
// starting indent columns in.
func (t Terminal) Paragraph(buf *bytes.Buffer, indent int, text string, style Style) {
	margin, width, line := strings.Repeat(" ", indent), max(t.Width-indent, 20), ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && t.Width > 0 && runewidth.StringWidth(line+word) >= width {
			buf.WriteString(margin + t.Paint(line, style) + "\n")
			line = ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	if line != "" {
		buf.WriteString(margin + t.Paint(line, style) + "\n")
	}
}

const columnGap = 2

// A field is one line of a cell in a terminal.
type field struct {
	text  string
	style Style
}

func (f field) width() int { return runewidth.StringWidth(f.text) }

// Text appends the table in indented columns, with notes on a line beneath. A
// table of figures that is too wide comes in parts, each with the first column.
// The best of a row has a star.
func (t *Table) Text(buf *bytes.Buffer, terminal Terminal) {
	lines, left := t.lines()
	if len(lines) == 0 {
		return
	}
	widths := make([]int, len(left))
	for _, line := range lines {
		for i, f := range line {
			widths[i] = max(widths[i], f.width())
		}
	}
	if slices.Contains(left[1:], true) {
		terminal.Width = 0 // Words are better wrapped by the terminal than torn from their row.
	}
	for start, end := 1, 1; start == 1 || start < len(widths); start = max(end, 2) {
		for used := columnGap + widths[0]; end < len(widths); end++ {
			if used += columnGap + widths[end]; end > start && terminal.Width > 0 && used > terminal.Width {
				break
			}
		}
		if start > 1 {
			buf.WriteByte('\n')
		}
		for _, line := range lines {
			var text strings.Builder
			for i, f := range line[:end] {
				if i == 0 || i >= start {
					text.WriteString(terminal.column(f, widths[i], left[i]))
				}
			}
			if text := strings.TrimRight(text.String(), " "); text != "" {
				buf.WriteString(text + "\n")
			}
		}
	}
}

// column returns a field padded to a width, after the gap between columns.
func (t Terminal) column(f field, width int, left bool) string {
	gap, padding := strings.Repeat(" ", columnGap), strings.Repeat(" ", width-f.width())
	if left {
		return gap + t.Paint(f.text, f.style) + padding
	}
	return gap + padding + t.Paint(f.text, f.style)
}

// lines returns the table's fields line by line, and which columns are left-aligned.
func (t *Table) lines() (lines [][]field, left []bool) {
	for r, row := range t.flat() {
		texts, notes := make([]field, len(row)), make([]field, len(row))
		for i := range row {
			c := &row[i]
			texts[i], notes[i] = field{Plain(units.Join(" ", c.Badge, c.Text)), toneStyles[c.Tone]}, field{Plain(c.small()), Faint}
			if c.Tone == Best {
				texts[i].text = "*" + texts[i].text
			}
			if r == 0 {
				left = append(left, i == 0 || c.Left)
				if len(t.Head) > 0 {
					texts[i].style = Faint
				}
			}
		}
		lines = append(lines, texts, notes)
	}
	return lines, left
}
