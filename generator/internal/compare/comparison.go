package compare

import (
	"slices"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/units"
)

// A Comparison is the gist of a [Difference], small enough to keep thousands of.
type Comparison struct {
	A, B         *run.Run
	Summaries    []Summary
	Gained, Lost int
	// Worst is the change in percent of the slowest cell that is a regression.
	Worst      run.Number
	Regression bool
	Warnings   []string
}

func gist(d *Difference) Comparison {
	c := Comparison{
		A: d.A, B: d.B, Summaries: d.Summaries, Gained: d.Count(Gained), Lost: d.Count(Lost),
		Regression: d.Regression, Warnings: d.Warnings,
	}
	for _, s := range d.Settings.Unknown {
		if s.Group != setup.GroupLaunch {
			c.Warnings = append(c.Warnings, s.Label+" is recorded in only one run of a pair, so it may have changed too.")
		}
	}
	for i := range d.Cells {
		if cell := &d.Cells[i]; cell.Regression && cell.Percent.Or(0) < c.Worst.Or(0) {
			c.Worst = cell.Percent
		}
	}
	return c
}

// String sums the comparison up: "decode −7.2% over 22 cells, 3 cells lost".
func (c Comparison) String() string {
	var parts []string
	slower := false
	for _, s := range c.Summaries {
		parts = append(parts, strings.ToLower(s.Phase.Label())+" "+units.Change(s.Percent)+" over "+units.Count(s.Cells, "cell"))
		slower = slower || s.Verdict == Slower
	}
	if worst, ok := c.Worst.Get(); ok && !slower {
		parts = append(parts, "worst cell "+units.Change(worst))
	}
	return strings.Join(append(parts, capacityChanges(c.Gained, c.Lost)...), ", ")
}

// Cause says only what makes the comparison a regression, if anything.
func (c Comparison) Cause() string {
	c.Gained = 0
	c.Summaries = slices.DeleteFunc(slices.Clone(c.Summaries), func(s Summary) bool { return s.Verdict != Slower })
	return c.String()
}

// Brief returns each phase's change without the counts: "decode −7.2%".
func (c Comparison) Brief() string {
	var parts []string
	for _, s := range c.Summaries {
		parts = append(parts, strings.ToLower(s.Phase.Label())+" "+units.Change(s.Percent))
	}
	return strings.Join(append(parts, capacityChanges(c.Gained, c.Lost)...), ", ")
}

// addCaveats adds the comparison's warnings to those of others, up to a number
// that people still read.
func (c Comparison) addCaveats(list []string) []string {
	const most = 6
	for _, warning := range c.Warnings {
		if len(list) < most {
			list = appendNew(list, warning)
		}
	}
	return list
}

func capacityChanges(gained, lost int) []string {
	var parts []string
	if gained > 0 {
		parts = append(parts, units.Count(gained, "cell")+" gained")
	}
	if lost > 0 {
		parts = append(parts, units.Count(lost, "cell")+" lost")
	}
	return parts
}
