package history

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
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
	regressions := Newest(histories)
	all, recovered := len(regressions), lists.Count(regressions, func(r Dated) bool { return r.Recovery != nil })
	text := " in the history of " + units.Count(len(histories), "setup")
	switch {
	case all == 0:
		differ := func(e Entry) bool { return e.Step != nil && e.Step.Outcome == diff.OutcomeRunsDiffer }
		if slices.ContainsFunc(histories, func(h *History) bool { return slices.ContainsFunc(h.Entries, differ) }) {
			text += ", though some runs differ where nothing recorded changed"
		}
		return "No regression" + text + "."
	case recovered == all:
		text += ", since recovered"
	case recovered > 0:
		text += ", " + units.Int(recovered) + " of them since recovered"
	}
	return units.Count(all, "regression") + text + "."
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

// Aftermath says whether more than one thing may have caused a regression, and
// which run mended it, or else where the last run stands against the level before it.
func Aftermath(r *Regression) string {
	var cause, since string
	if len(r.Changes) > 1 {
		cause = units.Int(len(r.Changes)) + " things changed, so the fall cannot be pinned on one."
	}
	if r.Recovery != nil {
		since = "Recovered by " + when(r.Recovery, r.B) + "."
	} else if r.Latest != nil {
		since = "At " + when(r.Latest.B, r.B) + ", against " + when(r.A, r.Latest.B) + ": " + cmp.Or(comparison.Summary(r.Latest.Falls()), comparison.Summary(r.Latest)) + "."
	}
	return units.Join(" ", cause, since)
}

// StepVerdict is the heading of the diff that an entry's row leads to.
func StepVerdict(e Entry) string {
	if e.Regression != nil {
		return "▼ " + diff.Say(string(e.Regression.Outcome))
	}
	return diff.Say(string(e.Step.Outcome))
}

// StepNote says what a row's figures do not: since when it has fallen, why its
// fall is not counted, what makes it mixed, and the cells gained and lost.
func StepNote(h *History, e Entry) string {
	switch r := e.Regression; {
	case r != nil && (r.Gradual || len(r.Falls().Others) > 0 || len(r.Falls().Phases) == 0):
		return Fall(r)
	case r != nil || e.Step.Outcome != diff.OutcomeRegression:
		return units.Join("; ", e.Step.Sides, comparison.CellsMoved(e.Step, ", "))
	case len(h.Scatter) > 0 && !h.Entries[e.moment].momentRegressed:
		return "not counted: within scatter"
	}
	return "not counted again"
}
