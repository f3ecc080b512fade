package query

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// MetricAxis is the dimension whose values are a query's metrics.
const MetricAxis = "metric"

// Resolve returns a query with the site's metrics in place of their names.
func (d *Data) Resolve(q Query) (Query, error) {
	named := q.Metrics
	q.Metrics = nil
	for _, m := range named {
		found, ok := d.Metrics.Find(m.Name)
		if !ok {
			return q, unknown("metric", m.Name, d.Metrics.Names())
		}
		q.Metrics = append(q.Metrics, found)
	}
	return q, nil
}

// metricNamed returns the metric that a name means, unless a dimension has it.
func (d *Data) metricNamed(name string) (metric.Metric, bool) {
	m, ok := d.Metrics.Find(name)
	return m, ok && d.dimensions[name] == nil
}

// placed returns the metrics that have places of their own.
func (q Query) placed() []metric.Metric {
	if q.ByMetric() && len(q.Metrics) > 0 {
		return q.Metrics
	}
	return []metric.Metric{q.Metric()}
}

// ByMetric reports whether the metrics are on an axis.
func (q Query) ByMetric() bool { return slices.Contains(q.Rows, MetricAxis) || q.MetricsAcross() }

// MetricsAcross reports whether the metrics are columns, each of which is then ranked by itself.
func (q Query) MetricsAcross() bool { return slices.Contains(q.Columns, MetricAxis) }

// OnlyScores reports whether a query is about whole runs alone.
func (q Query) OnlyScores() bool {
	return q.Metric().IsScore && !slices.ContainsFunc(q.Metrics, func(m metric.Metric) bool { return !m.IsScore })
}

// scoresOnce reports whether a score has one figure for a run. Beside the figures of a cell it is repeated.
func (d *Data) scoresOnce(q Query, axes []string) bool {
	return (q.OnlyScores() || slices.Contains(q.Rows, MetricAxis)) && !slices.ContainsFunc(axes, func(name string) bool {
		dim, err := d.Dimension(name)
		return name == Cell && !q.OnlyScores() || err == nil && dim.OfCells
	})
}

func metricDimension(metrics []metric.Metric, currency string) *Dimension {
	return &Dimension{Name: MetricAxis, Label: "Metric", OfCells: true, Values: lists.Mapped(metrics, func(m metric.Metric) Value {
		label := units.Join(", ", m.Label, m.In(currency).Unit)
		if m.Better == metric.Lower {
			label += " ↓"
		}
		return Value{Key: m.Name, Label: label, Said: label}
	})}
}

// fact returns what a name of show= means: a score, or else a dimension.
func (d *Data) fact(name string) (*Dimension, error) {
	m, ok := d.metricNamed(name)
	if !ok || !m.IsScore {
		axis, err := d.Axis([]string{name})
		if err != nil {
			return nil, err
		}
		return axis[0], nil
	}
	return d.runDimension(setup.Dimension{Name: m.Name, Label: m.Label, Describes: true, Of: func(r *run.Run) (score setup.Name) {
		if m.Of(r, metric.WholeRun).Known() {
			score.Label = m.Text(r, metric.WholeRun)
		}
		return setup.Name{Key: score.Label, Label: score.Label}
	}}), nil
}

// A limit is a filter on a metric or a score.
type limit struct {
	metric.Metric
	low, high float64
	not       bool
	said      string
}

func newLimit(m metric.Metric, f Filter) (limit, error) {
	low, high, isRange := strings.Cut(f.Values, "..")
	if !isRange {
		high = low
	}
	l := limit{Metric: m, not: f.Not}
	var errLow, errHigh error
	l.low, errLow = strconv.ParseFloat(cmp.Or(low, "-inf"), 64)
	l.high, errHigh = strconv.ParseFloat(cmp.Or(high, "inf"), 64)
	if errLow != nil || errHigh != nil || low+high == "" || math.IsNaN(l.low) || math.IsNaN(l.high) {
		return l, fmt.Errorf("%s=%s is no range of numbers; write one such as %[1]s=0.8.. or %[1]s=..2000", f.Dimension, f.Values)
	}
	span := low + " to " + high
	switch {
	case low == high:
		span = low
	case low == "":
		span = "at most " + high
	case high == "":
		span = "at least " + low
	}
	if f.Not {
		span = "not " + span
	}
	l.said = units.Join(" ", m.Label, span, m.Unit)
	return l, nil
}

// passes is false without a figure, of which nothing can be said.
func (l *limit) passes(r *run.Run, cell *run.Measurement) bool {
	v, ok := l.Of(r, cell).Get()
	return ok && (l.low <= v && v <= l.high) != l.not
}

// read returns the readings of each metric among cells, which it may overwrite, and counts those that lack it.
func (d *Data) read(cells []Reading, metrics []metric.Metric, scoresOnce bool) (readings []Reading, lacking int) {
	if readings = cells[:0]; len(metrics) > 1 {
		readings = make([]Reading, 0, len(cells)*len(metrics))
	}
	for n := range metrics {
		m, first, last := &metrics[n], int32(-1), int32(-1)
		if m.IsScore && scoresOnce && len(cells) > 0 {
			first = d.KindsOf(cells)[0] // With one kind, all runs are rivals.
		}
		for _, r := range cells {
			if r.metric = int32(n); first >= 0 {
				if r.Run == last {
					continue
				}
				r.Kind, r.Cell, last = first, metric.WholeRun, r.Run
			}
			if r.HasNumbers() && !m.Of(d.Runs[r.Run], r.Cell).Known() {
				lacking++
			} else {
				readings = append(readings, r)
			}
		}
	}
	return readings, lacking
}

// Facts returns the values of a dimension in a row: one if its runs agree, else that of each place.
func (row *Row) Facts(dim *Dimension) []Value {
	var values []Value
	for _, p := range row.Places {
		if p != nil && (p.Cell != nil && p.Cell != metric.WholeRun || !dim.OfCells) {
			values = append(values, p.Fact(dim))
		}
	}
	if one := slices.Compact(slices.Clone(values)); len(one) == 1 {
		return one
	}
	return values
}

// Fact returns the place's value of a dimension.
func (p *Place) Fact(dim *Dimension) Value { return dim.Values[dim.At(p.from)] }
