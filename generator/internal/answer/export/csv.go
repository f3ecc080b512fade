package export

import (
	"bytes"
	"encoding/csv"
	"strconv"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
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
	w := csv.NewWriter(buf)
	_ = w.Write(names) // Error reports a failed write below.
	for _, r := range runs {
		for i := range r.Measurements {
			m := &r.Measurements[i]
			_ = w.Write([]string{
				table.Inert(r.ID), table.Inert(r.ToolOf(m)), table.Inert(units.Test(m.Test)), string(m.Phase), strconv.Itoa(m.Context), count(m.Concurrency),
				run.Positive(m.RequestRate).String(), count(m.OutputLength), count(m.CachedTokens), string(m.Cache), string(m.Status),
				table.Inert(m.Reason), count(len(m.Repeats)),
			})
			w.Flush()
			buf.Truncate(buf.Len() - 1) // The line goes on with figures, which never need quotes.
			buf.Write(appendFigures(buf.AvailableBuffer(), &m.Figures))
		}
	}
	w.Flush()
	return w.Error()
}

func appendFigures(line []byte, figures *run.Figures) []byte {
	for _, figure := range run.AllFigures {
		line = append(line, ',')
		if n := figure.Field(figures); n.Known() {
			line = n.AppendJSON(line)
		}
	}
	return append(line, '\n')
}

// count writes a number for which 0 means that it does not apply.
func count(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
