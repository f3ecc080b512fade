package query

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A Form is a kind of picture.
type Form string

// The forms of a plot.
const (
	FormBars    Form = "bars"
	FormDots    Form = "dots"
	FormLines   Form = "lines"
	FormScatter Form = "scatter"
)

// A Plot is a table whose rows are lines, or the bars of one colour. With
// [FormDots] its columns are the strips, and its rows the values of x.
type Plot struct {
	*Table
	// Across is set when x is a metric. The columns are then the loads that a line joins.
	Across *metric.Metric
	// Size is set when x is a model's size.
	Size *Dimension
	// Form is the query's, or else the one that fits. The columns of [FormBars] are groups of bars.
	Form Form
	// Ranked is set for form=bars without lines=. A row is then one bar, as it is one point of a scatter.
	Ranked bool
}

// Plot answers a query that has an x.
func (d *Data) Plot(q Query) (p *Plot, err error) {
	p, columns := &Plot{Form: q.Form, Ranked: q.Form == FormBars && len(q.Lines) == 0}, list(q.X)
	if across, isMetric := d.metricNamed(q.X); isMetric {
		p.Across, columns = &across, []string{"load"}
	}
	if setup.IsSize(q.X) {
		p.Size = d.Named(q.X)
	}
	if p.Size != nil || p.Across != nil && p.Across.IsScore {
		p.Form = cmp.Or(p.Form, FormScatter)
	}
	if err := p.check(q); err != nil {
		return nil, err
	}
	switch {
	case p.Form == FormScatter:
		if len(q.Lines) == 0 {
			q.Lines = []string{"run"}
		}
		return p, d.atOneCell(p, q, q.Lines)
	case p.Ranked:
		q.Sort = cmp.Or(q.Sort, SortByBest)
		return p, d.atOneCell(p, q, columns)
	case q.Form == FormDots:
		p.Table, err = d.arrange(q, columns, q.Lines)
		return p, err
	}
	// In a plot, changes are against a line and not against a column.
	relative := q.Relative
	q.Relative = ""
	if p.Table, err = d.arrange(q, q.Lines, columns); err != nil {
		return nil, err
	}
	if p.Across == nil && !p.ordered() {
		if p.Form == FormLines {
			return nil, fmt.Errorf("form=lines needs several values of x on one scale, which x=%s lacks here; write form=bars", q.X)
		}
		p.Form = FormBars
	}
	if relative != "" {
		return p, p.relateLines(relative)
	}
	return p, nil
}

// check refuses the words that a plot's form cannot show.
func (p *Plot) check(q Query) error {
	switch {
	case len(q.Rows) > 0 || len(q.Columns) > 0:
		return errors.New("rows= and columns= are for a table; a plot takes x= and lines=")
	case len(q.Show) > 0 && !p.Ranked:
		return errors.New("show= is for a table, or for form=bars without lines=; drop it from this plot")
	case slices.Contains(slices.Concat(q.Lines, list(q.X)), MetricAxis):
		return errors.New("an axis of metrics is for a table; drop it from a plot")
	case len(list(q.X)) == 0:
		return errors.New("a plot needs an x; add x=context, x=load, or any other dimension or metric")
	case len(q.Metrics) > 1:
		return errors.New("a plot shows one metric; give metric= one name, and put another across with x=")
	case p.Form == FormScatter && p.Across == nil && p.Size == nil:
		return errors.New("form=scatter needs a metric or a size across, such as x=params_b")
	case p.Across != nil && (q.Form == FormBars || q.Form == FormDots):
		return fmt.Errorf("form=%s needs a dimension, such as x=model; for the figure write metric=%s", q.Form, q.X)
	case q.Form == FormDots && len(q.Lines) == 0:
		return errors.New("form=dots draws a strip for each value of lines=; add one, such as lines=engine")
	case q.Relative != "" && (p.Form == FormScatter || p.Ranked || q.Form == FormDots):
		return errors.New("this plot draws no line to be against; drop relative=")
	}
	return nil
}

// atOneCell gives a plot one figure a row. They are of one cell, unless the rows or keep=best choose it.
func (d *Data) atOneCell(p *Plot, q Query, rows []string) (err error) {
	if p.Table, err = d.arrange(q, rows, nil); err != nil {
		return err
	}
	var drawn []Reading
	for _, row := range p.Rows {
		if place := row.Places[0]; place.Status() == run.Valid {
			drawn = append(drawn, place.from)
		}
	}
	chosen := q.Keep == KeepBest || p.Ranked && slices.ContainsFunc(p.RowAxis, func(dim *Dimension) bool { return dim.OfCells })
	if mixes(drawn, d.Named("phase")) || !chosen && slices.ContainsFunc(drawn, func(r Reading) bool { return r.Kind != drawn[0].Kind }) {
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
