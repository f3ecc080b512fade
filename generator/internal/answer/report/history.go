package report

import (
	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/view"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
)

// Histories writes each setup's history.
func Histories(doc *Document, histories []*compare.History, threshold float64) error {
	if doc.Format == JSON {
		return doc.json(historiesJSON{threshold, words.HistorySentence(histories), lists.Mapped(histories, newHistoryJSON)})
	}
	doc.paragraph(words.HistorySentence(histories), table.Bold)
	for _, h := range histories {
		doc.heading(words.HistoryTitle(h))
		doc.table(view.HistoryTable(h, h.Entries, nil))
		for _, r := range h.Regressions() {
			doc.paragraph(units.Join(" ", "Regression in "+r.B.ID+" ("+words.Occasion(r)+"): "+words.Fall(r)+".", words.Aftermath(r)), table.Red)
		}
		doc.warnings(words.HistoryWarnings(h.Entries))
		doc.paragraph(words.ScatterNote(h), table.Faint)
	}
	if len(histories) > 0 {
		doc.paragraph(words.HistoryNote, table.Faint)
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
		ID         string          `json:"id"`
		Version    string          `json:"version,omitempty"`
		Date       string          `json:"date,omitempty"`
		Speeds     []run.Number    `json:"total_tps"`
		Regression bool            `json:"regression"`
		Changed    []settingJSON   `json:"settings,omitempty"`
		Step       *comparisonJSON `json:"step,omitempty"`
		Fall       *fallJSON       `json:"fall,omitempty"`
	}
	fallJSON struct {
		Sentence  string          `json:"sentence"`
		Gradual   bool            `json:"gradual"`
		Recovered bool            `json:"recovered"`
		Since     *comparisonJSON `json:"since"`
		Latest    *comparisonJSON `json:"latest,omitempty"`
	}
)

func newHistoryJSON(h *compare.History) historyJSON {
	entries := lists.Mapped(h.Entries, func(e compare.Entry) entryJSON {
		entry := entryJSON{ID: e.Run.ID, Version: compare.Release(e.Run), Date: e.Run.Date, Step: newComparisonJSON(e.Step)}
		entry.Speeds = lists.Mapped(h.Tracked, func(key run.Key) run.Number { return compare.Speed(e.Run, key) })
		if e.Step != nil {
			entry.Changed = lists.Mapped(e.Step.Changes, newSettingJSON)
		}
		if r := e.Regression; r != nil {
			sentence := units.Join(" ", words.Capitalized(words.Fall(r))+".", words.Aftermath(r))
			entry.Regression, entry.Fall = true, &fallJSON{sentence, r.Gradual, r.Recovered, newComparisonJSON(r.Comparison), newComparisonJSON(r.Latest)}
		}
		return entry
	})
	return historyJSON{words.HistoryTitle(h), listed(h.Tracked), listed(words.HistoryWarnings(h.Entries)), h.Scatter, entries}
}
