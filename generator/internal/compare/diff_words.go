package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/units"
)

// The theme's scripts word a diff in the same way, and a test holds them to it.

// Outcome gives the diff's answer in a word or two.
func (d *Difference) Outcome() string {
	switch {
	case d.Regression:
		return "Regression"
	case !d.Comparable():
		return "Not comparable"
	case d.Improved():
		return "Improvement"
	case slices.ContainsFunc(d.Summaries, d.tooNoisy):
		return "Too noisy to judge"
	case d.Count(Slower)+d.Count(Faster) > 0:
		return "No regression"
	case slices.ContainsFunc(d.Summaries, d.drowned):
		return "Within noise"
	}
	return "No change"
}

// Improved reports whether a cell was gained or a phase is faster, with no
// regression and no fall that noise could be hiding.
func (d *Difference) Improved() bool {
	faster := slices.ContainsFunc(d.Summaries, func(s Summary) bool { return s.Verdict == Faster })
	doubtful := slices.ContainsFunc(d.Summaries, func(s Summary) bool { return s.Percent < 0 && d.tooNoisy(s) })
	return !d.Regression && !doubtful && (faster || d.Count(Gained) > 0)
}

// Sentence says what changed, by how much, over how many cells, and what was
// lost or gained.
func (d *Difference) Sentence() string {
	if !d.Comparable() {
		return "These runs share no cell that can be compared."
	}
	var speeds, clauses []string
	for _, s := range d.Summaries {
		speeds = append(speeds, d.phrase(s))
	}
	if len(speeds) > 0 {
		clauses = append(clauses, joinAnd(speeds))
	}
	if counts := d.capacityPhrases(); len(counts) > 0 {
		clauses = append(clauses, joinAnd(counts))
	}
	return d.opening() + ", " + strings.Join(clauses, "; ") + "."
}

// opening names the cause when there is a single, short one.
func (d *Difference) opening() string {
	const longest = 60
	changed := d.Settings.Changed
	switch {
	case len(changed) == 0:
		return "From A to B"
	case len(changed) > 1:
		return "With " + units.Count(len(changed), "setting") + " changed"
	}
	p := changed[0]
	name := cmp.Or(settingPhrases[p.Name], p.Name)
	switch {
	case len([]rune(p.A+p.B)) > longest:
		return "With " + name + " changed"
	case !p.InA:
		return "With " + strings.TrimSuffix(name+" "+p.B, " true") + " added"
	case !p.InB:
		return "With " + strings.TrimSuffix(name+" "+p.A, " true") + " removed"
	}
	return "With " + name + " changed from " + p.A + " to " + p.B
}

var settingPhrases = map[string]string{
	setup.SettingModel: "the model", setup.SettingGPU: "the GPU", setup.SettingGPUCount: "the GPU count", setup.SettingDriver: "the driver",
	setup.SettingPowerLimit: "the power limit", setup.SettingEngine: "the engine", setup.SettingVersion: "the engine version",
	setup.SettingQuantization: "the quantization",
}

// phrase tells of one phase, with the cells that moved where it as a whole did not.
func (d *Difference) phrase(s Summary) string {
	speed := units.Fixed(math.Abs(s.Percent), 1) + "% " + string(s.Verdict)
	switch {
	case d.tooNoisy(s):
		speed = "too noisy to judge (" + units.Change(s.Percent) + ", with noise up to " + units.Fixed(d.widestNoise(s.Phase), 1) + "%)"
	case d.drowned(s):
		speed = "within noise (" + units.Change(s.Percent) + ")"
	case s.Verdict == Same:
		speed = "level (" + units.Change(s.Percent) + ")"
	}
	var exceptions []string
	for _, verdict := range []Verdict{Slower, Faster} {
		n := 0
		for i := range d.Cells {
			if c := &d.Cells[i]; c.Phase == s.Phase && c.Verdict == verdict {
				n++
			}
		}
		if n > 0 && verdict != s.Verdict {
			exceptions = append(exceptions, units.Int(n)+" "+string(verdict))
		}
	}
	phrase := strings.ToLower(s.Phase.Label()) + " is " + speed + " over " + units.Count(s.Cells, "cell")
	if len(exceptions) > 0 {
		phrase += " (" + strings.Join(exceptions, ", ") + ")"
	}
	return phrase
}

// drowned reports whether a summary is past the threshold and only noise makes it the same.
func (d *Difference) drowned(s Summary) bool {
	return s.Verdict == Same && metric.Apart(100, 100+s.Percent, d.Threshold)
}

// tooNoisy reports whether noise hides a change of more than twice the threshold.
func (d *Difference) tooNoisy(s Summary) bool {
	return s.Verdict == Same && metric.Apart(100, 100+s.Percent, 2*d.Threshold)
}

func (d *Difference) widestNoise(phase run.Phase) float64 {
	widest := 0.0
	for i := range d.Cells {
		if c := &d.Cells[i]; c.Phase == phase {
			widest = max(widest, c.Noise.Or(0))
		}
	}
	return widest
}

