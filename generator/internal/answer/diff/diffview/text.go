package diffview

import (
	"bytes"
	"fmt"
	"strings"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/table"
)

// A part is a table of a diff under its heading.
type part struct {
	title, note string
	table       *table.Table // or nil
}

// partsOf returns the tables that a diff has in a terminal and in Markdown.
func partsOf(d *diff.Difference) []part {
	count := units.Int(len(d.Settings.Rows())) + " changed, " + units.Int(len(d.Settings.Same)) + " the same"
	if n := len(d.Settings.Unknown); n > 0 {
		count += ", " + units.Int(n) + " not known for both"
	}
	parts, grids := []part{{"Settings", count, changedSettings(d)}}, d.Grids()
	if len(d.Settings.Extra) > 0 {
		facts := settingFolds(d.Settings)[0].Table
		parts = append(parts, part{facts.Caption, "", facts})
	}
	if shifts := capacityShifts(grids); shifts != nil {
		parts = append(parts, part{"Capacity", diff.BudgetNote(d), shifts})
	}
	for i := range grids {
		g := &grids[i]
		metrics := answerMetrics(d, g.Phase)
		for _, m := range metrics {
			panel := metricPanel(d, g, m)
			parts = append(parts, part{g.Phase.Label(), panel.Subtitle, panel.Table})
		}
		if means := meansPanel(d, g.Phase, ""); means.Table.Height > len(metrics) {
			parts = append(parts, part{g.Phase.Label(), means.Subtitle, means.Table})
		}
	}
	return parts
}

// Write writes the difference between two runs.
func Write(doc *document.Document, d *diff.Difference) error {
	switch doc.Format {
	case document.JSON:
		return doc.Encode(newDiffJSON(d))
	case document.Markdown:
		writeMarkdown(&doc.Buffer, d)
	default:
		writeText(&doc.Buffer, d, doc.Terminal)
	}
	return nil
}

func writeText(buf *bytes.Buffer, d *diff.Difference, t table.Terminal) {
	side := func(letter string, r *run.Run) []table.Cell {
		return []table.Cell{{Text: letter}, {Text: r.ID, Left: true}, {Text: describe(r), Left: true, Tone: table.Unrated}}
	}
	(&table.Table{Body: [][]table.Cell{side("A", d.A), side("B", d.B)}}).Text(buf, t)
	buf.WriteByte('\n')
	t.Paragraph(buf, 0, diff.Sentence(d), table.Bold)
	for i, warning := range diff.Warnings(d) {
		if i == 0 {
			buf.WriteByte('\n')
		}
		t.Paragraph(buf, 0, "Warning: "+warning, table.Yellow)
	}
	for _, part := range partsOf(d) {
		buf.WriteString("\n" + units.Join("  ", t.Paint(part.title, table.Bold), t.Paint(part.note, table.Faint)) + "\n")
		if part.table != nil {
			part.table.Text(buf, t)
		}
	}
	buf.WriteByte('\n')
	for _, note := range footnotes(d) {
		t.Paragraph(buf, 0, note, table.Faint)
	}
	emphasis := table.Bold
	if d.Regressed() {
		emphasis = table.Alarm
	}
	t.Paragraph(buf, 0, outcomeLine(d), emphasis)
}

// writeMarkdown suits a pull request.
func writeMarkdown(buf *bytes.Buffer, d *diff.Difference) {
	fmt.Fprintf(buf, "### %s\n\n%s\n\n", diff.Label(d), table.Escape(diff.Sentence(d)))
	fmt.Fprintf(buf, "- **A:** %s\n", units.Join(" ", table.Code(d.A.ID), table.Escape(describe(d.A))))
	fmt.Fprintf(buf, "- **B:** %s\n\n", units.Join(" ", table.Code(d.B.ID), table.Escape(describe(d.B))))
	for _, warning := range diff.Warnings(d) {
		fmt.Fprintf(buf, "> **Warning:** %s\n\n", table.Escape(warning))
	}
	for _, part := range partsOf(d) {
		fmt.Fprintf(buf, "%s\n\n", units.Join(" · ", "**"+part.title+"**", table.Escape(part.note)))
		if part.table != nil {
			part.table.Markdown(buf)
		}
	}
	notes := footnotes(d)
	if d.Regressed() {
		notes = append(notes, outcomeLine(d))
	}
	if text := units.Join(" ", notes...); text != "" {
		fmt.Fprintln(buf, text)
	}
}

// describe names a run's model and machine, as far as they are known.
func describe(r *run.Run) string {
	if title := NewSide("", r).Title; title != r.ID {
		return title
	}
	return ""
}

func outcomeLine(d *diff.Difference) string {
	outcome := diff.Label(d)
	if d.Regressed() && d.Outcome() != diff.OutcomeRegression {
		outcome += ", and a regression"
	}
	return units.Join(": ", outcome, strings.Join(diff.Reasons(d), "; ")) + "."
}

func footnotes(d *diff.Difference) []string {
	return append([]string{diff.LaunchNote(d)}, diff.Notes(d)...)
}
