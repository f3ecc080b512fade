package history

import (
	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff/diffview"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// Write writes each setup's history.
func Write(doc *document.Document, histories []*History, threshold float64) error {
	if doc.Format == document.JSON {
		return doc.Encode(historiesJSON{threshold, Sentence(histories), lists.Mapped(histories, newHistoryJSON)})
	}
	doc.Paragraph(Sentence(histories), table.Bold)
	for _, h := range histories {
		doc.Heading(Title(h))
		doc.Table(newTable(h, h.Entries, nil))
		for _, r := range h.Regressions() {
			doc.Paragraph(units.Join(" ", "Regression in "+r.B.ID+" ("+Occasion(r)+"): "+Fall(r)+".", Aftermath(r)), table.Red)
		}
		doc.Warnings(comparison.AllWarnings(steps(h.Entries)))
		doc.Paragraph(ScatterNote(h), table.Faint)
	}
	if len(histories) > 0 {
		doc.Paragraph(Note, table.Faint)
	} else {
		doc.Paragraph("To follow a setup, state model.name, launch.command and engine.version or date in its runs' metadata.", table.Faint)
	}
	return nil
}

// These types are a contract with scripts: fields may be added, never changed.
type (
	historiesJSON struct {
		Threshold float64       `json:"threshold_pct"`
		Sentence  string        `json:"sentence"`
		Histories []historyJSON `json:"histories"`
	}
	historyJSON struct {
		Setup    string                `json:"setup"`
		Tracked  []run.Key             `json:"tracked_cells"`
		Warnings []string              `json:"warnings"`
		Scatter  map[run.Phase]float64 `json:"scatter_pct,omitempty"`
		Entries  []entryJSON           `json:"runs"`
	}
	entryJSON struct {
		ID         string                 `json:"id"`
		Version    string                 `json:"version,omitempty"`
		Date       string                 `json:"date,omitempty"`
		Speeds     []run.Number           `json:"total_tps"`
		Regression bool                   `json:"regression"`
		Changed    []diffview.SettingJSON `json:"settings,omitempty"`
		Step       *comparison.JSON       `json:"step,omitempty"`
		Fall       *fallJSON              `json:"fall,omitempty"`
	}
	fallJSON struct {
		Sentence  string           `json:"sentence"`
		Gradual   bool             `json:"gradual"`
		Recovered bool             `json:"recovered"`
		Since     *comparison.JSON `json:"since"`
		Latest    *comparison.JSON `json:"latest,omitempty"`
	}
)

func newHistoryJSON(h *History) historyJSON {
	entries := lists.Mapped(h.Entries, func(e Entry) entryJSON {
		entry := entryJSON{ID: e.Run.ID, Version: Release(e.Run), Date: e.Run.Date, Step: comparison.NewJSON(e.Step)}
		entry.Speeds = lists.Mapped(h.Tracked, func(key run.Key) run.Number { return Speed(e.Run, key) })
		if e.Step != nil {
			entry.Changed = lists.Mapped(e.Step.Changes, diffview.NewSettingJSON)
		}
		if r := e.Regression; r != nil {
			sentence := units.Join(" ", phrase.Capitalized(Fall(r))+".", Aftermath(r))
			entry.Regression, entry.Fall = true, &fallJSON{sentence, r.Gradual, r.Recovery != nil, comparison.NewJSON(r.Comparison), comparison.NewJSON(r.Latest)}
		}
		return entry
	})
	return historyJSON{Title(h), document.List(h.Tracked), document.List(comparison.AllWarnings(steps(h.Entries))), h.Scatter, entries}
}
