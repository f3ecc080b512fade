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
)

// A PhaseEffect sums up the pairs in one phase.
type PhaseEffect struct {
	Phase   run.Phase
	Verdict match.Verdict
	// Percent is the median over the setups, so that no one model sets it.
	Percent float64
	Setups  []SetupEffect // the slowest first
	// Pairs counts those that have the phase, and Agreeing those whose own
	// verdict is Verdict. Low and High are their extremes.
	Pairs, Agreeing int
	Low, High       float64
	// Most and Least are the loads, or else the contexts, with the highest and the
	// lowest change. They are zero when those are within the threshold of each other.
	Most, Least Extreme
	// Crossover is set when most pairs are mixed, each side winning somewhere.
	Crossover bool
}

// A SetupEffect is the geometric mean of the pairs of one model on one machine.
type SetupEffect struct {
	Run     *run.Run // one of them
	Percent float64
	Verdict match.Verdict
}

// An Extreme is the mean change at one load over all contexts, or the reverse.
type Extreme struct {
	run.Key // only the load, or only the phase and the lengths, are set
	ByLoad  bool
	Percent float64
}

func poolPhase(phase run.Phase, setups [][]*comparison.Comparison, threshold float64) PhaseEffect {
	p := PhaseEffect{Phase: phase, Low: math.Inf(1), High: math.Inf(-1)}
	ofPairs, ofSetups, crossed := map[match.Verdict]int{}, map[match.Verdict]int{}, 0
	for _, pairs := range setups {
		var m mean
		for _, c := range pairs {
			if s := c.Phase(phase); s.Cells > 0 {
				m.add(s.Percent, s.Verdict)
				p.Pairs, p.Low, p.High = p.Pairs+1, min(p.Low, s.Percent), max(p.High, s.Percent)
				ofPairs[s.Verdict]++
				crossed += lists.OneIf(s.Mixed)
			}
		}
		if m.n > 0 {
			p.Setups = append(p.Setups, SetupEffect{pairs[0].A, m.percent(), m.verdict(threshold)})
			ofSetups[m.verdict(threshold)]++
		}
	}
	if p.Pairs == 0 {
		return p
	}
	slices.SortStableFunc(p.Setups, func(a, b SetupEffect) int { return cmp.Compare(a.Percent, b.Percent) })
	p.Percent = comparison.PercentOf(comparison.Median(lists.Mapped(p.Setups, func(s SetupEffect) float64 { return comparison.LogRatio(s.Percent) })))
	p.Verdict = majority(ofSetups, len(p.Setups))
	p.Agreeing, p.Crossover = ofPairs[p.Verdict], 2*crossed > p.Pairs
	return p
}

// majority returns the verdict that more than half of n have, or else [Mixed].
func majority(counts map[match.Verdict]int, n int) match.Verdict {
	for verdict, count := range counts {
		if 2*count > n {
			return verdict
		}
	}
	return Mixed
}

// varies reports whether there are several setups, and under four fifths of them agree.
func (p *PhaseEffect) varies() bool {
	return len(p.Setups) > 1 && (p.Verdict == Mixed || 5*setupsWith(p, p.Verdict) < 4*len(p.Setups))
}

// span writes the changes of the slowest setup and the fastest.
func (p *PhaseEffect) span() string {
	return units.Change(p.Setups[0].Percent) + " to " + units.Change(p.Setups[len(p.Setups)-1].Percent)
}

// Exceptions returns the setups that do not share the phase's verdict, the furthest from it first.
func (p *PhaseEffect) Exceptions() []SetupEffect {
	if p.Verdict == Mixed {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(p.Setups), func(s SetupEffect) bool { return s.Verdict == p.Verdict })
	slices.SortStableFunc(others, func(a, b SetupEffect) int {
		return cmp.Compare(math.Abs(b.Percent-p.Percent), math.Abs(a.Percent-p.Percent))
	})
	return others
}

// extremes looks along the loads and along the contexts, and takes the axis on
// which the change varies more.
func (e *Effect) extremes(phase run.Phase, threshold float64) (most, least Extreme) {
	widest := comparison.LogRatio(threshold)
	for _, byLoad := range []bool{true, false} {
		var places []Extreme
		means := map[run.Key]*mean{}
		for i := range e.Cells {
			c := &e.Cells[i]
			if c.Phase != phase || !c.Percent.Known() || e.Partial {
				continue
			}
			key := run.Key{Phase: phase, Context: c.Context, CachedTokens: c.CachedTokens, OutputLength: c.OutputLength}
			if byLoad {
				key = c.Load()
			}
			if means[key] == nil {
				means[key], places = &mean{}, append(places, Extreme{Key: key, ByLoad: byLoad})
			}
			means[key].add(c.Percent.Or(0), match.Same)
		}
		for i := range places {
			places[i].Percent = means[places[i].Key].percent()
		}
		slices.SortStableFunc(places, func(a, b Extreme) int { return cmp.Compare(a.Percent, b.Percent) })
		if n := len(places); n > 1 {
			if width := comparison.LogRatio(places[n-1].Percent) - comparison.LogRatio(places[0].Percent); width > widest {
				most, least, widest = places[n-1], places[0], width
			}
		}
	}
	return most, least
}
