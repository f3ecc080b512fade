package card

import (
	"image/color"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/runpage"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/picture"
)

// What can still be read when a card is shown at half its size.
const (
	mostRows    = 7
	mostColumns = 9
	mostBars    = 9
)

// mainGrid returns the matrix that says most: one of output before one of
// prefill, unless it is a single cell, and then the one with most figures.
func mainGrid(r *run.Run) *runpage.Grid {
	var best *runpage.Grid
	bestScore := -1
	for _, g := range runpage.Grids(r) {
		score := lists.Count(g.Cells, func(m *run.Measurement) bool { return m.Status.HasNumbers() })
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
func (l *layout) chart(a picture.Area, g *runpage.Grid) {
	what := "total tok/s"
	if g.Phase == run.Prefill {
		what = "prompt tok/s"
	}
	below := picture.Rect(a.X, a.Y+32, a.W, a.H-32)
	switch {
	case g.Sparse():
		l.bars(below, g, units.Cell)
	case len(g.Loads) == 1:
		what += " by " + g.RowNoun() + ", " + units.Load(g.Loads[0])
		l.bars(below, g, units.Row)
	case len(g.Rows) == 1:
		key := g.Cells[0].Key
		if key.Context > 0 && key.OutputLength == 0 {
			what += " at context " + units.Row(key)
		} else {
			what += " at " + phrase.Lengths(key)
		}
		l.bars(below, g, units.Load)
	default:
		what += " by " + g.RowNoun() + " (rows) and " + columnsOf(g)
		l.heatMap(below, g)
	}
	heading := picture.Bold(17, picture.StrongInk)
	title := l.Shorten(l.Clean(g.Title(l.run)), heading, a.W/2)
	l.Figure(a.X, a.Y+16, picture.Left, a.W, heading.Of(title), picture.Regular(17, picture.MutedInk).Of(" · "+what))
}

func columnsOf(g *runpage.Grid) string {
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
		return units.Missing, picture.MutedInk, picture.Surface
	case m.Status == run.Error:
		return m.Status.Label(), picture.BadInk, picture.BadFill
	case !m.Status.HasNumbers():
		return m.Status.Label(), picture.MutedInk, picture.Surface
	}
	text = phrase.Figure(m.TotalTPS, m.Phase, metric.Total.Decimals)
	if m.Status == run.Valid {
		return text, picture.StrongInk, picture.Surface
	}
	l.legend = lists.AppendNew(l.legend, "* suspect: not measured as stated")
	return text + "*", picture.WarnInk, picture.WarnFill
}

func (l *layout) heatMap(a picture.Area, g *runpage.Grid) {
	const head, gap = 26, 4
	rows, loads := thin(l, g.Rows, mostRows, "row"), thin(l, g.Loads, mostColumns, "column")
	label, labels := picture.Bold(17, picture.SoftInk), 0.0
	for _, row := range rows {
		labels = max(labels, min(l.Width(units.Row(row), label), 170))
	}
	x0 := a.X + labels + 12
	w, h := (a.X+a.W-x0+gap)/float64(len(loads)), min((a.H-head+gap)/float64(len(rows)), 200)
	heat := runpage.HeatScale(l.run, g.Cells, metric.Total)

	// All figures get the size at which the longest fits.
	number := picture.Bold(min(0.46*h, 34), picture.StrongInk)
	for _, row := range rows {
		for _, load := range loads {
			if m := g.At(row, load); m != nil && m.Status.HasNumbers() {
				text, _, _ := l.reading(m)
				number.Size *= min(1, (w-gap-14)/l.Width(text, number))
			}
		}
	}
	for j, load := range loads {
		l.Figure(x0+float64(j)*w+(w-gap)/2, a.Y+16, picture.Centre, w-gap, label.Of(runpage.LoadLabel(load)))
	}
	for i, row := range rows {
		y := a.Y + head + float64(i)*h
		l.Figure(a.X+labels, y+(h-gap)/2+6, picture.Right, labels, label.Of(units.Row(row)))
		for j, load := range loads {
			m := g.At(row, load)
			text, ink, fill := l.reading(m)
			if level, ok := heat(m); ok {
				fill = picture.Mix(picture.Paper, l.accent, 0.08+0.5*level)
			}
			cell := picture.Rect(x0+float64(j)*w, y, w-gap, h-gap)
			l.Box(cell, 6, fill)
			if m != nil && m.Status.HasNumbers() {
				l.cellText(cell, picture.Bold(number.Size, ink), text)
			} else {
				l.cellText(cell, picture.Regular(13, ink), text)
			}
		}
	}
}

// cellText centres text in a cell, on two lines if it needs them.
func (l *layout) cellText(cell picture.Area, s picture.Style, text string) {
	x, y, room := cell.X+cell.W/2, cell.Y+cell.H/2+0.36*s.Size, cell.W-12
	if first, second, ok := strings.Cut(text, " "); ok && l.Width(text, s) > room {
		l.Figure(x, y-0.6*s.Size, picture.Centre, room, s.Of(first))
		y, text = y+0.6*s.Size, second
	}
	l.Figure(x, y, picture.Centre, room, s.Of(text))
}

func (l *layout) bars(a picture.Area, g *runpage.Grid, name func(run.Key) string) {
	cells := slices.Clone(g.Cells)
	if len(g.Rows) == 1 {
		for i, load := range g.Loads { // In their order the unlimited load is last.
			cells[i] = g.At(g.Rows[0], load)
		}
	}
	cells = thin(l, cells, mostBars, "cell")
	h := min(a.H/float64(len(cells)), 150)
	label, number := picture.Regular(min(0.5*h, 19), picture.SoftInk), picture.Bold(min(0.56*h, 26), picture.StrongInk)
	var labels, numbers, longest float64
	for _, m := range cells {
		text, _, _ := l.reading(m)
		labels = max(labels, min(l.Width(name(m.Key), label), a.W/3))
		numbers = max(numbers, min(l.Width(text, number), a.W/3))
		if m.Status == run.Valid {
			longest = max(longest, m.TotalTPS.Or(0))
		}
	}
	const gap = 12
	for i, m := range cells {
		middle, x := a.Y+(float64(i)+0.5)*h, a.X+labels+gap
		l.Figure(a.X+labels, middle+0.36*label.Size, picture.Right, labels, label.Of(name(m.Key)))
		text, ink, fill := l.reading(m)
		if m.Status == run.Valid {
			fill = picture.Mix(picture.Paper, l.accent, 0.85)
		}
		s := picture.Regular(label.Size, ink)
		if share, ok := m.TotalTPS.Over(run.Of(longest)).Get(); ok {
			thickness := min(0.68*h, 84)
			bar := picture.Rect(x, middle-thickness/2, max(min(share, 1)*(a.W-labels-numbers-2*gap), 2), thickness)
			l.Box(bar, min(5, bar.W/2), fill)
			x, s = x+bar.W+gap, picture.Bold(number.Size, ink)
		}
		l.Figure(x, middle+0.36*s.Size, picture.Left, numbers, s.Of(text))
	}
}
