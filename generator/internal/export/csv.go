package export

import (
	"bytes"
	"encoding/csv"
	"strconv"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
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
		table.Inert(r.ID), table.Inert(r.ToolOf(m)), table.Inert(m.Workload), table.Inert(string(m.Phase)),
		strconv.Itoa(m.Context), count(m.Concurrency), run.Positive(m.RequestRate).String(),
		count(m.OutputLength), count(m.CachedTokens),
		table.Inert(string(m.Cache)), table.Inert(string(m.Status)), table.Inert(m.Reason), count(len(m.Repeats)),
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
