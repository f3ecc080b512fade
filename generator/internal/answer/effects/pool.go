package effects

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Mixed is the verdict on an effect whose pairs or setups disagree.
const Mixed match.Verdict = "mixed"

// A Result is the change of speed in a cell, in a pair or on a setup.
type Result struct {
	Run     *run.Run // of a setup, one of its runs
	Percent float64
	Verdict match.Verdict
}

// A pool is the results that one figure sums up.
type pool []Result

func byPercent(a, b Result) int { return cmp.Compare(a.Percent, b.Percent) }

func (p pool) count(verdict match.Verdict) int {
	return lists.Count(p, func(r Result) bool { return r.Verdict == verdict })
}

// mean sums up results of one setup, which must all agree, by their geometric mean.
func (p pool) mean(threshold float64) (float64, match.Verdict) {
	var logs float64
	for _, r := range p {
		logs += comparison.LogRatio(r.Percent)
	}
	percent := comparison.PercentOf(logs / float64(len(p)))
	switch way := match.Direction(&metric.Total, 0, percent); {
	case p.count(match.Faster) > 0 && p.count(match.Slower) > 0:
		return percent, Mixed
	case apart(0, percent, threshold) && p.count(way) > 0:
		return percent, way
	}
	return percent, match.Same
}

// median sums up results of several setups, with the verdict that more than half have.
func (p pool) median() (float64, match.Verdict) {
	percent := comparison.PercentOf(comparison.Median(lists.Mapped(p, func(r Result) float64 { return comparison.LogRatio(r.Percent) })))
	for _, verdict := range []match.Verdict{match.Faster, match.Slower, match.Same} {
		if 2*p.count(verdict) > len(p) {
			return percent, verdict
		}
	}
	return percent, Mixed
}

// span writes the lowest change and the highest.
func (p pool) span() string {
	return units.Change(slices.MinFunc(p, byPercent).Percent) + " to " + units.Change(slices.MaxFunc(p, byPercent).Percent)
}

// apart reports whether the speeds after two changes from one speed are not tied.
func apart(a, b, threshold float64) bool { return metric.Total.Gap(100+a, 100+b) > threshold }
