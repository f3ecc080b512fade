package grouping

import (
	"math"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// snap gives cells whose measured mean lengths are near each other, or whose
// stated workload is the same, one row. The real mean stays in each cell's figures.
func snap(parts []*Part) {
	if len(parts) == 1 && parts[0].Published() {
		return
	}
	var means, named []*run.Measurement
	for _, p := range parts {
		if !slices.ContainsFunc(p.Cells, func(m run.Measurement) bool { return m.MeanLengths }) {
			continue
		}
		p.Cells = slices.Clone(p.Cells)
		for i := range p.Cells {
			if m := &p.Cells[i]; m.MeanLengths && p.workload != "" {
				named = append(named, m)
			} else if m.MeanLengths {
				means = append(means, m)
			}
		}
	}
	for _, row := range lists.Grouped(named, func(m *run.Measurement) [2]any { return [2]any{m.Phase, m.Test} }) {
		nameRow(row, contextOf)
		nameRow(row, outputOf)
	}
	for _, phase := range lists.Grouped(means, func(m *run.Measurement) run.Phase { return m.Phase }) {
		for _, row := range snapLength(phase, contextOf) {
			snapLength(row, outputOf)
		}
	}
}

func contextOf(m *run.Measurement) *int { return &m.Context }
func outputOf(m *run.Measurement) *int  { return &m.OutputLength }

// snapLength sets one length of the cells to that of their row, and returns the rows.
func snapLength(cells []*run.Measurement, length func(*run.Measurement) *int) [][]*run.Measurement {
	var rows [][]*run.Measurement
	for lengths := sortedLengths(cells, length); len(cells) > 0; {
		n := firstRow(lengths)
		nameRow(cells[:n], length)
		rows, cells, lengths = append(rows, cells[:n]), cells[n:], lengths[n:]
	}
	return rows
}

// sortedLengths sorts cells by one of their lengths, and returns those.
func sortedLengths(cells []*run.Measurement, length func(*run.Measurement) *int) []int {
	slices.SortStableFunc(cells, func(a, b *run.Measurement) int { return *length(a) - *length(b) })
	lengths := make([]int, len(cells))
	for i, m := range cells {
		lengths[i] = *length(m)
	}
	return lengths
}

// nameRow gives the cells of one row the same length.
func nameRow(cells []*run.Measurement, length func(*run.Measurement) *int) {
	label := rowLength(sortedLengths(cells, length))
	for _, m := range cells {
		*length(m) = label
	}
}

// firstRow returns how many of the sorted lengths share a row with the first.
// All are within 5% of each other, and a chain of near lengths that is longer
// than that is cut at its widest gap.
func firstRow(sorted []int) int {
	n := 1
	for n < len(sorted) && run.SameLength(sorted[0], sorted[n], true) {
		n++
	}
	if n == len(sorted) {
		return n
	}
	cut := n
	for i := n - 1; i > 0; i-- {
		if sorted[i]-sorted[i-1] > sorted[cut]-sorted[cut-1] {
			cut = i
		}
	}
	return cut
}

// rowLength names a row: by the median of its lengths, or by the round number
// that it misses by a hair, as 7,999 does 8,000.
func rowLength(sorted []int) int {
	median := sorted[(len(sorted)-1)/2]
	if median < 100 {
		return median
	}
	binary := math.Exp2(math.Floor(math.Log2(float64(median)))) / 2
	decimal := math.Pow10(int(math.Log10(float64(median)))) / 2
	best, least := median, max(1, float64(median)*0.002)
	for _, step := range [...]float64{decimal, binary} {
		round := int(math.Round(float64(median)/step) * step)
		miss := math.Abs(float64(round - median))
		if miss <= least && run.SameLength(round, sorted[0], true) && run.SameLength(round, sorted[len(sorted)-1], true) {
			best, least = round, miss
		}
	}
	return best
}
