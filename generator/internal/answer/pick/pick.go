package pick

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// A Demand is a load that a setup should serve: a number of Users or a Rate.
// A limit of 0 is none.
type Demand struct {
	Users        int     `json:"users"`          // requests at once
	Rate         float64 `json:"rate,omitempty"` // requests a second
	Context      int     `json:"context"`        // tokens in each prompt
	MinTPS       float64 `json:"min_tps"`        // least speed of one request
	MaxTTFTMs    float64 `json:"max_ttft_ms,omitempty"`
	MaxLatencyMs float64 `json:"max_latency_ms,omitempty"`
	// Percentile is the one of [Percentiles] that the limits apply to, or 0 for
	// the typical request.
	Percentile int `json:"percentile,omitempty"`
}

// Key returns the cell that the demand asks about, without a phase.
func (d Demand) Key() run.Key {
	return run.Key{Context: d.Context, Concurrency: d.Users, RequestRate: d.Rate}
}

// A Fit says how a setup stands to a [Demand].
type Fit string

// The fits, from best to least informative.
const (
	FitMeets        Fit = "meets"
	FitMisses       Fit = "misses"
	FitOverCapacity Fit = "over_capacity"
	FitNotMeasured  Fit = "not_measured"
)

// fitOrder lists every fit in the order that candidates are ranked.
var fitOrder = []Fit{FitMeets, FitMisses, FitOverCapacity, FitNotMeasured}

// A Basis says how a cell's load stands to the load that was asked for. It is
// empty for a cell that is harder in one way and easier in the other.
type Basis string

// The ways in which a cell can be evidence.
const (
	BasisExact  Basis = "exact"
	BasisHarder Basis = "harder" // no lighter load and no shorter context
	BasisEasier Basis = "easier" // no heavier load and no longer context
)

// A Candidate is one run's answer to a [Demand].
type Candidate struct {
	Run *run.Run
	Fit Fit
	// Cell is what the fit rests on. For [FitNotMeasured] it is the nearest
	// cell, which decides nothing, or nil. A run that never got as far as a cell
	// misses without one.
	Cell  *run.Measurement
	Basis Basis
	// Headroom is the cell's margin to the tightest limit in percent, negative
	// for a miss. It is missing unless the cell's figures decided the fit.
	Headroom run.Number
	// Tails holds the percentiles at which a run that meets the demand would not.
	Tails []Tail
	// Prefill is the cold prefill at the context or the next longer one, or nil.
	Prefill *run.Measurement
	// Most is, for a run that falls short, the most users or the highest rate
	// that it was measured to serve within the limits at this context, or 0.
	Most float64
}

// Rank judges every run against a demand and returns them best first.
//
// The theme's pick script applies the same rules, and a browser test holds the
// two together.
func Rank(runs []*run.Run, d Demand) []Candidate {
	candidates := lists.Mapped(runs, d.judge)
	slices.SortStableFunc(candidates, d.rank)
	return candidates
}

// WorthMeasuring returns the most promising of the candidates of [Rank] that
// leave the demand open. It is nil when there is none, or a run meets the demand.
func WorthMeasuring(candidates []Candidate) *Candidate {
	open := slices.IndexFunc(candidates, func(c Candidate) bool { return c.Fit == FitNotMeasured })
	if open < 0 || candidates[0].Fit == FitMeets {
		return nil
	}
	return &candidates[open]
}

func (d Demand) rank(a, b Candidate) int {
	if a.Fit != b.Fit {
		return slices.Index(fitOrder, a.Fit) - slices.Index(fitOrder, b.Fit)
	}
	merits, others := d.merits(a), d.merits(b)
	return slices.Compare(others[:], merits[:])
}

// merits returns what orders candidates of one fit, weightiest first. More is better.
func (d Demand) merits(c Candidate) [3]float64 {
	if c.Cell == nil {
		return [3]float64{-1}
	}
	speed := 0.0
	if c.Cell.Status == run.Valid {
		speed = d.Figure(LimitSpeed, c.Cell).Or(0)
	}
	switch c.Fit {
	case FitMeets:
		return [3]float64{c.Headroom.Or(0), speed}
	case FitMisses:
		// The shortfall at an easier cell only says that the real one is larger.
		return [3]float64{float64(lists.OneIf(c.Basis == BasisExact && c.Headroom.Known())), c.Headroom.Or(-100), speed}
	case FitOverCapacity:
		return [3]float64{c.Most}
	default:
		return [3]float64{float64(lists.OneIf(d.Outcome(c.Cell) != FitMisses && c.Cell.Status != run.Error)), d.closeness(c.Cell), speed}
	}
}

// judge looks for the strongest evidence: the cell itself, then a pass at a
// harder cell, then a failure at an easier one.
func (d Demand) judge(r *run.Run) Candidate {
	cells := LoadCells(r, d.Rate > 0)
	c := Candidate{Run: r, Fit: FitNotMeasured, Prefill: d.coldPrefill(r)}
	harderPass := d.nearest(cells, func(m *run.Measurement) bool { return d.basis(m) == BasisHarder && d.Outcome(m) == FitMeets })
	exactError := d.nearest(cells, func(m *run.Measurement) bool { return d.basis(m) == BasisExact && m.Status == run.Error })
	c.Cell = cmp.Or(d.exact(cells), harderPass, exactError, d.easierFailure(cells))
	switch {
	case NeverRan(r):
		c.Fit = FitMisses
	case c.Cell == nil: // The nearest cell decides nothing, but says most.
		c.Cell = d.nearest(cells, func(m *run.Measurement) bool { return d.basis(m) != "" && m.Status != run.OverCapacity })
	case c.Cell.Status == run.Error:
		c.Fit = FitMisses
	default:
		c.Fit, c.Headroom = d.Outcome(c.Cell), d.headroom(c.Cell)
	}
	if c.Cell != nil {
		c.Basis = d.basis(c.Cell)
	}
	if c.Fit == FitMeets {
		c.Tails = d.brokenTails(c.Cell)
	} else {
		c.Most = d.most(cells)
	}
	return c
}

// NeverRan reports whether every attempt at a run failed before its first cell.
func NeverRan(r *run.Run) bool { return len(r.FailedAttempts) > 0 && len(r.Measurements) == 0 }
