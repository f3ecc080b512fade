package view

import (
	"math"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// heatClasses are the theme's shades, from worst to best.
var heatClasses = [...]string{"h0", "h1", "h2", "h3", "h4", "h5", "h6", "h7"}

func (s *Section) heatMap(r *run.Run, g *Grid, metric Metric) Panel {
	table := &Table{Caption: s.Title + ": " + metric.Title, Class: "matrix", Head: []Cell{{Text: g.rowTitle()}}}
	for _, load := range g.Loads {
		table.Head = append(table.Head, Cell{Text: LoadLabel(load)})
	}
	heat := HeatScale(r, g.Cells, metric)
	for _, row := range g.Rows {
		cells := append(make([]Cell, 0, len(table.Head)), Cell{Text: units.Row(row)})
		for _, load := range g.Loads {
			m := g.At(row, load)
			cell := s.figure(r, m, metric)
			if level, ok := heat(m); ok {
				cell.Class = heatClasses[int(math.Round(level*float64(len(heatClasses)-1)))]
			}
			if metric.Name == Total.Name || metric.Name == PerRequest.Name {
				cell.Note = ttftNote(m)
			}
			cells = append(cells, cell)
		}
		table.Rows = append(table.Rows, cells)
	}
	return Panel{Label: metric.Label, Subtitle: g.describe(metric), Table: table}
}

// describe says what a matrix's figures, rows and columns are.
func (g *Grid) describe(metric Metric) string {
	figures := strings.ToLower(metric.Title[:1]) + metric.Title[1:] + ", " + metric.Unit
	switch {
	case metric.Name == Total.Name && g.Phase == run.Prefill:
		figures = "total prompt tok/s"
	case metric.Name == Total.Name:
		figures = "total tok/s"
	case metric.Name == PerRequest.Name:
		figures = "tok/s per request"
	}
	rows, columns := "context length", "simultaneous requests"
	if g.Rows[0].OutputLength > 0 {
		rows = "prompt and output length"
	}
	if g.ByRate {
		columns = "offered requests a second"
	}
	return figures + " · rows are " + rows + ", columns are " + columns
}

// HeatScale returns a function that places a valid cell among the others, from
// 0 for the worst to 1 for the best. The scale is logarithmic and spans at least
// a factor of two, so that near-equal figures look near-equal.
func HeatScale(r *run.Run, cells []*run.Measurement, metric Metric) func(*run.Measurement) (float64, bool) {
	goodness := func(m *run.Measurement) (float64, bool) {
		if m == nil || m.Status != run.Valid {
			return 0, false
		}
		v := metric.Of(r, m).Or(0)
		if metric.LowerIsBetter {
			return -math.Log2(v), v > 0
		}
		return math.Log2(v), v > 0
	}
	worst, best := math.Inf(1), math.Inf(-1)
	for _, m := range cells {
		if v, ok := goodness(m); ok {
			worst, best = min(worst, v), max(best, v)
		}
	}
	return func(m *run.Measurement) (float64, bool) {
		v, ok := goodness(m)
		return 1 - (best-v)/max(best-worst, 1), ok
	}
}
