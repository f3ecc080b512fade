package query

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// rank marks the best of each row or, where the metrics are columns, of each column.
func (l *layout) rank() {
	if l.MetricsAcross() {
		for i := range l.Columns {
			l.markBest(lists.Mapped(l.Rows, func(row *Row) *Place { return row.Places[i] }))
		}
		return
	}
	for _, row := range l.Rows {
		row.Leader = l.markBest(row.Places)
	}
}

// markBest ranks places that have several valid figures of one kind, and returns the leader or -1.
func (l *layout) markBest(places []*Place) int {
	rivals := slices.DeleteFunc(slices.Clone(places), func(p *Place) bool { return !p.Trusted() })
	if len(rivals) < 2 || rivals[0].Metric.Better == "" || slices.ContainsFunc(rivals, func(p *Place) bool { return p.from.Kind != rivals[0].from.Kind }) {
		return -1
	}
	leader := slices.MinFunc(rivals, func(a, b *Place) int { return better(a.Metric, a.Value.Or(0), b.Value.Or(0)) })
	for _, p := range rivals {
		standing := p.Sample().Against(leader.Sample(), l.data.Threshold)
		p.Best, p.TooNoisy = standing == metric.Level, standing == metric.TooNoisy
	}
	return slices.Index(places, leader)
}

// OfBest returns how near a place comes to the best of its row, from 0 to 1. It
// is 0 for a place that is not ranked, and where either figure is zero or less and they differ.
func (row *Row) OfBest(column int) float64 {
	if row.Leader < 0 || !row.Places[column].Trusted() {
		return 0
	}
	own, best := row.Places[column].Value.Or(0), row.Places[row.Leader].Value.Or(0)
	switch {
	case own == best:
		return 1
	case min(own, best) <= 0:
		return 0
	}
	return min(own, best) / max(own, best)
}

// sumUp counts each column's wins, and measures it against the best.
func (l *layout) sumUp() {
	logs := make([]float64, len(l.Columns))
	for _, row := range l.Rows {
		// A mean over unlike metrics says nothing.
		common := len(l.metrics) == 1
		for i := range row.Places {
			common = common && row.OfBest(i) > 0
		}
		l.CommonRows += lists.OneIf(common)
		for i, p := range row.Places {
			l.Columns[i].Wins += lists.OneIf(p != nil && p.Best)
			if common {
				logs[i] += math.Log(row.OfBest(i))
			}
		}
	}
	for i, column := range l.Columns {
		column.OfBest = run.Of(math.Exp(logs[i] / float64(l.CommonRows)))
	}
}

