package report

import (
	"bytes"
	"cmp"
	"fmt"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// HistoryText writes histories for a terminal.
func HistoryText(buf *bytes.Buffer, histories []*compare.History, t Terminal) {
	t.paragraph(buf, span{compare.HistorySentence(histories), bold})
	for _, h := range histories {
		buf.WriteString("\n" + t.paint(span{h.Title(), bold}) + "\n")
		t.table(buf, historyRows(h), 3)
		for _, note := range historyNotes(h) {
			t.indented(buf, columnGap, note)
		}
	}
}

// HistoryMarkdown writes histories for an issue or a pull request.
func HistoryMarkdown(buf *bytes.Buffer, histories []*compare.History) {
	fmt.Fprintf(buf, "%s\n", compare.HistorySentence(histories))
	for _, h := range histories {
		fmt.Fprintf(buf, "\n### %s\n\n", table.Escape(h.Title()))
		markdownTable(buf, escaped(historyRows(h)), 3)
		for _, note := range historyNotes(h) {
			fmt.Fprintf(buf, "- %s\n", table.Escape(note.text))
		}
	}
}

func historyRows(h *compare.History) [][]span {
	head := append([]string{"Version", "Date", "Run"}, mapped(h.Tracked, compare.TrackedLabel)...)
	rows := [][]span{spans(append(head, "Change"), faint)}
	for _, e := range h.Entries {
		row := spans([]string{cmp.Or(e.Version(), units.Missing), cmp.Or(e.Day(), units.Missing), e.Run.ID}, "")
		var change span
		switch {
		case e.Regressed():
			change = span{"regression", alarm}
		case e.Step != nil:
			change.text = e.Step.Brief()
		}
		rows = append(rows, append(append(row, spans(mapped(h.Tracked, e.Reading), "")...), change))
	}
	return rows
}

func historyNotes(h *compare.History) []span {
	var notes []span
	for _, e := range h.Entries {
		if e.Regressed() {
			notes = append(notes, span{"Regression in " + e.Run.ID + " (" + e.Occasion() + "): " + e.Step.Cause() + ".", red})
		}
	}
	for _, caveat := range h.Caveats() {
		notes = append(notes, span{"Warning: " + caveat, yellow})
	}
	return append(notes, span{compare.HistoryNote, faint})
}

// These types are a contract with scripts: fields may be added, never changed.
type (
	historiesJSON struct {
		Threshold float64       `json:"threshold_pct"`
		Sentence  string        `json:"sentence"`
		Histories []historyJSON `json:"histories"`
	}
	historyJSON struct {
		Setup    string      `json:"setup"`
		Tracked  []run.Key   `json:"tracked_cells"`
		Warnings []string    `json:"warnings"`
		Entries  []entryJSON `json:"runs"`
	}
	entryJSON struct {
		ID         string          `json:"id"`
		Version    string          `json:"version,omitempty"`
		Date       string          `json:"date,omitempty"`
		Speeds     []run.Number    `json:"total_tps"`
		Regression bool            `json:"regression"`
		Changed    []settingJSON   `json:"settings,omitempty"`
		Step       *comparisonJSON `json:"step,omitempty"`
	}
)

// HistoryJSON writes histories for scripts.
func HistoryJSON(buf *bytes.Buffer, histories []*compare.History, threshold float64) error {
	return writeJSON(buf, historiesJSON{threshold, compare.HistorySentence(histories), mapped(histories, newHistoryJSON)})
}

func newHistoryJSON(h *compare.History) historyJSON {
	return historyJSON{h.Title(), listed(h.Tracked), listed(h.Caveats()), mapped(h.Entries, func(e compare.Entry) entryJSON {
		entry := entryJSON{e.Run.ID, e.Version(), e.Run.Date, mapped(h.Tracked, e.Speed), e.Regressed(), mapped(e.Changed, newChangeJSON), nil}
		if e.Step != nil {
			entry.Step = new(newComparisonJSON(*e.Step))
		}
		return entry
	})}
}
