package ranking

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// A Point is a valid cell as a trade between one request's speed and the total.
type Point struct {
	Run               *run.Run
	Cell              *run.Measurement
	PerRequest, Total float64
}

// Frontier returns, of the valid cells in the phase and at the lengths of row,
// those that no other beats in both speeds, from the highest speed per request
// to the highest total.
func Frontier(runs []*run.Run, row run.Key) []Point {
	// A frontier has few points, so keeping it is cheaper than sorting them all.
	beats := func(a, b Point) bool { return a.PerRequest >= b.PerRequest && a.Total >= b.Total }
	var frontier []Point
	for _, r := range runs {
		cells := r.Near(row)
		for i := range cells {
			m := &cells[i]
			if !m.Shape().SameRow(run.Shape{Key: row}) {
				continue
			}
			each, hasEach := metric.PerRequest.Trusted(nil, m)
			total, hasTotal := metric.Total.Trusted(nil, m)
			p := Point{r, m, each, total}
			if hasEach && hasTotal && !slices.ContainsFunc(frontier, func(kept Point) bool { return beats(kept, p) }) {
				frontier = append(slices.DeleteFunc(frontier, func(kept Point) bool { return beats(p, kept) }), p)
			}
		}
	}
	slices.SortFunc(frontier, func(a, b Point) int { return cmp.Compare(b.PerRequest, a.PerRequest) })
	return frontier
}
