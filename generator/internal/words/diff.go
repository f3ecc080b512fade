package words

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/units"
)

// DiffOutcome gives the diff's answer in a word or two.
func DiffOutcome(d *compare.Difference) string {
	switch {
	case d.Regression:
		return "Regression"
	case !d.Comparable():
		return "Not comparable"
	case d.Improved():
		return "Improvement"
	case slices.ContainsFunc(d.Summaries, d.TooNoisy):
		return "Too noisy to judge"
	case d.Count(compare.Slower)+d.Count(compare.Faster) > 0:
		return "No regression"
	case slices.ContainsFunc(d.Summaries, d.WithinNoise):
		return "Within noise"
	}
	return "No change"
}

// DiffSentence says what changed, by how much, over how many cells, and what was
// lost or gained.
func DiffSentence(d *compare.Difference) string {
	if !d.Comparable() {
		return say("incomparable")
	}
	var speeds, counts []string
	for _, s := range d.Summaries {
		speeds = append(speeds, diffSpeed(d, s))
	}
	for _, verdict := range []compare.Verdict{compare.Lost, compare.Gained} {
		if n := d.Count(verdict); n == 1 {
			counts = append(counts, "1 cell is "+string(verdict))
		} else if n > 1 {
			counts = append(counts, units.Int(n)+" cells are "+string(verdict))
		}
	}
	return diffOpening(d.Settings.Changes) + ", " + Join("; ", And(speeds), And(counts)) + "."
}

// diffOpening names the cause when there is a single, short one.
func diffOpening(changes []setup.Pair) string {
	const longest = 60
	switch {
	case len(changes) == 0:
		return say("from", "A", "B")
	case len(changes) > 1:
		return say("with", say("changed", units.Count(len(changes), "setting")))
	}
	p := changes[0]
	name := cmp.Or(DiffPhrases[p.Name], p.Name)
	switch {
	case len([]rune(p.A+p.B)) > longest:
		return say("with", say("changed", name))
	case !p.InA:
		return say("with", say("added", strings.TrimSuffix(name+" "+p.B, " true")))
	case !p.InB:
		return say("with", say("removed", strings.TrimSuffix(name+" "+p.A, " true")))
	}
	return say("with", say("changedFrom", name, p.A, p.B))
}

// diffSpeed tells of one phase, with the cells that moved where it as a whole did not.
func diffSpeed(d *compare.Difference, s compare.Summary) string {
	moved, noise := map[compare.Verdict]int{}, 0.0
	for i := range d.Cells {
		if c := &d.Cells[i]; c.Phase == s.Phase {
			moved[c.Verdict]++
			noise = max(noise, c.Noise.Or(0))
		}
	}
	speed := units.Fixed(math.Abs(s.Percent), 1) + "% " + string(s.Verdict)
	switch {
	case d.TooNoisy(s):
		speed = say("tooNoisy", units.Change(s.Percent), units.Fixed(noise, 1))
	case d.WithinNoise(s):
		speed = say("withinNoise", units.Change(s.Percent))
	case s.Verdict == compare.Same:
		speed = say("level", units.Change(s.Percent))
	}
	var exceptions []string
	for _, verdict := range []compare.Verdict{compare.Slower, compare.Faster} {
		if n := moved[verdict]; n > 0 && verdict != s.Verdict {
			exceptions = append(exceptions, units.Int(n)+" "+string(verdict))
		}
	}
	phrase := say("phaseIs", strings.ToLower(s.Phase.Label()), speed, units.Count(s.Cells, "cell"))
	if len(exceptions) > 0 {
		phrase += " (" + strings.Join(exceptions, ", ") + ")"
	}
	return phrase
}

// DiffReasons lists what makes the diff a regression.
func DiffReasons(d *compare.Difference) []string {
	var reasons []string
	lost := d.Count(compare.Lost)
	if lost > 0 {
		reasons = append(reasons, units.Count(lost, "cell")+" lost")
	}
	for _, s := range d.Summaries {
		if s.Verdict == compare.Slower {
			reasons = append(reasons, say("pastThreshold", strings.ToLower(s.Phase.Label())+" slower", units.Short(d.Threshold)))
		}
	}
	slower := -lost
	for i := range d.Cells {
		if d.Cells[i].Regression {
			slower++
		}
	}
	if slower > 0 {
		reasons = append(reasons, say("pastTwice", units.Count(slower, "cell")+" slower"))
	}
	return reasons
}
