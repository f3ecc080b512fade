package comparison

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// Value writes a setting's value, which is empty for a flag that is not set.
func Value(label string) string { return cmp.Or(setup.Short(label), "not set") }

// SettingChanges lists what changed: "block-size not set → 32; Engine version 1 → 2".
func SettingChanges(changes []setup.Pair) string {
	return strings.Join(lists.Mapped(changes, func(p setup.Pair) string { return p.Label + " " + Value(p.A) + " → " + Value(p.B) }), "; ")
}

// Summary sums a comparison up: "decode −7.2% over 22 cells, 3 cells lost".
func Summary(c *Comparison) string {
	if diff.Failed(c.B) {
		return "failed: " + phrase.AttemptReason(c.B)
	}
	parts := lists.Mapped(slices.Concat(c.Phases, c.Others), phaseChange)
	slower := slices.ContainsFunc(c.Phases, func(p PhaseChange) bool { return p.Verdict == match.Slower })
	if worst, ok := c.Worst.Get(); ok && !slower {
		parts = append(parts, phrase.Phase(c.WorstCell.Phase)+" "+units.Change(worst)+" with "+units.Cell(c.WorstCell))
	}
	return units.Join(", ", append(parts, CellsMoved(c, ", "))...)
}

func phaseChange(p PhaseChange) string {
	change := units.Change(p.Percent) + " over " + units.Count(p.Cells, "cell")
	if p.Metric != metric.Total.Name {
		change = phrase.MidSentence(p.label) + " " + change
	} else if p.Mixed {
		change += " (mixed)"
	}
	return phrase.Phase(p.Phase) + " " + change
}

// CellsMoved counts the cells that were gained and those that were lost.
func CellsMoved(c *Comparison, separator string) string {
	return units.Join(separator, phrase.UnlessZero(c.Gained, units.Count(c.Gained, "cell")+" gained"), phrase.UnlessZero(c.Lost, units.Count(c.Lost, "cell")+" lost"))
}

// changeCaveats words the caveats about what changed from an earlier run to a later one.
var changeCaveats = phrase.Book{
	"tools":     "The tool went from {0} to {1}. Each has its own prompts and its own way to count.",
	"outputs":   "The output length went from {0} to {1 token}.",
	"workloads": "The workload went from {0} to {1}.",
	"caches":    "The prompt cache went from {0} to {1}, which changes TTFT most.",
	"unlisted":  "The servers' options differ in ways that are not listed.",
}

// pooledCaveats words those that are about either run, and so are said once for all pairs.
var pooledCaveats = phrase.Book{
	"phase":    "{0} is compared only where both runs measured it.",
	"suspects": "Suspect cells are left out: {0}.",
	"attempts": "An attempt failed: {0}.",
}

// mostWarnings is how many of a sort people still read.
const mostWarnings = 6

// Warnings says why the figures of some pairs of runs may not be comparable.
func Warnings(comparisons ...*Comparison) []string {
	var list []string
	add := func(text string) {
		if len(list) < mostWarnings {
			list = lists.AppendNew(list, text)
		}
	}
	pooled := map[string][]string{}
	for _, c := range comparisons {
		for _, caveat := range c.Caveats {
			if kind := string(caveat.Kind); changeCaveats[kind] != "" {
				add(changeCaveats.Say(kind, phrase.FirstFew(caveat.A), phrase.FirstFew(caveat.B)))
			} else if pooledCaveats[kind] != "" {
				pooled[kind] = append(pooled[kind], lists.Mapped(slices.Concat(caveat.A, caveat.B), phrase.Cause)...)
			}
		}
		for _, p := range c.Unknown {
			if p.Group.Described() {
				add(p.Label + " is recorded in only one run of a pair, so it may have changed too.")
			} else if p.InA && p.InB {
				add("The launch command leaves " + p.Label + " open, so it may have changed too.")
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(pooled)) {
		list = append(list, pooledCaveats.Say(kind, phrase.Causes(pooled[kind])))
	}
	return list
}

// AllWarnings adds to [Warnings] what the runs leave unrecorded, and their own caveats.
func AllWarnings(comparisons []*Comparison) []string {
	list := Warnings(comparisons...)
	if slices.ContainsFunc(comparisons, func(c *Comparison) bool { return !setup.HasLaunch(c.A) || !setup.HasLaunch(c.B) }) {
		list = append(list, "These runs record no launch settings, so more than is listed may have changed between them.")
	}
	if slices.ContainsFunc(comparisons, func(c *Comparison) bool { return slices.ContainsFunc(c.A.Measurements, followsRate) }) {
		list = append(list, diff.Say("rate"))
	}
	own := RunWarnings(comparisons...)
	return append(list, own[:min(mostWarnings, len(own))]...)
}

// RunWarnings repeats the caveats of the runs themselves, each once, after the runs that have it.
func RunWarnings(comparisons ...*Comparison) []string {
	var texts []string
	ids := map[string][]string{}
	for _, c := range comparisons {
		for _, r := range [...]*run.Run{c.A, c.B} {
			for _, text := range r.Warnings {
				if ids[text] == nil {
					texts = append(texts, text)
				}
				ids[text] = append(ids[text], r.ID)
			}
		}
	}
	return lists.Mapped(texts, func(text string) string {
		return phrase.FirstFew(slices.Compact(slices.Sorted(slices.Values(ids[text])))) + ": " + text
	})
}

// followsRate reports whether a cell kept up with a set rate, so that its total says little.
func followsRate(m run.Measurement) bool {
	return m.RequestRate > 0 && m.RequestsPerS.Or(m.RequestRate) >= match.LeastCompleted*m.RequestRate
}
