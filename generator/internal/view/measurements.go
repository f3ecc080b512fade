package view

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// A column of the table of all measurements. Its text is "" or units.Missing
// for a cell that has nothing to say.
type column struct {
	title string
	class string
	text  func(*run.Measurement) string
}

func measurementColumns(r *run.Run, currency string) []column {
	figure := func(title string, decimals int, unit string, of func(*run.Measurement) run.Number) column {
		return column{title: title, text: func(m *run.Measurement) string { return units.Figure(of(m), decimals, unit) }}
	}
	metric := func(title string, metric Metric, unit string) column {
		return figure(title, metric.Decimals, unit, func(m *run.Measurement) run.Number { return metric.Of(r, m) })
	}
	return []column{
		{"Phase", "", func(m *run.Measurement) string { return r.PhaseLabel(m.Phase) }},
		{"Tool", "text", func(m *run.Measurement) string { return m.Tool }},
		{"Workload", "text", func(m *run.Measurement) string { return m.Workload }},
		{"Context", "", func(m *run.Measurement) string { return units.Tokens(m.Context) }},
		{"Cached", "", func(m *run.Measurement) string { return tokensIfAny(m.CachedTokens) }},
		{"Output length", "", func(m *run.Measurement) string { return tokensIfAny(m.OutputLength) }},
		{"Requests at once", "", func(m *run.Measurement) string {
			if m.RequestRate > 0 && m.Concurrency == 0 {
				return ""
			}
			return LoadLabel(run.Key{Concurrency: m.Concurrency})
		}},
		{"Offered req/s", "", func(m *run.Measurement) string {
			if m.RequestRate == 0 {
				return ""
			}
			return units.Short(m.RequestRate)
		}},
		{"Status", "text", func(m *run.Measurement) string { return m.Status.Label() }},
		metric("Total tok/s", Total, ""),
		metric("Per request tok/s", PerRequest, ""),
		metric("TTFT", TTFT, "ms"),
		metric("Time between tokens", ITL, "ms"),
		figure("Average active requests", 1, "", func(m *run.Measurement) run.Number { return m.ActiveRequests }),
		figure("Completed requests", 0, "", func(m *run.Measurement) run.Number { return m.CompletedRequests }),
		figure("Output tokens", 0, "", func(m *run.Measurement) run.Number { return m.OutputTokens }),
		figure("Measured for", 1, "s", func(m *run.Measurement) run.Number { return m.DurationS }),
		{"Spread of total", "", func(m *run.Measurement) string { return spread(r, m, Total) }},
		figure("Failed requests", 0, "", func(m *run.Measurement) run.Number { return run.Positive(m.FailedRequests.Or(0)) }),
		figure("Achieved req/s", 2, "", func(m *run.Measurement) run.Number { return m.RequestsPerS }),
		metric("Request time", Latency, "ms"),
		figure("TTFT p99", 0, "ms", func(m *run.Measurement) run.Number { return m.TTFTP99Ms }),
		metric("Tokens a speculative step", Acceptance, ""),
		metric("Drafts accepted", AcceptRate, "%"),
		metric("GPU power", Power, "W"),
		metric("Tokens per GPU joule", Energy, ""),
		metric(currency+" per million output tokens", Price(currency), ""),
	}
}

func tokensIfAny(n int) string {
	if n == 0 {
		return ""
	}
	return units.Tokens(n)
}

// measurementTable lists every cell, in the columns for which any has a value.
func measurementTable(r *run.Run, cells []*run.Measurement, currency string) *Table {
	columns := slices.DeleteFunc(measurementColumns(r, currency), func(c column) bool {
		return !slices.ContainsFunc(cells, func(m *run.Measurement) bool {
			text := c.text(m)
			return text != "" && text != units.Missing
		})
	})
	table := &Table{Caption: "All measurements", Class: "sortable dense"}
	for _, c := range columns {
		table.Head = append(table.Head, Cell{Text: c.title, Class: c.class})
	}
	for _, m := range cells {
		row := make([]Cell, len(columns))
		for i, c := range columns {
			row[i] = Cell{Text: cmp.Or(c.text(m), units.Missing), Class: c.class}
			if c.title == "Status" && m.Status != run.Valid {
				row[i].Class, row[i].Note = "text status-"+string(m.Status), m.Reason
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
