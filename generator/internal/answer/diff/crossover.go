package diff

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
)

// An Axis is a part of a cell's key along which a change can turn round.
type Axis string

// The axes.
const (
	ByContext Axis = "context"
	ByLoad    Axis = "load"
	ByOutput  Axis = "output"
)

func (axis Axis) order(a, b *match.Cell) int {
	switch axis {
	case ByContext:
		return cmp.Compare(a.Context, b.Context)
	case ByLoad:
		return match.LoadOrder(a.Key, b.Key)
	default:
		return cmp.Compare(a.OutputLength, b.OutputLength)
	}
}

// A Crossover says where each run wins in a mixed phase.
type Crossover struct {
	Axis      Axis
	Low, High Region
}

// A Region is one end of an axis, at each value of which most cells have one verdict.
type Region struct {
	Verdict match.Verdict
	Tally
	// Edge is a cell at the region's inner end.
	Edge *match.Cell
	// Single is set when it spans one value of the axis, and Whole when all its cells agree.
	Single, Whole bool
}

// Crossover finds the axis whose one end is faster and whose other is slower in the
// phase of a total. It reports false unless those ends hold most of the cells that moved.
func (d *Difference) Crossover(t *Trend) (best Crossover, ok bool) {
	var all []*match.Cell
	for i := range d.Cells {
		if c := &d.Cells[i]; c.Phase == t.Phase && c.Percent.Known() {
			all = append(all, c)
		}
	}
	most := (t.Faster.Cells + t.Slower.Cells) / 2
	for _, axis := range []Axis{ByContext, ByLoad, ByOutput} {
		up := slices.SortedStableFunc(slices.Values(all), axis.order)
		down := slices.Clone(up)
		slices.Reverse(down)
		for _, ways := range [][2]match.Verdict{{match.Faster, match.Slower}, {match.Slower, match.Faster}} {
			low, high := axis.region(up, ways[0]), axis.region(down, ways[1])
			if low.Cells > 0 && high.Cells > 0 && low.Cells+high.Cells > most {
				best, most, ok = Crossover{axis, low, high}, low.Cells+high.Cells, true
			}
		}
	}
	return best, ok
}

// region takes values of the axis from its end inwards, while over half the cells
// at each have the verdict.
func (axis Axis) region(cells []*match.Cell, verdict match.Verdict) Region {
	r := Region{Verdict: verdict, Whole: true}
	for len(cells) > 0 {
		size := lists.Count(cells, func(c *match.Cell) bool { return axis.order(cells[0], c) == 0 })
		agreeing := slices.DeleteFunc(slices.Clone(cells[:size]), func(c *match.Cell) bool { return c.Verdict != verdict })
		if 2*len(agreeing) <= size {
			break
		}
		r.Single, r.Whole = r.Edge == nil, r.Whole && len(agreeing) == size
		for _, c := range agreeing {
			r.add(c, c.Percent.Or(0), false)
		}
		r.Edge, cells = agreeing[0], cells[size:]
	}
	return r
}
