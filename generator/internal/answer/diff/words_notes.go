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
	for _, c := range d.Caveats() {
		list = append(list, Warning(c))
	}
	return list
}

func namedWorkloads(r *run.Run) string {
	var names []string
	for i := range r.Measurements {
		if m := &r.Measurements[i]; m.StatedWorkload {
			names = lists.AppendNew(names, units.Test(m.Test))
		}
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
	var phases []string
	for _, phase := range run.Phases {
		var keys []run.Key
		for i := range r.Measurements {
			if m := &r.Measurements[i]; m.Phase == phase && m.Status == run.Valid {
				keys = append(keys, m.Key)
			}
		}
		if len(keys) == 0 {
			continue
		}
		span := units.Cell(keys[0])
		if len(keys) > 1 {
			span += " to " + units.Cell(keys[len(keys)-1])
		}
		phases = append(phases, Say("coverage", phrase.Phase(phase), units.Count(len(keys), "cell"), span))
	}
	return cmp.Or(phrase.And(phases), Say("noValidCell"))
}

// Notes returns the footnotes of a diff's figures.
func Notes(d *Difference) []string {
	rate := ""
	if slices.ContainsFunc(d.Cells, func(c match.Cell) bool { return c.RequestRate > 0 && c.Percent.Known() }) {
		rate = Say("rate")
	}
	return phrase.NonEmpty(noiseNote(d), rate, unmatchedNote(d))
}

// noiseNote says what a change had to exceed, and whether noise was measured.
func noiseNote(d *Difference) string {
	compared, measured, widest := 0, 0, 0.0
	for i := range d.Cells {
		if c := &d.Cells[i]; c.Percent.Known() {
			compared++
			if noise, ok := c.Noise.Get(); ok {
				measured, widest = measured+1, max(widest, noise)
			}
		}
	}
	switch {
	case compared == 0:
		return ""
	case measured == 0:
		return Say("noNoise", units.Short(d.Threshold))
	}
	return Say("noise", units.Int(measured), units.Count(compared, "cell"), units.Fixed(widest, 1), units.Short(d.Threshold))
}

func unmatchedNote(d *Difference) string {
	onlyA, onlyB := d.Unmatched()
	only := func(n int, side string) string {
		return phrase.UnlessZero(n, Say("onlyIn", units.Count(n, "cell"), side))
	}
	counts := phrase.NonEmpty(only(onlyA, "A"), only(onlyB, "B"))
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
