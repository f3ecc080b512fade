package effects

import (
	"cmp"
	"math"
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// A PhaseEffect sums up the pairs in one phase.
type PhaseEffect struct {
	Phase   run.Phase
	Verdict match.Verdict
	// Percent is the median over the setups, so that no one model sets it.
	Percent float64
	Setups  pool // the mean of the pairs of each model on each machine, the slowest first
	Pairs   pool // those that have the phase
	// Most and Least are the loads, or else the contexts, with the highest and the
	// lowest change. They are zero when those are within the threshold of each other.
	Most, Least Extreme
	// Crossover is set when most pairs are mixed, each side winning somewhere.
	Crossover bool
}

// An Extreme is the mean change at one load over all contexts, or the reverse.
type Extreme struct {
	Place   string // "4 requests", "16K"
	Percent float64
}

func poolPhase(phase run.Phase, setups [][]*comparison.Comparison, threshold float64) PhaseEffect {
	p, crossed := PhaseEffect{Phase: phase}, 0
	for _, pairs := range setups {
		var own pool
		for _, c := range pairs {
			if s := c.Phase(phase); s.Cells > 0 {
				own = append(own, Result{Percent: s.Percent, Verdict: s.Verdict})
				crossed += lists.OneIf(s.Mixed)
			}
		}
		if len(own) > 0 {
			percent, verdict := own.mean(threshold)
			p.Setups, p.Pairs = append(p.Setups, Result{pairs[0].A, percent, verdict}), append(p.Pairs, own...)
		}
	}
	slices.SortStableFunc(p.Setups, byPercent)
	p.Percent, p.Verdict = p.Setups.median()
	p.Crossover = 2*crossed > len(p.Pairs)
	return p
}

// evidence returns the setups, or the pairs of the only one.
func (p *PhaseEffect) evidence() pool {
	if len(p.Setups) > 1 {
		return p.Setups
	}
	return p.Pairs
}

// varies reports whether there are several setups, and under four fifths of them agree.
func (p *PhaseEffect) varies() bool {
	return len(p.Setups) > 1 && (p.Verdict == Mixed || 5*p.Setups.count(p.Verdict) < 4*len(p.Setups))
}

// Exceptions returns the setups that do not share the phase's verdict, the furthest from it first.
func (p *PhaseEffect) Exceptions() []Result {
	if p.Verdict == Mixed {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(p.Setups), func(s Result) bool { return s.Verdict == p.Verdict })
	slices.SortStableFunc(others, func(a, b Result) int {
		return cmp.Compare(math.Abs(b.Percent-p.Percent), math.Abs(a.Percent-p.Percent))
	})
	return others
}

// extremes looks along the loads and along the contexts, and takes the axis on
// which the change varies more.
func (e *Effect) extremes(phase run.Phase, threshold float64) (most, least Extreme) {
	cells := lists.Where(e.Cells, func(c *CellEffect) bool { return c.Phase == phase && c.Percent.Known() && !e.Partial })
	widest := comparison.LogRatio(threshold)
	for _, placeOf := range []func(*CellEffect) string{
		func(c *CellEffect) string { return units.Load(c.Key) },
		func(c *CellEffect) string { return phrase.Lengths(c.Key) },
	} {
		places := lists.Mapped(lists.Grouped(cells, placeOf), func(same []*CellEffect) Extreme {
			percent, _ := pool(lists.Mapped(same, func(c *CellEffect) Result { return Result{Percent: c.Percent.Or(0)} })).mean(threshold)
			return Extreme{placeOf(same[0]), percent}
		})
		slices.SortStableFunc(places, func(a, b Extreme) int { return cmp.Compare(a.Percent, b.Percent) })
		if n := len(places); n > 1 {
			if width := comparison.LogRatio(places[n-1].Percent) - comparison.LogRatio(places[0].Percent); width > widest {
				most, least, widest = places[n-1], places[0], width
			}
		}
	}
	return most, least
}
