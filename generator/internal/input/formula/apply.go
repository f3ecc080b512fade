package formula

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// Apply sets the OwnMetrics of runs, and the Computed of their cells. It writes
// to copies of the cells, which a cache may hold. Partial is set when the runs
// are not all of the site's, so that a name which they lack may yet exist.
func Apply(declared []config.Metric, runs []*run.Run, partial bool) []*diag.Problem {
	own, problems := stated(runs)
	var names map[string]term
	for _, m := range declared {
		at := slices.IndexFunc(own, func(o run.OwnMetric) bool { return metric.SameName(o.Name, m.Name) })
		described := run.OwnMetric{Name: m.Name, Title: m.Title, Unit: m.Unit, Better: m.Better, Phase: run.Phase(m.Phase)}
		switch p := m.NameAt; {
		case m.Formula == "" && at >= 0:
			described.Name, described.IsScore = own[at].Name, own[at].IsScore
			own[at] = described
		case m.Formula == "":
			if own = append(own, described); !partial {
				p.What, p.Cure = fmt.Sprintf("no run has a score or a figure named %q", m.Name), "check the name, or give the metric a formula"
				problems = append(problems, diag.AsWarning(&p))
			}
		case at >= 0:
			p.What, p.Cure = fmt.Sprintf("%q is the name of a score or a figure", m.Name), "give the formula another"
			problems = append(problems, &p)
		default:
			if names == nil {
				names = inputs(metric.With(own), runs)
				copyCells(runs)
			}
			c := compiler{Metric: m, names: names, partial: partial}
			if compute(described, c.compile(), runs); c.problem != nil {
				problems = append(problems, c.problem)
			}
			own = append(own, described)
			addMetric(names, metric.Own(described))
		}
	}
	for i := range own {
		own[i].Decimals = decimals(metric.Own(own[i]), runs)
	}
	for _, r := range runs {
		r.OwnMetrics = own
	}
	return problems
}

// stated describes the figures and then the scores that runs have, each sorted by name.
func stated(runs []*run.Run) (own []run.OwnMetric, problems []*diag.Problem) {
	scores, figures := map[string]*run.Run{}, map[string]*run.Run{}
	for _, r := range runs {
		for name := range r.Scores {
			scores[name] = r
		}
		for i := range r.Measurements {
			for name := range r.Measurements[i].OwnFigures {
				figures[name] = r
			}
		}
	}
	add := func(kind string, found map[string]*run.Run) {
		for _, name := range slices.Sorted(maps.Keys(found)) {
			clash := "a built-in metric or dimension"
			if at := slices.IndexFunc(own, func(o run.OwnMetric) bool { return metric.SameName(o.Name, name) }); at >= 0 {
				clash = fmt.Sprintf("the score or figure %q", own[at].Name)
			} else if !metric.Reserved(name) {
				own = append(own, run.OwnMetric{Name: name, Better: string(metric.Higher), IsScore: kind == "score"})
				continue
			}
			problems = append(problems, &diag.Problem{File: found[name].ID, What: fmt.Sprintf("this run's %s %q has the name of %s", kind, name, clash), Cure: "rename it"})
		}
	}
	add("figure", figures)
	add("score", scores)
	return own, problems
}

func copyCells(runs []*run.Run) {
	var copied func([]run.Measurement) []run.Measurement
	copied = func(cells []run.Measurement) []run.Measurement {
		cells = slices.Clone(cells)
		for i := range cells {
			cells[i].Computed, cells[i].Repeats = map[string]float64{}, copied(cells[i].Repeats)
		}
		return cells
	}
	for _, r := range runs {
		r.Measurements = copied(r.Measurements)
	}
}

// compute works out a formula for each cell, and for its repeats, which give its noise.
func compute(m run.OwnMetric, formula term, runs []*run.Run) {
	var fill func(*run.Run, []run.Measurement)
	fill = func(r *run.Run, cells []run.Measurement) {
		for i := range cells {
			if cell := &cells[i]; cell.Status.HasNumbers() && (m.Phase == "" || m.Phase == cell.Phase) {
				if v, ok := formula(r, cell).Get(); ok {
					cell.Computed[m.Name] = v
				}
				fill(r, cell.Repeats)
			}
		}
	}
	for _, r := range runs {
		fill(r, r.Measurements)
	}
}

// decimals gives a metric's smaller values three digits, or four for a score,
// unless all its values need fewer.
func decimals(m metric.Metric, runs []*run.Run) int {
	var sizes []float64
	for _, r := range runs {
		cells := r.Measurements
		if m.IsScore { // A run has its score once, and even without a cell.
			cells = []run.Measurement{*metric.WholeRun}
		}
		for i := range cells {
			if v := m.Of(r, &cells[i]).Or(0); v != 0 {
				sizes = append(sizes, math.Abs(v))
			}
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	slices.Sort(sizes)
	most := 2 - int(math.Floor(math.Log10(sizes[len(sizes)/10])))
	if m.IsScore {
		most++
	}
	n := 0
	loses := func(v float64) bool { v *= math.Pow10(n); return math.Abs(v-math.Round(v)) > 1e-9*v }
	for n < min(most, 9) && slices.ContainsFunc(sizes, loses) {
		n++
	}
	return n
}
