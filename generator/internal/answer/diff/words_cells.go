package diff

import (
	"strings"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// ChangeText writes a change as a table shows it: "+4.2%", "Lost", or a dash.
// An arrow marks a change that counts, so that colour never has to.
func ChangeText(c match.Change) string {
	percent, known := c.Percent.Get()
	switch {
	case c.Verdict == match.Incomparable:
		return units.Missing
	case !known && (c.Verdict == match.Faster || c.Verdict == match.Slower):
		return Say("fromZero")
	case !known:
		return phrase.Capitalized(string(c.Verdict))
	case c.Verdict == match.Same:
		return units.Change(percent)
	case percent > 0:
		return "▲ " + units.Change(percent)
	}
	return "▼ " + units.Change(percent)
}

// RowLabel names a row of a grid by its lengths, and by workload and tool where those vary.
func RowLabel(g *Grid, row *GridRow) string {
	label := units.Row(row.First.Key)
	if g.List {
		label = units.Cell(row.First.Key)
	}
	if g.ByWorkload {
		label = units.Join(" · ", label, units.Test(row.First.Test()))
	}
	if g.ByTool {
		label = units.Join(" · ", label, row.First.Tool())
	}
	return label
}

// ShiftText words lost or gained capacity: the heaviest load of each run ("8 → 4
// requests"), the loads that only one carries, and what kept the other from them.
func ShiftText(s Shift) (most, loads, why string) {
	var causes []string
	for _, c := range s.Cells {
		failed := c.B
		if s.Verdict == match.Gained {
			failed = c.A
		}
		reason := strings.ToLower(failed.Status.Label()) + " in " + letter(failed == c.A)
		if failed.Status == run.Error {
			reason = units.Join(": ", reason, failed.Reason)
		}
		causes = lists.AppendNew(causes, reason)
	}
	return loadsText(" → ", s.MostA, s.MostB), phrase.Capitalized(string(s.Verdict)) + ": " + loadsText(", ", s.Cells...), strings.Join(causes, "; ")
}

// loadsText lists the loads of cells and names their unit once: "1, 2, 4 requests".
func loadsText(separator string, cells ...*match.Cell) string {
	counts := func(c *match.Cell) bool { return c != nil && c.Concurrency > 0 && c.RequestRate == 0 }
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
