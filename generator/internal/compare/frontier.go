package compare

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/run"
)

// A Point is a valid cell as a trade between one request's speed and the total.
type Point struct {
	Run               *run.Run
	Cell              *run.Measurement
	PerRequest, Total float64
}

// Points returns the valid cells of runs in the phase and at the lengths of
// row, at every load.
func Points(runs []*run.Run, row run.Key) []Point {
	var points []Point
	for _, r := range runs {
		for i := range r.Measurements {
			m := &r.Measurements[i]
			if m.Phase != row.Phase || !sameRow(m.Key, row, m.MeanLengths) {
				continue
			}
			each, hasEach := PerRequest.trusted(m)
			if total, hasTotal := Total.trusted(m); hasEach && hasTotal {
				points = append(points, Point{r, m, each, total})
			}
		}
	}
	return points
}

// Frontier returns the [Points] that no other beats in both speeds, from the
// highest speed per request to the highest total.
func Frontier(runs []*run.Run, row run.Key) []Point {
	points := Points(runs, row)
	slices.SortStableFunc(points, func(a, b Point) int {
		return cmp.Or(cmp.Compare(b.PerRequest, a.PerRequest), cmp.Compare(b.Total, a.Total))
	})
	var frontier []Point
	for _, p := range points {
		if len(frontier) == 0 || p.Total > frontier[len(frontier)-1].Total {
			frontier = append(frontier, p)
		}
	}
	return frontier
}
