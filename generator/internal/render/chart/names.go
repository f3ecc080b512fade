package chart

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"benchsite/generator/internal/base/lists"
)

// A Name is a point whose name has room.
type Name struct {
	Point
	Series int
	// Aside and Drop lead from the point to the near end of the name, in pixels.
	// A name that leaves the level of its point is tied to it by a thread.
	Aside, Drop float64

	at, level, width float64
}

// Room round names, in pixels.
const (
	nameGap     = 8
	threadWidth = 20
	nameHeight  = 14
)

// A stretch is a mark, a name or a piece of a line, which keeps names so many pixels above and below it.
type stretch struct{ x1, y1, x2, y2, clear float64 }

func (s stretch) covers(from, to, level float64) bool {
	from, to = max(from, min(s.x1, s.x2)), min(to, max(s.x1, s.x2))
	if from >= to {
		return false
	}
	slope := (s.y2 - s.y1) / (s.x2 - s.x1)
	a, b := s.y1+slope*(from-s.x1), s.y1+slope*(to-s.x1)
	return min(a, b)-s.clear < level && level < max(a, b)+s.clear
}

// Names lays out names in a plot of so many pixels. Lines that reach its right edge are named in
// the margin there, and other points where that covers no mark, line or name. draw.js does the same.
func (c *Chart) Names(x, y *Scale, width, height, margin float64) []Name {
	const mark, clearOfLine, clearOfMark = 5, 6, 10
	namesPoints := func(s Series) bool { return slices.ContainsFunc(s.Points, func(p Point) bool { return p.Name != "" }) }
	if named := c.NamesEnds || c.Scatter && slices.ContainsFunc(c.Series, namesPoints); !named {
		return nil
	}
	place := func(p Point) (float64, float64) {
		return x.Share(p.X) * width, math.Round((1 - y.Share(p.Y)) * height)
	}
	var taken []stretch
	var wanted []Name
	for i, series := range c.Series {
		for j, p := range series.Points {
			at, level := place(p)
			taken = append(taken, stretch{at - mark, level, at + mark, level, clearOfMark})
			if c.NamesEnds && j > 0 {
				fromAt, fromLevel := place(series.Points[j-1])
				taken = append(taken, stretch{fromAt, fromLevel, at, level, clearOfLine})
			}
			if c.NamesEnds && j == len(series.Points)-1 {
				p.Name = series.Name
			}
			if p.Name != "" {
				wanted = append(wanted, Name{Point: p, Series: i, at: at, level: level, width: float64(utf8.RuneCountInString(p.Name)) * charWidth})
			}
		}
	}
	ends, others := lists.Partition(wanted, func(n Name) bool { return n.at == width && n.width <= margin })
	names := stacked(ends, height)
	for _, n := range names {
		taken = append(taken, stretch{width, n.level + n.Drop, width + margin, n.level + n.Drop, nameHeight})
	}
	for _, n := range others {
		for _, n.Aside = range [...]float64{nameGap, -nameGap} {
			from := n.at + n.Aside - n.width*float64(lists.OneIf(n.Aside < 0))
			to := from + n.width
			if from >= 0 && to <= width+margin+2*nameGap && !slices.ContainsFunc(taken, func(s stretch) bool { return s.covers(from, to, n.level) }) {
				names, taken = append(names, n), append(taken, stretch{from, n.level, to, n.level, nameHeight})
				break
			}
		}
	}
	return names
}

// stacked sets names one below another in the order of their points, and drops those that would stray far.
func stacked(ends []Name, height float64) (names []Name) {
	const furthest = 4 * nameHeight
	slices.SortStableFunc(ends, func(a, b Name) int { return cmp.Compare(b.Y, a.Y) })
	free := 0.0
	for _, n := range ends {
		if n.Aside, n.Drop = threadWidth, max(0, free-n.level); n.Drop <= furthest && float64(len(names)*nameHeight) <= height {
			names, free = append(names, n), n.level+n.Drop+nameHeight
		}
	}
	for i, n := range names { // The last ones may have left the plot.
		names[i].Drop = min(n.Drop, height-float64((len(names)-1-i)*nameHeight)-n.level)
	}
	return names
}
