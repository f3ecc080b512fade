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
	for _, caveat := range append(d.mismatches(), d.suspects(), Caveat{Kind: AttemptsFailed, A: failures(d.A), B: failures(d.B)}) {
		if len(caveat.A)+len(caveat.B) > 0 {
			list = append(list, caveat)
		}
	}
	gates := d.Gates()
	for _, m := range d.Metrics {
		if !slices.ContainsFunc(gates, func(t Trend) bool { return t.Metric.Name == m.Name }) && (len(d.Totals) > 0 || len(d.Moves()) > 0) {
			list = append(list, Caveat{Kind: NotChecked, A: []string{m.Name}})
		}
	}
	return list
}

// mismatches returns, for each way in which matched cells can have been measured
// differently, each side's values over the compared cells in which both are known and differ.
func (d *Difference) mismatches() []Caveat {
	found := []Caveat{{Kind: ToolsDiffer}, {Kind: OutputsDiffer}, {Kind: WorkloadsDiffer}, {Kind: CachesDiffer}}
	tools, outputs, workloads, caches := &found[0], &found[1], &found[2], &found[3]
	for _, c := range lists.Where(d.Cells, func(c *match.Cell) bool { return c.Verdict != match.Incomparable || c.Compared() }) {
		tools.note(d.A.ToolOf(c.A), d.B.ToolOf(c.B))
		outputs.note(outputLengths(d, c))
		workloads.note(match.WorkloadOf(d.A, c.A), match.WorkloadOf(d.B, c.B))
		caches.note(string(c.A.Cache), string(c.B.Cache))
	}
	return found
}

func (c *Caveat) note(a, b string) {
	if a != b && a != "" && b != "" {
		c.A, c.B = lists.AppendNew(c.A, a), lists.AppendNew(c.B, b)
	}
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

// suspects counts the cells that only a doubt keeps from being compared, and
// lists the doubts.
func (d *Difference) suspects() Caveat {
	found := Caveat{Kind: SuspectsLeftOut}
	for _, c := range lists.Where(d.Cells, func(c *match.Cell) bool { return c.A != nil && c.B != nil && c.Suspect() }) {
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