// trim keeps the first rows, and the columns that lead most or come nearest to it.
func (l *layout) trim() {
	l.AllRows, l.AllColumns = len(l.Rows), len(l.Columns)
	if l.MostRows > 0 {
		l.Rows = l.Rows[:min(len(l.Rows), l.MostRows)]
	}
	if l.MostColumns == 0 || len(l.Columns) <= l.MostColumns {
		return
	}
	kept, scores := make([]int, len(l.Columns)), make([]float64, len(l.Columns))
	for i := range kept {
		kept[i] = i
		for _, row := range l.Rows {
			scores[i] += row.OfBest(i) + float64(len(l.Rows)*lists.OneIf(row.Leader == i))
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	kept = slices.Sorted(slices.Values(kept[:l.MostColumns]))
	l.Columns = pick(l.Columns, kept)
	for _, row := range l.Rows {
		row.Places, row.Leader = pick(row.Places, kept), slices.Index(kept, row.Leader)
	}
	l.Rows = slices.DeleteFunc(l.Rows, func(row *Row) bool {
		return !slices.ContainsFunc(row.Places, func(p *Place) bool { return p != nil })
	})
}

func pick[T any](items []T, places []int) []T {
	return lists.Mapped(places, func(place int) T { return items[place] })
}

// columnValues reads text as values of the columns' dimensions, one for each of some.
func (l *layout) columnValues(text string) (Head, error) {
	var head Head
	items := []string{text}
	if l.findColumnValue(text, nil) == nil {
		items = list(text)
	}
	for _, item := range items {
		found := l.findColumnValue(item, head)
		if found == nil {
			var known []string
			for _, column := range l.Columns {
				for _, c := range column.Head {
					known = lists.AppendNew(known, c.Value().Spelled())
				}
			}
			return nil, unknown("single column", item, known)
		}
		head = append(head, *found)
	}
	return head, nil
}

// findColumnValue returns the one shown value that text names, of a dimension that is not yet taken.
func (l *layout) findColumnValue(text string, taken Head) *Coordinate {
	for i, dim := range l.ColumnAxis {
		matches, err := dim.Match(text)
		if err != nil || slices.ContainsFunc(taken, func(c Coordinate) bool { return c.Dimension == dim }) {
			continue
		}
		var found Head
		for _, column := range l.Columns {
			if c := column.Head[i]; matches[c.Index] && !slices.Contains(found, c) {
				found = append(found, c)
			}
		}
		if len(found) == 1 {
			return &found[0]
		}
	}
	return nil
}

// counterpart returns the column that has some values and is otherwise like another, or -1.
func (l *layout) counterpart(of *Column, values Head) int {
	head := slices.Clone(of.Head)
	for _, c := range values {
		head[slices.Index(l.ColumnAxis, c.Dimension)] = c
	}
	return slices.IndexFunc(l.Columns, func(column *Column) bool { return column.Head.compare(head) == 0 })
}

// relate gives each figure its change against the relative column.
func (l *layout) relate() error {
	if l.Relative == "" {
		return nil
	}
	if len(l.ColumnAxis) == 0 {
		return errors.New("relative= names a column; add columns=")
	}
	values, err := l.columnValues(l.Relative)
	if err != nil {
		return fmt.Errorf("relative=: %w", err)
	}
	bases, used := make([]int, len(l.Columns)), []int{}
	for i, column := range l.Columns {
		if bases[i] = l.counterpart(column, values); bases[i] >= 0 && bases[i] != i && !slices.Contains(used, bases[i]) {
			used = append(used, bases[i])
		}
	}
	for i, column := range l.Columns {
		base := bases[i]
		if len(used) == 1 { // The columns form no pairs, so one is the base of all.
			base = used[0]
		}
		if column.Base = base == i; base < 0 || column.Base {
			continue
		}
		for _, row := range l.Rows {
			row.Places[i].relate(row.Places[base])
		}
	}
	return nil
}

// relate gives a place its change against another. Either may be nil.
func (p *Place) relate(against *Place) {
	if p.Trusted() && against.Trusted() && p.Cell.Phase == against.Cell.Phase && p.Metric == against.Metric {
		p.Change = p.Against(against)
	}
}

// Against returns a place's change from another in percent, which means nothing from zero or below it.
func (p *Place) Against(base *Place) run.Number {
	if p.Value.Or(0) < 0 || base.Value.Or(0) <= 0 {
		return run.Number{}
	}
	return run.Of(metric.Percent(p.Value.Or(0) / base.Value.Or(0)))
}

// SortByBest is the value of sort= that orders rows by their best figure.
const SortByBest = "best"

// sortRows orders rows by a dimension of theirs, by a column's figures or by
// their best, the best first. A leading minus reverses the order.
func (l *layout) sortRows() error {
	if l.Sort == "" {
		return nil
	}
	name, reversed := strings.CutPrefix(l.Sort, "-")
	sign := 1 - 2*lists.OneIf(reversed)
	if i := slices.IndexFunc(l.RowAxis, func(dim *Dimension) bool { return dim.Name == name }); i >= 0 {
		slices.SortStableFunc(l.Rows, func(a, b *Row) int { return sign * cmp.Compare(a.Head[i].Index, b.Head[i].Index) })
		return nil
	}
	var values Head
	by := &l.metrics[0]
	m, _ := l.data.Metrics.Find(name)
	if i := slices.IndexFunc(l.metrics, func(own metric.Metric) bool { return own.Name == m.Name }); i >= 0 {
		by = &l.metrics[i]
	} else if name != SortByBest && name != "value" {
		var err error
		if values, err = l.columnValues(name); err != nil {
			return fmt.Errorf("sort= takes best, a dimension of the rows or a column, and %w", err)
		}
	}
	if i := slices.IndexFunc(values, func(c Coordinate) bool { return c.Name == MetricAxis }); i >= 0 {
		by = &l.metrics[values[i].Index]
	}
	best := make(map[*Row]*Place, len(l.Rows))
	for _, row := range l.Rows {
		for i, p := range row.Places {
			wanted := !slices.ContainsFunc(values, func(c Coordinate) bool { return !slices.Contains(l.Columns[i].Head, c) })
			if wanted && p.Trusted() && p.Metric == by && (best[row] == nil || by.Beats(p.Value.Or(0), best[row].Value.Or(0))) {
				best[row] = p
			}
		}
	}
	slices.SortStableFunc(l.Rows, func(a, b *Row) int {
		if best[a] == nil || best[b] == nil {
			return lists.OneIf(best[a] == nil) - lists.OneIf(best[b] == nil)
		}
		return sign * better(by, best[a].Value.Or(0), best[b].Value.Or(0))
	})
	return nil
}
