package pick

import (
	"bytes"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// An Answer is the answer to a demand.
type Answer struct {
	Demand     Demand
	Candidates []Candidate
	// Top limits how many candidates of each fit text and Markdown list; 0 lists all.
	Top int
	// Site is the site's folder as the user named it.
	Site string
}

// listed returns the candidates to show, and a note on the rest.
func (p Answer) listed() (shown []Candidate, note string) {
	counts := map[Fit]int{}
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
// There is neither when every run is known to fall short.
func (p Answer) closing() (caption, command string) {
	if next := WorthMeasuring(p.Candidates); next != nil {
		return say("advice", next.Run.ID), MeasureCommand(p.Demand, next.Run, p.Site)
	}
	if p.Candidates[0].Fit != FitMeets {
		return "", ""
	}
	best := p.Candidates[0].Run
	if best.Launch.Command == "" {
		return say("launch.none", best.ID), ""
	}
	return "Launch " + best.ID + " with:", phrase.CommandText(best.Launch)
}

var fitTones = map[Fit]table.Tone{FitMeets: table.Better, FitMisses: table.Failed, FitOverCapacity: table.Suspect}

// table lays out candidates. Their reasons are too long for a terminal's columns.
func (p Answer) table(shown []Candidate, withReasons bool) *table.Table {
	row := func(verdict, id table.Cell, why string, r Readings) []table.Cell {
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
	t := &table.Table{Head: row(table.Cell{Text: "Verdict"}, table.Cell{Text: "Run", Left: true}, "Why", heads)}
	for _, c := range shown {
		verdict, id := table.Cell{Text: Verdict(c), Tone: fitTones[c.Fit]}, table.Cell{Text: c.Run.ID, Left: true, Code: true}
		t.Body = append(t.Body, row(verdict, id, Reason(p.Demand, c), ReadingsOf(p.Demand, c)))
	}
	return t
}

// Write writes the pick, which needs at least one candidate.
func (p Answer) Write(doc *document.Document) error {
	if doc.Format == document.JSON {
		return doc.Encode(newPickJSON(p))
	}
	shown, note := p.listed()
	if sentence := Sentence(p.Demand, p.Candidates); doc.Format == document.Markdown {
		doc.Heading(sentence)
		doc.Table(p.table(shown, true))
	} else {
		doc.Paragraph(sentence, table.Bold)
		p.rowsWithReasons(doc, shown)
	}
	doc.Paragraph(units.Join(" ", note, readingsNote), table.Faint)
	if caption, command := p.closing(); caption != "" {
		doc.Paragraph(caption, table.Bold)
		doc.Command(command)
	}
	return nil
}

// rowsWithReasons writes the table for a terminal, with each reason beneath its row.
func (p Answer) rowsWithReasons(doc *document.Document, shown []Candidate) {
	var rows bytes.Buffer
	p.table(shown, false).Text(&rows, doc.Terminal)
	lines := strings.SplitAfter(rows.String(), "\n")
	doc.WriteString("\n" + lines[0])
	for i, c := range shown {
		doc.WriteString(lines[i+1])
		doc.Terminal.Paragraph(&doc.Buffer, 4, Reason(p.Demand, c), table.Faint)
	}
}

// These types are a contract with scripts: fields may be added, never changed.
type (
	pickJSON struct {
		Demand     Demand          `json:"demand"`
		Sentence   string          `json:"sentence"`
		Candidates []candidateJSON `json:"candidates"`
		Next       *nextJSON       `json:"next,omitempty"`
		LaunchNote string          `json:"launch_note,omitempty"`
	}
	candidateJSON struct {
		ID        string        `json:"id"`
		Verdict   Fit           `json:"verdict"`
		Reason    string        `json:"reason"`
		Basis     Basis         `json:"basis,omitempty"`
		Cell      *loadJSON     `json:"cell,omitempty"`
		Nearest   *loadJSON     `json:"nearest_cell,omitempty"`
		Headroom  run.Number    `json:"headroom_pct,omitzero"`
		Prefill   *loadJSON     `json:"cold_prefill,omitempty"`
		MostUsers int           `json:"most_users,omitempty"`
		MostRate  float64       `json:"most_rate,omitempty"`
		Tails     []Tail        `json:"broken_tails,omitempty"`
		Attempts  []run.Attempt `json:"failed_attempts,omitempty"`
		Price     run.Number    `json:"price_per_million_output_tokens,omitzero"`
		PerJoule  run.Number    `json:"output_tokens_per_joule,omitzero"`
		Launch    string        `json:"launch_command,omitempty"`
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

// newPickJSON has every candidate.
func newPickJSON(p Answer) pickJSON {
	doc := pickJSON{Demand: p.Demand, Sentence: Sentence(p.Demand, p.Candidates)}
	doc.Candidates = lists.Mapped(p.Candidates, func(c Candidate) candidateJSON { return newCandidateJSON(p.Demand, c) })
	caption, command := p.closing()
	if next := WorthMeasuring(p.Candidates); next != nil {
		doc.Next = &nextJSON{next.Run.ID, command}
	} else if command == "" {
		doc.LaunchNote = caption
	}
	return doc
}

func newCandidateJSON(d Demand, c Candidate) candidateJSON {
	out := candidateJSON{
		ID: c.Run.ID, Verdict: c.Fit, Reason: Reason(d, c), Headroom: c.Headroom,
		Prefill: newLoadJSON(c.Prefill), Tails: c.Tails, Launch: phrase.CommandText(c.Run.Launch), Attempts: c.Run.FailedAttempts,
	}
	if d.Rate > 0 {
		out.MostRate = c.Most
	} else {
		out.MostUsers = int(c.Most)
	}
	if c.Fit == FitNotMeasured {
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
	if speed, mean := SpeedEach(m); !mean {
		cell.PerRequestTPS = speed
	}
	return cell
}
