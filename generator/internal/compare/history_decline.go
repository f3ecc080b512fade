package compare

import (
	"math"
	"slices"

	"benchsite/generator/internal/run"
)

// A Regression is a fall below the level that a setup had reached.
type Regression struct {
	// Comparison leads from a run at that level to the first that is below it.
	*Comparison
	// Gradual is set when the step from the run before does not show it.
	Gradual bool
	// Latest leads from the same level to the history's last run, unless the
	// regression is in that run or the two cannot be compared.
	Latest *Comparison
	// Recovered is set when that run is back at the level.
	Recovered bool
}

// In reports whether a regression, which may be nil, slowed a phase or a cell of
// it. One that slowed nothing, but lost something, is in every phase.
func (r *Regression) In(phase run.Phase) bool {
	if r == nil {
		return false
	}
	slowed := r.Worst.Known() || slices.ContainsFunc(r.Phases, func(p PhaseChange) bool { return p.Verdict == Slower })
	return !slowed || r.Phase(phase).Verdict == Slower || r.WorstCell.Phase == phase
}

// A point is the speed of one phase at one moment, as the logarithm of its ratio
// to the first. Runs in no known order are one point, and so regress once.
type point struct {
	speed            float64
	fastest, slowest int // entries
}

// leastSteps is how many steps a history needs for its scatter to be told from its changes.
const leastSteps = 5

// windows are the numbers of points in a row whose means are compared. A single
// one finds a sudden fall at once, and a longer one a fall that scatter hides.
var windows = [...]int{1, 2, 4, 8}

func (h *History) findRegressions(threshold float64) {
	h.Scatter = map[run.Phase]float64{}
	for _, phase := range run.Phases {
		points := h.points(phase)
		noise := scatter(points)
		if noise > 0 {
			h.Scatter[phase] = percentOf(noise)
		}
		h.findDeclines(phase, points, noise, threshold)
	}
	h.findBreaks()
	last := h.Entries[len(h.Entries)-1]
	for _, e := range h.Entries[:last.moment] {
		if r := e.Regression; r != nil {
			if d := Diff(r.A, last.Run, threshold); d.Comparable() || d.Regression {
				r.Latest = new(newComparison(d))
				// Half the fall must be made up, or a run just inside the threshold would do.
				r.Recovered = !d.Regression && !slices.ContainsFunc(r.Phases, func(p PhaseChange) bool {
					return p.Verdict == Slower && r.Latest.Phase(p.Phase).Percent < p.Percent/2
				})
			}
		}
	}
}

// points chains the steps of a phase.
func (h *History) points(phase run.Phase) []point {
	var points []point
	speeds, runs := map[int]float64{}, 0.0 // by entry; runs counts those of the last point
	for i, e := range h.Entries {
		if e.Step == nil || e.Step.Phase(phase).Cells == 0 {
			continue
		}
		if len(points) == 0 {
			points = append(points, point{0, e.before, e.before})
		}
		last := &points[len(points)-1]
		if _, chained := speeds[e.before]; !chained {
			speeds[e.before] = last.speed
		}
		speed := speeds[e.before] + logRatio(e.Step.Phase(phase).Percent)
		if speeds[i] = speed; h.Entries[last.slowest].moment != e.moment {
			points, runs = append(points, point{speed, i, i}), 1
			continue
		}
		runs++
		if last.speed += (speed - last.speed) / runs; speed < speeds[last.slowest] {
			last.slowest = i
		} else if speed > speeds[last.fastest] {
			last.fastest = i
		}
	}
	return points
}

// scatter estimates the standard deviation of one point from the steps between
// points. It is 0 for a short series, and for one that mostly goes one way: those
// steps are changes, not noise.
func scatter(points []point) float64 {
	var sizes []float64
	rises := 0
	for i := 1; i < len(points); i++ {
		step := points[i].speed - points[i-1].speed
		sizes, rises = append(sizes, math.Abs(step)), rises+int(oneIf(step > 0))
	}
	if fewer := min(rises, len(sizes)-rises); len(sizes) < leastSteps || fewer < 2 || 5*fewer < len(sizes) {
		return 0
	}
	const outlier = 6 // times the median size, which makes 4 standard deviations
	var squares, n float64
	typical := median(sizes)
	for _, size := range sizes {
		if size <= outlier*typical {
			squares, n = squares+size*size, n+1
		}
	}
	return math.Sqrt(squares / n / 2) // A step has the noise of two points.
}