// capacityPhrases counts the cells that were lost and gained.
func (d *Difference) capacityPhrases() []string {
	var phrases []string
	for _, verdict := range []Verdict{Lost, Gained} {
		if n := d.Count(verdict); n == 1 {
			phrases = append(phrases, "1 cell is "+string(verdict))
		} else if n > 1 {
			phrases = append(phrases, units.Int(n)+" cells are "+string(verdict))
		}
	}
	return phrases
}

// Reasons lists what makes the diff a regression.
func (d *Difference) Reasons() []string {
	var reasons []string
	lost := d.Count(Lost)
	if lost > 0 {
		reasons = append(reasons, units.Count(lost, "cell")+" lost")
	}
	for _, s := range d.Summaries {
		if s.Verdict == Slower {
			reasons = append(reasons, strings.ToLower(s.Phase.Label())+" slower beyond the "+units.Short(d.Threshold)+"% threshold")
		}
	}
	slower := -lost
	for i := range d.Cells {
		if d.Cells[i].Regression {
			slower++
		}
	}
	if slower > 0 {
		reasons = append(reasons, units.Count(slower, "cell")+" slower beyond twice the threshold")
	}
	return reasons
}

// NoiseNote says what a change had to exceed, and whether noise was measured.
func (d *Difference) NoiseNote() string {
	compared, measured, widest := 0, 0, 0.0
	for i := range d.Cells {
		if c := &d.Cells[i]; c.Percent.Known() {
			compared++
			if noise, ok := c.Noise.Get(); ok {
				measured, widest = measured+1, max(widest, noise)
			}
		}
	}
	threshold := units.Short(d.Threshold)
	switch {
	case compared == 0:
		return ""
	case measured == 0:
		return "Noise was not measured, as no cell was repeated. Values within " + threshold + "% of each other count as the same."
	}
	return fmt.Sprintf("Noise was measured from repeats in %s of %s, and reaches %s%%. Values within their noise or %s%% of each other count as the same.",
		units.Int(measured), units.Count(compared, "cell"), units.Fixed(widest, 1), threshold)
}

// RateNote says why equal totals mean little when requests came at a set rate.
func (d *Difference) RateNote() string {
	if !slices.ContainsFunc(d.Cells, func(c Cell) bool { return c.RequestRate > 0 && c.Percent.Known() }) {
		return ""
	}
	return "At a set request rate, total speed follows the rate until the server is saturated; the latencies show more."
}

// LaunchNote says so when launch settings could not be compared.
func (d *Difference) LaunchNote() string {
	switch inA, inB := setup.HasLaunch(d.A), setup.HasLaunch(d.B); {
	case inA && inB:
		return ""
	case inA || inB:
		return "Only " + side(inA) + " records how its engine was launched, so flags may differ unseen."
	}
	return "Neither run records how its engine was launched, so flags may differ unseen."
}

// BudgetNote says so when the runs had KV caches of different sizes.
func (d *Difference) BudgetNote() string {
	a, b := d.A.Method.KVBudget, d.B.Method.KVBudget
	if a == 0 || b == 0 || a == b {
		return ""
	}
	return "The KV cache holds " + units.Int(a) + " tokens in A and " + units.Int(b) + " in B."
}

// PairTexts returns the two values as a table shows them.
func PairTexts(p setup.Pair) (a, b string) {
	text := func(value string, has bool) string {
		if !has {
			return "not set"
		}
		return cmp.Or(value, `""`)
	}
	return text(p.A, p.InA), text(p.B, p.InB)
}

// Reading writes a cell's value for a metric or, when it has none, why.
func Reading(cell *run.Measurement, measure metric.Metric) string {
	if cell != nil && !cell.Status.HasNumbers() {
		return strings.ToLower(cell.Status.Label())
	}
	value := measure.Of(nil, cell)
	if value.Or(0) >= 100 && cell.Phase == run.Prefill {
		return units.Figure(value, 0, "")
	}
	return units.Figure(value, measure.Decimals, "")
}

// Text writes a change as a table shows it: "+4.2%", "lost", or a dash.
// An arrow marks a change that counts, so that colour never has to.
func (c Change) Text() string {
	percent, known := c.Percent.Get()
	switch {
	case c.Verdict == Incomparable:
		return units.Missing
	case !known:
		return string(c.Verdict)
	case c.Verdict == Same:
		return units.Change(percent)
	case percent > 0:
		return "▲ " + units.Change(percent)
	}
	return "▼ " + units.Change(percent)
}

// Readings writes both values of a cell: "55.1 → 48.3".
func (c *Cell) Readings(measure metric.Metric) string {
	return Reading(c.A, measure) + " → " + Reading(c.B, measure)
}

// joinAnd writes a list as "a, b and c".
func joinAnd(list []string) string {
	last := len(list) - 1
	if last < 1 {
		return strings.Join(list, "")
	}
	return strings.Join(list[:last], ", ") + " and " + list[last]
}
