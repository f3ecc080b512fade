package history

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// Note says how to read the table of a history.
const Note = "Speeds are total tok/s, and each change is against the run before. A mean is geometric, over the cells that the two share. " +
	"A regression is a fall below the level that the setup had reached, in one step or in many."

// Title names a history's setup in full.
func Title(h *History) string { return units.Join(" · ", h.Setup, h.Variant) }

// Sentence sums histories up.
func Sentence(histories []*History) string {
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

// Warnings returns the reasons to doubt that entries of a history can be compared.
func Warnings(entries []Entry) []string {
	steps := lists.Mapped(entries, func(e Entry) *comparison.Comparison { return e.Step })
	return comparison.AllWarnings(slices.DeleteFunc(steps, func(step *comparison.Comparison) bool { return step == nil }))
}

// ScatterNote says how far a long history's runs stray by chance. It is empty for a short one.
func ScatterNote(h *History) string {
	var parts []string
	for _, phase := range run.Phases {
		if scatter := h.Scatter[phase]; scatter >= 0.05 {
			parts = append(parts, units.Fixed(scatter, 1)+"% in "+phrase.Phase(phase))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "Runs scatter by " + phrase.And(parts) + ", which a regression must stand out from."
}

// shortRelease returns a run's version or build, with a commit cut short.
func shortRelease(r *run.Run) string { return setup.Short(Release(r)) }

// when names a run of a history by what tells it from another: its version, day or time.
func when(r, other *run.Run) string {
	switch {
	case shortRelease(r) != shortRelease(other):
		return cmp.Or(shortRelease(r), phrase.Day(r))
	case phrase.Day(r) != phrase.Day(other):
		return cmp.Or(phrase.Day(r), shortRelease(r))
	}
	return cmp.Or(r.Date, r.ID)
}

// Occasion says what happened across a regression: what changed, or else which dates it lies between.
func Occasion(r *Regression) string {
	if len(r.Changes) > 0 {
		return comparison.SettingChanges(r.Changes)
	}
	return when(r.A, r.B) + " → " + when(r.B, r.A)
}

// Fall says what makes a regression one: "decode −7.8% over 4 cells since 0.9.0".
func Fall(r *Regression) string {
	text := comparison.Summary(r.Falls())
	if r.Gradual {
		text += " since " + when(r.A, r.B)
	}
	return text
}

// Aftermath says where the last run stands against the level before a regression.
func Aftermath(r *Regression) string {
	switch {
	case r.Latest == nil:
		return ""
	case r.Recovered:
		return "Recovered by " + when(r.Latest.B, r.B) + "."
	}
	return "At " + when(r.Latest.B, r.B) + ", against " + when(r.A, r.Latest.B) + ": " + cmp.Or(comparison.Summary(r.Latest.Falls()), comparison.Summary(r.Latest)) + "."
}

// StepVerdict says in a word or two what became of a run against the one before it.
func StepVerdict(h *History, e Entry) string {
	has := func(test func(comparison.PhaseChange) bool) bool { return slices.ContainsFunc(e.Step.Phases, test) }
	moved := func(verdict match.Verdict) bool {
		return has(func(p comparison.PhaseChange) bool { return p.Verdict == verdict && !h.WithinScatter(p) })
	}
	switch {
	case e.Regression != nil:
		return "▼ Regression"
	case diff.Failed(e.Run):
		return "Failed"
	case has(func(p comparison.PhaseChange) bool { return p.Mixed }), moved(match.Faster) && moved(match.Slower):
		return "Mixed"
	case moved(match.Slower), e.Step.Lost > 0:
		return "Slower"
	case moved(match.Faster):
		return "Faster"
	case has(func(p comparison.PhaseChange) bool { return p.Verdict != match.Same }):
		return "Within scatter"
	}
	return "Level"
}

// StepNote says what a row's figures do not: since when it has fallen, and the cells gained and lost.
func StepNote(e Entry) string {
	if r := e.Regression; r != nil && (r.Gradual || len(r.Falls().Others) > 0 || len(r.Falls().Phases) == 0) {
		return Fall(r)
	}
	return comparison.CellsMoved(e.Step, ", ")
}
