package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/units"
)

// warnings lists what makes the two runs' figures less than comparable.
func (d *Difference) warnings() []string {
	var list []string
	warn := func(format string, args ...any) { list = append(list, fmt.Sprintf(format, args...)) }
	if !d.Comparable() {
		warn("No cell is valid in both runs. A has %s. B has %s.", coverage(d.A), coverage(d.B))
	} else {
		for _, phase := range run.Phases {
			if inA, inB := hasPhase(d.A, phase), hasPhase(d.B, phase); inA != inB {
				warn("%s was measured in %s only, and phases are never compared with each other.", phase.Label(), side(inA))
			}
		}
	}
	for _, s := range d.Settings.Changed {
		switch s.Name {
		case setup.SettingModel:
			warn("The models differ: %s in A, %s in B.", s.A, s.B)
		case setup.SettingPowerLimit:
			warn("The power limits differ: %s W in A, %s W in B.", s.A, s.B)
		}
	}
	for _, check := range cellChecks {
		if a, b := d.mismatches(check.values); len(a) > 0 {
			warn(check.format, brief(a), brief(b))
		}
	}
	if n, reasons := d.suspects(); n > 0 {
		warn("Left out as suspect: %s (%s).", units.Count(n, "cell"), brief(reasons))
	}
	return list
}

// cellChecks are the ways in which two matched cells can have been measured
// differently. Each gives the two values, or equal ones when nothing differs.
var cellChecks = []struct {
	format string
	values func(d *Difference, c *Cell) (a, b string)
}{
	{
		"The tools differ: %s in A, %s in B. Each has its own prompts and its own way to count.",
		func(d *Difference, c *Cell) (a, b string) { return d.A.ToolOf(c.A), d.B.ToolOf(c.B) },
	},
	{"The output lengths differ: %s tokens in A, %s in B.", outputLengths},
	{
		"The workloads differ: %s in A, %s in B.",
		func(_ *Difference, c *Cell) (a, b string) { return c.A.Workload, c.B.Workload },
	},
	{
		"The prompt cache was %s in A and %s in B, which changes TTFT most.",
		func(_ *Difference, c *Cell) (a, b string) { return string(c.A.Cache), string(c.B.Cache) },
	},
}

func outputLengths(d *Difference, c *Cell) (a, b string) {
	x, y := c.A.OutputLength, c.B.OutputLength
	if c.Phase == run.Decode {
		x, y = cmp.Or(x, d.A.Method.MaxOutput), cmp.Or(y, d.B.Method.MaxOutput)
	}
	if run.SameLength(x, y, c.A.MeanLengths || c.B.MeanLengths) {
		return "", ""
	}
	if x > 0 && y > 0 {
		return units.Int(x), units.Int(y)
	}
	return "", ""
}

// mismatches returns each side's distinct values over the compared cells in
// which both are known and differ.
func (d *Difference) mismatches(values func(*Difference, *Cell) (a, b string)) (inA, inB []string) {
	for i := range d.Cells {
		c := &d.Cells[i]
		if c.Verdict == Incomparable {
			continue
		}
		if a, b := values(d, c); a != b && a != "" && b != "" {
			inA, inB = appendNew(inA, a), appendNew(inB, b)
		}
	}
	return inA, inB
}

// suspects counts the cells that only a doubt keeps from being compared, and
// lists the doubts.
func (d *Difference) suspects() (n int, reasons []string) {
	for i := range d.Cells {
		c := &d.Cells[i]
		if c.A == nil || c.B == nil || !c.Suspect() {
			continue
		}
		n++
		for j, m := range []*run.Measurement{c.A, c.B} {
			if m.Status == run.Suspect {
				reasons = appendNew(reasons, side(j == 0)+": "+cmp.Or(m.Reason, "no reason given"))
			}
		}
	}
	return n, reasons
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
		phases = append(phases, strings.ToLower(phase.Label())+" in "+units.Count(len(keys), "cell")+" ("+span+")")
	}
	return cmp.Or(joinAnd(phases), "no valid cell")
}

func hasPhase(r *run.Run, phase run.Phase) bool {
	for i := range r.Measurements {
		if r.Measurements[i].Phase == phase {
			return true
		}
	}
	return false
}

func side(isA bool) string {
	if isA {
		return "A"
	}
	return "B"
}

func appendNew(list []string, s string) []string {
	if slices.Contains(list, s) {
		return list
	}
	return append(list, s)
}

// brief joins the first few of a list and counts the rest.
func brief(list []string) string {
	const most = 4
	if len(list) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(list[:most-1], " / "), len(list)-most+1)
	}
	return strings.Join(list, " / ")
}
