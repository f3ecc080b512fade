package table

import (
	"bytes"
	"encoding/csv"
	"strings"
)

// CSV appends the table with each figure in full and without notes. A cell that
// only says that nothing was measured is an empty field.
func (t *Table) CSV(buf *bytes.Buffer) error {
	head, rows := t.flat()
	w := csv.NewWriter(buf)
	fields := make([]string, len(head))
	for _, row := range append([][]Cell{head}, rows...) {
		for i := range row {
			switch c := &row[i]; {
			case c.Value.Known():
				fields[i] = c.Value.String()
			case c.Tone == Absent:
				fields[i] = ""
			default:
				fields[i] = Inert(c.Text)
			}
		}
		_ = w.Write(fields) // Error reports a failed write below.
	}
	w.Flush()
	return w.Error()
}

// Inert keeps a spreadsheet from running text as a formula. A formula can also
// begin after a semicolon, tab or line break, where some locales split fields.
func Inert(text string) string {
	const signs = "=+-@＝＋－＠"
	if text == "" || 'a' <= text[0] && text[0] <= 'z' && !strings.ContainsAny(text, ";\t\r\n") {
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
