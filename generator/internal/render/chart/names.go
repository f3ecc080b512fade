package chart

import (
	"slices"
	"unicode/utf8"
)

// NameGap is the room between a point and its name, in pixels.
const NameGap = 8

// A NamedPoint is a point whose name has room, to its right or else to its Left.
type NamedPoint struct {
	Point
	Left bool
}

// Names returns, in a plot of so many pixels, the points whose names cover no
// mark and no earlier name. draw.js does the same.
func (c *Chart) Names(x, y *Scale, width, height float64) (named []NamedPoint) {
	const mark, line = 5, 13
	type span struct{ from, to, level float64 }
	if !c.Scatter {
		return nil
	}
	var taken []span
	var points []Point
	for _, series := range c.Series {
		for _, p := range series.Points {
			if at := x.Share(p.X) * width; p.Name != "" {
				points, taken = append(points, p), append(taken, span{at - mark, at + mark, y.Share(p.Y) * height})
			}
		}
	}
	for _, p := range points {
		at, level, long := x.Share(p.X)*width, y.Share(p.Y)*height, float64(utf8.RuneCountInString(p.Name))*charWidth
		for side, from := range []float64{at + NameGap, at - NameGap - long} {
			if from >= 0 && from+long <= width && !slices.ContainsFunc(taken, func(s span) bool {
				return s.from < from+long && from < s.to && max(s.level-level, level-s.level) < line
			}) {
				named, taken = append(named, NamedPoint{p, side == 1}), append(taken, span{from, from + long, level})
				break
			}
		}
	}
	return named
}
