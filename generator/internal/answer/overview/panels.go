package overview

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Panel is one of the tables between which the reader of an overview switches.
type Panel struct {
	Label string // empty for the only one
	Query query.Query

	picture *query.Query
	phase   run.Phase
	scope   string // the part of one model's runs that it shows, if not all
}

// How much an overview shows. The explore page has the rest.
const (
	mostStudies = 4
	mostPanels  = 8
	mostColumns = 24
	mostRows    = 100
	// mostPlaces bounds the figures of all panels together.
	mostPlaces = 3600
)

// Panels chooses tables for what a query's filters leave, and gives them its other words.
func Panels(d *query.Data, q query.Query) ([]Panel, error) {
	studies, _, err := studiesOf(d, q)
	var panels []Panel
	for _, s := range studies {
		panels = append(panels, s.panels...)
	}
	return panels, err
}

// A study is one model, or several that have tests in common.
type study struct {
	*query.Data
	base        query.Query
	readings    []query.Reading // those with figures
	runs, kinds []int32         // of the readings
	model       *query.Dimension
	// models counts its own, and allModels those of every study.
	models, allModels int
	allKinds          []int32

	shared []int32 // the kinds at which several models, or ranked runs, are compared
	ranked bool    // each row is a rival: a model or, of one model, a run
	panels []Panel
}

// studiesOf takes the models that share most, then those of the rest, and counts the models that find no room.
func studiesOf(d *query.Data, q query.Query) (studies []*study, left int, err error) {
	readings, err := d.Readings(q)
	if err != nil {
		return nil, 0, err
	}
	if slices.ContainsFunc(readings, query.Reading.HasNumbers) {
		readings = slices.DeleteFunc(readings, func(r query.Reading) bool { return !r.HasNumbers() })
	}
	rest := newStudy(d, q, readings)
	allModels, allKinds := rest.models, rest.kinds
	for rest.models > 0 && len(studies) < mostStudies {
		members, shared := rest.members()
		own, others := lists.Partition(rest.readings, func(r query.Reading) bool { return members[rest.model.At(r)] })
		s := newStudy(d, q, own)
		s.shared, s.allModels, s.allKinds = shared, allModels, allKinds
		if len(studies) > 0 || s.models == 1 && allModels > 1 {
			s.standApart()
		}
		s.arrange()
		studies, rest = append(studies, s), newStudy(d, q, others)
	}
	return studies, rest.models, nil
}

func newStudy(d *query.Data, q query.Query, readings []query.Reading) *study {
	o := &study{Data: d, base: q, readings: readings, kinds: d.KindsOf(readings), model: d.Named("model")}
	for _, r := range readings {
		if n := len(o.runs); n == 0 || o.runs[n-1] != r.Run {
			o.runs = append(o.runs, r.Run)
		}
	}
	o.models = o.count(o.model)
	return o
}

// members returns the models that have a shared kind or, if none is shared, the one with most runs.
func (o *study) members() (members map[int32]bool, shared []int32) {
	members, shared = map[int32]bool{}, o.sharedKinds(o.model)
	for _, r := range o.readings {
		if slices.Contains(shared, r.Kind) {
			members[o.model.At(r)] = true
		}
	}
	if len(members) == 0 {
		byModel := lists.Grouped(o.runs, func(r int32) int32 { return o.model.Of[r] })
		members[o.model.Of[slices.MaxFunc(byModel, func(a, b []int32) int { return len(a) - len(b) })[0]]] = true
	}
	return members, shared
}

// standApart names a study, and keeps the models of the others out of its tables.
func (o *study) standApart() {
	models := lists.Mapped(lists.Grouped(o.runs, func(r int32) int32 { return o.model.Of[r] }), func(runs []int32) query.Value {
		return o.model.Values[o.model.Of[runs[0]]]
	})
	title, names := models[0].Label, models[0].Spelled()
	if len(models) > 1 {
		title = units.Int(len(models)) + " more models, in other tests"
		names = strings.Join(lists.Mapped(models, func(v query.Value) string { return strings.ReplaceAll(v.Spelled(), ",", "?") }), ",")
	}
	o.base.Title = units.Join(" · ", o.base.Title, title)
	o.base.Filters = append(slices.Clip(o.base.Filters), query.Filter{Dimension: o.model.Name, Values: names})
}

// ranking returns the study with a row for each rival, at the cells that most of them have.
func (o study) ranking() *study {
	if o.ranked, o.panels = true, nil; o.models == 1 {
		o.shared = o.sharedKinds(o.rival())
	}
	o.arrange()
	return &o
}

// arrange chooses the panels and the picture.
func (o *study) arrange() {
	// Until a server is saturated, its total only follows the rate.
	rated, _ := lists.Partition(o.kinds, func(k int32) bool { return o.Kinds[k].RequestRate > 0 })
	sweepsRate := slices.ContainsFunc(rated, func(k int32) bool { return o.Kinds[k].RequestRate != o.Kinds[rated[0]].RequestRate })
	if len(o.base.Metrics) == 0 && sweepsRate && slices.ContainsFunc(o.readings, func(r query.Reading) bool { return r.Cell.TTFTMs.Known() }) {
		o.base.Metrics = []metric.Metric{metric.Total, metric.TTFT}
	}
	switch {
	case o.ranked:
		o.ofRanked()
	case o.models > 1:
		o.ofModels()
	default:
		o.ofOneModel()
	}
	for i := range o.panels {
		p := &o.panels[i].Query
		columns := mostColumns
		if axis, _ := o.Axis(p.Columns); !slices.ContainsFunc(axis, func(dim *query.Dimension) bool { return dim.OfCells }) {
			columns = min(columns, o.count(axis...))
		}
		p.MostColumns, p.MostRows = mostColumns, min(mostRows, mostPlaces/len(o.panels)/columns)
	}
	if len(o.panels) == 1 {
		o.panels[0].Label = ""
	}
}

// plot returns a picture of the first metric.
func (o *study) plot(form query.Form, x string, lines []string, filters []query.Filter) *query.Query {
	return &query.Query{
		Form: form, X: x, Lines: lines, Metrics: o.base.Metrics[:min(1, len(o.base.Metrics))], Keep: o.base.Keep,
		Filters: slices.Concat(o.base.Filters, filters), MostRows: mostColumns, MostColumns: mostRows,
	}
}

// count returns how many combinations of the dimensions' values the runs have.
func (o *study) count(dimensions ...*query.Dimension) int {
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

// panel takes filters of which the first is the phase.
func (o *study) panel(label string, rows, columns []string, filters ...query.Filter) Panel {
	q := o.base
	q.Rows, q.Columns, q.Filters = rows, columns, slices.Concat(q.Filters, filters)
	return Panel{Label: label, Query: q, phase: run.Phase(filters[0].Values)}
}

// byPhase groups kinds by phase, those that generate text first.
func (o *study) byPhase(kinds []int32) [][]int32 {
	phases := lists.Grouped(kinds, func(k int32) run.Phase { return o.Kinds[k].Phase })
	slices.SortFunc(phases, func(a, b []int32) int {
		return cmp.Compare(o.Kinds[a[0]].Phase, o.Kinds[b[0]].Phase) // By name, which puts prefill last.
	})
	return phases
}
