package report

import (
	"bytes"
	"fmt"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
	"benchsite/generator/internal/view"
)

// A Pick is the answer to a demand.
type Pick struct {
	Demand     compare.Demand
	Candidates []compare.Candidate
	// Top limits how many candidates of each fit text and Markdown list; 0 lists all.
	Top int
	// Site is the site's folder as the user named it.
	Site string
}

// listed returns the candidates to show, and a note on the rest.
func (p Pick) listed() (shown []compare.Candidate, note string) {
	counts := map[compare.Fit]int{}
	for _, c := range p.Candidates {
		if counts[c.Fit]++; p.Top == 0 || counts[c.Fit] <= p.Top {
			shown = append(shown, c)
		}
	}
	if rest := len(p.Candidates) - len(shown); rest > 0 {
		note = "Not listed: " + units.Count(rest, "setup") + "; --top 0 lists all."
	}
	return shown, note
}

// closing returns the command that the reader will want next, and its caption.
func (p Pick) closing() (caption, command string) {
	if next := p.Demand.WorthMeasuring(p.Candidates); next != nil {
		return compare.Advice(next), p.measure(next)
	}
	best := p.Candidates[0].Run
	if best.Launch.Command == "" {
		return "No launch command is recorded for " + best.ID + ".", ""
	}
	return "Launch " + best.ID + " with:", view.CommandText(best.Launch)
}

func (p Pick) measure(c *compare.Candidate) string {
	site := ""
	if p.Site != "" && p.Site != "." {
		site = view.ShellWord(p.Site)
	}
	return joinWords("benchsite run", site, p.Demand.MeasureFlags(c.Run))
}

var (
	pickHead  = []string{"Verdict", "Run", "Per request", "Headroom", "TTFT", "Cold prefill"}
	fitStyles = map[compare.Fit]style{compare.FitMeets: blue, compare.FitMisses: red, compare.FitOverCapacity: yellow}
)

// PickText writes a pick for a terminal. It needs at least one candidate.
func PickText(buf *bytes.Buffer, p Pick, t Terminal) {
	t.paragraph(buf, span{p.Demand.Answer(p.Candidates), bold})
	shown, note := p.listed()
	rows := [][]span{spans(pickHead, faint)}
	for _, c := range shown {
		r := c.Readings()
		row := []span{{c.Fit.Label(), fitStyles[c.Fit]}, {c.Run.ID, bold}}
		rows = append(rows, append(row, spans([]string{r.Speed, r.Headroom, r.TTFT, r.Prefill}, "")...))
	}
	var table bytes.Buffer
	t.table(&table, rows, 2)
	lines := strings.SplitAfter(table.String(), "\n")
	buf.WriteString("\n" + lines[0])
	indent := 2*columnGap + columnWidths(rows)[0]
	for i, c := range shown {
		buf.WriteString(lines[i+1])
		t.indented(buf, indent, span{p.Demand.Explain(c), faint})
	}
	buf.WriteByte('\n')
	t.paragraph(buf, span{joinWords(note, compare.PickNote), faint})
	caption, command := p.closing()
	buf.WriteByte('\n')
	t.paragraph(buf, span{caption, bold})
	buf.WriteString(plainLines(command))
}

// PickMarkdown writes a pick for an issue or a chat. It needs at least one candidate.
func PickMarkdown(buf *bytes.Buffer, p Pick) {
	fmt.Fprintf(buf, "### %s\n\n", p.Demand.Answer(p.Candidates))
	shown, note := p.listed()
	rows := [][]string{append([]string{pickHead[0], pickHead[1], "Why"}, pickHead[2:]...)}
	for _, c := range shown {
		r := c.Readings()
		rows = append(rows, []string{"**" + c.Fit.Label() + "**", table.Code(c.Run.ID), table.Escape(p.Demand.Explain(c)), r.Speed, r.Headroom, r.TTFT, r.Prefill})
	}
	markdownTable(buf, rows, 3)
	caption, command := p.closing()
	fmt.Fprintf(buf, "%s\n\n%s\n", joinWords(note, compare.PickNote), table.Escape(caption))
	if command != "" {
		fence := "```"
		for strings.Contains(command, fence) {
			fence += "`"
		}
		fmt.Fprintf(buf, "\n%ssh\n%s%s\n", fence, plainLines(command), fence)
	}
}

// plainLines is [Plain] for each line of a command, whose indentation it keeps.
func plainLines(command string) string {
	var text strings.Builder
	for line := range strings.Lines(command) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		text.WriteString(line[:indent] + table.Plain(line) + "\n")
	}
	return text.String()
}

// These types are a contract with scripts: fields may be added, never changed.
type (
	pickJSON struct {
		Demand     compare.Demand  `json:"demand"`
		Sentence   string          `json:"sentence"`
		Candidates []candidateJSON `json:"candidates"`
		Next       *nextJSON       `json:"next,omitempty"`
	}
	candidateJSON struct {
		ID        string        `json:"id"`
		Verdict   compare.Fit   `json:"verdict"`
		Reason    string        `json:"reason"`
		Basis     compare.Basis `json:"basis,omitempty"`
		Cell      *loadJSON     `json:"cell,omitempty"`
		Nearest   *loadJSON     `json:"nearest_cell,omitempty"`
		Headroom  run.Number    `json:"headroom_pct,omitzero"`
		Prefill   *loadJSON     `json:"cold_prefill,omitempty"`
		MostUsers int           `json:"most_users,omitempty"`
		Price     run.Number    `json:"price_per_million_output_tokens,omitzero"`
		PerJoule  run.Number    `json:"output_tokens_per_joule,omitzero"`
		Launch    string        `json:"launch_command,omitempty"`
	}
	loadJSON struct {
		run.Key
		Status        run.Status `json:"status"`
		PerRequestTPS run.Number `json:"per_request_tps,omitzero"`
		TTFTMs        run.Number `json:"ttft_ms,omitzero"`
		Cache         run.Cache  `json:"cache,omitempty"`
	}
	nextJSON struct {
		ID      string `json:"id"`
		Command string `json:"command"`
	}
)

// PickJSON writes a pick for scripts, with every candidate.
func PickJSON(buf *bytes.Buffer, p Pick) error {
	doc := pickJSON{Demand: p.Demand, Sentence: p.Demand.Answer(p.Candidates), Candidates: make([]candidateJSON, len(p.Candidates))}
	for i, c := range p.Candidates {
		doc.Candidates[i] = newCandidateJSON(p.Demand, c)
	}
	if next := p.Demand.WorthMeasuring(p.Candidates); next != nil {
		doc.Next = &nextJSON{next.Run.ID, p.measure(next)}
	}
	return writeJSON(buf, doc)
}

func newCandidateJSON(d compare.Demand, c compare.Candidate) candidateJSON {
	out := candidateJSON{
		ID: c.Run.ID, Verdict: c.Fit, Reason: d.Explain(c), Headroom: c.Headroom,
		Prefill: newLoadJSON(c.Prefill), MostUsers: c.MostUsers, Launch: view.CommandText(c.Run.Launch),
	}
	if c.Fit == compare.FitNotMeasured {
		out.Nearest = newLoadJSON(c.Cell)
		return out
	}
	out.Basis, out.Cell = c.Basis, newLoadJSON(c.Cell)
	out.Price, out.PerJoule = metric.Price.Of(c.Run, c.Cell), metric.Energy.Of(nil, c.Cell)
	return out
}

func newLoadJSON(m *run.Measurement) *loadJSON {
	if m == nil {
		return nil
	}
	return &loadJSON{m.Key, m.Status, m.PerRequestTPS, m.TTFTMs, m.Cache}
}
