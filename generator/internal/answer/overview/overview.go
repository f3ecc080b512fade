package overview

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// A Panel is one of the tables between which the reader of an overview switches.
type Panel struct {
	Label string // empty for the only one
	Query query.Query
}

// How much an overview shows. The explore page has the rest.
const (
	mostPanels  = 8
	mostColumns = 24
	mostRows    = 100
	// mostPlaces bounds the figures of all panels together.
	mostPlaces = 3600
)

// Panels chooses tables for what a query's filters leave, and gives them its other words.
//
// With one model, a row is a cell and a column a run. With several, a row is a
// model and a column a value of what varies most within a model, in a panel for
// each of a few cells. Where runs share little, a model has its best figures.
func Panels(d *query.Data, q query.Query) ([]Panel, error) {
	readings, err := d.Readings(q)
	if err != nil {
		return nil, err
	}
	o := &overview{Data: d, base: q, readings: readings, model: d.Named("model")}
	if slices.ContainsFunc(o.readings, query.Reading.HasNumbers) {
		o.readings = slices.DeleteFunc(o.readings, func(r query.Reading) bool { return !r.HasNumbers() })
	}
	for _, r := range o.readings {
		if n := len(o.runs); n == 0 || o.runs[n-1] != r.Run {
			o.runs = append(o.runs, r.Run)
		}
	}
	o.models = o.count(o.model)
	// Until a server is saturated, its total only follows the rate.
	if len(q.Metrics) == 0 && o.rates() > 1 && slices.ContainsFunc(o.readings, func(r query.Reading) bool { return r.Cell.TTFTMs.Known() }) {
		o.base.Metrics = []metric.Metric{metric.Total, metric.TTFT}
	}
	var panels []Panel
	if o.models == 1 {
		panels = o.ofOneModel()
	} else {
		panels = o.ofModels()
	}
	for i := range panels {
		p := &panels[i].Query
		columns := mostColumns
		if axis, _ := d.Axis(p.Columns, new([]string)); !slices.ContainsFunc(axis, func(dim *query.Dimension) bool { return dim == nil || dim.OfCells }) {
			columns = min(columns, o.count(axis...))
		}
		p.MostColumns, p.MostRows = mostColumns, min(mostRows, mostPlaces/len(panels)/columns)
	}
	if len(panels) == 1 {
		panels[0].Label = ""
	}
	return panels, nil
}

type overview struct {
	*query.Data
	base     query.Query
	readings []query.Reading // those with figures
	runs     []int32         // of the readings
	model    *query.Dimension
	models   int
}

// count returns how many combinations of the dimensions' values the runs have.
func (o *overview) count(dimensions ...*query.Dimension) int {
	seen := map[int]bool{}
	for _, r := range o.runs {
		combination := 0
		for _, dim := range dimensions { // An overflow would at worst join two.
			combination = combination*len(dim.Values) + int(dim.Of[r])
		}
		seen[combination] = true
	}
	return len(seen)
}

// rates counts the rates at which requests were sent.
func (o *overview) rates() int {
	rates := map[float64]bool{}
	for _, k := range o.KindsOf(o.readings) {
		rates[o.Kinds[k].RequestRate] = true
	}
	delete(rates, 0)
	return len(rates)
}

func (o *overview) panel(label string, rows, columns []string, filters ...query.Filter) Panel {
	q := o.base
	q.Rows, q.Columns, q.Filters = rows, columns, slices.Concat(q.Filters, filters)
	return Panel{label, q}
}

// candidates returns the dimensions that vary, apart from the model.
func (o *overview) candidates() []*query.Dimension {
	var list []*query.Dimension
	for _, name := range o.Telling {
		dim := o.Named(name)
		if dim != o.model && slices.ContainsFunc(o.runs, func(r int32) bool { return dim.Of[r] != dim.Of[o.runs[0]] }) {
			list = append(list, dim)
		}
	}
	return list
}

// byPhase groups kinds by phase, those that generate text first.
func (o *overview) byPhase(kinds []int32) [][]int32 {
	phases := lists.Grouped(kinds, func(k int32) run.Phase { return o.Kinds[k].Phase })
	slices.SortFunc(phases, func(a, b []int32) int {
		return cmp.Compare(o.Kinds[a[0]].Phase, o.Kinds[b[0]].Phase) // By name, which puts prefill last.
	})
	return phases
}

