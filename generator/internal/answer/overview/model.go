package overview

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
)

// ofOneModel has a panel for each phase. Runs that share their names, as when
// each engine was tried on two machines, share a column too. What else tells
// them apart then makes further panels, the newest first, or else leads the rows.
func (o *study) ofOneModel() {
	rows, columns := []string{query.Cell}, []string{"run"}
	var apart []*query.Dimension
	if len(o.runs) == 1 {
		columns = []string{"load"}
	} else if variant := o.Named("variant"); o.piecedTogether(variant) {
		columns = []string{variant.Name}
	} else if names := o.repeatedNames(); names != nil {
		if few := o.tellApart(names); o.count(slices.Concat(few, names)...) == len(o.runs) {
			apart, columns = few, query.NamesOf(names)
		}
	}
	if o.count(apart...)*len(o.byPhase(o.kinds)) > mostPanels {
		rows, apart = append(query.NamesOf(apart), query.Cell), nil
	}
	type part struct {
		head     query.Head
		readings []query.Reading
		latest   string
	}
	var parts []part
	query.Groups(o.readings, apart, nil, func(head query.Head, readings []query.Reading) {
		p := part{head: head, readings: readings}
		for _, r := range readings {
			p.latest = max(p.latest, o.Runs[r.Run].Date)
		}
		parts = append(parts, p)
	})
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.latest, a.latest) })
	for _, p := range parts {
		phases := o.byPhase(o.KindsOf(p.readings))
		for _, kinds := range phases {
			phase := o.Kinds[kinds[0]].Phase
			var words []string
			filters := []query.Filter{{Dimension: "phase", Values: string(phase)}}
			for _, c := range p.head {
				words, filters = append(words, c.Value().Said), append(filters, query.Filter{Dimension: c.Name, Values: c.Value().Spelled()})
			}
			scope := strings.Join(words, ", ")
			if len(phases) > 1 || len(words) == 0 {
				words = append(words, phase.Label())
			}
			own := o.panel(units.Join(" · ", words...), rows, columns, filters...)
			if len(o.runs) == 1 && o.sweepsLengths(kinds) {
				own.Query.Rows, own.Query.Columns = []string{"context"}, []string{"output"}
			}
			if own.scope = scope; len(rows) == 1 {
				own.picture = o.curves(kinds, columns, filters[1:])
			}
			o.panels = append(o.panels, own)
		}
	}
}

// sweepsLengths reports whether kinds are a grid of prompts and replies at one load, at least half full.
func (o *study) sweepsLengths(kinds []int32) bool {
	count := func(name string) int {
		dim := o.Named(name)
		return len(lists.Grouped(kinds, func(k int32) int32 { return dim.Of[k] }))
	}
	return count("load") == 1 && panel.Crossed(count("context"), count("output"), len(kinds))
}

// curves draws the usual test against the load or else the context, with a line for each column.
func (o *study) curves(kinds []int32, columns []string, filters []query.Filter) *query.Query {
	usual := slices.MinFunc(kinds, func(a, b int32) int { return moreUsual(o.Kinds[a], o.Kinds[b]) })
	if columns[0] == "load" {
		columns = nil
	}
	without := func(names ...string) []query.Filter {
		return slices.Concat(filters, slices.DeleteFunc(o.filters(usual), func(f query.Filter) bool { return slices.Contains(names, f.Dimension) }))
	}
	contexts := map[int]bool{}
	for _, k := range kinds {
		if o.Kinds[k].Load() == o.Kinds[usual].Load() {
			contexts[o.Kinds[k].Context] = true
		}
	}
	switch {
	case lists.Count(kinds, func(k int32) bool { return o.Kinds[k].Lengths() == o.Kinds[usual].Lengths() }) > 1:
		return o.plot(query.FormLines, "load", columns, without("load"))
	case len(contexts) > 1:
		return o.plot(query.FormLines, "context", columns, without("context", "depth", "output", "workload"))
	case len(columns) > 0 && lists.Count(o.readings, func(r query.Reading) bool { return r.Kind == usual }) > 1:
		return o.plot(query.FormBars, strings.Join(columns, ","), nil, without())
	}
	return nil
}

// piecedTogether reports whether some runs share a value of a dimension, and none
// of those a cell, as when each depth was measured into a run of its own.
func (o *study) piecedTogether(dim *query.Dimension) bool {
	owners := map[[2]int32]int32{}
	for _, r := range o.readings {
		at := [2]int32{dim.At(r), r.Kind}
		if owner, taken := owners[at]; taken && owner != r.Run {
			return false
		}
		owners[at] = r.Run
	}
	return o.count(dim) > 1 && o.count(dim) < len(o.runs)
}

// repeatedNames returns the runs' labels, or else their engines and variants, if those tell some of them apart.
func (o *study) repeatedNames() []*query.Dimension {
	label, engine, variant := o.Named("label"), o.Named("engine"), o.Named("variant")
	switch {
	case o.allKnown(label) && o.count(label) > 1:
		return []*query.Dimension{label}
	case !o.allKnown(engine) || o.count(engine) < 2 || 2*o.count(engine, variant) > len(o.runs):
		return nil
	case o.count(variant) > 1:
		return []*query.Dimension{engine, variant}
	}
	return []*query.Dimension{engine}
}

func (o *study) allKnown(dim *query.Dimension) bool {
	return !slices.ContainsFunc(o.runs, func(r int32) bool { return !dim.Values[dim.Of[r]].Known() })
}

// tellApart returns a few dimensions that tell apart the runs of one column, each with few values.
func (o *study) tellApart(column []*query.Dimension) []*query.Dimension {
	const most = 3
	var apart []*query.Dimension
	for len(apart) < most {
		var best *query.Dimension
		told := o.count(slices.Concat(apart, column)...)
		for _, dim := range o.Varying(o.runs) {
			if with := append(slices.Clip(apart), dim); o.count(slices.Concat(with, column)...) > told && 2*o.count(with...) <= len(o.runs) &&
				(best == nil || o.count(dim) < o.count(best)) {
				best = dim
			}
		}
		if best == nil {
			break
		}
		apart = append(apart, best)
	}
	return apart
}
