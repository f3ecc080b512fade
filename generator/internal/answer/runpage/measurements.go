package runpage

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// A column of the table of all measurements. Its text is "" for a cell that
// has nothing to say.
type column struct {
	title string
	left  bool
	text  func(*run.Measurement) string
}

const statusTitle = "Status"

// placeColumns say which cell a row is.
func placeColumns(r *run.Run) []column {
	return []column{
		{"Phase", false, func(m *run.Measurement) string { return r.PhaseLabel(m.Phase) }},
		{"Tool", true, func(m *run.Measurement) string { return m.Tool }},
		{"Workload", true, func(m *run.Measurement) string { return units.Test(m.Test) }},
		{"Context", false, func(m *run.Measurement) string { return units.Tokens(m.Context) }},
		{"Cached", false, func(m *run.Measurement) string { return tokensIfAny(m.CachedTokens) }},
		{"Output length", false, func(m *run.Measurement) string { return tokensIfAny(m.OutputLength) }},
		{"Requests at once", false, func(m *run.Measurement) string {
			if m.RequestRate > 0 && m.Concurrency == 0 {
				return ""
			}
			return LoadLabel(run.Key{Concurrency: m.Concurrency})
		}},
		{"Offered req/s", false, func(m *run.Measurement) string { return phrase.UnlessZero(m.RequestRate, units.Short(m.RequestRate)) }},
		{statusTitle, true, func(m *run.Measurement) string { return m.Status.Label() }},
	}
}

func tokensIfAny(n int) string { return phrase.UnlessZero(n, units.Tokens(n)) }

// columnTitles are for the metrics whose label and unit would not do as a heading.
var columnTitles = map[string]string{
	"active_requests": "Average active requests", "duration_s": "Measured for", "prompt_tokens": "Measured prompt tokens",
	"requests_per_s": "Achieved req/s", "accept_length": "Tokens a speculative step", "power_w": "GPU power",
	"tokens_per_joule": "Tokens per GPU joule",
}

// metricColumns returns a column for each metric that the cells have, with the
// percentiles apart. Means are the latencies that only repeat a median.
func metricColumns(r *run.Run, cells []*run.Measurement, currency string) (figures, tails, means []column) {
	order := tableOrder
	if own := metric.OwnOf(r); len(own) > 0 {
		order = slices.Concat(order, own)
	}
	for i := range order {
		measure := &order[i]
		switch {
		case measure.Name == "total_tps_stddev":
			figures = append(figures, column{title: "Spread of total", text: func(m *run.Measurement) string { return spreadOfTotal(r, m) }})
		case !measure.Measured(r, cells):
		case measure.Name == metric.RequestRate.Name: // It is among the place columns.
		case measure.Name == metric.PerGPU.Name && setup.GPUCount(r) < 2: // It would repeat the total.
		case measure.Name == "failed_requests" && !slices.ContainsFunc(cells, func(m *run.Measurement) bool { return m.FailedRequests.Or(0) > 0 }):
		case measure.Unit == metric.TTFT.Unit && isBehind(r, cells, measure):
			means = append(means, metricColumn(r, measure, currency))
		case isSpeed(*measure) && isBehind(r, cells, measure):
		case measure.TailOf != "":
			tails = append(tails, metricColumn(r, measure, currency))
		default:
			figures = append(figures, metricColumn(r, measure, currency))
		}
	}
	return figures, tails, means
}

// isBehind reports whether every cell that has a metric also has the one that it stands behind.
func isBehind(r *run.Run, cells []*run.Measurement, measure *metric.Metric) bool {
	if measure.Behind == "" {
		return false
	}
	main, _ := metric.Find(measure.Behind)
	return !slices.ContainsFunc(cells, func(m *run.Measurement) bool { return measure.Of(r, m).Known() && !main.Of(r, m).Known() })
}

// tableOrder is [metric.All] with the speeds side by side, and each metric's percentiles in order.
var tableOrder = func() []metric.Metric {
	order := []metric.Metric{metric.Total, metric.PerGPU, metric.PerRequest, metric.PerRequestMean}
	for _, measure := range metric.All {
		if !slices.ContainsFunc(order, func(placed metric.Metric) bool { return placed.Name == measure.Name }) {
			tails := slices.DeleteFunc(slices.Clone(metric.All), func(tail metric.Metric) bool { return tail.TailOf != measure.Name })
			slices.SortFunc(tails, func(a, b metric.Metric) int { return a.Percentile - b.Percentile })
			order = append(append(order, measure), tails...)
		}
	}
	return order
}()

// metricColumn puts a short unit beside each figure, and any other in the heading.
func metricColumn(r *run.Run, measure *metric.Metric, currency string) column {
	title, unit := measure.Label, measure.Unit
	switch {
	case measure.Name == metric.Price.Name:
		title, unit = currency+" per million output tokens", ""
	case len(unit) > len("MHz"):
		title, unit = title+" "+unit, ""
	}
	return column{title: cmp.Or(columnTitles[measure.Name], title), text: func(m *run.Measurement) string {
		if v := measure.Of(r, m); v.Known() {
			return units.Figure(v, measure.Decimals, unit)
		}
		return ""
	}}
}

// spreadOfTotal begins with the width of the spread, by which its column sorts.
func spreadOfTotal(r *run.Run, m *run.Measurement) string {
	text := spread(r, m, &metric.Total)
	if low, high, n := metric.Total.Range(r, m); n > 1 {
		return units.Figure(run.Of(high-low), metric.Total.Decimals, "") + " (" + text + ")"
	}
	return text
}

// measurementTables lists every cell. Percentiles get a table of their own
// when there are enough to crowd the other figures off the page.
func measurementTables(r *run.Run, cells []*run.Measurement, currency string) []*table.Table {
	const mostTailsBeside = 2
	figures, tails, means := metricColumns(r, cells, currency)
	if len(tails) <= mostTailsBeside {
		return []*table.Table{measurementTable("All measurements", cells, placeColumns(r), figures, tails)}
	}
	withTails := slices.DeleteFunc(slices.Clone(cells), func(m *run.Measurement) bool {
		return !slices.ContainsFunc(tails, func(c column) bool { return c.text(m) != "" })
	})
	return []*table.Table{
		measurementTable("All measurements", cells, placeColumns(r), figures),
		measurementTable("Latency percentiles", withTails, placeColumns(r), tails, means),
	}
}

// measurementTable lists cells, in the columns for which any has a value.
func measurementTable(caption string, cells []*run.Measurement, groups ...[]column) *table.Table {
	columns := slices.DeleteFunc(slices.Concat(groups...), func(c column) bool {
		return !slices.ContainsFunc(cells, func(m *run.Measurement) bool { return c.text(m) != "" })
	})
	return &table.Table{
		Caption: caption, Class: "sortable dense", Height: len(cells),
		Head: lists.Mapped(columns, func(c column) table.Cell { return table.Cell{Text: c.title, Left: c.left} }),
		At: func(row, i int) table.Cell {
			m, c := cells[row], &columns[i]
			cell := table.Cell{Text: cmp.Or(c.text(m), units.Missing), Left: c.left}
			if c.title == statusTitle && m.Status != run.Valid {
				cell.Look, cell.Note = "status-"+string(m.Status), m.Reason
			}
			return cell
		},
	}
}
