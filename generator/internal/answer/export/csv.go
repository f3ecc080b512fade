package export

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// CSV appends a table with a row for each cell of the runs. The columns are the
// same for all runs, and a figure that was not measured is an empty field.
func CSV(buf *bytes.Buffer, runs ...*run.Run) error {
	names := []string{
		"run", "tool", "workload", "phase", "context", "concurrency", "request_rate",
		"output_length", "cached_tokens", "cache", "status", "reason", "repeats",
	}
	names = append(names, metric.All[:len(run.AllFigures)].Names()...)
	worked := slices.DeleteFunc(slices.Clone(metric.For(runs...)[len(run.AllFigures):]), func(m metric.Metric) bool { return m.Name == metric.RequestRate.Name })
	names = append(names, "total_tps_low", "total_tps_high")
	names = append(names, lists.Mapped(worked.Names(), table.Inert)...)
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
			buf.Write(appendFigures(buf.AvailableBuffer(), r, m, worked))
		}
	}
	w.Flush()
	return w.Error()
}

// appendFigures ends a line with a cell's stored figures, the range of its repeats, and the metrics that are worked out.
func appendFigures(line []byte, r *run.Run, m *run.Measurement, worked metric.Set) []byte {
	field := func(n run.Number) {
		if line = append(line, ','); n.Known() {
			line = n.AppendJSON(line)
		}
	}
	for _, figure := range run.AllFigures {
		field(*figure.Field(&m.Figures))
	}
	low, high, repeats := metric.Total.Range(r, m)
	if repeats < 2 {
		low, high = 0, 0
	}
	field(run.Positive(low))
	field(run.Positive(high))
	for i := range worked {
		field(worked[i].Of(r, m))
	}
	return append(line, '\n')
}

// count writes a number for which 0 means that it does not apply.
func count(n int) string { return phrase.UnlessZero(n, strconv.Itoa(n)) }
