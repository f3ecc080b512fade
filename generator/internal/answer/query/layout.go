package query

import (
	"cmp"
	"maps"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A layout is a table in the making.
type layout struct {
	*Table
	data    *Data
	chosen  selection
	metrics []metric.Metric // those that have places
	// cell is the dimension [Cell] of this query.
	cell *Dimension
	// varying holds the telling dimensions on which the chosen runs disagree.
	varying []*Dimension
}

func (d *Data) newLayout(q Query, chosen selection, rows, columns []string) (*layout, error) {
	l := &layout{Table: &Table{Query: q, Threshold: d.Threshold}, data: d, chosen: chosen, metrics: q.placed()}
	axes, err := d.Axis(slices.Concat(rows, columns))
	if err != nil {
		return nil, err
	}
	var shared []Aspect
	l.Kinds = d.KindsOf(chosen.readings)
	l.cell, shared = d.OpenCell(l.Kinds, NamesOf(axes))
	l.Shared = d.Kinds[l.Kinds[0]].Label(shared)
	if !slices.ContainsFunc(chosen.readings, func(r Reading) bool { return r.Cell != metric.WholeRun }) {
		l.Shared, l.cell.Values[0] = "", Value{Key: "Whole run", Label: "Whole run", Said: "Whole run"}
	}
	for _, limit := range chosen.limits {
		l.Shared = units.Join(" · ", l.Shared, limit.said)
	}
	for _, name := range q.Show {
		fact, err := d.fact(name)
		if err != nil {
			return nil, err
		}
		l.Facts = append(l.Facts, fact)
	}
	made := map[*Dimension]*Dimension{anyCell: l.cell, anyMetric: metricDimension(l.metrics, d.Currency)}
	own := func(dim *Dimension) *Dimension { return cmp.Or(made[dim], dim) }
	l.RowAxis, l.ColumnAxis, l.Facts = lists.Mapped(axes[:len(rows)], own), lists.Mapped(axes[len(rows):], own), lists.Mapped(l.Facts, own)
	l.varying = d.Varying(chosen.runs)
	return l, nil
}

// Varying returns the telling dimensions on which some runs disagree.
func (d *Data) Varying(runs []int32) []*Dimension {
	return slices.DeleteFunc(lists.Mapped(d.Telling, d.Named), func(dim *Dimension) bool {
		return !slices.ContainsFunc(runs, func(r int32) bool { return dim.Of[r] != dim.Of[runs[0]] })
	})
}

// KindsOf returns in order the kinds among readings.
func (d *Data) KindsOf(readings []Reading) []int32 {
	seen := make([]bool, len(d.Kinds))
	for _, r := range readings {
		seen[r.Kind] = true
	}
	var kinds []int32
	for kind := range seen {
		if seen[kind] {
			kinds = append(kinds, int32(kind))
		}
	}
	return kinds
}

// Groups calls found for each combination of the axis' values among readings, in order.
func Groups(readings []Reading, axis []*Dimension, head Head, found func(Head, []Reading)) {
	if len(axis) == 0 {
		found(head, readings)
		return
	}
	byValue := map[int32][]Reading{}
	for _, r := range readings {
		value := axis[0].At(r)
		byValue[value] = append(byValue[value], r)
	}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		Groups(byValue[value], axis[1:], append(slices.Clip(head), Coordinate{axis[0], value}), found)
	}
}

// place makes the columns and the rows, and puts every reading in its place.
func (l *layout) place() error {
	all := make([]Reading, 0, len(l.chosen.readings))
	Groups(l.chosen.readings, l.ColumnAxis, nil, func(head Head, readings []Reading) {
		for _, r := range readings {
			r.column = int32(len(l.Columns))
			all = append(all, r)
		}
		l.Columns = append(l.Columns, &Column{Head: head})
	})
	var ofRow [][]Reading // each in the order of the columns
	var addRow func(Head, []Reading)
	addRow = func(head Head, readings []Reading) {
		by := l.splitter(readings)
		if by == nil {
			l.Rows, ofRow = append(l.Rows, &Row{Head: head, Leader: -1}), append(ofRow, readings)
			return
		}
		if !slices.Contains(l.Split, by) {
			l.Split = append(l.Split, by)
		}
		Groups(readings, []*Dimension{by}, head, addRow)
	}
	Groups(all, l.RowAxis, nil, addRow)
	if err := l.checkSize(len(l.Rows), len(l.Columns)); err != nil {
		return err
	}
	for i, row := range l.Rows {
		l.fill(row, ofRow[i])
	}
	return nil
}

// fill gives a row its places.
func (l *layout) fill(row *Row, readings []Reading) {
	row.Places = make([]*Place, len(l.Columns))
	for _, r := range readings {
		of := l.data.Runs[r.Run]
		p := &Place{Run: of, Cell: r.Cell, Metric: &l.metrics[r.metric], Value: l.metrics[r.metric].Of(of, r.Cell), Among: 1, from: r}
		if rival := row.Places[r.column]; rival != nil {
			if l.prefer(rival, p) <= 0 {
				p = rival
			}
			p.Among = rival.Among + 1
		}
		row.Places[r.column] = p
	}
	for _, p := range row.Places {
		if p != nil && p.Among > 1 && len(l.Columns) < roomyColumns {
			p.Who = l.who(p, readings)
		}
		if p != nil && l.Keep == KeepBest && len(l.cell.Values) > 1 && p.Cell != metric.WholeRun && !l.shows(l.cell, row.Head) {
			p.Open = l.cell.Values[l.cell.At(p.from)].Label
		}
	}
}

// roomyColumns is the number of columns from which a table has no room to name a chosen run.
const roomyColumns = 4

