package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/model/metric"
)

// A Plot is a table whose rows are lines, or the bars of one colour.
type Plot struct {
	*Table
	// Across is set when x is a metric. The columns are then the loads that a line joins.
	Across *metric.Metric
	// Bars is set when the columns have no order.
	Bars bool
}

// Plot answers a query that has an x.
func (d *Data) Plot(q Query) (*Plot, error) {
	switch {
	case len(q.Rows) > 0 || len(q.Columns) > 0:
		return nil, errors.New("rows= and columns= are for a table; a plot takes x= and lines=")
	case q.X == "":
		return nil, errors.New("a plot needs an x; add x=context, x=load, or any other dimension or metric")
	case len(q.Metrics) > 1:
		return nil, errors.New("a plot shows one metric; give metric= one name, and put another across with x=")
	}
	p, columns := &Plot{}, list(q.X)
	if across, isMetric := metric.Find(q.X); isMetric && d.dimensions[q.X] == nil {
		p.Across, columns = &across, []string{"load"}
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
