package effects

import (
	"slices"
	"strings"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// Sentence sums the findings up.
func Sentence(f *Findings) string {
	if len(f.Settings) == 0 && f.Unrecorded > 0 {
		return "No two runs are known to differ in exactly one setting."
	}
	if len(f.Settings) == 0 {
		return "No two runs differ in exactly one setting."
	}
	first := f.Settings[0]
	opening, lead := units.Count(len(f.Settings), "setting")+" changed alone, in "+units.Count(len(f.pairs), "pair")+" of runs. ", "The largest effect is that of "
	switch {
	case len(f.Settings) == 1:
		opening, lead = "", "Only one setting changed alone, "
	case f.Settings[len(f.Settings)-1].Narrow:
		lead = "Of those measured widely, the largest effect is that of "
	}
	return opening + lead + settingName(first) + ": " + RankingHeadline(first.Rankings[0], f.Threshold) + "."
}

// Headline gives the largest effect in a few words: its median if the setups agree, else
// its range. It is empty where so few words would mislead.
func Headline(f *Findings) string {
	const longestValues = 50
	if len(f.Settings) == 0 || len(f.Settings[0].Rankings[0].Spans) == 0 {
		return ""
	}
	span := f.Settings[0].Rankings[0].Spans[0]
	p, amount := span.Phase, units.Change(span.Phase.Percent)
	switch {
	case p.Crossover || len(span.From+span.To) > longestValues:
		return ""
	case p.varies():
		amount = p.Setups.span() + ", depending on the setup"
	case p.Verdict == Mixed || p.Verdict == match.Same:
		return ""
	case len(p.Setups) > 1:
		amount = "a median of " + amount
	}
	return f.Settings[0].Label + " " + comparison.Value(span.From) + " → " + comparison.Value(span.To) + " moves " + phrase.Phase(p.Phase) + " by " + amount
}

// settingName names a setting within a sentence.
func settingName(s *SettingEffects) string {
	if s.Label != s.Name && s.Label[1] >= 'a' {
		return "the " + phrase.MidSentence(s.Label)
	}
	return s.Label
}

// UnrecordedNote counts the runs that are no evidence. It is empty for none.
func UnrecordedNote(f *Findings) string {
	return phrase.UnlessZero(f.Unrecorded, "Not used as evidence: "+units.Count(f.Unrecorded, "run")+" with no recorded settings or model.")
}

// RankingHeadline says in a clause what a setting's values did in the phase where they differ most.
func RankingHeadline(r *ValueRanking, threshold float64) string {
	var clauses []string
	effects := r.Effects
	if len(r.Spans) > 0 {
		clauses = append(clauses, spanClause(r, r.Spans[0], threshold))
		effects = append([]*Effect{r.Spans[0].Effect}, effects...)
	}
	if i := slices.IndexFunc(effects, func(e *Effect) bool { return capacityText(e) != "" }); i >= 0 {
		clauses = append(clauses, withValue(effects[i].To)+", "+withVerb.Replace(capacityText(effects[i])))
	}
	return strings.Join(clauses, "; ")
}

var withVerb = strings.NewReplacer("cells ", "cells are ", "cell ", "cell is ")

// RankingSentences says for each phase which value is fastest, by how much, and where that does not hold.
func RankingSentences(r *ValueRanking, threshold float64) []string {
	return lists.Mapped(r.Spans, func(span Span) string {
		faster := phrase.UnlessZero(len(span.Faster), "Faster still, but measured on few setups: "+phrase.FewOf(span.Faster, comparison.Value)+".")
		return units.Join(" ", phrase.Capitalized(spanClause(r, span, threshold))+".", faster, exceptions(span.Phase), extremes(span.Phase))
	})
}

func withValue(label string) string {
	switch label {
	case "":
		return "without it"
	case "true":
		return "with it"
	case "on", "off":
		return "with it " + label
	case "false":
		return "with it off"
	}
	return "with " + label
}

func spanClause(r *ValueRanking, span Span, threshold float64) string {
	from, to := withValue(span.From), withValue(span.To)
	if len(r.Effects) > 2 && span.Decided() {
		best := " (the fastest)"
		if span.Shared {
			best = " (among the fastest)"
		}
		if span.To == span.Best {
			from, to = from+" (the slowest)", to+best
		} else {
			from, to = from+best, to+" (the slowest)"
		}
	}
	return phaseClause(span.Phase, from, to, threshold)
}

// EffectSentences says what a change did in each phase.
func EffectSentences(e *Effect, threshold float64) []string {
	return lists.Mapped(e.Phases, func(p PhaseEffect) string {
		clause := phaseClause(&p, withValue(e.From), withValue(e.To), threshold)
		return units.Join(" ", phrase.Capitalized(clause)+".", exceptions(&p), extremes(&p))
	})
}

// phaseClause says what happened in a phase, and how far the evidence agrees.
func phaseClause(p *PhaseEffect, from, to string, threshold float64) string {
	phase, change := phrase.Phase(p.Phase), units.Change(p.Percent)
	if p.Phase == run.EndToEnd {
		phase = "end-to-end speed"
	}
	switch {
	case p.Crossover:
		return phase + " is mixed: " + amount(p.Most.Percent) + " " + to + " than " + from + " at " + p.Most.Place +
			", but " + amount(p.Least.Percent) + " at " + p.Least.Place + setupRange(p)
	case p.varies() && (p.Verdict == Mixed || p.Verdict == match.Same):
		count := func(verdict match.Verdict) string { return units.Int(p.Setups.count(verdict)) }
		return phase + " depends on the setup: faster " + to + " than " + from + " on " + count(match.Faster) + " of " +
			units.Count(len(p.Setups), "setup") + " and slower on " + count(match.Slower) + setupRange(p)
	case p.Verdict == Mixed:
		return phase + " is faster " + to + " than " + from + " in some pairs and slower in others (" + p.Pairs.span() + ")"
	case p.Verdict == match.Same && apart(0, p.Percent, threshold):
		return phase + " is too noisy to judge: " + amount(p.Percent) + " " + to + " than " + from + ", which is within the spread of its repeats"
	case p.Verdict == match.Same:
		return phase + " is about the same " + to + " as " + from + " (" + change + ")" + support(p)
	}
	return phase + " is " + amount(p.Percent) + " " + to + " than " + from + support(p)
}

func amount(percent float64) string {
	if percent < 0 {
		return units.Fixed(-percent, 1) + "% slower"
	}
	return units.Fixed(percent, 1) + "% faster"
}

func support(p *PhaseEffect) string {
	evidence := p.evidence()
	if len(evidence) == 1 {
		return ", in a single pair"
	}
	how := ", as the mean of " + units.Count(len(evidence), "pair") + " on one setup, "
	if len(p.Setups) > 1 {
		how = ", as the median of " + units.Count(len(evidence), "setup") + ", "
	}
	switch n := evidence.count(p.Verdict); n {
	case len(evidence):
		return how + "all of which agree"
	case 1:
		return how + "of which 1 agrees" + setupRange(p)
	default:
		return how + "of which " + units.Int(n) + " agree" + setupRange(p)
	}
}

// agreement counts the setups, or on one setup the pairs, that share a phase's verdict.
func agreement(p *PhaseEffect) string {
	switch {
	case p.Crossover:
		return "mixed"
	case p.Verdict == Mixed && len(p.Setups) > 1:
		return "faster on " + units.Int(p.Setups.count(match.Faster)) + ", slower on " + units.Int(p.Setups.count(match.Slower))
	case p.Verdict == Mixed:
		return "pairs disagree"
	case len(p.Pairs) > 1:
		return units.Int(p.evidence().count(p.Verdict)) + " of " + units.Int(len(p.evidence())) + " agree"
	}
	return ""
}

// setupRange gives the setups at both ends, where a median would hide them.
func setupRange(p *PhaseEffect) string {
	if !p.varies() {
		return ""
	}
	end := func(s Result) string { return units.Change(s.Percent) + " for " + setupName(p, s) }
	return ", ranging from " + end(p.Setups[0]) + " to " + end(p.Setups[len(p.Setups)-1])
}

func exceptions(p *PhaseEffect) string {
	others := p.Exceptions()
	if len(others) == 0 || p.varies() {
		return ""
	}
	opening := "The exceptions are "
	if len(others) == 1 {
		opening = "The exception is "
	}
	return opening + phrase.FewOf(others, func(s Result) string {
		change := units.Change(s.Percent)
		if s.Verdict == Mixed {
			change += ", pairs disagree"
		}
		return setupName(p, s) + " (" + change + ")"
	}) + "."
}

// setupName names a setup by its model, and by what else tells it from the phase's others.
func setupName(p *PhaseEffect, s Result) string {
	name := setup.Model(s.Run).Label
	if slices.ContainsFunc(p.Setups, func(other Result) bool {
		return other.Run.Model.Label() == s.Run.Model.Label() && other.Run.Engine.Quantization != s.Run.Engine.Quantization
	}) {
		name = units.Join(" ", name, s.Run.Engine.Quantization)
	}
	if slices.ContainsFunc(p.Setups, func(other Result) bool { return setup.Machine(other.Run).Key != setup.Machine(s.Run).Key }) {
		name = units.Join(" on ", name, setup.Machine(s.Run).Label)
	}
	return name
}

// extremes says at which load or context a change is largest and smallest.
func extremes(p *PhaseEffect) string {
	if p.Most == p.Least || p.Crossover || p.varies() || p.Percent < p.Least.Percent || p.Percent > p.Most.Percent {
		return ""
	}
	at := func(e Extreme) string { return units.Change(e.Percent) + " at " + e.Place }
	return "The change runs from " + at(p.Least) + " to " + at(p.Most) + "."
}

// capacityText says what became of the cells that only one side of an effect can carry.
func capacityText(e *Effect) string {
	if len(e.Pairs) == 1 {
		return comparison.CellsMoved(e.Pairs[0], " and ")
	}
	gained := lists.Count(e.Pairs, func(c *comparison.Comparison) bool { return c.Gained > 0 })
	lost := lists.Count(e.Pairs, func(c *comparison.Comparison) bool { return c.Lost > 0 })
	in := func(n int, how string) string {
		return phrase.UnlessZero(n, "cells "+how+" in "+units.Int(n)+" of "+units.Count(len(e.Pairs), "pair"))
	}
	return units.Join(" and ", in(gained, "gained"), in(lost, "lost"))
}

// Note says how to read the tables of effects.
func Note(threshold float64) string {
	return "A pair is two runs that differ in this setting alone, and a setup is one model on one machine. Figures are changes in total tok/s: " +
		"the geometric mean of a setup's pairs, and the median over setups. ▲ and ▼ mark where the slower is over " +
		units.Short(threshold) + "% behind the faster, and beyond any measured noise. A cell is lost when it no longer fits or fails."
}

// WhyConfounded lists what changed across a comparison, and says why no one setting can be blamed.
func WhyConfounded(c *comparison.Comparison) string {
	reasons := []string{units.Count(len(c.Changes), "setting") + " changed"}
	if len(c.Changes) > 1 {
		reasons[0] += " together"
	}
	if len(c.Unknown) > 0 {
		reasons = append(reasons, "it is not known whether "+phrase.And(unknownLabels(c))+" did")
	}
	if c.UnlistedDiffer {
		reasons = append(reasons, "the servers' options differ in ways that are not listed")
	}
	why := comparison.SettingChanges(c.Changes) + ". " + phrase.And(reasons) + ", so the effect cannot be pinned on one setting."
	return units.Join(" ", why, units.Join(" ", comparison.RunWarnings(c)...))
}

// unknownLabels names the settings of which it is not known whether they changed.
func unknownLabels(c *comparison.Comparison) []string {
	return lists.Mapped(c.Unknown, func(p setup.Pair) string { return p.Label })
}
