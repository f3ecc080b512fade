package query

import (
	"maps"
	"slices"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/setup"
)

// A Difference is a dimension that is on no axis, and on which the shown runs or cells disagree.
type Difference struct {
	*Dimension
	// Shown holds the values that occur, in order.
	Shown []Value
	Along Along

	places []int32 // of Shown, in the dimension's Values
}

// Along says where in a table something differs.
type Along int

// The ways to differ, the one that matters most to a row's winner first.
const (
	WithinRows     Along = iota // in some row, and not simply with the column
	BetweenColumns              // each column has one value
	BetweenRows                 // each row has one value
)

// noteDifferences finds what the axes do not show, and what all runs share.
func (l *layout) noteDifferences() {
	axes := slices.Concat(l.RowAxis, l.ColumnAxis, l.Split)
	said := NamesOf(slices.Concat(axes, l.Facts))
	if slices.Contains(said, "context") || slices.Contains(said, "depth") {
		said = append(said, "context", "depth")
	}
	candidates := l.varying
	if !slices.Contains(said, Cell) && l.Keep != KeepBest {
		for _, c := range cellDimensions {
			candidates = append(slices.Clip(candidates), l.data.Named(c.name))
		}
	}
	restated := slices.Clip(axes)
	for _, dim := range candidates {
		named := func(name string) bool { return slices.Contains(said, name) }
		if named(dim.Name) || slices.ContainsFunc(dim.Follows, named) || dim.Name == "depth" && named("context") {
			continue
		}
		if named("run") && l.labelsSay(dim) || slices.ContainsFunc(restated, func(other *Dimension) bool { return l.restates(dim, other) }) {
			continue
		}
		// Names only repeat what the columns or the rows already say.
		if d := l.difference(dim); len(d.Shown) > 1 && (d.Along == WithinRows || dim.Name != "label" && dim.Name != "variant") {
			l.Differences, said = append(l.Differences, d), append(said, dim.Name)
			if dim.Group == setup.GroupOwn {
				restated = append(restated, dim)
			}
		}
	}
	l.noteAlike(axes)
}

func (l *layout) noteAlike(axes []*Dimension) {
	shared := []*Dimension{l.data.Named("model"), l.data.Named("hardware")}
	for _, f := range l.Filters {
		if dim, err := l.data.Dimension(f.Dimension); err == nil && !dim.OfCells && dim.Name != "gpu" && !slices.Contains(shared, dim) {
			shared = append(shared, dim)
		}
	}
	for _, dim := range shared {
		if !slices.Contains(axes, dim) {
			if d := l.difference(dim); len(d.Shown) == 1 && d.Shown[0].Known() {
				l.Alike = append(l.Alike, Coordinate{dim, d.places[0]})
			}
		}
	}
}

// restates reports whether a dimension has another's value in every chosen run
// that has one, as the flag of a swept setting does. Two flags that move together are still two.
func (l *layout) restates(dim, other *Dimension) bool {
	if dim.Group == other.Group && (dim.Group == setup.GroupLaunch || dim.Group == setup.GroupOwn) {
		return false
	}
	return !dim.OfCells && !other.OfCells && !slices.ContainsFunc(l.chosen.runs, func(r int32) bool {
		v := dim.Values[dim.Of[r]]
		return v.Known() && v.Key != other.Values[other.Of[r]].Key
	})
}

// labelsSay reports whether the label of any chosen run names its value of a dimension.
func (l *layout) labelsSay(dim *Dimension) bool {
	runs := l.data.Named("run")
	return !dim.OfCells && slices.ContainsFunc(l.chosen.runs, func(r int32) bool {
		return slices.Contains(runs.Parts[runs.Of[r]], dim.Values[dim.Of[r]].Said)
	})
}

// difference looks at a dimension in the places that have a figure.
func (l *layout) difference(dim *Dimension) Difference {
	seen, inColumn := map[int32]bool{}, map[int]int32{}
	rowsAgree, columnsAgree := true, true
	for _, row := range l.Rows {
		inRow := int32(-1)
		for i, p := range row.Places {
			if p == nil || !p.Value.Known() || dim.OfCells && p.Cell == metric.WholeRun {
				continue
			}
			value := dim.At(p.from)
			if before, ok := inColumn[i]; ok && before != value {
				columnsAgree = false
			}
			rowsAgree = rowsAgree && (inRow < 0 || inRow == value)
			seen[value], inColumn[i], inRow = true, value, value
		}
	}
	d := Difference{Dimension: dim, places: slices.Sorted(maps.Keys(seen))}
	if rowsAgree {
		d.Along = BetweenRows
	} else if columnsAgree {
		d.Along = BetweenColumns
	}
	for _, value := range d.places {
		d.Shown = append(d.Shown, dim.Values[value])
	}
	return d
}
