package export

import (
	"bytes"
	"strconv"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
)

// CSV appends a table with a row for each cell of the runs. The columns are the
// same for all runs, and a figure that was not measured is an empty field.
func CSV(buf *bytes.Buffer, runs ...*run.Run) error {
	names := []string{
		"run", "tool", "workload", "phase", "context", "concurrency", "request_rate",
		"output_length", "cached_tokens", "cache", "status", "reason", "repeats",
	}
	for _, figure := range run.AllFigures {
		names = append(names, figure.Name)
	}
	return table.WriteCSV(buf, func(yield func([]table.Cell) bool) {
		row := table.Texts(names...)
		more := yield(row)
		for _, r := range runs {
			for i := 0; more && i < len(r.Measurements); i++ {
				fillRow(row, r, &r.Measurements[i])
				more = yield(row)
			}
		}
	})
}

func fillRow(row []table.Cell, r *run.Run, m *run.Measurement) {
	texts := [...]string{
		r.ID, r.ToolOf(m), m.Workload, string(m.Phase), strconv.Itoa(m.Context), count(m.Concurrency), run.Positive(m.RequestRate).String(),
		count(m.OutputLength), count(m.CachedTokens), string(m.Cache), string(m.Status), m.Reason, count(len(m.Repeats)),
	}
	for i, text := range texts {
		row[i].Text = text
	}
	for i, figure := range run.AllFigures {
		cell := &row[len(texts)+i]
		cell.Text, cell.Value = "", *figure.Field(&m.Figures)
	}
}

// count writes a number for which 0 means that it does not apply.
func count(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
