package chart

import (
	"math"
	"slices"
	"unicode/utf8"
)

// The room between a point and its name, and that right of a plot for the names of lines, in pixels.
const (
	NameGap    = 8
	EndsMargin = 180
)

// A Name is a point whose name has room.
type Name struct {
	Point
	Series int
	Spot
}

// A Spot is where a name stands beside its point.
type Spot struct {
	Left bool
	Drop float64 // in pixels
}

// spots are tried in order. Only a name in its line's colour may leave the level of its point,
// and only to the right and away from other ends, or it would seem to name a neighbour.
var spots = []Spot{{false, 0}, {true, 0}, {false, -7}, {false, 7}}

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

// Names returns, in a plot of so many pixels with a margin to its right, the
// names that cover no mark, no line and no earlier name. draw.js does the same.
func (c *Chart) Names(x, y *Scale, width, height, margin float64) (names []Name) {
	const mark, clearOfLine, clearOfMark, clearOfName = 5, 6, 10, 13
	namesPoints := func(s Series) bool { return slices.ContainsFunc(s.Points, func(p Point) bool { return p.Name != "" }) }
	if !c.NamesEnds && !(c.Scatter && slices.ContainsFunc(c.Series, namesPoints)) {
		return nil
	}
	place := func(p Point) (float64, float64) { return x.Share(p.X) * width, (1 - y.Share(p.Y)) * height }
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
				wanted = append(wanted, Name{Point: p, Series: i})
			}
		}
	}
	for _, name := range wanted {
		at, own := place(name.Point)
		long := float64(utf8.RuneCountInString(name.Name)) * charWidth
		for _, name.Spot = range spots {
			from, level := at+NameGap, own+name.Drop
			if name.Left {
				from = at - NameGap - long
			}
			misleads := name.Drop != 0 && slices.ContainsFunc(wanted, func(other Name) bool {
				_, otherLevel := place(other.Point)
				return other.Series != name.Series && math.Abs(otherLevel-level) < math.Abs(name.Drop)
			})
			if (c.NamesEnds || name.Drop == 0) && !misleads && from >= 0 && from+long <= width+margin+2*NameGap && level <= height &&
				!slices.ContainsFunc(taken, func(s stretch) bool { return s.covers(from, from+long, level) }) {
				names, taken = append(names, name), append(taken, stretch{from, level, from + long, level, clearOfName})
				break
			}
		}
	}
	return names
}
