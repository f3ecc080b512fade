package query

import (
	"slices"
	"sync"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// Data is the runs of a site, prepared for any number of questions. It is safe
// for concurrent use.
type Data struct {
	Runs []*run.Run
	// Addresses are the further ids by which run= finds runs. Set them before the first question.
	Addresses map[string][]*run.Run
	// Kinds lists in order what the runs' cells measured, and KindOf has the
	// place in it of every cell of every run.
	Kinds  []Kind
	KindOf [][]int32
	// Metrics are those of the site.
	Metrics metric.Set
	// Currency is the unit of a price. Set it before the first question.
	Currency string
	// Threshold is the gap, in percent, within which figures tie.
	Threshold float64

	// names lists every dimension, and Telling those by which a row may be split
	// and that a table's notes name, the most telling first.
	names, Telling []string
	dimensions     map[string]func() *Dimension
}

// NewData prepares runs, which must not change afterwards.
func NewData(runs []*run.Run, threshold float64) *Data {
	d := &Data{Runs: runs, Metrics: metric.For(runs...), Threshold: threshold, KindOf: make([][]int32, len(runs)), dimensions: map[string]func() *Dimension{}}
	d.numberKinds()
	taken := slices.Concat(Keywords, []string{Cell})
	for _, c := range cellDimensions {
		taken = append(taken, c.name)
	}
	telling := setup.Telling(runs, taken...)
	for _, of := range telling {
		d.Telling = append(d.Telling, of.Name)
	}
	for _, of := range slices.Concat(telling, setup.Dimensions) {
		d.add(of.Name, func() *Dimension { return d.runDimension(of) })
	}
	for _, of := range setup.Describing(runs, slices.Concat(taken, d.names)) {
		d.add(of.Name, func() *Dimension { return d.runDimension(of) })
	}
	for _, c := range cellDimensions {
		d.add(c.name, func() *Dimension { return d.cellDimension(c) })
	}
	return d
}

func (d *Data) add(name string, build func() *Dimension) {
	if d.dimensions[name] == nil {
		d.names, d.dimensions[name] = append(d.names, name), sync.OnceValue(build)
	}
}

// Dimensions returns those of which any run or cell has a value.
func (d *Data) Dimensions() []*Dimension {
	return slices.DeleteFunc(d.AllDimensions(), func(dim *Dimension) bool { return !slices.ContainsFunc(dim.Values, Value.Known) })
}

// AllDimensions returns every dimension but [Cell].
func (d *Data) AllDimensions() []*Dimension {
	return lists.Mapped(d.names, d.Named)
}

// Dimension returns the one that has a name, in any spelling. The error lists the real ones.
func (d *Data) Dimension(name string) (*Dimension, error) {
	of := setup.Named(name)
	for _, spelling := range []string{name, of.Name, of.Setting, "settings." + name} {
		if build := d.dimensions[spelling]; build != nil {
			return build(), nil
		}
	}
	if i := slices.IndexFunc(d.names, func(known string) bool { return letters(known) == letters(name) }); i >= 0 {
		return d.dimensions[d.names[i]](), nil
	}
	return nil, unknown("dimension", name, append(NamesOf(d.Dimensions()), Cell))
}

// Named returns a dimension that is known to exist.
func (d *Data) Named(name string) *Dimension { return d.dimensions[name]() }

// A Reading is one cell of one run.
type Reading struct {
	Run, Kind int32
	Cell      *run.Measurement
	// metric is a place in the query's metrics, and 0 unless they are an axis.
	metric int32
	// column is set once a table has its columns.
	column int32
}
