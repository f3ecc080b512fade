package diff

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// Time returns when a run was measured. A date without an offset counts as UTC.
func Time(r *run.Run) (time.Time, bool) {
	layout := time.RFC3339
	if len(r.Date) <= len("2006-01-02T15:04:05") {
		layout = layout[:len(r.Date)]
	}
	t, err := time.Parse(layout, r.Date)
	return t, err == nil && r.Date != ""
}

// Predecessors maps each run that has a baseline to it: the run that it names, else
// the latest earlier run of the same model and machine that has a cell in common
// with it, of the same engine if there is one. A run without a date has no earlier
// one, and runs of the same moment follow their ids. Rivals holds the nearer run of
// another engine, where one was passed over.
func Predecessors(runs []*run.Run) (baselines, rivals map[*run.Run]*run.Run) {
	byID := make(map[string]*run.Run, len(runs))
	lines := map[[2]string][]datedRun{}
	for _, r := range runs {
		for _, alias := range r.Aliases {
			byID[alias] = cmp.Or(byID[alias], r)
		}
		byID[r.ID] = r
		line := [2]string{setup.Model(r).Key, setup.Machine(r).Key}
		if at, ok := Time(r); ok && line[0] != "" {
			lines[line] = append(lines[line], datedRun{r, at})
		}
	}
	baselines, rivals = make(map[*run.Run]*run.Run, len(runs)), map[*run.Run]*run.Run{}
	for _, line := range lines {
		slices.SortFunc(line, func(a, b datedRun) int { return cmp.Or(a.at.Compare(b.at), cmp.Compare(a.ID, b.ID)) })
		for i, r := range line {
			if r.Baseline != "" {
				continue
			}
			baseline, rival := predecessor(r.Run, line[max(0, i-LookBack):i])
			if baseline != nil {
				baselines[r.Run] = baseline
			}
			if rival != nil {
				rivals[r.Run] = rival
			}
		}
	}
	for _, r := range runs {
		if named := byID[r.Baseline]; r.Baseline != "" && named != nil && named != r {
			baselines[r] = named
		}
	}
	return baselines, rivals
}

type datedRun struct {
	*run.Run
	at time.Time
}

// predecessor chooses a run's baseline among earlier ones, and returns the nearer
// rival that it passed over, if any.
func predecessor(r *run.Run, earlier []datedRun) (baseline, rival *run.Run) {
	for _, candidate := range slices.Backward(earlier) {
		other := otherEngine(candidate.Run, r)
		switch {
		case other && rival != nil || !shareCell(candidate.Run, r):
		case other:
			rival = candidate.Run
		default:
			return candidate.Run, rival
		}
	}
	return rival, nil
}

// LookBack bounds the search for a previous run, which keeps it linear.
const LookBack = 16

// shareCell reports whether a diff of two runs would have a verdict.
func shareCell(a, b *run.Run) bool {
	return slices.ContainsFunc(match.Cells(a, b), func(c match.Cell) bool {
		return match.Judge(a, b, c.A, c.B, &metric.Total, 0).Verdict != match.Incomparable
	})
}

// otherEngine reports whether two runs' engines or backends differ. Where an
// engine is not recorded, the runs' names are all there is to go by.
func otherEngine(a, b *run.Run) bool {
	if a.Engine.Name == "" || b.Engine.Name == "" {
		return Lineage(a) != Lineage(b)
	}
	x, y := a.Engine.Backend, b.Engine.Backend
	return x != "" && y != "" && !strings.EqualFold(x, y) || a.Engine.Name != b.Engine.Name && setup.Engine(a).Key != setup.Engine(b).Key
}

// ShortName returns a run's label, else its variant, which may be empty.
func ShortName(r *run.Run) string { return cmp.Or(r.Label, r.Variant) }

func namesBaseline(r, baseline *run.Run) bool {
	return r.Baseline != "" && (r.Baseline == baseline.ID || slices.Contains(baseline.Aliases, r.Baseline))
}

// mayBeLater reports whether r is later than other, or their dates do not say.
func mayBeLater(r, other *run.Run) bool {
	at, known := Time(r)
	otherAt, otherKnown := Time(other)
	return !known || !otherKnown || at.After(otherAt)
}

// PairNames names two runs by what tells them apart.
func PairNames(a, b *run.Run) (nameA, nameB string) {
	labels := setup.Labels([]*run.Run{a, b})
	return labels[0].String(), labels[1].String()
}
