package overview

import (
	"cmp"
	"math"
	"slices"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// ofModels has a panel for each shared kind. Its columns are the setups that the
// models have in common or, without any, the loads.
func (o *study) ofModels() {
	rows, columns := []string{o.model.Name}, o.columns()
	if len(columns) == 0 {
		o.ofRanked()
		return
	}
	if places := o.count(append(slices.Clip(columns), o.model)...); len(o.runs) > 2*places {
		o.base.Keep = cmp.Or(o.base.Keep, query.KeepBest) // Split rows would bury the models.
	}
	// A smaller quantization is another product, and no rival of a faster card or backend.
	if i := slices.Index(columns, o.Named("quant")); i >= 0 && len(columns) > 1 {
		rows, columns = append(rows, "quant"), slices.Delete(columns, i, i+1)
	}
	for _, k := range o.shared {
		setups := query.NamesOf(o.varyingIn(o.Kinds[k].Phase, columns))
		p := o.panel(o.label(k), rows, setups, o.filters(k)...)
		p.picture = o.plot(query.FormDots, o.model.Name, setups, o.filters(k))
		p.picture.Keep = query.KeepBest
		o.panels = append(o.panels, p)
	}
}

// varyingIn leaves out the columns that have one value in all the shared tests of a phase, as they name no setup there.
func (o *study) varyingIn(phase run.Phase, columns []*query.Dimension) []*query.Dimension {
	readings := slices.DeleteFunc(slices.Clone(o.readings), func(r query.Reading) bool { return r.Cell.Phase != phase || !slices.Contains(o.shared, r.Kind) })
	varying := slices.DeleteFunc(slices.Clone(columns), func(dim *query.Dimension) bool {
		return !slices.ContainsFunc(readings, func(r query.Reading) bool { return dim.At(r) != dim.At(readings[0]) })
	})
	if len(varying) == 0 {
		return columns
	}
	return varying
}

// ofRanked sets each model's best run, or each run of one model, beside the others, always at one cell.
func (o *study) ofRanked() {
	o.ranked, o.base.Keep = true, cmp.Or(o.base.Keep, query.KeepBest)
	rival, facts := o.rival().Name, []string(nil)
	for _, name := range []string{"quant", "engine", "hardware"} {
		if dim := o.Named(name); o.models > 1 && o.count(dim)-lists.OneIf(!o.allKnown(dim)) > 1 {
			facts = append(facts, name)
		}
	}
	for _, k := range o.shared {
		p := o.panel(o.label(k), []string{rival}, nil, o.filters(k)...)
		if p.Query.Sort = cmp.Or(p.Query.Sort, query.SortByBest); len(p.Query.Show) == 0 {
			p.Query.Show = facts
		}
		p.picture = o.plot(query.FormBars, rival, nil, o.filters(k))
		p.picture.Show, p.picture.Sort = facts, query.SortByBest
		o.panels = append(o.panels, p)
	}
}

// tradeOff sets speed at the usual test against a score or, for ranked models, their size, if most of the first table's runs have one.
func (o *study) tradeOff(first *query.Table) *query.Query {
	const mostPoints = 500
	rival := o.rival()
	var places []*query.Place
	for _, row := range first.Rows {
		places = append(places, slices.DeleteFunc(slices.Clone(row.Places), func(p *query.Place) bool { return p == nil })...)
	}
	points := lists.Grouped(places, func(p *query.Place) string { return p.Fact(rival).Key })
	enough := func(has func(*query.Place) bool) bool {
		n := lists.Count(points, func(own []*query.Place) bool { return slices.ContainsFunc(own, has) })
		return n >= fewestFigures && 2*n > len(points)
	}
	against := func(x string) *query.Query {
		shared, names := o.shared, slices.Concat(o.panels[0].Query.Rows, o.panels[0].Query.Columns)
		if o.models == 1 {
			shared, names = o.sharedKinds(rival), []string{rival.Name}
		}
		if len(shared) == 0 {
			return nil
		}
		q := o.plot(query.FormScatter, x, names, o.filters(shared[0]))
		q.MostRows = mostPoints // A frontier of the first few would be false.
		return q
	}
	for _, name := range o.Metrics.Names() {
		if m, _ := o.Metrics.Find(name); m.IsScore && enough(func(p *query.Place) bool { return m.Of(p.Run, metric.WholeRun).Known() }) {
			return against(name)
		}
	}
	if size, err := o.Dimension("params_b"); err == nil && o.ranked && o.models > 1 && enough(func(p *query.Place) bool { return p.Fact(size).Number.Known() }) {
		return against(size.Name)
	}
	return nil
}

// rival is what a ranking has a row for: the models or, of one model, its runs.
func (o *study) rival() *query.Dimension {
	if o.models == 1 {
		return o.Named("run")
	}
	return o.model
}

// label tells a shared kind from the others, by its workload only if nothing else does.
func (o *study) label(kind int32) string {
	cell, _ := o.OpenCell(o.shared, []string{"workload"})
	if lists.Count(o.shared, func(k int32) bool { return cell.Of[k] == cell.Of[kind] }) > 1 {
		cell, _ = o.OpenCell(o.shared, nil)
	}
	return cell.Values[cell.Of[kind]].Label
}

// filters returns those that leave one kind, and no other of any study.
func (o *study) filters(kind int32) []query.Filter {
	filters, rivals := o.Kinds[kind].Filters(), slices.Clone(o.allKinds)
	for _, name := range []string{"phase", "context", "load", "output", "depth", "workload"} {
		dim, before := o.Named(name), len(rivals)
		rivals = slices.DeleteFunc(rivals, func(k int32) bool { return dim.Of[k] != dim.Of[kind] })
		if v := dim.Values[dim.Of[kind]]; len(rivals) < before && !slices.ContainsFunc(filters, func(f query.Filter) bool { return f.Dimension == name }) {
			filters = append(filters, query.Filter{Dimension: name, Values: v.Spelled()})
		}
	}
	return filters
}

// columns returns what varies most within a model, then what else does, while
// the table stays narrow and at least half full.
func (o *study) columns() []*query.Dimension {
	const most = 2
	var columns []*query.Dimension
	filled := o.models
	candidates := slices.DeleteFunc(o.Varying(o.runs), func(dim *query.Dimension) bool { return dim == o.model })
	for len(columns) < most {
		var best *query.Dimension
		for _, dim := range candidates {
			with := append(slices.Clip(columns), dim)
			width, places := o.count(with...), o.count(append(with, o.model)...)
			more := places > filled || places == filled && best != nil && !o.allKnown(best) && o.allKnown(dim)
			// Of two models, one alone would fill half.
			inCommon := 2*places >= width*o.models && (len(columns) > 0 || 2*places >= 3*width)
			if more && inCommon && (width <= mostColumns || len(columns) == 0) && (dim.Name != "date" || best == nil && len(columns) == 0) {
				best, filled = dim, places
			}
		}
		if best == nil {
			break
		}
		columns = append(columns, best)
	}
	return columns
}

// sharedKinds returns a few kinds that half of the rivals have or, failing that, as
// many as any. Each phase has its usual test, then that under its heaviest load and at its longest context.
func (o *study) sharedKinds(rival *query.Dimension) (chosen []int32) {
	rivals, seen, most, half := map[int32]int{}, map[[2]int32]bool{}, 0, (o.count(rival)+1)/2
	for _, r := range o.readings {
		if at := [2]int32{r.Kind, rival.At(r)}; !seen[at] {
			seen[at] = true
			rivals[r.Kind]++
			most = max(most, rivals[r.Kind])
		}
	}
	common := slices.DeleteFunc(slices.Clone(o.kinds), func(k int32) bool { return rivals[k] < max(2, min(most, half)) })
	for _, kinds := range o.byPhase(common) {
		if sustained, _ := lists.Partition(kinds, func(k int32) bool { return !isToken(o.Kinds[k]) }); len(sustained) > 0 {
			kinds = sustained
		}
		slices.SortStableFunc(kinds, func(a, b int32) int { return cmp.Or(rivals[b]-rivals[a], moreUsual(o.Kinds[a], o.Kinds[b])) })
		// Of tests that differ only in their names or replies, the first stands for all.
		kinds = lists.Mapped(lists.Grouped(kinds, func(k int32) run.Key { return o.Kinds[k].Key }), func(same []int32) int32 { return same[0] })
		const few = 3
		if first := o.Kinds[kinds[0]]; len(kinds) > few {
			heaviest, longest := kinds[0], kinds[0]
			for _, k := range kinds {
				if kind := o.Kinds[k]; kind.Lengths() == first.Lengths() {
					heaviest = max(heaviest, k)
				} else if kind.Load() == first.Load() && kind.Context > o.Kinds[longest].Context {
					longest = k
				}
			}
			kinds = lists.AppendNew(kinds[:1], heaviest, longest)
		}
		chosen = append(chosen, kinds...)
	}
	return chosen
}

// isToken reports a test too short to show a sustained speed, such as tg1 or pp1.
func isToken(k query.Kind) bool {
	const short = 16
	return k.Phase == run.Prefill && k.Context < short || k.Phase == run.Decode && k.ReplyLength > 0 && k.ReplyLength < short
}

// moreUsual puts first the lightest load, then what is nearest to llama-bench's pp512 and tg128.
func moreUsual(a, b query.Kind) int {
	far := func(tokens, usual int) float64 { return math.Abs(math.Log(float64(tokens+1) / float64(usual+1))) }
	prompt := 512 * lists.OneIf(a.Phase == run.Prefill)
	return cmp.Or(
		lists.OneIf(isToken(a))-lists.OneIf(isToken(b)),
		lists.OneIf(a.Concurrency != 1)-lists.OneIf(b.Concurrency != 1),
		a.CachedTokens-b.CachedTokens,
		cmp.Compare(far(a.Context, prompt), far(b.Context, prompt)),
		cmp.Compare(far(a.ReplyLength, 128), far(b.ReplyLength, 128)),
	)
}
