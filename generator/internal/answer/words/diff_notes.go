package words

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// Warnings says, in whole sentences, why the figures of a diff may not be comparable.
func Warnings(d *compare.Difference) []string {
	var list []string
	if !d.Comparable() && !compare.Failed(d.A) && !compare.Failed(d.B) {
		list = append(list, say("noCell", diffCoverage(d.A), diffCoverage(d.B)))
	}
	for _, c := range d.Caveats() {
		list = append(list, Warning(c))
	}
	return list
}

// Warning words a caveat.
func Warning(c compare.Caveat) string {
	switch c.Kind {
	case compare.OnePhase:
		return say(string(c.Kind), firstFew(slices.Concat(c.A, c.B)), diffSide(len(c.A) > 0))
	case compare.SuspectsLeftOut:
		return say(string(c.Kind), units.Count(c.Cells, "cell"), diffCauses(c))
	case compare.AttemptsFailed:
		return say(string(c.Kind), diffCauses(c))
	default:
		return say(string(c.Kind), firstFew(c.A), firstFew(c.B))
	}
}

// diffCauses lists a caveat's reasons, each after its run's letter.
func diffCauses(c compare.Caveat) string {
	var causes []string
	for i, reason := range slices.Concat(c.A, c.B) {
		causes = append(causes, diffSide(i < len(c.A))+": "+cause(reason))
	}
	return firstFew(causes)
}

// cause returns a reason that a tool gave, as part of a sentence.
func cause(reason string) string { return cmp.Or(strings.TrimSuffix(reason, "."), say("noReason")) }

func diffSide(isA bool) string {
	if isA {
		return "A"
	}
	return "B"
}

// diffCoverage says which valid cells a run has.
func diffCoverage(r *run.Run) string {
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
		phases = append(phases, say("coverage", phaseName(phase), units.Count(len(keys), "cell"), span))
	}
	return cmp.Or(And(phases), say("noValidCell"))
}

// DiffNotes returns the footnotes of a diff's figures.
func DiffNotes(d *compare.Difference) []string {
	rate := ""
	if slices.ContainsFunc(d.Cells, func(c compare.Cell) bool { return c.RequestRate > 0 && c.Percent.Known() }) {
		rate = say("rate")
	}
	return nonEmpty(diffNoise(d), rate, diffUnmatched(d))
}

// diffNoise says what a change had to exceed, and whether noise was measured.
func diffNoise(d *compare.Difference) string {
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
		return say("noNoise", units.Short(d.Threshold))
	}
	return say("noise", units.Int(measured), units.Count(compared, "cell"), units.Fixed(widest, 1), units.Short(d.Threshold))
}

func diffUnmatched(d *compare.Difference) string {
	onlyA, onlyB := d.Unmatched()
	only := func(n int, side string) string { return unlessZero(n, say("onlyIn", units.Count(n, "cell"), side)) }
	counts := nonEmpty(only(onlyA, "A"), only(onlyB, "B"))
	if len(counts) == 0 || !d.Comparable() {
		return ""
	}
	return say("unmatched", And(counts))
}

// DiffSettings counts the settings that differ, and says when more may.
func DiffSettings(d *compare.Difference) string {
	n := len(d.Settings.Changed)
	key := [...]string{"noSetting", "oneSetting", "settings"}[min(n, 2)]
	return units.Join(" ", say(key, units.Int(n)), DiffLaunch(d))
}

// DiffLaunch says so when launch settings could not be compared.
func DiffLaunch(d *compare.Difference) string {
	switch inA, inB := setup.HasLaunch(d.A), setup.HasLaunch(d.B); {
	case inA && inB:
		return ""
	case inA || inB:
		return say("oneLaunch", diffSide(inA))
	}
	return say("noLaunch")
}

// DiffBudget says so when the runs had KV caches of different sizes.
func DiffBudget(d *compare.Difference) string {
	a, b := d.A.Method.KVBudget, d.B.Method.KVBudget
	if a == 0 || b == 0 || a == b {
		return ""
	}
	return say("budget", units.Int(a), units.Int(b))
}
