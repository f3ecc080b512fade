package compare

import (
	"cmp"
	"slices"
	"time"

	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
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

// Baselines maps each run that has one to the run it is compared with: the
// one that it names, else the previous run of the same model and machine that
// has a cell in common with it. A run without a date has no previous one, runs
// of the same moment follow their ids, and a name that fits no run gives none.
func Baselines(runs []*run.Run) map[*run.Run]*run.Run {
	type dated struct {
		*run.Run
		at time.Time
	}
	byID := make(map[string]*run.Run, len(runs))
	lines := map[[2]string][]dated{}
	for _, r := range runs {
		byID[r.ID] = r
		line := [2]string{setup.Model(r).Key, setup.Machine(r).Key}
		if at, ok := Time(r); ok && line[0] != "" {
			lines[line] = append(lines[line], dated{r, at})
		}
	}
	baselines := make(map[*run.Run]*run.Run, len(runs))
	for _, line := range lines {
		slices.SortFunc(line, func(a, b dated) int { return cmp.Or(a.at.Compare(b.at), cmp.Compare(a.ID, b.ID)) })
		for i, r := range line {
			for j := i - 1; j >= max(0, i-lookBack) && r.Baseline == ""; j-- {
				if shareCell(line[j].Run, r.Run) {
					baselines[r.Run] = line[j].Run
					break
				}
			}
		}
	}
	for _, r := range runs {
		if named := byID[r.Baseline]; r.Baseline != "" && named != nil && named != r {
			baselines[r] = named
		}
	}
	return baselines
}

// lookBack bounds the search for a previous run, which keeps it linear.
const lookBack = 16

// shareCell reports whether a diff of two runs would have a verdict.
func shareCell(a, b *run.Run) bool {
	return slices.ContainsFunc(matchCells(a, b), func(c Cell) bool {
		return Judge(c.A, c.B, metric.Total, 0).Verdict != Incomparable
	})
}
