package report

import (
	"bytes"
	"fmt"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// DiffMarkdown writes a diff for a pull request.
func DiffMarkdown(buf *bytes.Buffer, d *compare.Difference) {
	fmt.Fprintf(buf, "### %s\n\n%s\n\n", d.Outcome(), table.Escape(d.Sentence()))
	fmt.Fprintf(buf, "- **A:** %s\n", joinWords(table.Code(d.A.ID), table.Escape(describe(d.A))))
	fmt.Fprintf(buf, "- **B:** %s\n\n", joinWords(table.Code(d.B.ID), table.Escape(describe(d.B))))
	for _, warning := range d.Warnings {
		fmt.Fprintf(buf, "> **Warning:** %s\n\n", table.Escape(warning))
	}

	fmt.Fprintf(buf, "**Settings** (%s)\n\n", settingsCount(d))
	if len(d.Settings.Changed) > 0 {
		markdownTable(buf, settingRows(d.Settings.Changed), 3)
	}
	grids := d.Grids()
	if shifts := compare.Shifts(grids); len(shifts) > 0 {
		fmt.Fprintf(buf, "%s\n\n", joinWords("**Capacity**", d.BudgetNote()))
		rows := [][]string{{"Change", "Where", "Loads", "Why"}}
		for _, s := range shifts {
			rows = append(rows, []string{"**" + string(s.Verdict) + "**", table.Escape(s.Phase.Label() + " at " + s.Row), s.Loads, table.Escape(s.Why)})
		}
		markdownTable(buf, rows, 4)
	}
	for _, g := range grids {
		fmt.Fprintf(buf, "**%s** (%s)\n\n", g.Phase.Label(), gridNote(g))
		markdownTable(buf, gridRows(g), 1)
	}
	notes := diffNotes(d)
	if d.Regression {
		notes = append(notes, outcomeLine(d))
	}
	if len(notes) > 0 {
		fmt.Fprintf(buf, "%s\n", joinWords(notes...))
	}
}

func joinWords(parts ...string) string {
	var text string
	for _, part := range parts {
		if text != "" && part != "" {
			text += " "
		}
		text += part
	}
	return text
}

func settingRows(pairs []setup.Pair) [][]string {
	value := func(text string, has bool) string {
		if !has {
			return "*" + text + "*"
		}
		return table.Code(text)
	}
	rows := [][]string{{"Setting", "A", "B"}}
	for _, p := range pairs {
		a, b := compare.PairTexts(p)
		rows = append(rows, []string{table.Escape(p.Label), value(a, p.InA), value(b, p.InB)})
	}
	return rows
}

func gridRows(g compare.Grid) [][]string {
	change := func(c *compare.Cell) string {
		if c.Verdict == compare.Same || c.Verdict == compare.Incomparable {
			return changeText(c)
		}
		return "**" + changeText(c) + "**"
	}
	if len(g.Loads) == 1 {
		rows := [][]string{{"Context", "A", "B", "Change"}}
		for _, row := range g.Rows {
			c := row.First
			rows = append(rows, []string{table.Escape(row.Label), compare.Reading(c.A, metric.Total), compare.Reading(c.B, metric.Total), change(c)})
		}
		return rows
	}
	rows := [][]string{{"Context"}}
	for _, load := range g.Loads {
		rows[0] = append(rows[0], units.Load(load))
	}
	for _, row := range g.Rows {
		cells := []string{table.Escape(row.Label)}
		for _, c := range row.Cells {
			if c.Blank() {
				cells = append(cells, "")
			} else {
				cells = append(cells, change(c)+"<br>"+c.Readings(metric.Total))
			}
		}
		rows = append(rows, cells)
	}
	return rows
}
