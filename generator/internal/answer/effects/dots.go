package effects

import (
	"fmt"
	"html"
	"html/template"
	"math"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
)

// addDots puts a dot for each setup before each phase's figures, in a table of [valuesTable].
func addDots(t *table.Table, r *ValueRanking, rows []*Effect, threshold float64) {
	t.Class += " dotted"
	ticks := make([]table.Cell, len(t.Head))
	ticks[0].Text = "Change"
	for i, span := range slices.Backward(r.Spans) {
		phase, column := span.Phase.Phase, i+1
		s := newScale(rows, phase, threshold)
		t.Head[column].Text = "Median"
		t.Head = slices.Insert(t.Head, column, table.Cell{Text: phase.Label(), Left: true, Look: "dots"})
		for row, e := range rows {
			t.Body[row] = slices.Insert(t.Body[row], column, table.Cell{Picture: s.dots(e.Phase(phase)), Look: "dots"})
		}
		ticks = slices.Insert(ticks, column, table.Cell{Picture: s.ticks(), Look: "dots"})
	}
	t.Foot = [][]table.Cell{ticks}
}

// A scale places changes across a cell by the logarithms of their ratios.
type scale struct{ low, high, level float64 }

// newScale spans the setups of a phase, but no further than leaves room for the usual ones.
func newScale(rows []*Effect, phase run.Phase, threshold float64) scale {
	level, furthest := comparison.LogRatio(threshold), math.Log(8)
	s := scale{min(-2*level, -0.1), max(2*level, 0.1), level}
	for _, e := range rows {
		if p := e.Phase(phase); p != nil {
			s.low = min(s.low, max(-furthest, comparison.LogRatio(p.Setups[0].Percent)))
			s.high = max(s.high, min(furthest, comparison.LogRatio(p.Setups[len(p.Setups)-1].Percent)))
		}
	}
	return s
}

// x is in percent of the cell's width.
func (s scale) x(log float64) float64 {
	return 4 + 92*(min(max(log, s.low), s.high)-s.low)/(s.high-s.low)
}

// dots draws a phase, which is nil for the reference. Dots that would cover each other step aside.
func (s scale) dots(p *PhaseEffect) template.HTML {
	var b strings.Builder
	fmt.Fprintf(&b, `<svg aria-hidden=true><rect x=%.1f%% width=%.1f%% height=100%% />`, s.x(-s.level), s.x(s.level)-s.x(-s.level))
	if p != nil {
		heights := [...]int{50, 36, 64, 22, 78, 43, 57, 29, 71}
		start, crowd := math.Inf(-1), 0
		for _, dot := range p.Setups {
			log, class := comparison.LogRatio(dot.Percent), string(dot.Verdict)
			if crowd++; s.x(log)-start > 2.5 {
				start, crowd = s.x(log), 0
			}
			if log < s.low || log > s.high {
				class += " beyond"
			}
			fmt.Fprintf(&b, `<circle class="%s" cx=%.1f%% cy=%d%% r=4><title>%s: %s</title></circle>`,
				class, s.x(log), heights[crowd%len(heights)], html.EscapeString(setup.Title(dot.Run)), units.Change(dot.Percent))
		}
	}
	return template.HTML(b.String() + "</svg>")
}

// ticks labels the round changes that have room.
func (s scale) ticks() template.HTML {
	var b strings.Builder
	var taken []float64
	for _, percent := range []float64{0, -50, 100, -75, 300, -25, 50, 25, -10, 10} {
		log, label := comparison.LogRatio(percent), "same"
		if log < s.low || log > s.high || slices.ContainsFunc(taken, func(x float64) bool { return math.Abs(x-s.x(log)) < 25 }) {
			continue
		}
		if taken = append(taken, s.x(log)); percent != 0 {
			label = strings.Replace(units.Change(percent), ".0", "", 1)
		}
		fmt.Fprintf(&b, `<text x=%.1f%% y=14>%s</text>`, s.x(log), label)
	}
	return template.HTML("<svg aria-hidden=true>" + b.String() + "</svg>")
}
