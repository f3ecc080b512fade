package match

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Cells pairs the cells of two runs. Every cell is in exactly one of the
// pairs, alone when it has no partner, and swapping the runs gives the same pairs.
func Cells(a, b *run.Run) []Cell {
	cells, restA, restB := matchIdentical(a.Measurements, b.Measurements)
	if len(restA) == 0 && len(restB) == 0 {
		return cells
	}
	if len(restA) > 0 && len(restB) > 0 {
		for _, rule := range looserRules(a, b) {
			cells, restA, restB = matchUnique(cells, restA, restB, rule)
		}
	}
	for _, m := range restA {
		cells = append(cells, Pair(m, nil))
	}
	for _, m := range restB {
		cells = append(cells, Pair(nil, m))
	}
	slices.SortStableFunc(cells, func(x, y Cell) int { return x.Compare(y.Key) })
	return cells
}

// Pair sets two cells side by side. One may be nil.
func Pair(a, b *run.Measurement) Cell {
	return Cell{Key: cmp.Or(a, b).Key, A: a, B: b}
}

// matchIdentical walks two sorted lists of cells side by side. Between runs of
// one benchmark it leaves nothing over.
func matchIdentical(a, b []run.Measurement) (cells []Cell, restA, restB []*run.Measurement) {
	cells = make([]Cell, 0, max(len(a), len(b)))
	for len(a) > 0 || len(b) > 0 {
		order := len(b) - len(a)
		if len(a) > 0 && len(b) > 0 {
			order = run.Order(&a[0], &b[0])
		}
		switch {
		case order < 0:
			restA, a = append(restA, &a[0]), a[1:]
		case order > 0:
			restB, b = append(restB, &b[0]), b[1:]
		default:
			cells, a, b = append(cells, Pair(&a[0], &b[0])), a[1:], b[1:]
		}
	}
	return cells, restA, restB
}

// A matchRule says whether a cell of A and a cell of B, at one load, may pair.
type matchRule func(x, y *run.Measurement) bool

// looserRules lists the ways in which cells that are not identical still match,
// closest first.
func looserRules(a, b *run.Run) []matchRule {
	row := func(x, y *run.Measurement) bool { return x.Shape().SameRow(y.Shape()) }
	tool := func(x, y *run.Measurement) bool { return a.ToolOf(x) == b.ToolOf(y) }
	return []matchRule{
		func(x, y *run.Measurement) bool {
			return row(x, y) && tool(x, y) && WorkloadOf(a, x) == WorkloadOf(b, y)
		},
		func(x, y *run.Measurement) bool { return row(x, y) && tool(x, y) },
		func(x, y *run.Measurement) bool { return x.Key == y.Key },
		row,
		func(x, y *run.Measurement) bool { return x.Shape().SamePrompt(y.Shape()) },
	}
}

// DefaultWorkloads maps a tool to what its decode cells are when they name no workload.
var DefaultWorkloads = map[string]string{"benchsite": "prose"}

// WorkloadOf returns a cell's workload, or else its tool's default.
func WorkloadOf(r *run.Run, m *run.Measurement) string {
	if m.Test == (run.Test{}) && m.Phase == run.Decode {
		return DefaultWorkloads[r.ToolOf(m)]
	}
	return units.Test(m.Test)
}

// namedApart reports whether a person said that two cells are different workloads.
func namedApart(x, y *run.Measurement) bool {
	return x.StatedWorkload && y.StatedWorkload && x.Test != y.Test
}

// matchUnique pairs the cells that have only each other under a rule.
func matchUnique(cells []Cell, a, b []*run.Measurement, rule matchRule) (all []Cell, restA, restB []*run.Measurement) {
	byLoad := map[run.Load][]int{}
	for j, y := range b {
		byLoad[y.Load()] = append(byLoad[y.Load()], j)
	}
	partner, countA, countB := make([]int, len(a)), make([]int, len(a)), make([]int, len(b))
	for i, x := range a {
		for _, j := range byLoad[x.Load()] {
			if rule(x, b[j]) && !namedApart(x, b[j]) {
				partner[i] = j
				countA[i]++
				countB[j]++
			}
		}
	}
	taken := make([]bool, len(b))
	for i, x := range a {
		if j := partner[i]; countA[i] == 1 && countB[j] == 1 {
			cells, taken[j] = append(cells, Pair(x, b[j])), true
		} else {
			restA = append(restA, x)
		}
	}
	for j, y := range b {
		if !taken[j] {
			restB = append(restB, y)
		}
	}
	return cells, restA, restB
}
