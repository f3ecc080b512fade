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

// A Region is one end of an axis, in which most cells have one verdict.
type Region struct {
	Verdict match.Verdict
	Tally
	// Edge is a cell at the region's inner end.
	Edge *match.Cell
	// Single is set when it spans one value of the axis, and Whole when all its cells agree.
	Single, Whole bool
}

// Crossover cuts the phase of a total in two where that best parts its faster cells from its
// slower ones. It reports false unless a cut explains three quarters of them.
func (d *Difference) Crossover(t *Trend) (best Crossover, ok bool) {
	var all []*match.Cell
	for i := range d.Cells {
		if c := &d.Cells[i]; c.Phase == t.Phase && c.Percent.Known() {
			all = append(all, c)
		}
	}
	bestScore := 0
	for _, axis := range []Axis{ByContext, ByLoad, ByOutput} {
		cells := slices.SortedStableFunc(slices.Values(all), axis.order)
		for _, ways := range [][2]match.Verdict{{match.Faster, match.Slower}, {match.Slower, match.Faster}} {
			cut, lead := axis.cut(cells, ways[0], ways[1])
			score := lead + t.Tally(ways[1]).Cells
			if cut == 0 || score <= bestScore || 4*score < 3*(t.Faster.Cells+t.Slower.Cells) {
				continue
			}
			inwards := slices.Clone(cells[cut:])
			slices.Reverse(inwards)
			low, lowHolds := axis.region(cells[:cut], ways[0])
			high, highHolds := axis.region(inwards, ways[1])
			if lowHolds && highHolds {
				best, bestScore = Crossover{axis, low, high}, score
			}
		}
	}
	return best, bestScore > 0
}

// cut returns the place between two values of the axis before which cells with
// the verdict low most outnumber those with high, and by how many.
func (axis Axis) cut(cells []*match.Cell, low, high match.Verdict) (at, lead int) {
	running := 0
	for i := 1; i < len(cells); i++ {
		running += lists.OneIf(cells[i-1].Verdict == low) - lists.OneIf(cells[i-1].Verdict == high)
		if running > lead && axis.order(cells[i-1], cells[i]) != 0 {
			at, lead = i, running
		}
	}
	return at, lead
}

// region takes cells from the axis's end inwards, as far as any has the verdict,
// and reports whether most of those have it.
func (axis Axis) region(cells []*match.Cell, verdict match.Verdict) (Region, bool) {
	r, size := Region{Verdict: verdict}, 0
	for i, c := range cells {
		if c.Verdict == verdict {
			r.add(c, c.Percent.Or(0), false)
			r.Edge = c
		}
		if r.Edge != nil && axis.order(r.Edge, c) == 0 {
			size = i + 1
		}
	}
	r.Single, r.Whole = r.Edge != nil && axis.order(cells[0], r.Edge) == 0, r.Cells == size
	return r, 2*r.Cells > size
}
