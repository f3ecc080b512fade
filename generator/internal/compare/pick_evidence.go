package compare

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/run"
)

// LoadCells returns the cells of a run that generated text for a fixed number
// of users. A request rate says nothing about how many were served at once.
func LoadCells(r *run.Run) []*run.Measurement {
	cells := make([]*run.Measurement, 0, len(r.Measurements))
	for i := range r.Measurements {
		if m := &r.Measurements[i]; m.Phase != run.Prefill && m.Concurrency > 0 && m.RequestRate == 0 && m.Status != run.NotRun {
			cells = append(cells, m)
		}
	}
	return cells
}

// ColdPrefills returns the cells of a run that timed one uncached prompt.
func ColdPrefills(r *run.Run) []*run.Measurement {
	var cells []*run.Measurement
	for i := range r.Measurements {
		m := &r.Measurements[i]
		if m.Phase == run.Prefill && m.Status == run.Valid && m.TTFTMs.Known() &&
			m.Concurrency <= 1 && m.RequestRate == 0 && m.CachedTokens == 0 && m.Cache != run.Warm {
			cells = append(cells, m)
		}
	}
	return cells
}

// lengthOrder compares a cell's context with the demanded one.
func (d Demand) lengthOrder(m *run.Measurement) int {
	if run.SameLength(m.Context, d.Context, m.MeanLengths) {
		return 0
	}
	return cmp.Compare(m.Context, d.Context)
}

func (d Demand) basis(m *run.Measurement) Basis {
	users, length := cmp.Compare(m.Concurrency, d.Users), d.lengthOrder(m)
	switch {
	case users == 0 && length == 0:
		return BasisExact
	case users >= 0 && length >= 0:
		return BasisHarder
	case users <= 0 && length <= 0:
		return BasisEasier
	}
	return ""
}

// outcome holds a cell against the limits, whatever its load.
func (d Demand) outcome(m *run.Measurement) Fit {
	switch {
	case m.Status == run.OverCapacity:
		return FitOverCapacity
	case m.Status != run.Valid:
		return FitNotMeasured
	case d.tooSlow(m), d.tooLate(m):
		return FitMisses
	case !m.PerRequestTPS.Known(), d.MaxTTFTMs > 0 && !m.TTFTMs.Known():
		return FitNotMeasured
	}
	return FitMeets
}

func (d Demand) tooSlow(m *run.Measurement) bool { return m.PerRequestTPS.Or(d.MinTPS) < d.MinTPS }

func (d Demand) tooLate(m *run.Measurement) bool {
	return d.MaxTTFTMs > 0 && m.TTFTMs.Or(0) > d.MaxTTFTMs
}

// headroom returns a valid cell's margin to the tighter limit, in percent.
func (d Demand) headroom(m *run.Measurement) run.Number {
	if m.Status != run.Valid {
		return run.Number{}
	}
	ratio := m.PerRequestTPS.Over(run.Of(d.MinTPS))
	if promptness, ok := run.Positive(d.MaxTTFTMs).Over(m.TTFTMs).Get(); ok {
		ratio = run.Of(min(promptness, ratio.Or(promptness)))
	}
	if v, ok := ratio.Get(); ok {
		return run.Of((v - 1) * 100)
	}
	return ratio
}

// closeness says how near a cell's load is to the demanded one, from 0 to 1.
func (d Demand) closeness(m *run.Measurement) float64 {
	const floor = 1024 // keeps context 0 at a finite distance
	ratio := func(a, b int) float64 { return float64(min(a, b)) / float64(max(a, b)) }
	return ratio(m.Concurrency, d.Users) * ratio(m.Context+floor, d.Context+floor)
}

// nearest returns the closest of the cells that qualify, the first on a tie, or nil.
func (d Demand) nearest(cells []*run.Measurement, qualifies func(*run.Measurement) bool) *run.Measurement {
	var best *run.Measurement
	for _, m := range cells {
		if (best == nil || d.closeness(m) > d.closeness(best)) && qualifies(m) {
			best = m
		}
	}
	return best
}

// exact returns the cell at the demanded load that decides. Of several, such as
// two workloads, it is the worst of the first phase.
func (d Demand) exact(cells []*run.Measurement) *run.Measurement {
	var worst *run.Measurement
	for _, m := range cells {
		if d.basis(m) != BasisExact || d.outcome(m) == FitNotMeasured {
			continue
		}
		if worst == nil || m.Phase == worst.Phase && d.headroom(m).Or(-100) < d.headroom(worst).Or(-100) {
			worst = m
		}
	}
	return worst
}

func (d Demand) harderPass(cells []*run.Measurement) *run.Measurement {
	return d.nearest(cells, func(m *run.Measurement) bool { return d.basis(m) == BasisHarder && d.outcome(m) == FitMeets })
}

func (d Demand) exactError(cells []*run.Measurement) *run.Measurement {
	return d.nearest(cells, func(m *run.Measurement) bool { return d.basis(m) == BasisExact && m.Status == run.Error })
}

// easierFailure returns an easier cell that does not fit, else one that misses.
// A failure that a pass at a load no lighter contradicts is no evidence.
func (d Demand) easierFailure(cells []*run.Measurement) *run.Measurement {
	failed := func(how Fit) *run.Measurement {
		return d.nearest(cells, func(m *run.Measurement) bool {
			return d.basis(m) == BasisEasier && d.outcome(m) == how && !slices.ContainsFunc(cells, func(other *run.Measurement) bool {
				return other.Concurrency >= m.Concurrency && other.Context >= m.Context && d.outcome(other) == FitMeets
			})
		})
	}
	return cmp.Or(failed(FitOverCapacity), failed(FitMisses))
}

// hint returns the cell that says most about a load that no cell decides.
func (d Demand) hint(cells []*run.Measurement) *run.Measurement {
	return d.nearest(cells, func(m *run.Measurement) bool { return d.basis(m) != "" && m.Status.HasNumbers() })
}

func (d Demand) mostUsers(cells []*run.Measurement) int {
	most := 0
	for _, m := range cells {
		if m.Concurrency < d.Users && d.lengthOrder(m) >= 0 && d.outcome(m) == FitMeets {
			most = max(most, m.Concurrency)
		}
	}
	return most
}

func (d Demand) coldPrefill(r *run.Run) *run.Measurement {
	if d.Context == 0 {
		return nil
	}
	return d.nearest(ColdPrefills(r), func(m *run.Measurement) bool { return d.lengthOrder(m) >= 0 })
}
