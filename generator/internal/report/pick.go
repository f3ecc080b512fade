package report

import (
	"bytes"
	"fmt"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/text"
	"benchsite/generator/internal/units"
	"benchsite/generator/internal/view"
	"benchsite/generator/internal/words"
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
		return words.Advice(next), p.measure(next)
	}
	best := p.Candidates[0].Run
	if best.Launch.Command == "" {
		return words.NoLaunch(best.ID), ""
	}
	return "Launch " + best.ID + " with:", view.CommandText(best.Launch)
}

func (p Pick) measure(c *compare.Candidate) string {
	site := ""
	if p.Site != "" && p.Site != "." {
		site = text.ShellWord(p.Site)
	}
	return words.MeasureCommand(p.Demand, c.Run, site)
}

var fitTones = map[compare.Fit]table.Tone{compare.FitMeets: table.Better, compare.FitMisses: table.Failed, compare.FitOverCapacity: table.Suspect}

// table lays out candidates. Their reasons are too long for a terminal's columns.
func (p Pick) table(shown []compare.Candidate, withReasons bool) *table.Table {
	row := func(verdict, id table.Cell, why string, r words.Readings) []table.Cell {
		cells := []table.Cell{verdict, id}
		if withReasons {
			cells = append(cells, table.Cell{Text: why, Left: true})
		}
		cells = append(cells, table.Texts(r.Speed, r.Headroom, r.TTFT)...)
		if p.Demand.MaxLatencyMs > 0 {
			cells = append(cells, table.Cell{Text: r.Latency})
		}
		return append(cells, table.Cell{Text: r.Prefill})
	}
	t := &table.Table{Head: row(table.Cell{Text: "Verdict"}, table.Cell{Text: "Run", Left: true}, "Why", words.PickHeads)}
	for _, c := range shown {
		verdict, id := table.Cell{Text: words.PickVerdict(c), Tone: fitTones[c.Fit]}, table.Cell{Text: c.Run.ID, Left: true, Code: true}
		t.Rows = append(t.Rows, row(verdict, id, words.PickReason(p.Demand, c), words.PickReadings(p.Demand, c)))
	}
	return t
}

// PickText writes a pick for a terminal. It needs at least one candidate.
func PickText(buf *bytes.Buffer, p Pick, t table.Terminal) {
	t.Paragraph(buf, 0, words.PickSentence(p.Demand, p.Candidates), table.Bold)
	shown, note := p.listed()
	var rows bytes.Buffer
	p.table(shown, false).Text(&rows, t)
	lines := strings.SplitAfter(rows.String(), "\n")
	buf.WriteString("\n" + lines[0])
	for i, c := range shown {
		buf.WriteString(lines[i+1])
		t.Paragraph(buf, 4, words.PickReason(p.Demand, c), table.Faint)
	}
	buf.WriteByte('\n')
	t.Paragraph(buf, 0, units.Join(" ", note, words.PickNote), table.Faint)
	caption, command := p.closing()
	buf.WriteByte('\n')
	t.Paragraph(buf, 0, caption, table.Bold)
	buf.WriteString(plainLines(command))
}

// PickMarkdown writes a pick for an issue or a chat. It needs at least one candidate.
func PickMarkdown(buf *bytes.Buffer, p Pick) {
	fmt.Fprintf(buf, "### %s\n\n", words.PickSentence(p.Demand, p.Candidates))
	shown, note := p.listed()
	p.table(shown, true).Markdown(buf)
	caption, command := p.closing()
	fmt.Fprintf(buf, "%s\n\n%s\n", units.Join(" ", note, words.PickNote), table.Escape(caption))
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
	var lines strings.Builder
	for line := range strings.Lines(command) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		lines.WriteString(line[:indent] + table.Plain(line) + "\n")
	}
	return lines.String()
}

// These types are a contract with scripts: fields may be added, never changed.
type (
	pickJSON struct {
		Demand     compare.Demand  `json:"demand"`
		Sentence   string          `json:"sentence"`
		Candidates []candidateJSON `json:"candidates"`
		Next       *nextJSON       `json:"next,omitempty"`
		LaunchNote string          `json:"launch_note,omitempty"`
	}
	candidateJSON struct {
		ID        string         `json:"id"`
		Verdict   compare.Fit    `json:"verdict"`
		Reason    string         `json:"reason"`
		Basis     compare.Basis  `json:"basis,omitempty"`
		Cell      *loadJSON      `json:"cell,omitempty"`
		Nearest   *loadJSON      `json:"nearest_cell,omitempty"`
		Headroom  run.Number     `json:"headroom_pct,omitzero"`
		Prefill   *loadJSON      `json:"cold_prefill,omitempty"`
		MostUsers int            `json:"most_users,omitempty"`
		MostRate  float64        `json:"most_rate,omitempty"`
		Tails     []compare.Tail `json:"broken_tails,omitempty"`
		Attempts  []run.Attempt  `json:"failed_attempts,omitempty"`
		Price     run.Number     `json:"price_per_million_output_tokens,omitzero"`
		PerJoule  run.Number     `json:"output_tokens_per_joule,omitzero"`
		Launch    string         `json:"launch_command,omitempty"`
	}
	loadJSON struct {
		run.Key
		Status run.Status `json:"status"`
		Cache  run.Cache  `json:"cache,omitempty"`
		run.Figures
	}
	nextJSON struct {
		ID      string `json:"id"`
		Command string `json:"command"`
	}
)

// PickJSON writes a pick for scripts, with every candidate.
func PickJSON(buf *bytes.Buffer, p Pick) error {
	doc := pickJSON{Demand: p.Demand, Sentence: words.PickSentence(p.Demand, p.Candidates), Candidates: make([]candidateJSON, len(p.Candidates))}
	for i, c := range p.Candidates {
		doc.Candidates[i] = newCandidateJSON(p.Demand, c)
	}
	if next := p.Demand.WorthMeasuring(p.Candidates); next != nil {
		doc.Next = &nextJSON{next.Run.ID, p.measure(next)}
	} else if caption, command := p.closing(); command == "" {
		doc.LaunchNote = caption
	}
	return writeJSON(buf, doc)
}

func newCandidateJSON(d compare.Demand, c compare.Candidate) candidateJSON {
	out := candidateJSON{
		ID: c.Run.ID, Verdict: c.Fit, Reason: words.PickReason(d, c), Headroom: c.Headroom,
		Prefill: newLoadJSON(c.Prefill), Tails: c.Tails, Launch: view.CommandText(c.Run.Launch), Attempts: c.Run.FailedAttempts,
	}
	if d.Rate > 0 {
		out.MostRate = c.Most
	} else {
		out.MostUsers = int(c.Most)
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
	cell := &loadJSON{m.Key, m.Status, m.Cache, m.Figures}
	if speed, mean := compare.SpeedEach(m); !mean {
		cell.PerRequestTPS = speed
	}
	return cell
}
