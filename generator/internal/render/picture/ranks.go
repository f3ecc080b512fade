package picture

import (
	"math"
	"slices"

	"benchsite/generator/internal/render/chart"
)

// ranks draws columns of words, each as wide as its longest, and the marks in the room that is left.
func (d *Drawing) ranks(top float64, c *chart.Chart) float64 {
	const gap, step, roomForWords = 14, chart.StripHeight, 580
	rows := [][]string{c.Heads}
	for i, r := range c.Ranks {
		if i > 0 && r.Name == c.Ranks[i-1].Name {
			r.Name = ""
		}
		rows = append(rows, slices.Concat([]string{r.Name}, r.Facts, []string{r.Figure}))
	}
	widths, total := make([]float64, len(c.Heads)), 0.0
	for column := range widths {
		for _, row := range rows {
			widths[column] = max(widths[column], d.Width(d.Clean(row[column]), Bold(plotName.Size, StrongInk)))
		}
		total += widths[column]
	}
	left := float64(plotMargin)
	for column, width := range widths {
		width *= min(1, roomForWords/total)
		for i, row := range rows {
			x, side, style := left, Left, plotName
			if column == len(widths)-1 {
				x, side, style = left+width, Right, Bold(plotName.Size, StrongInk)
			}
			if i == 0 {
				style = plotSmall
			}
			d.Figure(x, top+float64(i*step)+4, side, width, style.Of(row[column])) // Names that were cut might look alike.
		}
		left += width + gap
	}
	width := plotWidth - plotMargin - left
	top += step / 2
	if c.Strips {
		for i, label := range chart.StripTicks {
			d.Text(left+float64(i)*width/2, top-10, Centre, width, plotSmall, label)
			d.Box(Area{left + float64(i)*width/2, top, 1, float64(len(c.Ranks) * step)}, 0, Hairline)
		}
	}
	for n, r := range c.Ranks {
		if rows[n+1][0] != "" {
			d.Box(Area{plotMargin, top, plotWidth - 2*plotMargin, 1}, 0, Hairline)
		}
		for i, m := range r.Marks {
			across, down := r.Marks.Place(i)
			x, y, ink := left+across*width, top+float64(down), Mix(Paper, MutedInk, 0.6)
			if m.Look == chart.Best {
				ink = brand
			}
			switch {
			case !c.Strips:
				bar := Area{left + min(m.From, m.Share)*width, top + (step-chart.BarHeight)/2, math.Abs(m.Share-m.From) * width, chart.BarHeight}
				d.Box(bar, 2, seriesInks[m.Style%chart.Colours])
			case m.Look == chart.Failed:
				d.Text(x, y+5, Centre, width, Bold(14, BadInk), "×")
			default:
				d.Box(Area{x - 3.5, y - 3.5, 7, 7}, 4, ink)
			}
		}
		top += step
	}
	return top + 28
}
