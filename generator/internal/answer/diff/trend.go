package diff

import (
	"math"
	"slices"
	"strconv"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// A Summary is the geometric mean of the changes in one phase.
type Summary struct {
	Phase   run.Phase     `json:"phase"`
	Cells   int           `json:"cells"` // valid in both runs
	Percent float64       `json:"change_pct"`
	Verdict match.Verdict `json:"verdict"`
	// Mixed is set when the cells disagree so much that their mean misleads.
	Mixed bool `json:"mixed"`
}

// A Trend is what became of one metric in one phase. Without a cell that can be
// judged, as for a count, its verdict is [Incomparable].
type Trend struct {
	Summary
	Metric metric.Metric
	// A and B are the runs' means: geometric when judged and no cell is zero,
	// else arithmetic. Where they rise from zero, Percent is infinite.
	A, B           float64
	Faster, Slower Tally
	// Noise is the mean over the cells in percent, and WidestNoise the greatest.
	Noise, WidestNoise float64
	// Paced is set when most cells were sent at a set rate and the metric stayed
	// level, as a total does until the server is saturated.
	Paced bool
}

// A Tally counts the cells that moved one way.
type Tally struct {
	Cells     int
	PastTwice int // by more than twice the threshold
	// Furthest is the cell that moved most, and Percent its change.
	Furthest *match.Cell
	Percent  float64
}

func (t *Tally) add(c *match.Cell, percent float64, pastTwice bool) {
	if t.Cells++; pastTwice {
		t.PastTwice++
	}
	if math.Abs(percent) > math.Abs(t.Percent) {
		t.Furthest, t.Percent = c, percent
	}
}

// Judged reports whether the trend has a verdict.
func (t *Trend) Judged() bool { return t.Verdict != match.Incomparable }

// gap is how far the worse mean lies from the better, in percent.
func (t *Trend) gap() float64 { return t.Metric.Gap(100, 100+t.Percent) }

// Change returns the verdict on the means, with their change where they have one.
func (t *Trend) Change() match.Change {
	if !t.Judged() || math.IsInf(t.Percent, 1) {
		return match.Change{Verdict: t.Verdict}
	}
	return match.Change{Verdict: t.Verdict, Percent: run.Of(t.Percent)}
}

// Tally returns the cells that are [Faster], or else those that are slower.
func (t *Trend) Tally(verdict match.Verdict) Tally {
	if verdict == match.Faster {
		return t.Faster
	}
	return t.Slower
}

// Trends returns every metric that a cell has in both runs, by phase and then in
// the order of [metric.For]. The offered rate is left out, as it is part of the cell.
func (d *Difference) Trends() []Trend {
	if d.trends != nil {
		return d.trends
	}
	d.trends = make([]Trend, 0, 12*len(d.Totals))
	metrics := metric.For(d.A, d.B)
	for _, phase := range run.Phases {
		if !hasPhase(d.A, phase) {
			continue
		}
		for i := range metrics {
			m := &metrics[i]
			if m.Name == metric.RequestRate.Name || !m.InRun(d.A) {
				continue
			}
			if t := d.trend(phase, *m); t.Cells > 0 {
				d.trends = append(d.trends, t)
			}
		}
	}
	return d.trends
}

// Gates returns the trends that can make a regression.
func (d *Difference) Gates() []Trend {
	if len(d.Metrics) == 1 && d.Gated(metric.Total) {
		return d.Totals
	}
	return slices.DeleteFunc(slices.Clone(d.Trends()), func(t Trend) bool { return !t.Judged() || !d.Gated(t.Metric) })
}

// Gated reports whether a metric can make a regression.
func (r Rules) Gated(m metric.Metric) bool {
	return slices.ContainsFunc(r.Metrics, func(gated metric.Metric) bool { return gated.Name == m.Name })
}

func (d *Difference) trend(phase run.Phase, m metric.Metric) Trend {
	t := Trend{Summary: Summary{Phase: phase, Verdict: match.Incomparable}, Metric: m.In(d.Currency)}
	var known, paced int
	var sumA, sumB, logA, logB float64
	for i := range d.Cells {
		c := &d.Cells[i]
		if c.Phase != phase || !c.Compared() {
			continue
		}
		a, inA := m.Of(d.A, c.A).Get()
		if !inA {
			continue
		}
		b, inB := m.Of(d.B, c.B).Get()
		if !inB {
			continue
		}
		if known, sumA, sumB = known+1, sumA+a, sumB+b; m.Better == "" || a < 0 || b < 0 {
			continue
		}
		change := d.Judge(c, m)
		t.Cells, logA, logB = t.Cells+1, logA+math.Log(a), logB+math.Log(b)
		t.Noise, t.WidestNoise = t.Noise+change.Noise.Or(0), max(t.WidestNoise, change.Noise.Or(0))
		if c.RequestRate > 0 {
			paced++
		}
		switch change.Verdict {
		case match.Faster:
			t.Faster.add(c, change.Percent.Or(math.Inf(1)), m.Gap(a, b) > 2*d.Threshold)
		case match.Slower:
			t.Slower.add(c, change.Percent.Or(math.Inf(1)), m.Gap(a, b) > 2*d.Threshold)
		default:
		}
	}
	if t.Cells == 0 {
		t.Cells, t.A, t.B = known, sumA/float64(known), sumB/float64(known)
		return t
	}
	n := float64(t.Cells)
	t.A, t.B, t.Noise = geometricMean(logA, n), geometricMean(logB, n), t.Noise/n
	ratio := math.Exp((logB - logA) / n)
	if math.IsInf(logA+logB, -1) { // One zero would be the whole geometric mean.
		if t.A, t.B, ratio = sumA/n, sumB/n, 1; sumA != sumB {
			ratio = sumB / sumA
		}
	}
	t.conclude(ratio, d.Threshold)
	t.Paced = 2*paced > t.Cells && t.Verdict == match.Same && !t.Mixed
	return t
}

// geometricMean drops the last digits, which are the error of the arithmetic:
// the mean of 30.5 alone must round as 30.5 does.
func geometricMean(logs, n float64) float64 {
	mean, _ := strconv.ParseFloat(strconv.FormatFloat(math.Exp(logs/n), 'g', 12, 64), 64) // It is a number.
	return mean
}

func (t *Trend) conclude(ratio, threshold float64) {
	t.Percent, t.Verdict = metric.Percent(ratio), match.Same
	// A mean says no more than its cells: when each is within its noise, so is the mean.
	if verdict := match.Direction(&t.Metric, 1, ratio); t.gap() > threshold && t.Tally(verdict).Cells > 0 {
		t.Verdict = verdict
	}
	// A stray cell or two among many is an exception, not a crossover.
	fewer := min(t.Faster.Cells, t.Slower.Cells)
	bothFar := t.Faster.PastTwice > 0 && t.Slower.PastTwice > 0
	cancelling := t.Verdict == match.Same && 4*(t.Faster.Cells+t.Slower.Cells) >= t.Cells
	t.Mixed = bothFar && (cancelling || 5*fewer >= t.Cells) || fewer >= 2 && 4*fewer >= t.Cells
}
