package history

import (
	"math"
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A Regression is a fall below the level that a setup had reached.
type Regression struct {
	// Comparison leads from a run at that level to the first that is below it.
	*comparison.Comparison
	// Gradual is set when the step from the run before does not show it.
	Gradual bool
	// Latest leads from the same level to the history's last run, unless the
	// regression is in that run or the two cannot be compared.
	Latest *comparison.Comparison
	// Recovery is the first run that was back at the level, if any.
	Recovery *run.Run
}

// In reports whether a regression, which may be nil, slowed a phase or a cell of
// it. One that slowed nothing, but lost something, is in every phase.
func (r *Regression) In(phase run.Phase) bool {
	if r == nil {
		return false
	}
	falls := r.Falls()
	slowed := slices.Concat(falls.Phases, falls.Others)
	everywhere := len(slowed) == 0 && !r.Worst.Known()
	return everywhere || r.WorstCell.Phase == phase || slices.ContainsFunc(slowed, func(p comparison.PhaseChange) bool { return p.Phase == phase })
}

func (h *History) findRegressions(rules diff.Rules) {
	h.Scatter = map[run.Phase]float64{}
	var gated []series
	for _, phase := range run.Phases {
		if noise := scatter(h.points(series{phase, metric.Total})); noise > 0 {
			h.Scatter[phase] = comparison.PercentOf(noise)
		}
		for _, m := range rules.Gating() {
			gated = append(gated, series{phase, m})
		}
	}
	for _, s := range gated {
		h.findDeclines(s, rules)
	}
	h.findBreaks()
	last := h.Entries[len(h.Entries)-1]
	var peaks []*run.Run // the levels of the regressions after the one in hand
	for i, e := range slices.Backward(h.Entries) {
		r := e.Regression
		if r == nil {
			continue
		}
		level := setup.Of(r.A)
		back := func(later *run.Run) bool { return r.madeUp(comparison.Between(rules, level, setup.Of(later)), gated) }
		if e.moment < last.moment {
			r.Latest = comparison.Between(rules, level, setup.Of(last.Run))
			// One lucky run is no recovery: it must last to the end, or to another fall.
			if r.madeUp(r.Latest, gated) || slices.ContainsFunc(peaks, back) {
				rest := h.Entries[i+1:]
				if at := slices.IndexFunc(rest, func(later Entry) bool { return later.moment > e.moment && back(later.Run) }); at >= 0 {
					r.Recovery = rest[at].Run
				}
			}
		}
		peaks = append(peaks, r.A)
	}
}

// madeUp reports whether a comparison from the regression's level shows its cells
// back there. Half the fall must be made up, or a run just inside the threshold would do.
func (r *Regression) madeUp(c *comparison.Comparison, gated []series) bool {
	if c == nil || c.Regression || r.Lost > 0 && cells(c) < cells(r.Comparison)+r.Lost {
		return false
	}
	return !slices.ContainsFunc(gated, func(s series) bool {
		fall, now := s.in(r.Comparison), s.in(c)
		return fall.Verdict == match.Slower && (now.Cells == 0 || now.Percent/fall.Percent > 0.5)
	})
}

// cells counts those that are valid in both runs.
func cells(c *comparison.Comparison) (n int) {
	for _, p := range c.Phases {
		n += p.Cells
	}
	return n
}

// windows are the numbers of points in a row whose means are compared. A single
// one finds a sudden fall at once, and a longer one a fall that scatter hides.
var windows = [...]int{1, 2, 4, 8}

// A window is some points in a row.
type window struct {
	first, size int
	gain        float64 // their mean
}

// A watch follows the points of a series, and remembers the best that they reached.
type watch struct {
	points []point
	noise  float64
	least  float64 // the largest drop that is still a tie
	start  int     // the first point since the last regression
	// best[i][w] is the fastest window of size windows[w] from start up to point i.
	best [][len(windows)]window
}

// stray is how far chance takes the mean of a window from the true speed. A
// longer series has more tries. The constants are set by the test of false alarms.
func (w *watch) stray(of window) float64 {
	tries := max(1, float64(len(w.points))/float64(of.size))
	return w.noise * (1.15*math.Sqrt(2*math.Log(tries)) + 0.38) / math.Sqrt(float64(of.size))
}

// see takes in point i. It returns the shortest window ending there that has
// fallen below an earlier one, and that level, or two empty windows.
func (w *watch) see(i int) (level, below window) {
	w.best[i] = [len(windows)]window{}
	if i > w.start {
		w.best[i] = w.best[i-1]
	}
	for n, size := range windows {
		now := window{first: i + 1 - size, size: size}
		if now.first < w.start {
			break
		}
		for _, p := range w.points[now.first : i+1] {
			now.gain += p.gain / float64(size)
		}
		if best := &w.best[i][n]; best.size == 0 || now.gain >= best.gain {
			*best = now
		}
		if now.first == w.start || below.size > 0 {
			continue
		}
		for _, before := range w.best[now.first-1] {
			if drop := before.gain - now.gain; before.size > 0 && drop > w.least && drop > w.stray(before)+w.stray(now) {
				level, below = before, now
				break
			}
		}
	}
	return level, below
}

// findDeclines compares the latest points with the best that came before them.
// After a regression the level starts anew, so that one fall is reported once.
func (h *History) findDeclines(s series, rules diff.Rules) {
	points := h.points(s)
	w := watch{points: points, noise: scatter(points), least: s.drop(rules.Threshold), best: make([][len(windows)]window, len(points))}
	sliding := false
	for i := 0; i < len(points); i++ {
		level, below := w.see(i)
		if below.size == 0 {
			continue
		}
		if at, r := h.decline(s, &w, level, below, rules); r != nil {
			// A slide that goes on is still the same regression.
			if goesOn := sliding && r.Gradual && level.first-w.start < windows[len(windows)-1]; !goesOn {
				h.mark(points[at].slowest, r)
			}
			w.start, i, sliding = at, at-1, r.Gradual
		}
	}
}

// decline finds the two runs that show a fall: the last at the level, and the
// first below it. It returns no regression when their own repeats put it in doubt.
func (h *History) decline(s series, w *watch, level, below window, rules diff.Rules) (at int, r *Regression) {
	points := w.points
	at = below.first
	for at < below.first+below.size-1 && (points[at].gain > below.gain+w.noise || level.gain-points[at].gain <= w.least) {
		at++
	}
	e := h.Entries[points[at].slowest]
	if s.in(e.Step).Verdict == match.Slower && !byChance(s.gain(e.Step), w.noise) {
		return at, &Regression{Comparison: e.Step}
	}
	since := at - 1
	for since > level.first && points[since].gain < level.gain {
		since--
	}
	c := comparison.WithOutcome(rules.Between(setup.Of(h.Entries[points[since].fastest].Run), setup.Of(e.Run)))
	if s.in(c).Verdict != match.Slower {
		return 0, nil
	}
	return at, &Regression{Comparison: c, Gradual: c.A != e.Step.A}
}

// findBreaks marks the steps that failed, lost a cell, or slowed a single cell
// by more than the history's cells scatter.
func (h *History) findBreaks() {
	const deviations = 4.5 // Many cells in many runs have many chances to stray.
	chance := 0.0
	if len(h.Scatter) > 0 {
		chance = deviations * comparison.Median(lists.Mapped(steps(h.Entries), func(c *comparison.Comparison) float64 { return c.Spread }))
	}
	for i, e := range h.Entries {
		if c := e.Step; c != nil && c.Regression {
			oneOfMany := c.Phase(c.WorstCell.Phase).Cells > 1 && -comparison.LogRatio(c.Worst.Or(0)) > chance
			if oneOfMany || c.Lost > 0 || diff.Failed(c.B) {
				h.mark(i, &Regression{Comparison: c})
			}
		}
	}
}

// mark gives an entry a regression, unless its diff calls it something else
// or a run of the same moment has one. Where nothing changed, only a long history tells it from noise.
func (h *History) mark(i int, r *Regression) {
	first, mayBeNoise := &h.Entries[h.Entries[i].moment], r.AsRepeat != "" && len(h.Entries) <= leastSteps
	if r.Outcome == diff.OutcomeRegression && !mayBeNoise && !first.momentRegressed {
		first.momentRegressed, h.Entries[i].Regression = true, r
	}
}
