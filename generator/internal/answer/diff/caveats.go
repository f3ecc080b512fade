package diff

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// A Caveat is something that makes two runs' figures less than comparable.
type Caveat struct {
	Kind CaveatKind
	// A and B are the distinct values that each run has of what differs.
	A, B []string
	// Cells counts the cells that are left out as suspect.
	Cells int
}

// A CaveatKind says what a [Caveat] is about.
type CaveatKind string

// The kinds of caveat.
const (
	OnePhase        CaveatKind = "phase" // the label of a phase that one run lacks is on the other's side
	ModelsDiffer    CaveatKind = "models"
	PowerDiffers    CaveatKind = "power"
	UnlistedDiffer  CaveatKind = "unlisted"
	ToolsDiffer     CaveatKind = "tools"
	OutputsDiffer   CaveatKind = "outputs"
	WorkloadsDiffer CaveatKind = "workloads"
	CachesDiffer    CaveatKind = "caches"
	AttemptsFailed  CaveatKind = "attempts"  // the values are the reasons
	NotChecked      CaveatKind = "unchecked" // A has the name of a metric of the rules that no cell has in both runs
	SuspectsLeftOut CaveatKind = "suspects"  // the values are the reasons for doubt
)

// SettingCaveats maps the settings whose change is worth a warning to its kind.
var SettingCaveats = map[string]CaveatKind{setup.SettingModel: ModelsDiffer, setup.SettingPowerLimit: PowerDiffers}

// Caveats lists what makes the two runs' figures less than comparable.
func (d *Difference) Caveats() []Caveat {
	var list []Caveat
	for _, phase := range run.Phases {
		switch inA, inB := hasPhase(d.A, phase), hasPhase(d.B, phase); {
		case inA == inB || !d.Comparable():
		case inA:
			list = append(list, Caveat{Kind: OnePhase, A: []string{phase.Label()}})
		default:
			list = append(list, Caveat{Kind: OnePhase, B: []string{phase.Label()}})
		}
	}
	for _, s := range d.Settings.Substantial() {
		if kind, ok := SettingCaveats[s.Name]; ok {
			list = append(list, Caveat{Kind: kind, A: []string{s.A}, B: []string{s.B}})
		}
	}
	if d.Settings.UnlistedDiffer {
		list = append(list, Caveat{Kind: UnlistedDiffer})
	}
	for _, check := range cellChecks {
		if a, b := d.mismatches(check.values); len(a) > 0 {
			list = append(list, Caveat{Kind: check.kind, A: a, B: b})
		}
	}
	if suspects := d.suspects(); suspects.Cells > 0 {
		list = append(list, suspects)
	}
	if a, b := failures(d.A), failures(d.B); len(a)+len(b) > 0 {
		list = append(list, Caveat{Kind: AttemptsFailed, A: a, B: b})
	}
	gates := d.Gates()
	for _, m := range d.Metrics {
		if !slices.ContainsFunc(gates, func(t Trend) bool { return t.Metric.Name == m.Name }) && (len(d.Totals) > 0 || len(d.Moves()) > 0) {
			list = append(list, Caveat{Kind: NotChecked, A: []string{m.Name}})
		}
	}
	return list
}

// cellChecks are the ways in which two matched cells can have been measured
// differently. Each gives the two values, or equal ones when nothing differs.
var cellChecks = []struct {
	kind   CaveatKind
	values func(d *Difference, c *match.Cell) (a, b string)
}{
	{ToolsDiffer, func(d *Difference, c *match.Cell) (a, b string) { return d.A.ToolOf(c.A), d.B.ToolOf(c.B) }},
	{OutputsDiffer, outputLengths},
	{WorkloadsDiffer, func(d *Difference, c *match.Cell) (a, b string) {
		return match.WorkloadOf(d.A, c.A), match.WorkloadOf(d.B, c.B)
	}},
	{CachesDiffer, func(_ *Difference, c *match.Cell) (a, b string) { return string(c.A.Cache), string(c.B.Cache) }},
}

func outputLengths(d *Difference, c *match.Cell) (a, b string) {
	x, y := c.A.OutputLength, c.B.OutputLength
	if c.Phase == run.Decode {
		x, y = cmp.Or(x, d.A.Method.MaxOutput), cmp.Or(y, d.B.Method.MaxOutput)
	}
	if x == 0 || y == 0 || c.A.Shape().OneWorkload(c.B.Shape()) || run.SameLength(x, y, c.A.MeanLengths || c.B.MeanLengths) {
		return "", ""
	}
	return units.Int(x), units.Int(y)
}

// mismatches returns each side's distinct values over the compared cells in
// which both are known and differ.
func (d *Difference) mismatches(values func(*Difference, *match.Cell) (a, b string)) (inA, inB []string) {
	for i := range d.Cells {
		c := &d.Cells[i]
		if c.Verdict == match.Incomparable && !c.Compared() {
			continue
		}
		if a, b := values(d, c); a != b && a != "" && b != "" {
			inA, inB = lists.AppendNew(inA, a), lists.AppendNew(inB, b)
		}
	}
	return inA, inB
}

// suspects counts the cells that only a doubt keeps from being compared, and
// lists the doubts.
func (d *Difference) suspects() Caveat {
	found := Caveat{Kind: SuspectsLeftOut}
	for i := range d.Cells {
		c := &d.Cells[i]
		if c.A == nil || c.B == nil || !c.Suspect() {
			continue
		}
		found.Cells++
		if c.A.Status == run.Suspect {
			found.A = lists.AppendNew(found.A, c.A.Reason)
		}
		if c.B.Status == run.Suspect {
			found.B = lists.AppendNew(found.B, c.B.Reason)
		}
	}
	return found
}

func failures(r *run.Run) (reasons []string) {
	for _, attempt := range r.FailedAttempts {
		reasons = lists.AppendNew(reasons, attempt.Reason)
	}
	return reasons
}

func hasPhase(r *run.Run, phase run.Phase) bool {
	for i := range r.Measurements {
		if r.Measurements[i].Phase == phase {
			return true
		}
	}
	return false
}
