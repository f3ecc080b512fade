package words

import (
	"slices"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// EffectsSentence sums the findings up.
func EffectsSentence(f *compare.Findings) string {
	if len(f.Settings) == 0 && f.Unrecorded > 0 {
		return "No two runs are known to differ in exactly one setting."
	}
	if len(f.Settings) == 0 {
		return "No two runs differ in exactly one setting."
	}
	pairs := 0
	for _, s := range f.Settings {
		pairs += len(s.Pairs())
	}
	first := f.Settings[0]
	opening, lead := units.Count(len(f.Settings), "setting")+" changed alone, in "+units.Count(pairs, "pair")+" of runs. ", "The largest effect is that of "
	switch {
	case len(f.Settings) == 1:
		opening, lead = "", "Only one setting changed alone, "
	case f.Settings[len(f.Settings)-1].Narrow:
		lead = "Of those measured widely, the largest effect is that of "
	}
	return opening + lead + settingName(first) + ": " + RankingHeadline(first.Rankings[0], f.Threshold) + "."
}

// settingName names a setting within a sentence.
func settingName(s *compare.SettingEffects) string {
	if s.Label != s.Name && s.Label[1] >= 'a' {
		return "the " + midSentence(s.Label)
	}
	return s.Label
}

// UnrecordedNote counts the runs that are no evidence. It is empty for none.
func UnrecordedNote(f *compare.Findings) string {
	return unlessZero(f.Unrecorded, "Not used as evidence: "+units.Count(f.Unrecorded, "run")+" with no recorded settings or model.")
}

// RankingHeadline says in a clause what a setting's values did in the phase where they differ most.
func RankingHeadline(r *compare.ValueRanking, threshold float64) string {
	var clauses []string
	effects := r.Effects
	if len(r.Spans) > 0 {
		clauses = append(clauses, spanClause(r, r.Spans[0], threshold))
		effects = append([]*compare.Effect{r.Spans[0].Effect}, effects...)
	}
	if i := slices.IndexFunc(effects, func(e *compare.Effect) bool { return Capacity(e) != "" }); i >= 0 {
		clauses = append(clauses, withValue(effects[i].To)+", "+withVerb.Replace(Capacity(effects[i])))
	}
	return strings.Join(clauses, "; ")
}

var withVerb = strings.NewReplacer("cells ", "cells are ", "cell ", "cell is ")

// RankingSentences says for each phase which value is fastest, by how much, and where that does not hold.
func RankingSentences(r *compare.ValueRanking, threshold float64) []string {
	var list []string
	for _, span := range r.Spans {
		text := Capitalized(spanClause(r, span, threshold)) + "."
		if span.Decided() && len(span.Level) > 0 {
			text += " Within " + units.Short(threshold) + "% of the fastest: " + fewOf(span.Level, Value) + "."
		}
		if len(span.Faster) > 0 {
			text += " Faster still, but measured on few setups: " + fewOf(span.Faster, Value) + "."
		}
		list = append(list, units.Join(" ", text, exceptions(span.Phase), extremes(span.Phase)))
	}
	return list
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

func spanClause(r *compare.ValueRanking, span compare.Span, threshold float64) string {
	from, to := withValue(span.From), withValue(span.To)
	if len(r.Effects) > 2 && span.Decided() {
		best := " (the fastest)"
		if len(span.Level) > 0 {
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
func EffectSentences(e *compare.Effect, threshold float64) []string {
	return lists.Mapped(e.Phases, func(p compare.PhaseEffect) string {
		clause := phaseClause(&p, withValue(e.From), withValue(e.To), threshold)
		return units.Join(" ", Capitalized(clause)+".", exceptions(&p), extremes(&p))
	})
}

// phaseClause says what happened in a phase, and how far the evidence agrees.
func phaseClause(p *compare.PhaseEffect, from, to string, threshold float64) string {
	phase, change := phaseName(p.Phase), units.Change(p.Percent)
	if p.Phase == run.EndToEnd {
		phase = "end-to-end speed"
	}
	switch {
	case p.Crossover:
		return phase + " is mixed: " + amount(p.Most.Percent) + " " + to + " than " + from + " " + extremePlace(p.Most) +
			", but " + amount(p.Least.Percent) + " " + extremePlace(p.Least)
	case p.Verdict == compare.Mixed && len(p.Setups) > 1:
		count := func(verdict compare.Verdict) string { return units.Int(setupsWith(p, verdict)) }
		return phase + " depends on the setup: faster " + to + " than " + from + " on " + count(compare.Faster) + " of " +
			units.Count(len(p.Setups), "setup") + " and slower on " + count(compare.Slower) + " (median " + change + ")"
	case p.Verdict == compare.Mixed:
		return phase + " is faster " + to + " than " + from + " in some pairs and slower in others (" + units.Change(p.Low) + " to " + units.Change(p.High) + ")"
	case p.Verdict == compare.Same && metric.Apart(100, 100+p.Percent, threshold):
		return phase + " is too noisy to judge: " + amount(p.Percent) + " " + to + " than " + from + ", which is within the spread of its repeats"
	case p.Verdict == compare.Same:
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

func setupsWith(p *compare.PhaseEffect, verdict compare.Verdict) int {
	return lists.Count(p.Setups, func(s compare.SetupEffect) bool { return s.Verdict == verdict })
}

func support(p *compare.PhaseEffect) string {
	switch {
	case len(p.Setups) > 1:
		return ", as the median of " + units.Count(len(p.Setups), "setup") + ", " + agreeing(setupsWith(p, p.Verdict), len(p.Setups))
	case p.Pairs > 1:
		return ", as the mean of " + units.Count(p.Pairs, "pair") + " on one setup, " + agreeing(p.Agreeing, p.Pairs)
	}
	return ", in a single pair"
}

func agreeing(n, of int) string {
	switch n {
	case of:
		return "all of which agree"
	case 1:
		return "of which 1 agrees"
	}
	return "of which " + units.Int(n) + " agree"
}

// Agreement counts the setups, or on one setup the pairs, that share a phase's verdict.
func Agreement(p *compare.PhaseEffect) string {
	switch {
	case p.Crossover:
		return "mixed"
	case p.Verdict == compare.Mixed && len(p.Setups) > 1:
		return "faster on " + units.Int(setupsWith(p, compare.Faster)) + ", slower on " + units.Int(setupsWith(p, compare.Slower))
	case p.Verdict == compare.Mixed:
		return "pairs disagree"
	case len(p.Setups) > 1:
		return units.Int(setupsWith(p, p.Verdict)) + " of " + units.Int(len(p.Setups)) + " agree"
	case p.Pairs > 1:
		return units.Int(p.Agreeing) + " of " + units.Int(p.Pairs) + " agree"
	}
	return ""
}

func exceptions(p *compare.PhaseEffect) string {
	others := p.Exceptions()
	if len(others) == 0 {
		return ""
	}
	machines := slices.ContainsFunc(p.Setups, func(s compare.SetupEffect) bool {
		return setup.Machine(s.Run).Key != setup.Machine(p.Setups[0].Run).Key
	})
	opening := "The exceptions are "
	if len(others) == 1 {
		opening = "The exception is "
	}
	return opening + fewOf(others, func(s compare.SetupEffect) string {
		name, change := setup.Model(s.Run).Label, units.Change(s.Percent)
		if slices.ContainsFunc(p.Setups, func(other compare.SetupEffect) bool {
			return other.Run.Model.Label() == s.Run.Model.Label() && other.Run.Engine.Quantization != s.Run.Engine.Quantization
		}) {
			name = units.Join(" ", name, s.Run.Engine.Quantization)
		}
		if machines {
			name = units.Join(" on ", name, setup.Machine(s.Run).Label)
		}
		if s.Verdict == compare.Mixed {
			change += ", pairs disagree"
		}
		return name + " (" + change + ")"
	}) + "."
}

func extremePlace(e compare.Extreme) string {
	if e.ByLoad {
		return "at " + units.Load(e.Key)
	}
	return "at " + Lengths(e.Key)
}

// extremes says at which load or context a change is largest and smallest.
func extremes(p *compare.PhaseEffect) string {
	if p.Most == p.Least || p.Crossover || p.Percent < p.Least.Percent || p.Percent > p.Most.Percent {
		return ""
	}
	at := func(e compare.Extreme) string { return units.Change(e.Percent) + " " + extremePlace(e) }
	return "The change runs from " + at(p.Least) + " to " + at(p.Most) + "."
}

// Capacity says what became of the cells that only one side of an effect can carry.
func Capacity(e *compare.Effect) string {
	if len(e.Pairs) == 1 {
		return cellsMoved(e.Pairs[0], " and ")
	}
	gained := lists.Count(e.Pairs, func(c *compare.Comparison) bool { return c.Gained > 0 })
	lost := lists.Count(e.Pairs, func(c *compare.Comparison) bool { return c.Lost > 0 })
	in := func(n int, how string) string {
		return unlessZero(n, "cells "+how+" in "+units.Int(n)+" of "+units.Count(len(e.Pairs), "pair"))
	}
	return units.Join(" and ", in(gained, "gained"), in(lost, "lost"))
}

// EffectsNote says how to read the tables of effects.
func EffectsNote(threshold float64) string {
	return "A pair is two runs that differ in this setting alone, and a setup is one model on one machine. Figures are changes in total tok/s: " +
		"the geometric mean of a setup's pairs, and the median over setups. ▲ and ▼ mark changes beyond " +
		units.Short(threshold) + "% and beyond any measured noise. A cell is lost when it no longer fits or fails."
}
