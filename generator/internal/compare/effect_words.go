package compare

import (
	"strings"

	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/units"
)

// An EffectPart is one part of an effect's summary.
type EffectPart struct {
	Text    string
	Verdict Verdict
}

// Parts returns the change of each phase, then the cells gained and lost.
func (e *Effect) Parts() []EffectPart {
	var parts []EffectPart
	for _, p := range e.Phases {
		text := strings.ToLower(p.Phase.Label()) + " " + units.Change(p.Percent)
		if p.Verdict == Mixed {
			text += " (pairs disagree)"
		}
		parts = append(parts, EffectPart{text, p.Verdict})
	}
	for _, text := range capacityChanges(e.Gained, 0) {
		parts = append(parts, EffectPart{text, Gained})
	}
	for _, text := range capacityChanges(0, e.Lost) {
		parts = append(parts, EffectPart{text, Lost})
	}
	return parts
}

// Overall sums an effect up: "prefill −3.0%, decode +41.2%, 2 cells lost".
func (e *Effect) Overall() string {
	var texts []string
	for _, part := range e.Parts() {
		texts = append(texts, part.Text)
	}
	return strings.Join(texts, ", ")
}

// Sentence says what happened in a phase, how far the pairs agree, and at which
// load it matters most.
func (p PhaseEffect) Sentence(threshold float64) string {
	text := p.Phase.Label() + " is " + string(p.Verdict) + ": " + units.Change(p.Percent)
	switch p.Verdict {
	case Same:
		text = p.Phase.Label() + " shows no clear change: " + units.Change(p.Percent)
		if metric.Apart(100, 100+p.Percent, threshold) {
			text = p.Phase.Label() + " moved by less than its repeats differ: " + units.Change(p.Percent)
		}
	case Mixed:
		text = p.Phase.Label() + " is faster in some pairs and slower in others: " + units.Change(p.Percent)
	default:
	}
	span := ", from " + units.Change(p.Low) + " to " + units.Change(p.High) + "."
	switch {
	case p.Pairs == 1:
		text += " in a single pair."
	case p.Verdict == Mixed:
		text += " over " + units.Count(p.Pairs, "pair") + span
	default:
		text += ", with " + units.Int(p.Agreeing) + " of " + units.Count(p.Pairs, "pair") + " agreeing" + span
	}
	best, worst, differ := p.Extremes(threshold)
	at := func(l LoadEffect) string { return " at " + units.Load(l.Key) + " (" + units.Change(l.Percent) + ")" }
	switch {
	case !differ:
		return text
	case worst.Percent >= 0:
		return text + " It helps most" + at(best) + " and least" + at(worst) + "."
	case best.Percent <= 0:
		return text + " It hurts most" + at(worst) + " and least" + at(best) + "."
	}
	return text + " It helps most" + at(best) + " and hurts most" + at(worst) + "."
}

// Caveats returns the reasons to doubt that the effect's pairs can be compared.
func (e *Effect) Caveats() []string {
	var list []string
	for _, pair := range e.Pairs {
		list = pair.addCaveats(list)
	}
	return list
}

// Explain lists what changed, and says that no one setting can be blamed.
func (c Confounded) Explain() string { return Changes(c.Changed) + ". " + c.Reason() }

// Reason says why the comparison is evidence for no setting.
func (c Confounded) Reason() string {
	text := units.Count(len(c.Changed), "setting") + " changed"
	if len(c.Changed) > 1 {
		text += " together"
	}
	if len(c.Unknown) > 0 {
		text += " and only one of the runs records " + strings.Join(c.Unknown, ", ")
	}
	return text + ", so the effect cannot be pinned on one setting."
}

// Text returns a cell's mean change, or what became of the cell when the pairs
// gained or lost it.
func (c *CellEffect) Text() string {
	share := func(n int) string {
		if n == c.Pairs {
			return ""
		}
		return " in " + units.Int(n) + " of " + units.Int(c.Pairs)
	}
	switch {
	case c.Gained > 0 && c.Lost > 0:
		return "gained in " + units.Int(c.Gained) + ", lost in " + units.Int(c.Lost)
	case c.Gained > 0:
		return "gained" + share(c.Gained)
	case c.Lost > 0:
		return "lost" + share(c.Lost)
	}
	return marks[c.Verdict] + units.Change(c.Percent.Or(0))
}

var marks = map[Verdict]string{Faster: "▲ ", Slower: "▼ ", Mixed: "▲▼ "}

// Sentence sums the findings up.
func (f *Findings) Sentence() string {
	if len(f.Settings) == 0 {
		return "No two runs differ in exactly one setting."
	}
	pairs := 0
	for _, s := range f.Settings {
		pairs += s.Pairs()
	}
	largest := f.Settings[0].Largest()
	return units.Count(len(f.Settings), "setting") + " changed alone, in " + units.Count(pairs, "pair") + " of runs. " +
		"The largest effect is that of " + largest.String() + ": " + largest.Overall() + "."
}

// UnrecordedNote counts the runs that are no evidence. It is empty for none.
func (f *Findings) UnrecordedNote() string {
	if f.Unrecorded == 0 {
		return ""
	}
	return "Not used as evidence: " + units.Count(f.Unrecorded, "run") + " with no recorded launch settings or model."
}

// Changes lists what changed across a comparison, with semicolons between.
func Changes(list []SettingChange) string {
	parts := make([]string, len(list))
	for i, change := range list {
		parts[i] = change.String()
	}
	return strings.Join(parts, "; ")
}