// who names a few things that tell a place's run from the others that it was chosen from, and are not facts beside it.
func (l *layout) who(p *Place, row []Reading) string {
	const most = 2
	var parts []string
	rivals := slices.DeleteFunc(slices.Clone(row), func(r Reading) bool { return r.column != p.from.column })
	for _, dim := range slices.Concat(l.Facts, l.varying) {
		before, own := len(rivals), dim.At(p.from)
		rivals = slices.DeleteFunc(rivals, func(r Reading) bool { return dim.At(r) != own })
		if len(rivals) < before && len(parts) < most && !slices.Contains(l.Facts, dim) {
			parts = append(parts, dim.Values[own].Said)
		}
	}
	return units.Join(" · ", parts...)
}

// shows reports whether a row's head or the columns have a dimension.
func (l *layout) shows(dim *Dimension, head Head) bool {
	return slices.Contains(l.ColumnAxis, dim) || slices.ContainsFunc(head, func(c Coordinate) bool { return c.Dimension == dim })
}

// splitter returns the dimension by which a row must be split, or nil. Unlike
// cells come apart first. Runs then come apart by whatever makes the fewest rows.
func (l *layout) splitter(readings []Reading) *Dimension {
	named := l.data.Named
	if phase := named("phase"); !l.onColumns("phase", Cell) && mixes(readings, phase) || collide(readings, phase) {
		if l.Keep == KeepBest {
			return phase
		}
		return l.cell
	}
	if l.Keep == KeepBest {
		return nil
	}
	// Along a row of lengths the output and the workload may change, under a note.
	if collide(readings, l.cell) || !l.acrossCells() && mixes(readings, l.cell) || !l.onColumns("load", Cell) && mixes(readings, named("load")) {
		return l.cell
	}
	for _, c := range cellDimensions {
		if dim := named(c.name); collide(readings, dim) || !l.acrossCells() && mixes(readings, dim) {
			return dim
		}
	}
	if l.Keep == KeepLatest || !collide(readings, named("run")) {
		return nil
	}
	by, fewest := named("run"), len(readings)+1
	for _, dim := range l.varying {
		if !collide(readings, dim) {
			continue
		}
		values := map[int32]bool{}
		for _, r := range readings {
			values[dim.At(r)] = true
		}
		if len(values) < fewest {
			by, fewest = dim, len(values)
		}
	}
	return by
}

func (l *layout) onColumns(names ...string) bool {
	return slices.ContainsFunc(l.ColumnAxis, func(dim *Dimension) bool { return slices.Contains(names, dim.Name) })
}

// acrossCells reports whether the columns are different cells.
func (l *layout) acrossCells() bool {
	return slices.ContainsFunc(l.ColumnAxis, func(dim *Dimension) bool { return dim.OfCells && dim.Name != MetricAxis })
}

// collide reports whether two readings in one place differ in a dimension.
func collide(readings []Reading, dim *Dimension) bool {
	for i := 1; i < len(readings); i++ {
		if a, b := readings[i-1], readings[i]; a.column == b.column && dim.At(a) != dim.At(b) {
			return true
		}
	}
	return false
}

// mixes reports whether the figures of a row differ in a dimension.
func mixes(readings []Reading, dim *Dimension) bool {
	first := slices.IndexFunc(readings, Reading.HasNumbers)
	return first >= 0 && slices.ContainsFunc(readings[first:], func(r Reading) bool {
		return r.HasNumbers() && dim.At(r) != dim.At(readings[first])
	})
}

// prefer orders two measurements of one place, the one to keep first.
func (l *layout) prefer(a, b *Place) int {
	status := slices.Index(run.Statuses, a.Status()) - slices.Index(run.Statuses, b.Status())
	latest := cmp.Or(cmp.Compare(b.Run.Date, a.Run.Date), cmp.Compare(b.from.Run, a.from.Run))
	if l.Keep == KeepLatest {
		return latest
	}
	return cmp.Or(status, better(a.Metric, a.Value.Or(0), b.Value.Or(0)), latest, cmp.Compare(a.from.Kind, b.from.Kind))
}

// better orders two figures, the better first. Of counts, that is the larger.
func better(m *metric.Metric, a, b float64) int {
	if m.Better == metric.Lower {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(b, a)
}

// measures reports whether a run's tool measured the cell of a place for any other run.
func (l *layout) measures(r int32, row *Row, column int) bool {
	tool := l.data.Named("tool")
	sameTool := func(p *Place) bool { return p != nil && p.Cell != nil && tool.At(p.from) == tool.Of[r] }
	if l.acrossCells() {
		return slices.ContainsFunc(l.Rows, func(other *Row) bool { return sameTool(other.Places[column]) })
	}
	return slices.ContainsFunc(row.Places, sameTool)
}

// fillFailures shows a run's failed attempt in the empty places that its cells would have had.
func (l *layout) fillFailures() {
	holds := func(head Head, r int32) bool {
		return !slices.ContainsFunc(head, func(c Coordinate) bool { return !c.OfCells && c.Of[r] != c.Index })
	}
	for _, r := range l.chosen.runs {
		if len(l.data.Runs[r].FailedAttempts) == 0 || l.OnlyScores() || len(l.chosen.limits) > 0 {
			continue
		}
		for i, column := range l.Columns {
			if !holds(column.Head, r) {
				continue
			}
			for _, row := range l.Rows {
				if row.Places[i] == nil && holds(row.Head, r) && l.measures(r, row, i) {
					row.Places[i] = &Place{Run: l.data.Runs[r], Metric: &l.metrics[0], Among: 1, from: Reading{Run: r}}
				}
			}
		}
	}
}
