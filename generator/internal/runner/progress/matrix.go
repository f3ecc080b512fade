package progress

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Matrix lays cells out by context and concurrency, with prefill in the first
// column, a row for each workload and a legend below. It marks the current cell.
func Matrix(cells []run.Measurement, current Cell) []string {
	var columns []run.Key
	workloads := map[int][]string{} // of each context's decode cells
	texts := map[Cell]string{}
	named := slices.ContainsFunc(cells, func(m run.Measurement) bool { return m.Workload != "" })
	for _, cell := range cells {
		columns = append(columns, run.Key{Phase: cell.Phase, Concurrency: cell.Concurrency, CachedTokens: cell.CachedTokens})
		texts[CellOf(&cell)] = cellText(cell, CellOf(&cell) == current)
		if cell.Phase == run.Decode {
			workloads[cell.Context] = lists.AppendNew(workloads[cell.Context], cell.Workload)
		}
	}
	contexts := lists.Mapped(cells, func(m run.Measurement) int { return m.Context })
	slices.Sort(contexts)
	slices.SortFunc(columns, run.Key.Compare)
	columns = slices.Compact(columns)

	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "context\t")
	if named {
		fmt.Fprint(table, "prompts\t")
	}
	for _, column := range columns {
		switch {
		case column.CachedTokens > 0:
			fmt.Fprintf(table, "prefill past %s\t", units.Tokens(column.CachedTokens))
		case column.Phase == run.Prefill:
			fmt.Fprint(table, "prefill\t")
		default:
			fmt.Fprintf(table, "×%d\t", column.Concurrency)
		}
	}
	for _, context := range slices.Compact(contexts) {
		if workloads[context] == nil {
			workloads[context] = []string{""}
		}
		for _, workload := range workloads[context] {
			fmt.Fprint(table, "\n", units.Tokens(context), "\t")
			if named {
				fmt.Fprint(table, workload, "\t")
			}
			for _, key := range columns {
				cell := Cell{key, workload}
				cell.Context = context
				// Prefill has no workload, and stands in its context's first row.
				if key.Phase == run.Prefill && workload == workloads[context][0] {
					cell.Workload = ""
				}
				fmt.Fprint(table, texts[cell], "\t")
			}
		}
	}
	fmt.Fprintln(table)
	_ = table.Flush() // A Builder takes everything.
	var lines []string
	for line := range strings.Lines(out.String()) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return append(lines, legend(cells))
}

func cellText(cell run.Measurement, current bool) string {
	speed := units.Figure(cell.TotalTPS, 1, "")
	if cell.TotalTPS.Or(0) >= 1000 {
		speed = units.Figure(cell.TotalTPS, 0, "")
	}
	text := map[run.Status]string{
		run.Valid: speed, run.Suspect: speed + "?", run.Error: "error", run.OverCapacity: "over", run.NotRun: "·",
	}[cell.Status]
	if current {
		return "[" + text + "]"
	}
	return text
}

func legend(cells []run.Measurement) string {
	meanings := map[run.Status]string{
		run.Valid: "total tok/s", run.Suspect: "? suspect", run.OverCapacity: "over: would not fit", run.NotRun: "· to measure",
	}
	parts := []string{"×N: requests at once"}
	for _, status := range run.Statuses {
		if meanings[status] != "" && slices.ContainsFunc(cells, func(m run.Measurement) bool { return m.Status == status }) {
			parts = append(parts, meanings[status])
		}
	}
	return "  " + strings.Join(parts, "   ")
}

// Span writes a length of time as roughly as an estimate deserves.
func Span(d time.Duration) string {
	switch minutes := int(d.Round(time.Minute).Minutes()); {
	case d < 90*time.Second:
		return fmt.Sprintf("%.0f s", max(d, time.Second).Seconds())
	case minutes < 90:
		return fmt.Sprintf("%d min", minutes)
	default:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	}
}

// outcome words a measured cell.
func outcome(m run.Measurement) string {
	status := strings.ToLower(m.Status.Label()) + ": " + m.Reason
	if !m.Status.HasNumbers() {
		return status
	}
	text := units.Figure(m.TotalTPS, 1, "tok/s")
	if m.Concurrency > 1 && m.PerRequestTPS.Known() {
		text += " (" + units.Figure(m.PerRequestTPS, 1, "each") + ")"
	}
	text += ", TTFT " + units.Figure(m.TTFTMs, 0, "ms")
	if m.AcceptLength.Known() {
		text += ", " + units.Figure(m.AcceptLength, 2, "tokens a step")
	}
	if m.Status == run.Suspect {
		text += ", " + status
	}
	return text
}
