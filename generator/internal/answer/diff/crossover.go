package diff

import (
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// An axis is a part of a cell's key along which a change can turn round.
type axis struct {
	name  string // as in [Phrases]
	order func(a, b run.Key) int
	label func(run.Key) string
}

var axes = []axis{
	{"context", func(a, b run.Key) int { return a.Context - b.Context }, func(k run.Key) string { return units.Tokens(k.Context) }},
	{"load", match.LoadOrder, units.Load},
	{"output", func(a, b run.Key) int { return a.OutputLength - b.OutputLength }, func(k run.Key) string { return units.Tokens(k.OutputLength) }},
}

// A region is one end of an axis, at each value of which most cells have one verdict.
type region struct {
	Tally
	text string // "mostly slower from context 32K"
}

// withReach adds to the region's text how far its cells moved.
func (r region) withReach() string { return phrase.Aside(r.text, reachText(r.Tally)) }

// crossover returns the two ends of an axis of which one is faster and the other slower
// in the phase of a total. It returns none unless they hold most of the cells that moved.
func (d *Difference) crossover(t *Trend) (ends []region) {
	cells := lists.Where(d.Cells, func(c *match.Cell) bool { return c.Phase == t.Phase && c.Percent.Known() })
	most := (t.Faster.Cells + t.Slower.Cells) / 2
	for _, axis := range axes {
		up := slices.SortedStableFunc(slices.Values(cells), func(a, b *match.Cell) int { return axis.order(a.Key, b.Key) })
		down := slices.Clone(up)
		slices.Reverse(down)
		for _, ways := range [][2]match.Verdict{{match.Faster, match.Slower}, {match.Slower, match.Faster}} {
			low, high := axis.region(up, ways[0], "Low"), axis.region(down, ways[1], "High")
			if low.Cells > 0 && high.Cells > 0 && low.Cells+high.Cells > most {
				ends, most = []region{low, high}, low.Cells+high.Cells
			}
		}
	}
	return ends
}

// region takes values of the axis from one end inwards, while over half the cells
// at each have the verdict.
func (axis axis) region(cells []*match.Cell, verdict match.Verdict, end string) (r region) {
	way := string(verdict)
	for extent := "At"; len(cells) > 0; extent = end {
		size := lists.Count(cells, func(c *match.Cell) bool { return axis.order(cells[0].Key, c.Key) == 0 })
		agreeing, others := lists.Partition(cells[:size], func(c *match.Cell) bool { return c.Verdict == verdict })
		if len(agreeing) <= len(others) {
			break
		}
		if len(others) > 0 {
			way = Say("mostly", string(verdict))
		}
		for _, c := range agreeing {
			r.add(c, c.Percent.Or(0), false)
		}
		r.text, cells = way+" "+Say(axis.name+extent, axis.label(cells[0].Key)), cells[size:]
	}
	return r
}
