package diff

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// Warnings says, in whole sentences, why the figures of a diff may not be comparable.
func Warnings(d *Difference) []string {
	var list []string
	if !d.Comparable() && !Failed(d.A) && !Failed(d.B) {
		list = append(list, Say("noCell", coverage(d.A), coverage(d.B)))
		if a, b := namedWorkloads(d.A), namedWorkloads(d.B); a != b && a != "" && b != "" {
			list = append(list, Say(string(WorkloadsDiffer), a, b))
		}
	}
	if d.Repeat && d.Outcome() == OutcomeRunsDiffer {
		list = append(list, Say("mayBeNoise"))
	}
	return append(list, lists.Mapped(d.Caveats(), Warning)...)
}

func namedWorkloads(r *run.Run) string {
	var names []string
	for _, m := range lists.Where(r.Measurements, func(m *run.Measurement) bool { return m.StatedWorkload }) {
		names = lists.AppendNew(names, units.Test(m.Test))
	}
	return phrase.FirstFew(names)
}

// Warning words a caveat.
func Warning(c Caveat) string {
	switch c.Kind {
	case OnePhase:
		return Say(string(c.Kind), phrase.FirstFew(slices.Concat(c.A, c.B)), letter(len(c.A) > 0))
	case SuspectsLeftOut:
		return Say(string(c.Kind), units.Count(c.Cells, "cell"), causesText(c))
	case AttemptsFailed:
		return Say(string(c.Kind), causesText(c))
	default:
		return Say(string(c.Kind), phrase.FirstFew(c.A), phrase.FirstFew(c.B))
	}
}

// causesText lists a caveat's reasons, each after its run's letter.
func causesText(c Caveat) string {
	var causes []string
	for i, reason := range slices.Concat(c.A, c.B) {
		causes = append(causes, letter(i < len(c.A))+": "+phrase.Cause(reason))
	}
	return phrase.Causes(causes)
}

func letter(isA bool) string {
	if isA {
		return "A"
	}
	return "B"
}

// coverage says which valid cells a run has.
func coverage(r *run.Run) string {
	valid := lists.Where(r.Measurements, func(m *run.Measurement) bool { return m.Status == run.Valid })
	var phases []string
	for _, cells := range lists.Grouped(valid, func(m *run.Measurement) run.Phase { return m.Phase }) {
		span := units.Cell(cells[0].Key)
		if len(cells) > 1 {
			span += " to " + units.Cell(cells[len(cells)-1].Key)
		}
		phases = append(phases, Say("coverage", phrase.Phase(cells[0].Phase), units.Count(len(cells), "cell"), span))
	}
	return cmp.Or(phrase.And(phases), Say("noValidCell"))
}

// Notes returns the footnotes of a diff's figures.
func Notes(d *Difference) []string {
	paced := lists.Where(d.Cells, func(c *match.Cell) bool { return c.RequestRate > 0 && c.Percent.Known() })
	return phrase.NonEmpty(noiseNote(d), phrase.UnlessZero(len(paced), Say("rate")), unmatchedNote(d))
}

// noiseNote says what a change had to exceed, and whether noise was measured.
func noiseNote(d *Difference) string {
	compared := lists.Where(d.Cells, func(c *match.Cell) bool { return c.Percent.Known() })
	repeated := lists.Count(compared, func(c *match.Cell) bool { return c.Noise.Known() })
	if repeated == 0 {
		return phrase.UnlessZero(len(compared), Say("noNoise", units.Short(d.Threshold)))
	}
	widest := slices.Max(lists.Mapped(d.Totals, func(t Trend) float64 { return t.WidestNoise }))
	return Say("noise", units.Int(repeated), units.Count(len(compared), "cell"), units.Fixed(widest, 1), units.Short(d.Threshold))
}

// unmatchedNote counts the measured cells that only one run has.
func unmatchedNote(d *Difference) string {
	only := func(here, there *run.Measurement) bool {
		return here != nil && here.Status.HasNumbers() && (there == nil || there.Status == run.NotRun)
	}
	count := func(side string, test func(*match.Cell) bool) string {
		n := len(lists.Where(d.Cells, test))
		return phrase.UnlessZero(n, Say("onlyIn", units.Count(n, "cell"), side))
	}
	counts := phrase.NonEmpty(count("A", func(c *match.Cell) bool { return only(c.A, c.B) }), count("B", func(c *match.Cell) bool { return only(c.B, c.A) }))
	if len(counts) == 0 || !d.Comparable() {
		return ""
	}
	return Say("unmatched", phrase.And(counts))
}

// SettingsNote counts the settings that differ, and says when more may.
func SettingsNote(d *Difference) string {
	n := len(d.Settings.Rows())
	key := [...]string{"noSetting", "oneSetting", "settings"}[min(n, 2)]
	return units.Join(" ", Say(key, units.Int(n)), LaunchNote(d))
}

// LaunchNote says so when launch settings could not be compared.
func LaunchNote(d *Difference) string {
	switch inA, inB := setup.HasLaunch(d.A), setup.HasLaunch(d.B); {
	case inA && inB:
		return ""
	case inA || inB:
		return Say("oneLaunch", letter(inA))
	}
	return Say("noLaunch")
}

// BudgetNote says so when the runs had KV caches of different sizes.
func BudgetNote(d *Difference) string {
	a, b := d.A.Method.KVBudget, d.B.Method.KVBudget
	if a == 0 || b == 0 || a == b {
		return ""
	}
	return Say("budget", units.Int(a), units.Int(b))
}
