package compare

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/metric"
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
			each, hasEach := metric.PerRequest.Trusted(nil, m)
			if total, hasTotal := metric.Total.Trusted(nil, m); hasEach && hasTotal {
				points = append(points, Point{r, m, each, total})
			}
		}
	}
	return points
}

// Frontier returns the [Points] that no other beats in both speeds, from the
// highest speed per request to the highest total.
func Frontier(runs []*run.Run, row run.Key) []Point {
	// A frontier has few points, so keeping it is cheaper than sorting them all.
	beats := func(a, b Point) bool { return a.PerRequest >= b.PerRequest && a.Total >= b.Total }
	var frontier []Point
	for _, p := range Points(runs, row) {
		if !slices.ContainsFunc(frontier, func(kept Point) bool { return beats(kept, p) }) {
			frontier = append(slices.DeleteFunc(frontier, func(kept Point) bool { return beats(p, kept) }), p)
		}
	}
	slices.SortFunc(frontier, func(a, b Point) int { return cmp.Compare(b.PerRequest, a.PerRequest) })
	return frontier
}
