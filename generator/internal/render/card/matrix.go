package card

import (
	"image/color"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/view"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// What can still be read when a card is shown at half its size.
const (
	mostRows    = 7
	mostColumns = 9
	mostBars    = 9
)

// mainGrid returns the matrix that says most: one of output before one of
// prefill, unless it is a single cell, and then the one with most figures.
func mainGrid(r *run.Run) *view.Grid {
	var best *view.Grid
	bestScore := -1
	for _, g := range view.Grids(r) {
		score := 0
		for _, m := range g.Cells {
			if m.Status.HasNumbers() {
				score++
			}
		}
		if score > 1 && g.Phase != run.Prefill {
			score += len(r.Measurements)
		}
		if score > bestScore {
			best, bestScore = g, score
		}
	}
	return best
}

// chart draws a grid under its heading: as a heat map or, with one row or one
// column, as bars.
func (l *layout) chart(a area, g *view.Grid) {
	what := "total tok/s"
	if g.Phase == run.Prefill {
		what = "prompt tok/s"
	}
	below := area{a.x, a.y + 32, a.w, a.h - 32}
	switch {
	case g.Sparse():
		l.bars(below, g, units.Cell)
	case len(g.Loads) == 1:
		what += " by " + rowsOf(g) + ", " + units.Load(g.Loads[0])
		l.bars(below, g, units.Row)
	case len(g.Rows) == 1:
		key := g.Cells[0].Key
		if key.Context > 0 && key.OutputLength == 0 {
			what += " at context " + units.Row(key)
		} else {
			what += " at " + words.Lengths(key)
		}
		l.bars(below, g, units.Load)
	default:
		what += " by " + rowsOf(g) + " (rows) and " + columnsOf(g)
		l.heatMap(below, g)
	}
	heading := style{17, true, strongInk}
	title := l.shorten(l.clean(g.Title(l.run)), heading, a.w/2)
	l.figure(a.x, a.y+16, left, a.w, span{title, heading}, span{" · " + what, style{17, false, mutedInk}})
}

func rowsOf(g *view.Grid) string {
	if g.Rows[0].OutputLength > 0 {
		return "request size"
	}
	return "context"
}

func columnsOf(g *view.Grid) string {
	if g.ByRate {
		return "offered req/s"
	}
	return "requests at once"
}

// thin returns at most limit of items, evenly spread and with both ends, and
// notes in the legend if that is not all.
func thin[T any](l *layout, items []T, limit int, noun string) []T {
	if len(items) <= limit {
		return items
	}
	l.legend = append(l.legend, units.Int(limit)+" of "+units.Count(len(items), noun))
	kept := make([]T, limit)
	for i := range kept {
		kept[i] = items[(i*(len(items)-1)+(limit-1)/2)/(limit-1)]
	}
	return kept
}

// reading returns what a cell shows, and notes a suspect one in the legend.
func (l *layout) reading(m *run.Measurement) (text string, ink, fill color.RGBA) {
	switch {
	case m == nil:
		return units.Missing, mutedInk, surface
	case m.Status == run.Error:
		return m.Status.Label(), badInk, badFill
	case !m.Status.HasNumbers():
		return m.Status.Label(), mutedInk, surface
	}
	text = words.DiffFigure(m.TotalTPS, m.Phase, metric.Total.Decimals)
	if m.Status == run.Valid {
		return text, strongInk, surface
	}
	l.legend = lists.AppendNew(l.legend, "* suspect: not measured as stated")
	return text + "*", warnInk, warnFill
}

func (l *layout) heatMap(a area, g *view.Grid) {
	const head, gap = 26, 4
	rows, loads := thin(l, g.Rows, mostRows, "row"), thin(l, g.Loads, mostColumns, "column")
	label, labels := style{17, true, softInk}, 0.0
	for _, row := range rows {
		labels = max(labels, min(l.width(units.Row(row), label), 170))
	}
	x0 := a.x + labels + 12
	w, h := (a.x+a.w-x0+gap)/float64(len(loads)), min((a.h-head+gap)/float64(len(rows)), 200)
	heat := view.HeatScale(l.run, g.Cells, metric.Total)

	// All figures get the size at which the longest fits.
	number := style{min(0.46*h, 34), true, strongInk}
	for _, row := range rows {
		for _, load := range loads {
			if m := g.At(row, load); m != nil && m.Status.HasNumbers() {
				text, _, _ := l.reading(m)
				number.size *= min(1, (w-gap-14)/l.width(text, number))
			}
		}
	}
	for j, load := range loads {
		l.figure(x0+float64(j)*w+(w-gap)/2, a.y+16, centre, w-gap, span{view.LoadLabel(load), label})
	}
	for i, row := range rows {
		y := a.y + head + float64(i)*h
		l.figure(a.x+labels, y+(h-gap)/2+6, right, labels, span{units.Row(row), label})
		for j, load := range loads {
			m := g.At(row, load)
			text, ink, fill := l.reading(m)
			if level, ok := heat(m); ok {
				fill = mix(paper, l.accent, 0.08+0.5*level)
			}
			cell := area{x0 + float64(j)*w, y, w - gap, h - gap}
			l.box(cell, 6, fill)
			if m != nil && m.Status.HasNumbers() {
				l.cellText(cell, style{number.size, true, ink}, text)
			} else {
				l.cellText(cell, style{13, false, ink}, text)
			}
		}
	}
}

// cellText centres text in a cell, on two lines if it needs them.
func (l *layout) cellText(cell area, s style, text string) {
	x, y, room := cell.x+cell.w/2, cell.y+cell.h/2+0.36*s.size, cell.w-12
	if first, second, ok := strings.Cut(text, " "); ok && l.width(text, s) > room {
		l.figure(x, y-0.6*s.size, centre, room, span{first, s})
		y, text = y+0.6*s.size, second
	}
	l.figure(x, y, centre, room, span{text, s})
}

func (l *layout) bars(a area, g *view.Grid, name func(run.Key) string) {
	cells := slices.Clone(g.Cells)
	if len(g.Rows) == 1 {
		for i, load := range g.Loads { // In their order the unlimited load is last.
			cells[i] = g.At(g.Rows[0], load)
		}
	}
	cells = thin(l, cells, mostBars, "cell")
	h := min(a.h/float64(len(cells)), 150)
	label, number := style{min(0.5*h, 19), false, softInk}, style{min(0.56*h, 26), true, strongInk}
	var labels, numbers, longest float64
	for _, m := range cells {
		text, _, _ := l.reading(m)
		labels = max(labels, min(l.width(name(m.Key), label), a.w/3))
		numbers = max(numbers, min(l.width(text, number), a.w/3))
		if m.Status == run.Valid {
			longest = max(longest, m.TotalTPS.Or(0))
		}
	}
	const gap = 12
	for i, m := range cells {
		middle, x := a.y+(float64(i)+0.5)*h, a.x+labels+gap
		l.figure(a.x+labels, middle+0.36*label.size, right, labels, span{name(m.Key), label})
		text, ink, fill := l.reading(m)
		if m.Status == run.Valid {
			fill = mix(paper, l.accent, 0.85)
		}
		s := style{label.size, false, ink}
		if share, ok := m.TotalTPS.Over(run.Of(longest)).Get(); ok {
			thickness := min(0.68*h, 84)
			bar := area{x, middle - thickness/2, max(min(share, 1)*(a.w-labels-numbers-2*gap), 2), thickness}
			l.box(bar, min(5, bar.w/2), fill)
			x, s = x+bar.w+gap, style{number.size, true, ink}
		}
		l.figure(x, middle+0.36*s.size, left, numbers, span{text, s})
	}
}
