package words

import (
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Reading writes a cell's value for a metric or, when it has none, why.
func Reading(r *run.Run, cell *run.Measurement, m metric.Metric) string {
	if cell == nil {
		return units.Missing
	}
	if !cell.Status.HasNumbers() {
		return strings.ToLower(cell.Status.Label())
	}
	return DiffFigure(m.Of(r, cell), cell.Phase, m.Decimals)
}

// DiffFigure writes a value. Decimals add nothing to a prefill's in the hundreds.
func DiffFigure(value run.Number, phase run.Phase, decimals int) string {
	if phase == run.Prefill && value.Or(0) >= 100 {
		decimals = 0
	}
	return units.Figure(value, decimals, "")
}

// Change writes a change as a table shows it: "+4.2%", "Lost", or a dash.
// An arrow marks a change that counts, so that colour never has to.
func Change(c compare.Change) string {
	percent, known := c.Percent.Get()
	switch {
	case c.Verdict == compare.Incomparable:
		return units.Missing
	case !known:
		return Capitalized(string(c.Verdict))
	case c.Verdict == compare.Same:
		return units.Change(percent)
	case percent > 0:
		return "▲ " + units.Change(percent)
	}
	return "▼ " + units.Change(percent)
}

// RowLabel names a row of a grid by its lengths, and by workload and tool where those vary.
func RowLabel(g *compare.Grid, row *compare.GridRow) string {
	label := units.Row(row.First.Key)
	if g.List {
		label = units.Cell(row.First.Key)
	}
	if g.ByWorkload {
		label = units.Join(" · ", label, row.First.Workload)
	}
	if g.ByTool {
		label = units.Join(" · ", label, row.First.Tool)
	}
	return label
}

// DiffShift words lost or gained capacity: the heaviest load of each run ("8 → 4
// requests"), the loads that only one carries, and what kept the other from them.
func DiffShift(s compare.Shift) (most, loads, why string) {
	var causes []string
	for _, c := range s.Cells {
		failed := c.B
		if s.Verdict == compare.Gained {
			failed = c.A
		}
		reason := strings.ToLower(failed.Status.Label()) + " in " + diffSide(failed == c.A)
		if failed.Status == run.Error {
			reason = units.Join(": ", reason, failed.Reason)
		}
		causes = lists.AppendNew(causes, reason)
	}
	return diffLoads(" → ", s.MostA, s.MostB), Capitalized(string(s.Verdict)) + ": " + diffLoads(", ", s.Cells...), strings.Join(causes, "; ")
}

// diffLoads lists the loads of cells and names their unit once: "1, 2, 4 requests".
func diffLoads(separator string, cells ...*compare.Cell) string {
	counts := func(c *compare.Cell) bool { return c != nil && c.Concurrency > 0 && c.RequestRate == 0 }
	loads := make([]string, len(cells))
	for i, c := range cells {
		switch {
		case c == nil:
			loads[i] = "none"
		case counts(c) && i+1 < len(cells) && counts(cells[i+1]):
			loads[i] = units.Int(c.Concurrency)
		default:
			loads[i] = units.Load(c.Key)
		}
	}
	return strings.Join(loads, separator)
}
