package compare

import (
	"cmp"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// HistoryNote says how to read the table of a history.
const HistoryNote = "Speeds are total tok/s. A change is the geometric mean over all the cells that a run shares with the one before."

// Caveats returns the reasons to doubt that a history's runs can be compared.
func (h *History) Caveats() []string {
	var list []string
	if h.Unrecorded {
		list = append(list, "These runs record no launch settings, so more than is listed may have changed between them.")
	}
	for _, e := range h.Entries {
		if e.Step != nil {
			list = e.Step.addCaveats(list)
		}
	}
	return list
}

// Title names the history's setup in full.
func (h *History) Title() string {
	if h.Variant == "" {
		return h.Setup
	}
	return h.Setup + " · " + h.Variant
}

// HistorySentence sums histories up.
func HistorySentence(histories []*History) string {
	if len(histories) == 0 {
		return "No setup was measured at more than one engine version or date."
	}
	regressions := 0
	for _, h := range histories {
		regressions += h.Regressions()
	}
	found := "No regression"
	if regressions > 0 {
		found = units.Count(regressions, "regression")
	}
	return found + " in the history of " + units.Count(len(histories), "setup") + "."
}

// TrackedLabel names a tracked cell: "Decode, 4 requests at 16K".
func TrackedLabel(k run.Key) string {
	if k.Phase == run.Prefill && k.Concurrency <= 1 {
		return "Prefill at " + units.Row(k)
	}
	return k.Phase.Label() + ", " + units.Cell(k)
}

// Version returns the entry's engine version, or its build when it has none.
func (e Entry) Version() string { return cmp.Or(e.Run.Engine.Version, e.Run.Engine.Build) }

// Day returns the entry's date without the time.
func (e Entry) Day() string {
	day, _, _ := strings.Cut(e.Run.Date, "T")
	return day
}

// Occasion says what happened across the entry's step: what changed, or else
// which dates it lies between.
func (e Entry) Occasion() string {
	if len(e.Changed) > 0 {
		return Changes(e.Changed)
	}
	from, to := Entry{Run: e.Step.A}.Day(), e.Day()
	if from == to {
		from, to = e.Step.A.Date, e.Run.Date
	}
	return cmp.Or(from, e.Step.A.ID) + " → " + cmp.Or(to, e.Run.ID)
}

// Reading returns the entry's total speed at a tracked cell, or why it has none.
func (e Entry) Reading(tracked run.Key) string {
	cell := Find(e.Run, tracked)
	switch {
	case cell == nil:
		return units.Missing
	case cell.Status != run.Valid:
		return strings.ToLower(cell.Status.Label())
	}
	return units.Figure(cell.TotalTPS, 1, "")
}
