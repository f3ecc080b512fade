package report

import (
	"bytes"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/units"
)

// DiffText writes a diff for a terminal.
func DiffText(buf *bytes.Buffer, d *compare.Difference, t Terminal) {
	heading := func(title, note string) {
		buf.WriteString(strings.TrimRight("\n"+t.paint(span{title, bold})+"  "+t.paint(span{note, faint}), " ") + "\n")
	}
	t.table(buf, [][]span{
		{{"A", bold}, {text: d.A.ID}, {describe(d.A), faint}},
		{{"B", bold}, {text: d.B.ID}, {describe(d.B), faint}},
	}, 3)
	buf.WriteByte('\n')
	t.paragraph(buf, span{d.Sentence(), bold})
	if len(d.Warnings) > 0 {
		buf.WriteByte('\n')
	}
	for _, warning := range d.Warnings {
		t.paragraph(buf, span{"Warning: " + warning, yellow})
	}

	heading("Settings", settingsCount(d))
	if len(d.Settings.Changed) > 0 {
		t.table(buf, settingSpans(d.Settings.Changed), 4)
	}
	grids := d.Grids()
	if shifts := compare.Shifts(grids); len(shifts) > 0 {
		heading("Capacity", d.BudgetNote())
		t.table(buf, shiftSpans(shifts), 4)
	}
	for _, g := range grids {
		heading(g.Phase.Label(), gridNote(g))
		t.matrix(buf, gridSpans(g))
	}

	buf.WriteByte('\n')
	for _, note := range diffNotes(d) {
		t.paragraph(buf, span{note, faint})
	}
	outcome := span{outcomeLine(d), bold}
	if d.Regression {
		outcome.style = alarm
	}
	t.paragraph(buf, outcome)
}

// describe names a run's model and machine, as far as they are known.
func describe(r *run.Run) string {
	if heading := r.Heading(); heading != r.ID {
		return heading
	}
	return ""
}

func outcomeLine(d *compare.Difference) string {
	if d.Regression {
		return d.Outcome() + ": " + strings.Join(d.Reasons(), "; ") + "."
	}
	return d.Outcome() + "."
}

func settingsCount(d *compare.Difference) string {
	count := units.Int(len(d.Settings.Changed)) + " changed, " + units.Int(len(d.Settings.Same)) + " the same"
	if n := len(d.Settings.Unknown); n > 0 {
		count += ", " + units.Int(n) + " known for one run only"
	}
	return count
}

func gridNote(g compare.Grid) string {
	if len(g.Loads) == 1 {
		return "total tok/s, " + units.Load(g.Loads[0])
	}
	return "total tok/s, A → B"
}

func diffNotes(d *compare.Difference) []string {
	var notes []string
	for _, note := range []string{d.UnmatchedNote(), d.LaunchNote(), d.RateNote(), d.NoiseNote()} {
		if note != "" {
			notes = append(notes, note)
		}
	}
	return notes
}

func settingSpans(pairs []setup.Pair) (rows [][]span) {
	value := func(text string, has bool) span {
		if !has {
			return span{text, faint}
		}
		return span{text: text}
	}
	for _, p := range pairs {
		a, b := compare.PairTexts(p)
		rows = append(rows, []span{{text: p.Label}, value(a, p.InA), {"→", faint}, value(b, p.InB)})
	}
	return rows
}

func shiftSpans(shifts []compare.Shift) (rows [][]span) {
	for _, s := range shifts {
		rows = append(rows, []span{
			{string(s.Verdict), verdictStyles[s.Verdict]}, {text: s.Phase.Label() + " at " + s.Row}, {text: s.Loads}, {s.Why, faint},
		})
	}
	return rows
}

// Blue and red, unlike green and red, differ for nearly every reader.
var verdictStyles = map[compare.Verdict]style{
	compare.Faster: blue, compare.Gained: blue, compare.Slower: red, compare.Lost: alarm, compare.Incomparable: faint,
}

// changeText writes a cell's change, or the doubt that leaves it without one.
func changeText(c *compare.Cell) string {
	if c.Suspect() {
		return "suspect"
	}
	return c.Text()
}

func gridSpans(g compare.Grid) [][]span {
	if len(g.Loads) == 1 {
		rows := [][]span{{{"Context", faint}, {"A", faint}, {"B", faint}, {"Change", faint}}}
		for _, row := range g.Rows {
			c := row.First
			rows = append(rows, []span{
				{text: row.Label}, {text: compare.Reading(c.A, metric.Total)}, {text: compare.Reading(c.B, metric.Total)},
				{changeText(c), verdictStyles[c.Verdict]},
			})
		}
		return rows
	}
	rows := [][]span{{{"Context", faint}}}
	for _, load := range g.Loads {
		rows[0] = append(rows[0], span{units.Load(load), faint})
	}
	for _, row := range g.Rows {
		changes, values := []span{{text: row.Label}}, []span{{}}
		for _, c := range row.Cells {
			if c.Blank() {
				changes, values = append(changes, span{}), append(values, span{})
				continue
			}
			changes = append(changes, span{changeText(c), verdictStyles[c.Verdict]})
			values = append(values, span{c.Readings(metric.Total), faint})
		}
		rows = append(rows, changes, values)
	}
	return rows
}
