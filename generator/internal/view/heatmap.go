package view

import (
	"math"
	"strconv"
	"strings"

	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// heatClasses are the theme's shades, from worst to best.
var heatClasses = [...]string{"h0", "h1", "h2", "h3", "h4", "h5", "h6", "h7"}

func (s *Section) heatMap(r *run.Run, g *Grid, measure metric.Metric) Panel {
	t := &table.Table{Caption: s.Title + ": " + measure.Title, Class: "matrix", Head: []table.Cell{{Text: g.rowTitle()}}}
	t.Reserve(1+len(g.Loads), len(g.Rows))
	for _, load := range g.Loads {
		t.Head = append(t.Head, table.Cell{Text: LoadLabel(load)})
	}
	heat := HeatScale(r, g.Cells, measure)
	tail, hasTail := highestTail(r, g.Cells, measure)
	for _, row := range g.Rows {
		cells := t.NewRow(table.Cell{Text: units.Row(row)})
		for _, load := range g.Loads {
			m := g.At(row, load)
			cell := s.shaded(r, m, measure, heat)
			if isSpeed(measure) {
				cell.Note = ttftNote(m)
			} else if v := tail.Of(r, m); hasTail && v.Known() {
				cell.Note = "p" + strconv.Itoa(tail.Percentile) + " " + units.Figure(v, tail.Decimals, "")
			}
			cells = append(cells, cell)
		}
		t.Rows = append(t.Rows, cells)
	}
	return Panel{Label: measure.Label, Metric: measure.Name, Subtitle: g.describe(measure), Table: t, NotesRepeat: isSpeed(measure)}
}

// shaded is [Section.figure] with the shade that a [HeatScale] gives it.
func (s *Section) shaded(r *run.Run, m *run.Measurement, measure metric.Metric, heat func(*run.Measurement) (float64, bool)) table.Cell {
	cell := s.figure(r, m, measure)
	if level, ok := heat(m); ok {
		cell.Look = heatClasses[int(math.Round(level*float64(len(heatClasses)-1)))]
	}
	return cell
}

func isSpeed(measure metric.Metric) bool { return measure.Unit == metric.Total.Unit }

// highestTail returns the highest percentile of a metric that the cells have,
// or else the metric itself.
func highestTail(r *run.Run, cells []*run.Measurement, measure metric.Metric) (tail metric.Metric, found bool) {
	tail = measure
	for _, other := range metric.All {
		if other.TailOf == measure.Name && other.Percentile > tail.Percentile && other.Measured(r, cells) {
			tail, found = other, true
		}
	}
	return tail, found
}

// figuresOf says what a metric's figures are, for a subtitle.
func figuresOf(phase run.Phase, measure metric.Metric) string {
	switch {
	case measure.Name == metric.Total.Name && phase == run.Prefill:
		return "total prompt tok/s"
	case measure.Name == metric.Total.Name:
		return "total tok/s"
	case measure.Name == metric.PerRequest.Name:
		return "tok/s per request"
	case measure.Name == metric.PerRequestMean.Name:
		return "mean tok/s per request"
	}
	return strings.ToLower(measure.Title[:1]) + measure.Title[1:] + ", " + measure.Unit
}

// describe says what a matrix's figures, rows and columns are.
func (g *Grid) describe(measure metric.Metric) string {
	rows, columns := "context length", "simultaneous requests"
	if g.Rows[0].OutputLength > 0 {
		rows = "prompt and output length"
	}
	if g.ByRate {
		columns = "offered requests a second"
	}
	return figuresOf(g.Phase, measure) + " · rows are " + rows + ", columns are " + columns
}

// HeatScale returns a function that places a valid cell among the others, from
// 0 for the worst to 1 for the best. The scale is logarithmic and spans at least
// a factor of two, so that near-equal figures look near-equal.
func HeatScale(r *run.Run, cells []*run.Measurement, measure metric.Metric) func(*run.Measurement) (float64, bool) {
	goodness := func(m *run.Measurement) (float64, bool) {
		if m == nil || m.Status != run.Valid {
			return 0, false
		}
		v := measure.Of(r, m).Or(0)
		if measure.Better == metric.Lower {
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
