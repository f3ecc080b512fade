package query

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// A Panel is one of the tables between which the reader of an overview switches.
type Panel struct {
	Label string // empty for the only one
	Query Query
}

// How much an overview shows. The explore page has the rest.
const (
	mostPanels  = 8
	mostColumns = 24
	mostRows    = 100
	// mostPlaces bounds the figures of all panels together.
	mostPlaces = 3600
)

// Overview chooses tables for what a query's filters leave, and gives them its other words.
//
// With one model, a row is a cell and a column a run. With several, a row is a
// model and a column a value of what varies most within a model, in a panel for
// each of a few cells. Where runs share little, a model has its best figures.
func (d *Data) Overview(q Query) ([]Panel, error) {
	chosen, err := d.choose(q.Filters, q.Metric())
	if err != nil {
		return nil, err
	}
	o := &overview{Data: d, base: q, readings: chosen.readings, model: d.named("model")}
	if slices.ContainsFunc(o.readings, reading.hasNumbers) {
		o.readings = slices.DeleteFunc(o.readings, func(r reading) bool { return !r.hasNumbers() })
	}
	for _, r := range o.readings {
		if n := len(o.runs); n == 0 || o.runs[n-1] != r.run {
			o.runs = append(o.runs, r.run)
		}
	}
	o.models = o.count(o.model)
	// Until a server is saturated, its total only follows the rate.
	if len(q.Metrics) == 0 && o.rates() > 1 && slices.ContainsFunc(o.readings, func(r reading) bool { return r.cell.TTFTMs.Known() }) {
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
		if axis, _ := d.axis(p.Columns, new([]string)); !slices.ContainsFunc(axis, func(dim *Dimension) bool { return dim == nil || dim.OfCells }) {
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
	*Data
	base     Query
	readings []reading // those with figures
	runs     []int32   // of the readings
	model    *Dimension
	models   int
}

// count returns how many combinations of the dimensions' values the runs have.
func (o *overview) count(dimensions ...*Dimension) int {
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
	for _, k := range o.kindsOf(o.readings) {
		rates[o.Kinds[k].RequestRate] = true
	}
	delete(rates, 0)
	return len(rates)
}

func (o *overview) panel(label string, rows, columns []string, filters ...Filter) Panel {
	q := o.base
	q.Rows, q.Columns, q.Filters = rows, columns, slices.Concat(q.Filters, filters)
	return Panel{label, q}
}

// candidates returns the dimensions that vary, apart from the model.
func (o *overview) candidates() []*Dimension {
	var list []*Dimension
	for _, name := range o.Telling {
		dim := o.named(name)
		if dim != o.model && slices.ContainsFunc(o.runs, func(r int32) bool { return dim.Of[r] != dim.Of[o.runs[0]] }) {
			list = append(list, dim)
		}
	}
	return list
}

func namesOf(dimensions []*Dimension) []string {
	return lists.Mapped(dimensions, func(dim *Dimension) string { return dim.Name })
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
	case len(shared) > 0 && len(o.runs) == o.models && len(o.kindsOf(o.readings)) <= mostColumns/2:
		return []Panel{o.panel("", rows, []string{Cell})}
	default:
		return o.headlines()
	}
	if places := o.count(append(slices.Clip(columns), o.model)...); len(o.runs) > 2*places {
		o.base.Keep = cmp.Or(o.base.Keep, KeepBest) // Split rows would bury the models.
	}
	// A smaller quantization is another product, and no rival of a faster card or backend.
	if i := slices.Index(columns, o.named("quant")); i >= 0 && len(columns) > 1 {
		rows, columns = append(rows, "quant"), slices.Delete(columns, i, i+1)
	}
	cell, _ := o.openCell(slices.Sorted(slices.Values(shared)), []string{"workload"})
	var panels []Panel
	for _, k := range shared {
		var filters []Filter
		for _, c := range cellDimensions {
			if v, _ := c.of(o.Kinds[k]); v.Known() && (c.name != "depth" || o.Kinds[k].CachedTokens > 0) && (c.name != "workload" || o.Kinds[k].Stated) {
				filters = append(filters, Filter{Dimension: c.name, Values: v.Key})
			}
		}
		label := cell.Values[cell.Of[k]].Label
		if !slices.ContainsFunc(panels, func(p Panel) bool { return p.Label == label }) {
			panels = append(panels, o.panel(label, rows, namesOf(columns), filters...))
		}
	}
	return panels
}

// headlines gives each model its best figure of each phase: for one request, if most have that, and at any load.
func (o *overview) headlines() []Panel {
	o.base.Keep = cmp.Or(o.base.Keep, KeepBest)
	rows, columns := []string{o.model.Name}, []string{"phase"}
	alone, loaded := map[int32]bool{}, false
	for _, r := range o.readings {
		if o.Kinds[r.kind].Concurrency == 1 {
			alone[o.model.at(r)] = true
		} else {
			loaded = true
		}
	}
	peak := o.panel("Any load", rows, columns)
	if !loaded || 2*len(alone) < o.models {
		return []Panel{peak}
	}
	return []Panel{o.panel("One request", rows, columns, Filter{Dimension: "load", Values: "1"}), peak}
}

// columns returns what varies most within a model, then what else does, while
// the table stays narrow and at least half full.
func (o *overview) columns() []*Dimension {
	const most = 2
	var columns []*Dimension
	filled := o.models
	for len(columns) < most {
		var best *Dimension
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
		if models[r.kind] == nil {
			models[r.kind] = map[int32]bool{}
		}
		models[r.kind][o.model.at(r)] = true
	}
	var chosen []int32
	common := slices.DeleteFunc(o.kindsOf(o.readings), func(k int32) bool { return len(models[k]) < max(2, (o.models+1)/2) })
	for _, kinds := range o.byPhase(common) {
		const few = 3
		if len(kinds) > few {
			first := o.Kinds[kinds[0]]
			last := func(same func(Kind) bool) (found int32) {
				for _, k := range kinds {
					if same(o.Kinds[k]) {
						found = k
					}
				}
				return found
			}
			kinds = slices.Compact([]int32{
				kinds[0],
				last(func(k Kind) bool { return k.lengths() == first.lengths() }),
				last(func(k Kind) bool { return k.Concurrency == first.Concurrency && k.RequestRate == first.RequestRate }),
			})
		}
		chosen = append(chosen, kinds...)
	}
	return chosen
}

// Tables answers a query with its table or, if it names no axis, with the overview.
func (d *Data) Tables(q Query) ([]*Table, error) {
	panels := []Panel{{Query: q}}
	if len(q.Rows)+len(q.Columns)+len(q.Lines) == 0 && q.X == "" {
		var err error
		if panels, err = d.Overview(q); err != nil {
			return nil, err
		}
	}
	tables := make([]*Table, len(panels))
	for i, p := range panels {
		var err error
		if tables[i], err = d.Table(p.Query); err != nil {
			return nil, err
		}
		tables[i].Panel = p.Label
	}
	return tables, nil
}
