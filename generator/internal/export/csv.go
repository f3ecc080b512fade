package export

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"

	"benchsite/generator/internal/run"
)

// CSV appends a table with a row for each cell of the runs. The columns are the
// same for all runs, and a figure that was not measured is an empty field.
func CSV(buf *bytes.Buffer, runs ...*run.Run) error {
	row := []string{
		"run", "tool", "workload", "phase", "context", "concurrency", "request_rate",
		"output_length", "cached_tokens", "cache", "status", "reason", "repeats",
	}
	for _, figure := range run.AllFigures {
		row = append(row, figure.Name)
	}
	w := csv.NewWriter(buf)
	_ = w.Write(row) // Error reports a failed write below.
	for _, r := range runs {
		for i := range r.Measurements {
			row = appendCell(row[:0], r, &r.Measurements[i])
			_ = w.Write(row)
		}
	}
	w.Flush()
	return w.Error()
}

func appendCell(row []string, r *run.Run, m *run.Measurement) []string {
	row = append(row,
		inert(r.ID), inert(r.ToolOf(m)), inert(m.Workload), inert(string(m.Phase)),
		strconv.Itoa(m.Context), count(m.Concurrency), run.Positive(m.RequestRate).String(),
		count(m.OutputLength), count(m.CachedTokens),
		inert(string(m.Cache)), inert(string(m.Status)), inert(m.Reason), count(len(m.Repeats)),
	)
	for _, figure := range run.AllFigures {
		row = append(row, figure.Field(&m.Figures).String())
	}
	return row
}

// count writes a number for which 0 means that it does not apply.
func count(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// inert keeps a spreadsheet from running text as a formula. A formula can also
// begin after a semicolon, tab or line break, where some locales split fields.
func inert(text string) string {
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
