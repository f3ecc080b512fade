package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A Plot is a table whose rows are lines, or the bars of one colour.
type Plot struct {
	*Table
	// Across is set when x is a metric. The columns are then the loads that a line joins.
	Across *metric.Metric
	// Size is set when x is a model's size.
	Size *Dimension
	// Points is set when x is a size or a score. A row is then one point.
	Points bool
	// Bars is set when the columns have no order.
	Bars bool
}

// Plot answers a query that has an x.
func (d *Data) Plot(q Query) (*Plot, error) {
	switch {
	case len(q.Rows) > 0 || len(q.Columns) > 0:
		return nil, errors.New("rows= and columns= are for a table; a plot takes x= and lines=")
	case len(q.Show) > 0 || slices.Contains(slices.Concat(q.Lines, list(q.X)), MetricAxis):
		return nil, errors.New("show= and an axis of metrics are for a table; drop them from a plot")
	case q.X == "":
		return nil, errors.New("a plot needs an x; add x=context, x=load, or any other dimension or metric")
	case len(q.Metrics) > 1:
		return nil, errors.New("a plot shows one metric; give metric= one name, and put another across with x=")
	}
	p, columns := &Plot{}, list(q.X)
	if across, isMetric := d.metricNamed(q.X); isMetric {
		p.Across, columns = &across, []string{"load"}
	}
	if setup.IsSize(q.X) {
		p.Size = d.Named(q.X)
	}
	if p.Points = p.Size != nil || p.Across != nil && p.Across.IsScore; p.Points {
		return p, d.scatter(p, q)
	}
	// In a plot, changes are against a line and not against a column.
	relative := q.Relative
	q.Relative = ""
	var err error
	if p.Table, err = d.arrange(q, q.Lines, columns); err != nil {
		return nil, err
	}
	p.Bars = p.Across == nil && !p.ordered()
	if relative != "" {
		return p, p.relateLines(relative)
	}
	return p, nil
}

// scatter gives a plot a row for each run or, with keep=, for each value of lines=.
func (d *Data) scatter(p *Plot, q Query) (err error) {
	if q.Relative != "" {
		return fmt.Errorf("x=%s draws points, and no line to be against; drop relative=", q.X)
	}
	if len(q.Lines) == 0 {
		q.Lines = []string{"run"}
	}
	if p.Table, err = d.arrange(q, q.Lines, nil); err != nil {
		return err
	}
	var drawn []entry
	for _, row := range p.Rows {
		if place := row.Places[0]; place.Status() == run.Valid {
			drawn = append(drawn, entry{Reading: place.from})
		}
	}
	if mixes(drawn, d.Named("phase")) || q.Keep != KeepBest && slices.ContainsFunc(drawn, func(r entry) bool { return r.Kind != drawn[0].Kind }) {
		return fmt.Errorf("x=%s needs one cell for all runs; add filters such as phase=decode context=0 load=1, or a phase and keep=best", q.X)
	}
	return nil
}

// ordered reports whether the columns lie on one scale.
func (p *Plot) ordered() bool {
	if len(p.ColumnAxis) != 1 || !p.ColumnAxis[0].Ordered || len(p.Columns) < 2 {
		return false
	}
	first := p.Columns[0].Head[0].Value()
	return !slices.ContainsFunc(p.Columns, func(c *Column) bool {
		v := c.Head[0].Value()
		return !v.Known() || v.Number.Known() != first.Number.Known() || strings.HasSuffix(v.Key, RateSuffix) != strings.HasSuffix(first.Key, RateSuffix)
	})
}

// relateLines gives each point its change against the line that has a value of
// the first dimension of lines=, and is otherwise the same.
func (p *Plot) relateLines(relative string) error {
	if len(p.RowAxis) == 0 {
		return errors.New("relative= names a line; add lines=")
	}
	matches, err := p.RowAxis[0].Match(relative)
	if err != nil {
		return fmt.Errorf("relative=: %w", err)
	}
	p.Relative = relative
	for _, row := range p.Rows {
		base := slices.IndexFunc(p.Rows, func(other *Row) bool {
			return matches[other.Head[0].Index] && slices.Equal(other.Head[1:], row.Head[1:])
		})
		for i, place := range row.Places {
			if base >= 0 {
				place.relate(p.Rows[base].Places[i])
			}
		}
	}
	return nil
}
