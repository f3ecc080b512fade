package runpage

import (
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// Shape says in a line what a run covers.
func Shape(grids []*Grid) string {
	if shape, n := sharedShape(grids); n > 1 {
		return shape + " · " + units.Count(n, "workload")
	}
	var outputs, prefills []string
	cells := 0
	for _, g := range grids {
		cells += len(g.Cells)
		switch {
		case g.Sparse():
			outputs = append(outputs, units.Count(len(g.Cells), strings.ToLower(g.Phase.Label())+" cell")+" ("+contextRange(g)+")")
		case g.Phase == run.Prefill:
			prefills = append(prefills, prefillShape(g))
		case g.Test != grids[len(grids)-1].Test || len(outputs) > 0:
			outputs = append(outputs, units.Join(": ", units.Test(g.Test), outputShape(g)))
		default:
			outputs = append(outputs, outputShape(g))
		}
	}
	outputs, prefills = slices.Compact(outputs), slices.Compact(prefills)
	if len(outputs) > 2 || len(outputs)+len(prefills) > 3 {
		return units.Count(cells, "cell") + " in " + units.Count(len(grids), "workload")
	}
	return units.Join(" · ", append(outputs, prefills...)...)
}

// sharedShape returns the shape of a run, and the number of its workloads of
// output, if those are all alike. Otherwise the number is 0.
func sharedShape(grids []*Grid) (string, int) {
	first := slices.IndexFunc(grids, func(g *Grid) bool { return g.Phase != run.Prefill })
	if first < 0 || first > 1 || first == len(grids)-1 {
		return "", 0
	}
	for _, g := range grids[first+1:] {
		if like := grids[first]; g.Phase != like.Phase || g.Tool != like.Tool || !slices.Equal(g.Rows, like.Rows) || !slices.Equal(g.Loads, like.Loads) {
			return "", 0
		}
	}
	return Shape(grids[:first+1]), len(grids) - first
}

func outputShape(g *Grid) string {
	loadNoun := "concurrency level"
	if g.ByRate {
		loadNoun = "request rate"
	}
	rows := phrase.Lengths(g.Rows[0])
	if len(g.Rows) > 1 {
		rows = units.Count(len(g.Rows), g.RowNoun()) + " (" + contextRange(g) + ")"
	}
	if len(g.Loads) == 1 {
		return units.Load(g.Loads[0]) + " at " + rows
	}
	loads := units.Count(len(g.Loads), loadNoun) + " (" + LoadLabel(g.Loads[0]) + "–" + LoadLabel(g.Loads[len(g.Loads)-1]) + ")"
	if len(g.Rows) == 1 {
		return loads + " at " + rows
	}
	return rows + " × " + loads
}

func prefillShape(g *Grid) string {
	const mostListed = 6
	if len(g.Rows) > mostListed {
		return "prefill at " + units.Count(len(g.Rows), "context") + " (" + contextRange(g) + ")"
	}
	contexts := lists.Mapped(g.Rows, func(row run.Key) string {
		if row.CachedTokens > 0 {
			return units.Tokens(row.Context-row.CachedTokens) + " after " + units.Tokens(row.CachedTokens) + " cached"
		}
		return units.Tokens(row.Context)
	})
	return "prefill at " + units.Join(", ", slices.Compact(contexts)...)
}

func contextRange(g *Grid) string {
	ends := []string{units.Tokens(g.Rows[0].Context), units.Tokens(g.Rows[len(g.Rows)-1].Context)}
	return strings.Join(slices.Compact(ends), "–")
}
