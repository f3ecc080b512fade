package report

import (
	"bytes"
	"fmt"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/view"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
)

// A diffPart is a table of a diff under its heading.
type diffPart struct {
	title, note string
	table       *table.Table // or nil
}

// diffParts returns the tables that a diff has in a terminal and in Markdown.
func diffParts(d *compare.Difference) []diffPart {
	count := units.Int(len(d.Settings.Changed)) + " changed, " + units.Int(len(d.Settings.Same)) + " the same"
	if n := len(d.Settings.Unknown); n > 0 {
		count += ", " + units.Int(n) + " not known for both"
	}
	parts, grids := []diffPart{{"Settings", count, view.ChangedSettings(d)}}, d.Grids()
	if facts := view.ChangedFacts(d); facts != nil {
		parts = append(parts, diffPart{facts.Caption, "", facts})
	}
	if shifts := view.CapacityShifts(grids); shifts != nil {
		parts = append(parts, diffPart{"Capacity", words.DiffBudget(d), shifts})
	}
	moves := d.Moves()
	for i := range grids {
		g := &grids[i]
		metrics := view.AnswerMetrics(g.Phase, moves)
		for _, m := range metrics {
			panel := view.DiffPanel(d, g, m)
			parts = append(parts, diffPart{g.Phase.Label(), panel.Subtitle, panel.Table})
		}
		if means := view.MeansPanel(d, g.Phase, ""); means.Table.Height > len(metrics) {
			parts = append(parts, diffPart{g.Phase.Label(), means.Subtitle, means.Table})
		}
	}
	return parts
}

// Diff writes the difference between two runs.
func Diff(doc *Document, d *compare.Difference) error {
	switch doc.Format {
	case JSON:
		return doc.json(newDiffJSON(d))
	case Markdown:
		diffMarkdown(&doc.Buffer, d)
	default:
		diffText(&doc.Buffer, d, doc.Terminal)
	}
	return nil
}

func diffText(buf *bytes.Buffer, d *compare.Difference, t table.Terminal) {
	side := func(letter string, r *run.Run) []table.Cell {
		return []table.Cell{{Text: letter}, {Text: r.ID, Left: true}, {Text: describe(r), Left: true, Tone: table.Unrated}}
	}
	(&table.Table{Body: [][]table.Cell{side("A", d.A), side("B", d.B)}}).Text(buf, t)
	buf.WriteByte('\n')
	t.Paragraph(buf, 0, words.DiffSentence(d), table.Bold)
	for i, warning := range words.Warnings(d) {
		if i == 0 {
			buf.WriteByte('\n')
		}
		t.Paragraph(buf, 0, "Warning: "+warning, table.Yellow)
	}
	for _, part := range diffParts(d) {
		buf.WriteString("\n" + units.Join("  ", t.Paint(part.title, table.Bold), t.Paint(part.note, table.Faint)) + "\n")
		if part.table != nil {
			part.table.Text(buf, t)
		}
	}
	buf.WriteByte('\n')
	for _, note := range diffNotes(d) {
		t.Paragraph(buf, 0, note, table.Faint)
	}
	emphasis := table.Bold
	if d.Regressed() {
		emphasis = table.Alarm
	}
	t.Paragraph(buf, 0, outcomeLine(d), emphasis)
}

// diffMarkdown suits a pull request.
func diffMarkdown(buf *bytes.Buffer, d *compare.Difference) {
	fmt.Fprintf(buf, "### %s\n\n%s\n\n", words.DiffOutcome(d), table.Escape(words.DiffSentence(d)))
	fmt.Fprintf(buf, "- **A:** %s\n", units.Join(" ", table.Code(d.A.ID), table.Escape(describe(d.A))))
	fmt.Fprintf(buf, "- **B:** %s\n\n", units.Join(" ", table.Code(d.B.ID), table.Escape(describe(d.B))))
	for _, warning := range words.Warnings(d) {
		fmt.Fprintf(buf, "> **Warning:** %s\n\n", table.Escape(warning))
	}
	for _, part := range diffParts(d) {
		fmt.Fprintf(buf, "%s\n\n", units.Join(" · ", "**"+part.title+"**", table.Escape(part.note)))
		if part.table != nil {
			part.table.Markdown(buf)
		}
	}
	notes := diffNotes(d)
	if d.Regressed() {
		notes = append(notes, outcomeLine(d))
	}
	if text := units.Join(" ", notes...); text != "" {
		fmt.Fprintln(buf, text)
	}
}

// describe names a run's model and machine, as far as they are known.
func describe(r *run.Run) string {
	if title := view.NewDiffSide("", r).Title; title != r.ID {
		return title
	}
	return ""
}

func diffNotes(d *compare.Difference) []string {
	return append([]string{words.DiffLaunch(d)}, words.DiffNotes(d)...)
}

func outcomeLine(d *compare.Difference) string {
	outcome := words.DiffOutcome(d)
	if d.Regressed() && d.Outcome() != compare.OutcomeRegression {
		outcome += ", and a regression"
	}
	return units.Join(": ", outcome, strings.Join(words.DiffReasons(d), "; ")) + "."
}
