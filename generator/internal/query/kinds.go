package query

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/units"
)

// A Kind is what a cell measured, whichever run it is of. Only cells of one
// kind are ranked against each other.
type Kind struct {
	run.Key
	Workload string
	// Mean is set when the lengths are measured means.
	Mean bool
	// Named is set when a stated workload says all there is to say of those means.
	Named bool
}

func (k Kind) compare(other Kind) int {
	return cmp.Or(
		slices.Index(run.Phases, k.Phase)-slices.Index(run.Phases, other.Phase),
		setup.OneIf(k.Named)-setup.OneIf(other.Named),
		k.Compare(other.Key),
		cmp.Compare(k.Workload, other.Workload),
		setup.OneIf(k.Mean)-setup.OneIf(other.Mean),
	)
}

// lengths returns the kind without its load.
func (k Kind) lengths() Kind {
	k.Concurrency, k.RequestRate = 0, 0
	return k
}

// kindOf returns the kind of a run's ith cell, as the run spells it. The tool
// tells cells apart only where two tools measured the same.
func kindOf(r *run.Run, i int) Kind {
	m := &r.Measurements[i]
	k := Kind{m.Key, m.Workload, m.MeanLengths, m.MeanLengths && m.StatedWorkload}
	if m.Tool != "" && slices.ContainsFunc(r.Measurements, func(other run.Measurement) bool {
		return other.Key == m.Key && other.Workload == m.Workload && other.Tool != m.Tool
	}) {
		k.Workload = units.Join(" · ", m.Workload, m.Tool)
	}
	return k
}

// A spelling is the lengths of some cells, and where they occur.
type spelling struct {
	Kind
	places []place
}

// A place is a load in a run.
type place struct {
	run         int
	concurrency int
	rate        float64
}

// commonLengths maps the lengths of every cell to the commonest that name the
// same row: 1,020 tokens to 1,024, and a workload's means to one pair. Two
// cells of one run are never made one.
func commonLengths(runs []*run.Run) map[Kind]Kind {
	index := map[Kind]*spelling{}
	var all []*spelling
	for i, r := range runs {
		for j := range r.Measurements {
			k := kindOf(r, j)
			s := index[k.lengths()]
			if s == nil {
				s = &spelling{Kind: k.lengths()}
				index[s.Kind], all = s, append(all, s)
			}
			s.places = append(s.places, place{i, k.Concurrency, k.RequestRate})
		}
	}
	slices.SortFunc(all, func(a, b *spelling) int {
		return cmp.Or(setup.OneIf(a.Mean)-setup.OneIf(b.Mean), len(b.places)-len(a.places), a.compare(b.Kind))
	})
	common := make(map[Kind]Kind, len(all))
	var rows []*spelling
	for _, s := range all {
		if i := slices.IndexFunc(rows, s.joins); i >= 0 {
			common[s.Kind], rows[i].places = rows[i].Kind, append(rows[i].places, s.places...)
		} else {
			common[s.Kind], rows = s.Kind, append(rows, s)
		}
	}
	return common
}

// joins reports whether the spelling's cells belong in a row.
func (s *spelling) joins(row *spelling) bool {
	if s.Phase != row.Phase || s.Workload != row.Workload {
		return false
	}
	mean := s.Mean || row.Mean
	near := run.SameLength(s.Context, row.Context, mean) && run.SameLength(s.CachedTokens, row.CachedTokens, mean) &&
		run.SameLength(s.OutputLength, row.OutputLength, mean)
	if !near && (!s.Named || !row.Named) {
		return false
	}
	taken := make(map[place]bool, len(s.places))
	for _, p := range s.places {
		taken[p] = true
	}
	return !slices.ContainsFunc(row.places, func(p place) bool { return taken[p] })
}
