package pick

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// LoadCells returns the cells of a run that generated text at a request rate,
// or else for a fixed number of users. Neither kind says anything about the other.
func LoadCells(r *run.Run, byRate bool) []*run.Measurement {
	return lists.Where(r.Measurements, func(m *run.Measurement) bool {
		unknownPrompt := m.Phase == run.EndToEnd && m.Context == 0 && m.Conditions.UnknownPrompt
		return m.Phase != run.Prefill && weight(m.Key) > 0 && (m.RequestRate > 0) == byRate && m.Status != run.NotRun && !unknownPrompt
	})
}

// weight returns a load as a number: its rate, or else its users.
func weight(k run.Key) float64 { return cmp.Or(k.RequestRate, float64(k.Concurrency)) }

// ColdPrefills returns the cells of a run that timed one uncached prompt.
func ColdPrefills(r *run.Run) []*run.Measurement {
	return lists.Where(r.Measurements, func(m *run.Measurement) bool {
		return m.Phase == run.Prefill && m.Status == run.Valid && m.TTFTMs.Known() &&
			m.Concurrency <= 1 && m.RequestRate == 0 && m.CachedTokens == 0 && m.Cache != run.Warm
	})
}

// lengthOrder compares a cell's context with the demanded one.
func (d Demand) lengthOrder(m *run.Measurement) int {
	if run.SameLength(m.Context, d.Context, m.MeanLengths) {
		return 0
	}
	return cmp.Compare(m.Context, d.Context)
}

func (d Demand) basis(m *run.Measurement) Basis {
	load, length := cmp.Compare(weight(m.Key), weight(d.Key())), d.lengthOrder(m)
	switch {
	case load == 0 && length == 0:
		return BasisExact
	case load >= 0 && length >= 0:
		return BasisHarder
	case load <= 0 && length <= 0:
		return BasisEasier
	}
	return ""
}

// closeness says how near a cell's load is to the demanded one, from 0 to 1.
func (d Demand) closeness(m *run.Measurement) float64 {
	const floor = 1024 // keeps context 0 at a finite distance
	ratio := func(a, b float64) float64 { return min(a, b) / max(a, b) }
	return ratio(weight(m.Key), weight(d.Key())) * ratio(float64(m.Context+floor), float64(d.Context+floor))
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
// two workloads, it is the worst, with decode before end to end.
func (d Demand) exact(cells []*run.Measurement) *run.Measurement {
	var worst *run.Measurement
	for _, m := range cells {
		if d.basis(m) != BasisExact || d.Outcome(m) == FitNotMeasured {
			continue
		}
		if worst == nil || m.Phase == run.Decode && worst.Phase != run.Decode ||
			m.Phase == worst.Phase && d.headroom(m).Or(-100) < d.headroom(worst).Or(-100) {
			worst = m
		}
	}
	return worst
}

// easierFailure returns an easier cell that does not fit, else one that misses
// or failed. A failure that a pass at a load no lighter contradicts is no evidence.
func (d Demand) easierFailure(cells []*run.Measurement) *run.Measurement {
	failed := func(how func(*run.Measurement) bool) *run.Measurement {
		return d.nearest(cells, func(m *run.Measurement) bool {
			return d.basis(m) == BasisEasier && how(m) && !slices.ContainsFunc(cells, func(other *run.Measurement) bool {
				return weight(other.Key) >= weight(m.Key) && other.Context >= m.Context &&
					(d.Outcome(other) == FitMeets || m.Status == run.Error && other.Status == run.Valid)
			})
		})
	}
	return cmp.Or(
		failed(func(m *run.Measurement) bool { return m.Status == run.OverCapacity }),
		failed(func(m *run.Measurement) bool { return d.Outcome(m) == FitMisses }),
		failed(func(m *run.Measurement) bool { return m.Status == run.Error }))
}

func (d Demand) most(cells []*run.Measurement) float64 {
	most := 0.0
	for _, m := range cells {
		if weight(m.Key) < weight(d.Key()) && d.lengthOrder(m) >= 0 && d.Outcome(m) == FitMeets {
			most = max(most, weight(m.Key))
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
