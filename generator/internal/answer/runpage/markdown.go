package runpage

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// Markdown appends a run as a post. It keeps to what both GitHub and Reddit
// render: no HTML, no fenced code, no footnote syntax. notes are the run's, as
// text, and address is that of its page, or "".
func Markdown(buf *bytes.Buffer, r *Report, notes, address string) {
	p := post{buf}
	p.block("## " + table.Escape(r.Title))
	p.paragraph(r.EngineLine)
	var figures []string
	for _, f := range r.Headline {
		figures = append(figures, phrase.Aside("- "+table.Escape(f.Label)+": **"+table.Escape(f.Text())+"**", table.Escape(f.Cell)))
	}
	p.block(figures...)
	p.bullets("Caveats", r.Run.Warnings)
	p.bullets("Failed attempts", r.Failures)
	for _, s := range r.Sections {
		p.section(s)
	}
	p.paragraph(r.Preface)
	p.setup(r)
	p.notes(notes)
	if address != "" {
		p.block(table.Link("Charts and all measurements", address))
	}
	buf.Truncate(buf.Len() - 1) // The blank line after the last block.
}

type post struct{ *bytes.Buffer }

// block writes lines of Markdown and a blank line.
func (p post) block(lines ...string) {
	if len(lines) > 0 {
		p.WriteString(strings.Join(lines, "\n") + "\n\n")
	}
}

func (p post) paragraph(text string) {
	if text = blockText(text); text != "" {
		p.block(text)
	}
}

// bullets writes a list under a heading, unless it is empty.
func (p post) bullets(heading string, items []string) {
	if len(items) > 0 {
		p.block("### " + heading)
		p.block(lists.Mapped(items, func(item string) string { return "- " + blockText(item) })...)
	}
}

// blockText escapes text that begins a line, where more has a meaning.
func blockText(text string) string {
	text = strings.TrimSpace(table.Escape(text))
	rest := strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(rest)]
	if rest != "" && (digits == "" && strings.ContainsAny(rest[:1], "-+=:") || digits != "" && strings.ContainsAny(rest[:1], ".)")) {
		return digits + `\` + rest
	}
	return text
}

// postedPanels are the metrics that a post has a matrix of, beside the total.
var postedPanels = []string{metric.PerRequest.Name, metric.PerRequestMean.Name, metric.TTFT.Name}

func (p post) section(s *panel.Section) {
	p.block("### " + table.Escape(s.Title))
	for i, panel := range s.Panels {
		if i > 0 && !slices.Contains(postedPanels, panel.Metric) {
			continue
		}
		p.paragraph(panel.Subtitle)
		if panel.NotesRepeat {
			panel.Table.MarkdownWithoutNotes(p.Buffer)
		} else {
			panel.Table.Markdown(p.Buffer)
		}
	}
	var reasons []string
	for i, reason := range s.Reasons {
		reasons = append(reasons, strconv.Itoa(i+1)+". "+blockText(reason))
	}
	p.block(reasons...)
	for _, note := range s.Footnotes {
		p.paragraph(note)
	}
}

func (p post) setup(r *Report) {
	if len(r.Cards) > 0 {
		p.block("### Setup")
	}
	var lines []string
	for _, card := range r.Cards {
		facts := make([]string, len(card.Rows)+len(card.More))
		for i, row := range slices.Concat(card.Rows, card.More) {
			if facts[i] = row.Name + ": " + row.Value; row.Detected {
				facts[i] += " (detected)"
			}
		}
		lines = append(lines, "- **"+card.Title+".** "+table.Escape(strings.Join(facts, " · ")))
	}
	p.block(lines...)
	for _, card := range r.Cards {
		p.paragraph(card.Note)
	}

	var code []string
	for _, line := range phrase.CommandLines(r.Run.Launch) {
		code = append(code, "    "+diag.Printable(strings.ReplaceAll(line, "\t", "    ")))
	}
	for _, setting := range r.Settings {
		code = append(code, "    "+table.Plain(setting.Name+" = "+setting.Value))
	}
	if r.Command != "" {
		p.block("### Launch command")
	} else if len(code) > 0 {
		p.block("### Recorded settings")
	}
	p.block(code...)
}

// notes quotes a run's notes as text, since links and pictures in them may
// only work inside the site.
func (p post) notes(text string) {
	if text = strings.TrimSpace(strings.ReplaceAll(text, "\r", "")); text == "" {
		return
	}
	p.block("### Notes")
	p.block(lists.Mapped(strings.Split(text, "\n"), func(line string) string { return strings.TrimSpace("> " + blockText(line)) })...)
}