func (o *overview) ofModels() []Panel {
	rows, shared, columns := []string{o.model.Name}, o.sharedKinds(), o.columns()
	switch {
	case len(shared) > 0 && len(columns) > 0:
	case len(shared) > 0 && len(o.runs) == o.models && len(o.KindsOf(o.readings)) <= mostColumns/2:
		return []Panel{o.panel("", rows, []string{query.Cell})}
	default:
		return o.headlines()
	}
	if places := o.count(append(slices.Clip(columns), o.model)...); len(o.runs) > 2*places {
		o.base.Keep = cmp.Or(o.base.Keep, query.KeepBest) // Split rows would bury the models.
	}
	// A smaller quantization is another product, and no rival of a faster card or backend.
	if i := slices.Index(columns, o.Named("quant")); i >= 0 && len(columns) > 1 {
		rows, columns = append(rows, "quant"), slices.Delete(columns, i, i+1)
	}
	cell, _ := o.OpenCell(slices.Sorted(slices.Values(shared)), []string{"workload"})
	var panels []Panel
	for _, k := range shared {
		label := cell.Values[cell.Of[k]].Label
		if !slices.ContainsFunc(panels, func(p Panel) bool { return p.Label == label }) {
			panels = append(panels, o.panel(label, rows, query.NamesOf(columns), o.Kinds[k].Filters()...))
		}
	}
	return panels
}

// headlines gives each model its best figure of each phase: for one request, if most have that, and at any load.
func (o *overview) headlines() []Panel {
	o.base.Keep = cmp.Or(o.base.Keep, query.KeepBest)
	rows, columns := []string{o.model.Name}, []string{"phase"}
	alone, loaded := map[int32]bool{}, false
	for _, r := range o.readings {
		if o.Kinds[r.Kind].Concurrency == 1 {
			alone[o.model.At(r)] = true
		} else {
			loaded = true
		}
	}
	peak := o.panel("Any load", rows, columns)
	if !loaded || 2*len(alone) < o.models {
		return []Panel{peak}
	}
	return []Panel{o.panel("One request", rows, columns, query.Filter{Dimension: "load", Values: "1"}), peak}
}

// columns returns what varies most within a model, then what else does, while
// the table stays narrow and at least half full.
func (o *overview) columns() []*query.Dimension {
	const most = 2
	var columns []*query.Dimension
	filled := o.models
	for len(columns) < most {
		var best *query.Dimension
		for _, dim := range o.candidates() {
			with := append(slices.Clip(columns), dim)
			width, places := o.count(with...), o.count(append(with, o.model)...)
			more := places > filled || places == filled && best != nil && !o.allKnown(best) && o.allKnown(dim)
			if more && 2*places >= width*o.models && (width <= mostColumns || len(columns) == 0) && (dim.Name != "date" || best == nil && len(columns) == 0) {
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

// sharedKinds returns a few kinds that at least half of the models have. Of a
// phase that has many, they are the lightest, its heaviest load and its longest context.
func (o *overview) sharedKinds() []int32 {
	models := map[int32]map[int32]bool{}
	for _, r := range o.readings {
		if models[r.Kind] == nil {
			models[r.Kind] = map[int32]bool{}
		}
		models[r.Kind][o.model.At(r)] = true
	}
	var chosen []int32
	common := slices.DeleteFunc(o.KindsOf(o.readings), func(k int32) bool { return len(models[k]) < max(2, (o.models+1)/2) })
	for _, kinds := range o.byPhase(common) {
		const few = 3
		if len(kinds) > few {
			first := o.Kinds[kinds[0]]
			last := func(same func(query.Kind) bool) (found int32) {
				for _, k := range kinds {
					if same(o.Kinds[k]) {
						found = k
					}
				}
				return found
			}
			kinds = slices.Compact([]int32{
				kinds[0],
				last(func(k query.Kind) bool { return k.Lengths() == first.Lengths() }),
				last(func(k query.Kind) bool {
					return k.Concurrency == first.Concurrency && k.RequestRate == first.RequestRate
				}),
			})
		}
		chosen = append(chosen, kinds...)
	}
	return chosen
}

// Tables answers a query with its table or, if it names no axis, with the overview.
func Tables(d *query.Data, q query.Query) ([]*query.Table, error) {
	q, err := d.Resolve(q)
	if err != nil {
		return nil, err
	}
	panels := []Panel{{Query: q}}
	if len(q.Rows)+len(q.Columns)+len(q.Lines) == 0 && q.X == "" && !q.OnlyScores() {
		if panels, err = Panels(d, q); err != nil {
			return nil, err
		}
	}
	tables := make([]*query.Table, len(panels))
	for i, p := range panels {
		var err error
		if tables[i], err = d.Table(p.Query); err != nil {
			return nil, err
		}
		tables[i].Panel = p.Label
	}
	return tables, nil
}
