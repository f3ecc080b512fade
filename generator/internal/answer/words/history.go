package words

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// HistoryNote says how to read the table of a history.
const HistoryNote = "Speeds are total tok/s, and each change is against the run before. A mean is geometric, over the cells that the two share. " +
	"A regression is a fall below the level that the setup had reached, in one step or in many."

// HistoryTitle names a history's setup in full.
func HistoryTitle(h *compare.History) string { return units.Join(" · ", h.Setup, h.Variant) }

// HistorySentence sums histories up.
func HistorySentence(histories []*compare.History) string {
	if len(histories) == 0 {
		return "No setup was measured at more than one engine version or date."
	}
	var all, recovered int
	for _, h := range histories {
		for _, r := range h.Regressions() {
			all++
			recovered += lists.OneIf(r.Recovered)
		}
	}
	text := " in the history of " + units.Count(len(histories), "setup")
	switch {
	case all == 0:
		return "No regression" + text + "."
	case recovered == all:
		text += ", since recovered"
	case recovered > 0:
		text += ", " + units.Int(recovered) + " of them since recovered"
	}
	return units.Count(all, "regression") + text + "."
}

// HistoryWarnings returns the reasons to doubt that entries of a history can be compared.
func HistoryWarnings(entries []compare.Entry) []string {
	steps := lists.Mapped(entries, func(e compare.Entry) *compare.Comparison { return e.Step })
	return PairWarnings(slices.DeleteFunc(steps, func(step *compare.Comparison) bool { return step == nil }))
}

// ScatterNote says how far a long history's runs stray by chance. It is empty for a short one.
func ScatterNote(h *compare.History) string {
	var parts []string
	for _, phase := range run.Phases {
		if scatter := h.Scatter[phase]; scatter >= 0.05 {
			parts = append(parts, units.Fixed(scatter, 1)+"% in "+phaseName(phase))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "Runs scatter by " + And(parts) + ", which a regression must stand out from."
}

// Day returns a run's date without the time.
func Day(r *run.Run) string {
	day, _, _ := strings.Cut(r.Date, "T")
	return day
}

// Release returns a run's version or build, with a commit cut short.
func Release(r *run.Run) string { return setup.Short(compare.Release(r)) }

// moment names a run of a history by what tells it from another: its version, day or time.
func moment(r, other *run.Run) string {
	switch {
	case Release(r) != Release(other):
		return cmp.Or(Release(r), Day(r))
	case Day(r) != Day(other):
		return cmp.Or(Day(r), Release(r))
	}
	return cmp.Or(r.Date, r.ID)
}

// Occasion says what happened across a regression: what changed, or else which dates it lies between.
func Occasion(r *compare.Regression) string {
	if len(r.Changes) > 0 {
		return SettingChanges(r.Changes)
	}
	return moment(r.A, r.B) + " → " + moment(r.B, r.A)
}

// Fall says what makes a regression one: "decode −7.8% over 4 cells since 0.9.0".
func Fall(r *compare.Regression) string {
	text := Comparison(r.Falls())
	if r.Gradual {
		text += " since " + moment(r.A, r.B)
	}
	return text
}

// Aftermath says where the last run stands against the level before a regression.
func Aftermath(r *compare.Regression) string {
	switch {
	case r.Latest == nil:
		return ""
	case r.Recovered:
		return "Recovered by " + moment(r.Latest.B, r.B) + "."
	}
	return "At " + moment(r.Latest.B, r.B) + ", against " + moment(r.A, r.Latest.B) + ": " + cmp.Or(Comparison(r.Latest.Falls()), Comparison(r.Latest)) + "."
}

// StepVerdict says in a word or two what became of a run against the one before it.
func StepVerdict(h *compare.History, e compare.Entry) string {
	has := func(test func(compare.PhaseChange) bool) bool { return slices.ContainsFunc(e.Step.Phases, test) }
	moved := func(verdict compare.Verdict) bool {
		return has(func(p compare.PhaseChange) bool { return p.Verdict == verdict && !h.WithinScatter(p) })
	}
	switch {
	case e.Regression != nil:
		return "▼ Regression"
	case compare.Failed(e.Run):
		return "Failed"
	case has(func(p compare.PhaseChange) bool { return p.Mixed }), moved(compare.Faster) && moved(compare.Slower):
		return "Mixed"
	case moved(compare.Slower), e.Step.Lost > 0:
		return "Slower"
	case moved(compare.Faster):
		return "Faster"
	case has(func(p compare.PhaseChange) bool { return p.Verdict != compare.Same }):
		return "Within scatter"
	}
	return "Level"
}

// StepNote says what a row's figures do not: since when it has fallen, and the cells gained and lost.
func StepNote(e compare.Entry) string {
	if r := e.Regression; r != nil && (r.Gradual || len(r.Falls().Others) > 0 || len(r.Falls().Phases) == 0) {
		return Fall(r)
	}
	return cellsMoved(e.Step, ", ")
}
