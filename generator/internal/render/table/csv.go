package table

import (
	"bytes"
	"encoding/csv"
	"strings"
)

// CSV appends the table with each figure in full and without notes. A cell that
// only says that nothing was measured is an empty field.
func (t *Table) CSV(buf *bytes.Buffer) error {
	w := csv.NewWriter(buf)
	for _, row := range t.flat() {
		fields := make([]string, len(row))
		for i := range row {
			fields[i] = row[i].field()
		}
		_ = w.Write(fields) // Error reports a failed write below.
	}
	w.Flush()
	return w.Error()
}

func (c *Cell) field() string {
	switch {
	case c.Value.Known():
		return c.Value.String()
	case c.Tone == Absent:
		return ""
	}
	return Inert(c.Text)
}

// Inert keeps a spreadsheet from running text as a formula. A formula can also
// begin after a semicolon, tab or line break, where some locales split fields.
func Inert(text string) string {
	const signs = "=+-@＝＋－＠"
	if text == "" || ('a' <= text[0] && text[0] <= 'z' || '0' <= text[0] && text[0] <= '9') && !strings.ContainsAny(text, ";\t\r\n") {
		return text
	}
	var b strings.Builder
	atStart := true
	for _, r := range text {
		if atStart && strings.ContainsRune(signs, r) {
			b.WriteByte('\'')
		}
		b.WriteRune(r)
		atStart = strings.ContainsRune(";\t\r\n", r) || atStart && (r == ' ' || r == '"')
	}
	return b.String()
}