// WithinScatter reports whether chance often makes a step of this size in the history.
func (h *History) WithinScatter(p PhaseChange) bool {
	return math.Abs(logRatio(p.Percent)) < 3.5*logRatio(h.Scatter[p.Phase])
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// A window is some points in a row.
type window struct {
	first, size int
	speed       float64 // their mean
}

// A watch follows the points of a phase, and remembers the best that they reached.
type watch struct {
	points           []point
	noise, threshold float64
	start            int // the first point since the last regression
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
	if w.best[i] = [len(windows)]window{}; i > w.start {
		w.best[i] = w.best[i-1]
	}
	for n, size := range windows {
		now := window{first: i + 1 - size, size: size}
		if now.first < w.start {
			break
		}
		for _, p := range w.points[now.first : i+1] {
			now.speed += p.speed / float64(size)
		}
		if best := &w.best[i][n]; best.size == 0 || now.speed >= best.speed {
			*best = now
		}
		if now.first == w.start || below.size > 0 {
			continue
		}
		for _, before := range w.best[now.first-1] {
			if drop := before.speed - now.speed; before.size > 0 && drop > logRatio(w.threshold) && drop > w.stray(before)+w.stray(now) {
				level, below = before, now
				break
			}
		}
	}
	return level, below
}

// findDeclines compares the latest points with the best that came before them.
// After a regression the level starts anew, so that one fall is reported once.
func (h *History) findDeclines(phase run.Phase, points []point, noise, threshold float64) {
	w := watch{points: points, noise: noise, threshold: threshold, best: make([][len(windows)]window, len(points))}
	sliding := false
	for i := 0; i < len(points); i++ {
		level, below := w.see(i)
		if below.size == 0 {
			continue
		}
		if at, r := h.decline(phase, points, level, below, noise, threshold); r != nil {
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
func (h *History) decline(phase run.Phase, points []point, level, below window, noise, threshold float64) (at int, r *Regression) {
	at = below.first
	for at < below.first+below.size-1 && (points[at].speed > below.speed+noise || level.speed-points[at].speed <= logRatio(threshold)) {
		at++
	}
	e := h.Entries[points[at].slowest]
	if step := e.Step.Phase(phase); step.Verdict == Slower && !h.WithinScatter(step) {
		return at, &Regression{Comparison: e.Step}
	}
	since := at - 1
	for since > level.first && points[since].speed < level.speed {
		since--
	}
	c := newComparison(Diff(h.Entries[points[since].fastest].Run, e.Run, threshold))
	if c.Phase(phase).Verdict != Slower {
		return 0, nil
	}
	return at, &Regression{Comparison: &c, Gradual: c.A != e.Step.A}
}

// findBreaks marks the steps that failed, lost a cell, or slowed a single cell
// by more than the history's cells scatter.
func (h *History) findBreaks() {
	const deviations = 4.5 // Many cells in many runs have many chances to stray.
	var spreads []float64
	for _, e := range h.Entries {
		if e.Step != nil {
			spreads = append(spreads, e.Step.spread)
		}
	}
	chance := 0.0
	if len(h.Scatter) > 0 {
		chance = deviations * median(spreads)
	}
	for i, e := range h.Entries {
		if c := e.Step; c != nil && c.Regression {
			oneOfMany := c.Phase(c.WorstCell.Phase).Cells > 1 && -logRatio(c.Worst.Or(0)) > chance
			if oneOfMany || c.Lost > 0 || Failed(c.B) {
				h.mark(i, &Regression{Comparison: c})
			}
		}
	}
}

// mark gives an entry a regression, unless a run of the same moment has one.
func (h *History) mark(i int, r *Regression) {
	first := &h.Entries[h.Entries[i].moment]
	if !first.momentRegressed {
		first.momentRegressed, h.Entries[i].Regression = true, r
	}
}
