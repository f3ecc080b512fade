package diffview

import (
	"slices"
	"strings"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// capacityShifts lists the loads that were lost and then those that were gained, and is nil when none was.
func capacityShifts(grids []diff.Grid) *table.Table {
	t := &table.Table{Caption: "Capacity lost and gained", Class: "shifts", Head: textColumns("Context", "Most served, A → B", "Cells")}
	for _, verdict := range []match.Verdict{match.Lost, match.Gained} {
		for _, g := range grids {
			for _, row := range g.Rows {
				if slices.ContainsFunc(row.Cells, func(c *match.Cell) bool { return c != nil && c.Verdict == verdict }) {
					t.Body = append(t.Body, shiftRow(row, verdict))
				}
			}
		}
	}
	if len(t.Body) == 0 {
		return nil
	}
	return t
}

// shiftRow tells of the heaviest load that each run carries ("8 → 4 requests"),
// of the loads that only one does, and of what kept the other from them.
func shiftRow(row diff.GridRow, verdict match.Verdict) []table.Cell {
	var mostA, mostB *match.Cell
	var shifted []*match.Cell
	var causes []string
	for _, c := range row.Cells {
		if c == nil {
			continue
		}
		if c.A != nil && c.A.Status == run.Valid {
			mostA = c
		}
		if c.B != nil && c.B.Status == run.Valid {
			mostB = c
		}
		if c.Verdict == verdict {
			shifted, causes = append(shifted, c), lists.AppendNew(causes, whyShifted(c))
		}
	}
	loads := phrase.Capitalized(string(verdict)) + ": " + loadsText(", ", shifted...)
	return []table.Cell{
		{Text: row.Label, Note: row.First.Phase.Label()},
		{Text: loadsText(" → ", mostA, mostB), Left: true},
		{Text: loads, Note: strings.Join(causes, "; "), Tone: table.Tone(verdict), Left: true},
	}
}

func whyShifted(c *match.Cell) string {
	failed, side := c.B, "B"
	if c.Verdict == match.Gained {
		failed, side = c.A, "A"
	}
	if failed.Status == run.Error {
		side = units.Join(": ", side, failed.Reason)
	}
	return strings.ToLower(failed.Status.Label()) + " in " + side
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
