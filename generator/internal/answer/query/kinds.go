package query

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Kind is what a cell measured, whichever run it is of. Only cells of one
// kind are ranked against each other.
//
// Stated is set only for means, of which the workload then says all there is to say.
type Kind struct {
	run.Shape
	// Tool is set only where two tools measured the same in one run.
	Tool string
}

// test names the kind's test and tool. It is its value of the dimension workload.
func (k Kind) test() string { return units.Join(" · ", units.Test(k.Test), k.Tool) }

func (k Kind) compare(other Kind) int {
	return cmp.Or(
		slices.Index(run.Phases, k.Phase)-slices.Index(run.Phases, other.Phase),
		lists.OneIf(k.Stated)-lists.OneIf(other.Stated),
		k.Compare(other.Key),
		cmp.Compare(k.Workload, other.Workload), k.ReplyLength-other.ReplyLength,
		k.Order(other.Test), cmp.Compare(k.Tool, other.Tool),
		lists.OneIf(k.Mean)-lists.OneIf(other.Mean),
	)
}

// Lengths returns the kind without its load.
func (k Kind) Lengths() Kind {
	k.Concurrency, k.RequestRate = 0, 0
	return k
}

// kindOf returns the kind of a run's ith cell, as the run spells it.
func kindOf(r *run.Run, i int) Kind {
	m := &r.Measurements[i]
	k := Kind{Shape: m.Shape()}
	k.Stated = k.Stated && k.Mean
	if m.Tool != "" && slices.ContainsFunc(r.Measurements, func(other run.Measurement) bool {
		return other.Key == m.Key && other.Test == m.Test && other.Tool != m.Tool
	}) {
		k.Tool = m.Tool
	}
	return k
}

// numberKinds fills Kinds and KindOf.
func (d *Data) numberKinds() {
	spelled := d.numberSpelledKinds()
	common := commonLengths(spelled, d.KindOf)
	for i, own := range spelled {
		spelled[i] = common[own.Lengths()]
		spelled[i].Concurrency, spelled[i].RequestRate = own.Concurrency, own.RequestRate
	}
	d.Kinds = slices.Compact(slices.SortedFunc(slices.Values(spelled), Kind.compare))
	places := lists.Mapped(spelled, func(k Kind) int32 {
		place, _ := slices.BinarySearchFunc(d.Kinds, k, Kind.compare)
		return int32(place)
	})
	for _, kinds := range d.KindOf {
		for j, n := range kinds {
			kinds[j] = places[n]
		}
	}
}

// numberSpelledKinds returns each kind as the runs spell it, and puts the places among those in KindOf.
func (d *Data) numberSpelledKinds() (spelled []Kind) {
	numbers := map[Kind]int32{}
	var last []int32
	for i, r := range d.Runs {
		kinds := make([]int32, len(r.Measurements))
		for j := range kinds {
			k := kindOf(r, j)
			if j < len(last) && spelled[last[j]] == k { // Runs mostly have the same cells.
				kinds[j] = last[j]
				continue
			}
			if _, known := numbers[k]; !known {
				numbers[k], spelled = int32(len(spelled)), append(spelled, k)
			}
			kinds[j] = numbers[k]
		}
		d.KindOf[i], last = kinds, kinds
	}
	return spelled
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
func commonLengths(spelled []Kind, kindOf [][]int32) map[Kind]Kind {
	index := map[Kind]*spelling{}
	var all []*spelling
	spellingOf := lists.Mapped(spelled, func(k Kind) *spelling {
		if index[k.Lengths()] == nil {
			all = append(all, &spelling{Kind: k.Lengths()})
			index[k.Lengths()] = all[len(all)-1]
		}
		return index[k.Lengths()]
	})
	for i, kinds := range kindOf {
		for _, n := range kinds {
			spellingOf[n].places = append(spellingOf[n].places, place{i, spelled[n].Concurrency, spelled[n].RequestRate})
		}
	}
	slices.SortFunc(all, func(a, b *spelling) int {
		return cmp.Or(lists.OneIf(a.Mean)-lists.OneIf(b.Mean), len(b.places)-len(a.places), a.compare(b.Kind))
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
	if s.Test != row.Test || s.Tool != row.Tool || !s.SameRow(row.Shape) {
		return false
	}
	taken := make(map[place]bool, len(s.places))
	for _, p := range s.places {
		taken[p] = true
	}
	return !slices.ContainsFunc(row.places, func(p place) bool { return taken[p] })
}
