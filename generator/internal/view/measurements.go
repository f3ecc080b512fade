package view

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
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
	measure := func(title string, measure metric.Metric, unit string) column {
		return figure(title, measure.Decimals, unit, func(m *run.Measurement) run.Number { return measure.Of(r, m) })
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
		measure("Total tok/s", metric.Total, ""),
		measure("Per request tok/s", metric.PerRequest, ""),
		measure("TTFT", metric.TTFT, "ms"),
		measure("Time between tokens", metric.ITL, "ms"),
		figure("Average active requests", 1, "", func(m *run.Measurement) run.Number { return m.ActiveRequests }),
		figure("Completed requests", 0, "", func(m *run.Measurement) run.Number { return m.CompletedRequests }),
		figure("Output tokens", 0, "", func(m *run.Measurement) run.Number { return m.OutputTokens }),
		figure("Measured for", 1, "s", func(m *run.Measurement) run.Number { return m.DurationS }),
		{"Spread of total", "", func(m *run.Measurement) string { return spread(r, m, metric.Total) }},
		figure("Failed requests", 0, "", func(m *run.Measurement) run.Number { return run.Positive(m.FailedRequests.Or(0)) }),
		figure("Achieved req/s", 2, "", func(m *run.Measurement) run.Number { return m.RequestsPerS }),
		measure("Request time", metric.Latency, "ms"),
		figure("TTFT p99", 0, "ms", func(m *run.Measurement) run.Number { return m.TTFTP99Ms }),
		measure("Tokens a speculative step", metric.Acceptance, ""),
		measure("Drafts accepted", metric.AcceptRate, "%"),
		measure("GPU power", metric.Power, "W"),
		measure("Tokens per GPU joule", metric.Energy, ""),
		measure(currency+" per million output tokens", metric.Price.In(currency), ""),
	}
}

func tokensIfAny(n int) string {
	if n == 0 {
		return ""
	}
	return units.Tokens(n)
}

// measurementTable lists every cell, in the columns for which any has a value.
func measurementTable(r *run.Run, cells []*run.Measurement, currency string) *table.Table {
	columns := slices.DeleteFunc(measurementColumns(r, currency), func(c column) bool {
		return !slices.ContainsFunc(cells, func(m *run.Measurement) bool {
			text := c.text(m)
			return text != "" && text != units.Missing
		})
	})
	t := &table.Table{Caption: "All measurements", Class: "sortable dense"}
	for _, c := range columns {
		t.Head = append(t.Head, table.Cell{Text: c.title, Look: c.class})
	}
	for _, m := range cells {
		row := make([]table.Cell, len(columns))
		for i, c := range columns {
			row[i] = table.Cell{Text: cmp.Or(c.text(m), units.Missing), Look: c.class}
			if c.title == "Status" && m.Status != run.Valid {
				row[i].Look, row[i].Note = "text status-"+string(m.Status), m.Reason
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
