package pick

import (
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/run"
)

// A Limit is a figure that a [Demand] can bound.
type Limit string

// The limits. Speed has a floor, and the times a ceiling.
const (
	LimitSpeed   Limit = "speed"
	LimitTTFT    Limit = "ttft"
	LimitLatency Limit = "latency"
)

// Limits lists every limit in the order that sentences name them.
var Limits = []Limit{LimitSpeed, LimitTTFT, LimitLatency}

// Percentiles lists those that limits can apply to.
var Percentiles = []int{90, 95, 99}

// SpeedEach returns the speed of one of a cell's requests: the median, else the
// mean, which is then flagged. A lone request decodes at the total speed.
func SpeedEach(m *run.Measurement) (speed run.Number, mean bool) {
	switch {
	case m.PerRequestTPS.Known():
		return m.PerRequestTPS, false
	case m.PerRequestMeanTPS.Known():
		return m.PerRequestMeanTPS, true
	case m.Phase == run.Decode && m.Concurrency == 1:
		return m.TotalTPS, false
	}
	return run.Number{}, false
}

// Of returns a cell's figure at one of [Percentiles], or its typical one for 0.
// A percentile of speed is the inverse of that of the time between tokens.
func (l Limit) Of(m *run.Measurement, percentile int) run.Number {
	i := slices.Index(Percentiles, percentile) + 1
	switch {
	case l == LimitTTFT:
		return [...]run.Number{m.TTFTMs, m.TTFTP90Ms, m.TTFTP95Ms, m.TTFTP99Ms}[i]
	case l == LimitLatency:
		return [...]run.Number{m.LatencyMs, m.LatencyP90Ms, m.LatencyP95Ms, m.LatencyP99Ms}[i]
	case i > 0:
		return run.Of(1000).Over([...]run.Number{m.ITLP90Ms, m.ITLP95Ms, m.ITLP99Ms}[i-1])
	}
	speed, _ := SpeedEach(m)
	return speed
}

// Bound returns the demand's value for a limit, or 0 if it sets none.
func (d Demand) Bound(l Limit) float64 {
	switch l {
	case LimitSpeed:
		return d.MinTPS
	case LimitTTFT:
		return d.MaxTTFTMs
	default:
		return d.MaxLatencyMs
	}
}

// levels lists the typical request, as 0, and then [Percentiles].
var levels = append([]int{0}, Percentiles...)

// level returns the percentile at which a cell is held to a limit. A lower one
// than the demanded can show a miss and a higher one a pass, never the reverse.
func (d Demand) level(l Limit, m *run.Measurement) int {
	for _, p := range slices.Backward(levels) {
		if p <= d.Percentile && d.Breaks(l, l.Of(m, p)) {
			return p
		}
	}
	for _, p := range levels {
		if figure := l.Of(m, p); p >= d.Percentile && d.Bound(l) > 0 && figure.Known() && !d.Breaks(l, figure) {
			return p
		}
	}
	if l == LimitSpeed && d.MinTPS == 0 {
		return 0 // It only ranks, and few tools record its tail.
	}
	return d.Percentile
}

// Figure returns what a cell is held to a limit by.
func (d Demand) Figure(l Limit, m *run.Measurement) run.Number { return l.Of(m, d.level(l, m)) }

// unrecorded returns the limits that no candidate has a figure to pass, at any load.
func (d Demand) unrecorded(candidates []Candidate) []Limit {
	return slices.DeleteFunc(slices.Clone(Limits), func(l Limit) bool {
		records := func(m *run.Measurement) bool {
			return slices.ContainsFunc(levels, func(p int) bool { return p >= d.Percentile && l.Of(m, p).Known() })
		}
		return d.Bound(l) == 0 || slices.ContainsFunc(candidates, func(c Candidate) bool {
			return slices.ContainsFunc(slices.Concat(LoadCells(c.Run, false), LoadCells(c.Run, true)), records)
		})
	})
}

// Breaks reports whether a figure is known to be outside a limit.
func (d Demand) Breaks(l Limit, figure run.Number) bool {
	bound := d.Bound(l)
	if l == LimitSpeed {
		return figure.Or(bound) < bound
	}
	return bound > 0 && figure.Or(0) > bound
}

// Lacks returns the first limit for which a cell has no figure, or "".
func (d Demand) Lacks(m *run.Measurement) Limit {
	for _, l := range Limits {
		if d.Bound(l) > 0 && !d.Figure(l, m).Known() {
			return l
		}
	}
	return ""
}

// Outcome holds a cell against the limits, whatever its load.
func (d Demand) Outcome(m *run.Measurement) Fit {
	switch {
	case m.Status == run.OverCapacity:
		return FitOverCapacity
	case m.Status != run.Valid:
		return FitNotMeasured
	case slices.ContainsFunc(Limits, func(l Limit) bool { return d.Breaks(l, d.Figure(l, m)) }):
		return FitMisses
	case d.Lacks(m) != "":
		return FitNotMeasured
	case m.RequestsPerS.Or(m.RequestRate) < match.LeastCompleted*min(d.Rate, m.RequestRate):
		return FitNotMeasured // The server fell behind, or the test was too short to tell.
	}
	return FitMeets
}

// headroom returns a valid cell's margin to the tightest limit, in percent.
func (d Demand) headroom(m *run.Measurement) run.Number {
	var least run.Number
	for _, l := range Limits {
		bound, figure := run.Positive(d.Bound(l)), d.Figure(l, m)
		margin := bound.Over(figure)
		if l == LimitSpeed {
			margin = figure.Over(bound)
		}
		if ratio, ok := margin.Get(); ok && m.Status == run.Valid {
			percent := (ratio - 1) * 100
			least = run.Of(min(percent, least.Or(percent)))
		}
	}
	return least
}

// A Tail is a percentile at which a cell that passes would not.
type Tail struct {
	Limit      Limit      `json:"limit"`
	Percentile int        `json:"percentile"`
	Value      run.Number `json:"value"`
}

// brokenTails returns the lowest such percentile of each limit. A demand that
// names its percentile has chosen to let the ones above it go.
func (d Demand) brokenTails(m *run.Measurement) []Tail {
	var tails []Tail
	for _, l := range Limits {
		if i := slices.IndexFunc(Percentiles, func(p int) bool { return d.Breaks(l, l.Of(m, p)) }); i >= 0 && d.Percentile == 0 {
			tails = append(tails, Tail{l, Percentiles[i], l.Of(m, Percentiles[i])})
		}
	}
	return tails
}
