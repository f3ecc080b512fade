package words

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/units"
)

func phaseName(phase run.Phase) string { return strings.ToLower(phase.Label()) }

// Value writes a setting's value, which is empty for a flag that is not set.
func Value(label string) string { return cmp.Or(label, "not set") }

// SettingChanges lists what changed: "block-size not set → 32; Engine version 1 → 2".
func SettingChanges(changes []setup.Pair) string {
	parts := make([]string, len(changes))
	for i, p := range changes {
		parts[i] = p.Label + " " + Value(p.A) + " → " + Value(p.B)
	}
	return strings.Join(parts, "; ")
}

// Comparison sums a comparison up: "decode −7.2% over 22 cells, 3 cells lost".
func Comparison(c *compare.Comparison) string {
	if compare.Failed(c.B) {
		return "failed: " + AttemptReason(c.B)
	}
	var parts []string
	slower := false
	for _, p := range c.Phases {
		part := phaseName(p.Phase) + " " + units.Change(p.Percent) + " over " + units.Count(p.Cells, "cell")
		if p.Mixed {
			part += " (mixed)"
		}
		parts, slower = append(parts, part), slower || p.Verdict == compare.Slower
	}
	for _, o := range c.Others {
		parts = append(parts, phaseName(o.Phase)+" "+midSentence(o.Metric.Label)+" "+units.Change(o.Percent)+" over "+units.Count(o.Cells, "cell"))
	}
	if worst, ok := c.Worst.Get(); ok && !slower {
		parts = append(parts, phaseName(c.WorstCell.Phase)+" "+units.Change(worst)+" with "+units.Cell(c.WorstCell))
	}
	return units.Join(", ", append(parts, cellsMoved(c.Gained, "gained"), cellsMoved(c.Lost, "lost"))...)
}

func cellsMoved(n int, how string) string {
	if n == 0 {
		return ""
	}
	return units.Count(n, "cell") + " " + how
}

// pairCaveats words the caveats that lie between an earlier run and a later one.
var pairCaveats = map[compare.CaveatKind]string{
	compare.ToolsDiffer:     "The tool went from {0} to {1}. Each has its own prompts and its own way to count.",
	compare.OutputsDiffer:   "The output length went from {0} to {1} tokens.",
	compare.WorkloadsDiffer: "The workload went from {0} to {1}.",
	compare.CachesDiffer:    "The prompt cache went from {0} to {1}, which changes TTFT most.",
	compare.OnePhase:        "{2} is compared only where both runs measured it.",
	compare.SuspectsLeftOut: "Suspect cells are left out: {2}.",
	compare.AttemptsFailed:  "An attempt failed: {2}.",
}

// ComparisonWarnings says why two runs' figures may not be comparable.
func ComparisonWarnings(c *compare.Comparison) []string {
	var list []string
	for _, caveat := range c.Caveats {
		if phrase, ok := pairCaveats[caveat.Kind]; ok {
			either := slices.Compact(slices.Sorted(slices.Values(nonEmpty(slices.Concat(caveat.A, caveat.B)...))))
			list = append(list, fillIn(phrase, firstFew(caveat.A), firstFew(caveat.B), cmp.Or(strings.TrimSuffix(firstFew(either), "."), DiffPhrases["noReason"])))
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

// warningsOf gathers the warnings of comparisons, up to a number that people still read.
func warningsOf(comparisons iter.Seq[*compare.Comparison]) []string {
	const most = 6
	var list []string
	for c := range comparisons {
		warnings := ComparisonWarnings(c)
		if !setup.HasLaunch(c.A) || !setup.HasLaunch(c.B) {
			warnings = append(warnings, "These runs record no launch settings, so more than is listed may have changed between them.")
		}
		if slices.ContainsFunc(c.A.Measurements, followsRate) {
			warnings = append(warnings, DiffPhrases["rate"])
		}
		for _, warning := range warnings {
			if len(list) < most && !slices.Contains(list, warning) {
				list = append(list, warning)
			}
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
		reasons = append(reasons, "so did server options that are not listed")
	}
	return SettingChanges(c.Changes) + ". " + And(reasons) + ", so the effect cannot be pinned on one setting."
}

// UnknownLabels names the settings of which it is not known whether they changed.
func UnknownLabels(c *compare.Comparison) []string {
	labels := make([]string, len(c.Unknown))
	for i, p := range c.Unknown {
		labels[i] = p.Label
	}
	return labels
}
