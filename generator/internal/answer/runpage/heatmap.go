package runpage

import (
	"math"
	"slices"
	"strconv"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// heatClasses are the theme's shades, from worst to best.
var heatClasses = [...]string{"h0", "h1", "h2", "h3", "h4", "h5", "h6", "h7"}

// heatMaps returns a matrix of a grid for each metric.
func (s *section) heatMaps(r *run.Run, g *Grid, metrics []metric.Metric) []panel.Panel {
	rows, columns, at, label := g.Rows, g.Loads, g.At, LoadLabel
	if prompts, replies := g.sweep(); replies != nil {
		rows, columns, label = prompts, replies, func(k run.Key) string { return units.Tokens(k.OutputLength) + " out" }
		at = func(prompt, reply run.Key) *run.Measurement {
			prompt.OutputLength = reply.OutputLength
			return g.At(prompt, g.Loads[0])
		}
	}
	head := append(make([]table.Cell, 0, 1+len(columns)), table.Cell{Text: rowTitle(rows[0])})
	for _, column := range columns {
		head = append(head, table.Cell{Text: label(column)})
	}
	places := make([]*run.Measurement, 0, len(rows)*len(columns))
	for _, row := range rows {
		for _, column := range columns {
			places = append(places, at(row, column))
			s.mark(places[len(places)-1]) // Now, as the cells are only worked out when they are written.
		}
	}
	return lists.Mapped(metrics, func(measure metric.Metric) panel.Panel {
		heat, note := HeatScale(r, g.Cells, measure), noteUnder(r, g.Cells, measure)
		t := &table.Table{Caption: s.Title + ": " + measure.Title, Class: "matrix", Head: head, Height: len(rows)}
		t.At = func(row, column int) table.Cell {
			if column == 0 {
				return table.Cell{Text: units.Row(rows[row])}
			}
			m := places[row*len(columns)+column-1]
			cell := s.shaded(r, m, &measure, heat)
			cell.Note = note(m)
			return cell
		}
		return panel.Panel{Label: measure.Label, Metric: measure.Name, Subtitle: g.describe(measure), Table: t, NotesRepeat: isSpeed(measure)}
	})
}

// noteUnder returns what a matrix says beneath a figure: TTFT under a speed,
// and otherwise the highest percentile that the cells have.
func noteUnder(r *run.Run, cells []*run.Measurement, measure metric.Metric) func(*run.Measurement) string {
	if isSpeed(measure) {
		return ttftNote
	}
	tails := lists.Where(metric.All, func(m *metric.Metric) bool { return m.TailOf == measure.Name && m.Measured(r, cells) })
	slices.SortFunc(tails, func(a, b *metric.Metric) int { return b.Percentile - a.Percentile })
	return func(m *run.Measurement) string {
		if len(tails) == 0 || !tails[0].Of(r, m).Known() {
			return ""
		}
		return "p" + strconv.Itoa(tails[0].Percentile) + " " + tails[0].Text(r, m)
	}
}

// shaded is [section.figure] with the shade that a [HeatScale] gives it.
func (s *section) shaded(r *run.Run, m *run.Measurement, measure *metric.Metric, heat func(*run.Measurement) (float64, bool)) table.Cell {
	cell := s.figure(r, m, measure)
	if level, ok := heat(m); ok {
		cell.Look = heatClasses[int(math.Round(level*float64(len(heatClasses)-1)))]
	}
	return cell
}

func isSpeed(measure metric.Metric) bool { return measure.Unit == metric.Total.Unit }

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
	return units.Join(", ", phrase.MidSentence(measure.Title), measure.Unit)
}

// describe says what a matrix's figures, rows and columns are.
func (g *Grid) describe(measure metric.Metric) string {
	rows, columns := "context length", "simultaneous requests"
	if g.ByRate {
		columns = "offered requests a second"
	}
	if !g.severalLoads() {
		rows, columns = "prompt length", "output length · "+units.Load(g.Loads[0])
	} else if g.Rows[0].OutputLength > 0 {
		rows = "prompt and output length"
	}
	return figuresOf(g.Phase, measure) + " · rows are " + rows + ", columns are " + columns
}

// HeatScale returns a function that places a valid cell among the others, from
// 0 for the worst to 1 for the best. The scale is logarithmic and spans at least
// a factor of two, so that near-equal figures look near-equal.
func HeatScale(r *run.Run, cells []*run.Measurement, measure metric.Metric) func(*run.Measurement) (float64, bool) {
	goodness := func(m *run.Measurement) (float64, bool) {
		if m == nil || m.Status != run.Valid || measure.Better == "" {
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
