package words

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

func phaseName(phase run.Phase) string { return strings.ToLower(phase.Label()) }

// Lengths names the lengths of a cell so that they can follow "at": "16K", "context 0".
// An end-to-end cell without any did not record them, and so is not at context 0.
func Lengths(k run.Key) string {
	if k.Context == 0 && k.OutputLength == 0 && k.Phase != run.EndToEnd {
		return "context 0"
	}
	return units.Row(k)
}

// Value writes a setting's value, which is empty for a flag that is not set.
func Value(label string) string { return cmp.Or(setup.Short(label), "not set") }

// SettingChanges lists what changed: "block-size not set → 32; Engine version 1 → 2".
func SettingChanges(changes []setup.Pair) string {
	return strings.Join(lists.Mapped(changes, func(p setup.Pair) string { return p.Label + " " + Value(p.A) + " → " + Value(p.B) }), "; ")
}

// Comparison sums a comparison up: "decode −7.2% over 22 cells, 3 cells lost".
func Comparison(c *compare.Comparison) string {
	if compare.Failed(c.B) {
		return "failed: " + AttemptReason(c.B)
	}
	parts := lists.Mapped(slices.Concat(c.Phases, c.Others), phaseChange)
	slower := slices.ContainsFunc(c.Phases, func(p compare.PhaseChange) bool { return p.Verdict == compare.Slower })
	if worst, ok := c.Worst.Get(); ok && !slower {
		parts = append(parts, phaseName(c.WorstCell.Phase)+" "+units.Change(worst)+" with "+units.Cell(c.WorstCell))
	}
	return units.Join(", ", append(parts, cellsMoved(c, ", "))...)
}

func phaseChange(p compare.PhaseChange) string {
	change := units.Change(p.Percent) + " over " + units.Count(p.Cells, "cell")
	if p.Metric != metric.Total.Name {
		m, _ := metric.Find(p.Metric)
		change = midSentence(m.Label) + " " + change
	} else if p.Mixed {
		change += " (mixed)"
	}
	return phaseName(p.Phase) + " " + change
}

// cellsMoved counts the cells that were gained and those that were lost.
func cellsMoved(c *compare.Comparison, separator string) string {
	return units.Join(separator, unlessZero(c.Gained, units.Count(c.Gained, "cell")+" gained"), unlessZero(c.Lost, units.Count(c.Lost, "cell")+" lost"))
}

// unlessZero returns the text about a count, or nothing for none.
func unlessZero(n int, text string) string {
	if n == 0 {
		return ""
	}
	return text
}

// pairCaveats words the caveats that lie between an earlier run and a later one, by kind.
var pairCaveats = Phrases{
	"tools":     "The tool went from {0} to {1}. Each has its own prompts and its own way to count.",
	"outputs":   "The output length went from {0} to {1} tokens.",
	"workloads": "The workload went from {0} to {1}.",
	"caches":    "The prompt cache went from {0} to {1}, which changes TTFT most.",
	"phase":     "{2} is compared only where both runs measured it.",
	"suspects":  "Suspect cells are left out: {2}.",
	"attempts":  "An attempt failed: {2}.",
}

// ComparisonWarnings says why two runs' figures may not be comparable.
func ComparisonWarnings(c *compare.Comparison) []string {
	var list []string
	for _, caveat := range c.Caveats {
		if kind := string(caveat.Kind); pairCaveats[kind] != "" {
			either := slices.Compact(slices.Sorted(slices.Values(nonEmpty(slices.Concat(caveat.A, caveat.B)...))))
			list = append(list, pairCaveats.say(kind, firstFew(caveat.A), firstFew(caveat.B), cause(firstFew(either))))
		}
	}
	for _, p := range c.Unknown {
		if p.Group.Described() {
			list = append(list, p.Label+" is recorded in only one run of a pair, so it may have changed too.")
		} else if p.InA && p.InB {
			list = append(list, "The launch command leaves "+p.Label+" open, so it may have changed too.")
		}
	}
	return list
}

// PairWarnings gathers the warnings of comparisons, up to a number that people still read.
func PairWarnings(comparisons []*compare.Comparison) []string {
	const most = 6
	var list []string
	for _, c := range comparisons {
		list = lists.AppendNew(list, ComparisonWarnings(c)...)
		if !setup.HasLaunch(c.A) || !setup.HasLaunch(c.B) {
			list = lists.AppendNew(list, "These runs record no launch settings, so more than is listed may have changed between them.")
		}
		if slices.ContainsFunc(c.A.Measurements, followsRate) {
			list = lists.AppendNew(list, say("rate"))
		}
		if len(list) >= most {
			return list[:most]
		}
	}
	return list
}

// followsRate reports whether a cell kept up with a set rate, so that its total says little.
func followsRate(m run.Measurement) bool {
	return m.RequestRate > 0 && m.RequestsPerS.Or(m.RequestRate) >= compare.LeastCompleted*m.RequestRate
}

// Confounded lists what changed across a comparison, and says why no one setting can be blamed.
func Confounded(c *compare.Comparison) string {
	reasons := []string{units.Count(len(c.Changes), "setting") + " changed"}
	if len(c.Changes) > 1 {
		reasons[0] += " together"
	}
	if len(c.Unknown) > 0 {
		reasons = append(reasons, "it is not known whether "+And(UnknownLabels(c))+" did")
	}
	if c.NamesDiffer {
		reasons = append(reasons, "the runs' names differ in more than that")
	}
	if c.UnlistedDiffer {
		reasons = append(reasons, "the servers' options differ in ways that are not listed")
	}
	return SettingChanges(c.Changes) + ". " + And(reasons) + ", so the effect cannot be pinned on one setting."
}

// UnknownLabels names the settings of which it is not known whether they changed.
func UnknownLabels(c *compare.Comparison) []string {
	return lists.Mapped(c.Unknown, func(p setup.Pair) string { return p.Label })
}
