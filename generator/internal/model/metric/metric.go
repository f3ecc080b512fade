package metric

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Direction says which values of a metric are better. It is empty for a
// count, by which nothing is ranked or judged.
type Direction string

// The directions.
const (
	Higher Direction = "higher"
	Lower  Direction = "lower"
)

// A Metric is one way to read a cell.
type Metric struct {
	Name     string    `json:"name"`  // as in run.json, flags and queries
	Slug     string    `json:"slug"`  // a shorter name, in addresses and embeds
	Label    string    `json:"label"` // on a switch or a column
	Title    string    `json:"title"` // over a chart or a matrix
	Unit     string    `json:"unit"`
	Decimals int       `json:"decimals"`
	Better   Direction `json:"better,omitempty"`
	// Percentile is set for a tail of the metric that TailOf names.
	Percentile int    `json:"percentile,omitempty"`
	TailOf     string `json:"tailOf,omitempty"`
	// Behind names the metric that tells much the same, and that pages and diffs speak of instead.
	Behind string `json:"behind,omitempty"`
	// IsOwn is set for a metric of the site's owner, and IsScore if it is about a whole run.
	IsOwn   bool `json:"own,omitempty"`
	IsScore bool `json:"score,omitempty"`

	// A metric is a stored figure, or else what of works out.
	figure *run.Figure
	of     func(*run.Run, *run.Measurement) run.Number
	// followsTotal is set when the metric scatters as the total speed does.
	followsTotal bool
}

// All lists the built-in metrics: the stored ones in the order of run.json, then the derived.
var All Set = append(stored(), derived...)

// The metrics that code refers to by name.
var (
	Total          = named("total_tps")
	PerRequest     = named("per_request_tps")
	PerRequestMean = named("per_request_mean_tps")
	TTFT           = named("ttft_ms")
	ITL            = named("itl_ms")
	Latency        = named("latency_ms")
	Power          = named("power_w")
	Acceptance     = named("accept_length")
	AcceptRate     = named("accept_rate")
	RequestRate    = named("request_rate")
	PerGPU         = named("per_gpu_tps")
	Energy         = named("tokens_per_joule")
	Price          = named("price_per_million")
)

// stored reads the tags of [run.Figures].
func stored() []Metric {
	var list []Metric
	for i, figure := range run.AllFigures {
		tag := figure.Tag.Get
		m := Metric{Label: tag("label"), Title: cmp.Or(tag("title"), tag("label")), Unit: tag("unit"), Better: Direction(tag("better"))}
		m.Slug = cmp.Or(tag("slug"), strings.ReplaceAll(figure.Name, "_", "-"))
		m.Behind = tag("behind")
		m.Decimals, _ = strconv.Atoi(tag("decimals")) // No tag is no decimals.
		if p := tag("tail"); p != "" {
			m = list[slices.IndexFunc(list, func(base Metric) bool { return base.Name == tag("of") })]
			m.Percentile, _ = strconv.Atoi(p)
			m.TailOf, m.Slug, m.Label, m.Title = m.Name, m.Slug+"-p"+p, m.Label+" p"+p, m.Title+", "+p+"th percentile"
		}
		m.Name, m.followsTotal = figure.Name, figure.Name == "total_tps"
		m.figure = &run.AllFigures[i]
		if m.Unit == "%" {
			m.of = func(_ *run.Run, cell *run.Measurement) run.Number { return figure.Field(&cell.Figures).Times(100) }
		}
		list = append(list, m)
	}
	return list
}

func named(name string) Metric {
	m, ok := Find(name)
	if !ok {
		panic("no metric is named " + name)
	}
	return m
}

// Find returns the built-in metric that has a name or a slug.
func Find(name string) (Metric, bool) { return All.Find(name) }

// Names returns the names of the built-in metrics.
func Names() []string { return All.Names() }

// In returns the metric with a site's currency as its unit, if it is a price.
func (m Metric) In(currency string) Metric {
	if m.Name == Price.Name {
		m.Unit = currency
	}
	return m
}

// WholeRun is the cell of a score, which holds whatever became of a run's own cells.
var WholeRun = &run.Measurement{Status: run.Valid}

// Of returns the metric of a cell, which may be nil. Only a derived metric needs the run.
func (m *Metric) Of(r *run.Run, cell *run.Measurement) run.Number {
	switch {
	case cell == nil || !cell.Status.HasNumbers():
		return run.Number{}
	case m.of != nil:
		return m.of(r, cell)
	}
	return *m.figure.Field(&cell.Figures)
}

// Trusted returns the metric of a cell when a verdict or a rank may rest on it.
// Zero is a figure, so take care before dividing by the value.
func (m *Metric) Trusted(r *run.Run, cell *run.Measurement) (float64, bool) {
	v, known := m.Of(r, cell).Get()
	return v, known && v >= 0 && cell.Status == run.Valid
}

// Text writes the metric of a cell, without its unit.
func (m *Metric) Text(r *run.Run, cell *run.Measurement) string {
	return units.Figure(m.Of(r, cell), m.Decimals, "")
}

// InRun reports whether any cell of a run has the metric.
func (m *Metric) InRun(r *run.Run) bool {
	for i := range r.Measurements {
		// A run lacks most figures, which shows at one look.
		if cell := &r.Measurements[i]; (m.figure == nil || m.figure.Field(&cell.Figures).Known()) && m.Of(r, cell).Known() {
			return true
		}
	}
	return false
}

// Measured reports whether any of some cells of a run has the metric.
func (m *Metric) Measured(r *run.Run, cells []*run.Measurement) bool {
	return slices.ContainsFunc(cells, func(cell *run.Measurement) bool { return m.Of(r, cell).Known() })
}
