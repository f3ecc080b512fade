package card

import (
	"bytes"
	"image/color"
	"math"

	"benchsite/generator/internal/answer/view"
	"benchsite/generator/internal/render/chart"
)

// plotWidth suits a README and a forum's post.
const (
	plotWidth  = 880
	plotMargin = 28
)

// PlotSVG appends a plot as a picture that needs no page.
func PlotSVG(buf *bytes.Buffer, p *view.QueryPlot) { drawPlot(p, false).svg(buf, p.Chart.Title) }

// PlotPNG is [PlotSVG] in pixels, at scale times its size.
func PlotPNG(buf *bytes.Buffer, p *view.QueryPlot, scale int) error {
	return drawPlot(p, true).png(buf, scale)
}

// seriesInks are the default theme's colours of lines, in light mode.
var seriesInks = [chart.Colours]color.RGBA{
	rgb(0x1f66d0), rgb(0xdd8500), rgb(0x009473), rgb(0xc4589b), rgb(0x4a5260), rgb(0xcf4a12), rgb(0x2c9fd6), rgb(0x6f42c1),
}

var (
	plotTitle = style{20, true, strongInk}
	plotSmall = style{13, false, mutedInk}
	plotName  = style{13, false, softInk}
)

func drawPlot(p *view.QueryPlot, builtInFonts bool) *drawing {
	d := &drawing{ruler: &ruler{builtIn: builtInFonts}}
	y := d.paragraph(plotMargin+16, plotTitle, p.Chart.Title)
	y = d.legend(d.paragraph(y-4, plotSmall, p.Chart.Note)+4, p.Chart)
	if len(p.Chart.Groups) > 0 {
		y = d.groupedBars(y, p.Chart)
	} else {
		y = d.curves(y, p.Chart)
	}
	for _, note := range p.Notes {
		y = d.paragraph(y, plotSmall, note)
	}
	d.size = point{plotWidth, math.Ceil(y)}
	d.boxes = append([]box{{area{0, 0, d.size.x, d.size.y}, 0, paper}}, d.boxes...)
	return d
}

// paragraph breaks text into lines from the baseline y, and returns the next baseline.
func (d *drawing) paragraph(y float64, s style, text string) float64 {
	const room = plotWidth - 2*plotMargin
	for text = d.clean(text); text != ""; y += 1.4 * s.size {
		var first string
		first, text = d.split(text, s, room)
		d.text(plotMargin, y, left, room, s, first)
	}
	return y
}

func (d *drawing) legend(y float64, c *chart.Chart) float64 {
	const sample, gap, step, room = 24, 18, 20, plotWidth - 2*plotMargin
	x := float64(plotMargin)
	for _, series := range c.Series {
		if series.Name == "" {
			continue
		}
		width := sample + 6 + d.width(d.clean(series.Name), plotName)
		if x > plotMargin && x+width > plotMargin+room {
			x, y = plotMargin, y+step
		}
		if len(c.Groups) > 0 {
			d.box(area{x, y - 10, sample, chart.BarHeight}, 2, barInk(series))
		} else {
			d.strokes = append(d.strokes, stroke{[]point{{x, y - 4}, {x + sample, y - 4}}, inkOf(series), series.Dashed})
			d.marker(point{x + sample/2, y - 4}, series)
		}
		d.text(x+sample+6, y, left, room-sample-6, plotName, series.Name)
		x += width + gap
	}
	if x == plotMargin {
		return y
	}
	return y + step
}

func inkOf(series chart.Series) color.RGBA { return seriesInks[series.Style%chart.Colours] }

// barInk is paler where a line would be dashed.
func barInk(series chart.Series) color.RGBA {
	if series.Dashed {
		return mix(paper, inkOf(series), 0.45)
	}
	return inkOf(series)
}

// markerCorners are the corners of the theme's markers after the first, which is round.
var markerCorners = [chart.Markers][]point{
	1: {{-3.5, -3.5}, {3.5, -3.5}, {3.5, 3.5}, {-3.5, 3.5}},
	2: {{0, -5}, {5, 4}, {-5, 4}},
	3: {{0, -5}, {5, 0}, {0, 5}, {-5, 0}},
	4: {{-5, -4}, {5, -4}, {0, 5}},
}

func (d *drawing) marker(at point, series chart.Series) {
	shape := polygon{fill: inkOf(series)}
	for _, corner := range markerCorners[series.Style%chart.Markers] {
		shape.corners = append(shape.corners, point{at.x + corner.x, at.y + corner.y})
	}
	if shape.corners == nil {
		d.box(area{at.x - 4, at.y - 4, 8, 8}, 4, shape.fill)
		return
	}
	d.polygons = append(d.polygons, shape)
}

func (d *drawing) curves(top float64, c *chart.Chart) float64 {
	const labels, height = 52, 340
	frame := area{plotMargin + labels, top, plotWidth - 2*plotMargin - labels - 16, height}
	x, y := c.Scales(frame.w)
	place := func(across, up float64) point {
		return point{frame.x + x.Share(across)*frame.w, frame.y + (1-y.Share(up))*frame.h}
	}
	for _, t := range y.Ticks {
		level := frame.y + (1-y.Share(t.Value))*frame.h
		ink := hairline
		if c.Y.Change && t.Value == 0 {
			ink = mutedInk
		}
		d.box(area{frame.x, math.Round(level), frame.w, 1}, 0, ink)
		d.figure(frame.x-12, level+4, right, labels, span{t.Label, plotSmall})
	}
	for _, t := range x.Ticks {
		d.text(frame.x+x.Share(t.Value)*frame.w, top+height+22, centre, frame.w, plotSmall, t.Label)
	}
	d.text(frame.x+frame.w/2, top+height+44, centre, frame.w, plotSmall, c.X.Title)
	for _, series := range c.Series {
		line := stroke{ink: inkOf(series), dashed: series.Dashed}
		for _, p := range series.Points {
			line.points = append(line.points, place(p.X, p.Y))
			d.marker(place(p.X, p.Y), series)
		}
		d.strokes = append(d.strokes, line)
	}
	return top + height + 72
}

func (d *drawing) groupedBars(top float64, c *chart.Chart) float64 {
	const figures, width = 64, plotWidth - 2*plotMargin - 64
	_, scale := c.Scales(width)
	for i, name := range c.Groups {
		d.text(plotMargin, top+float64(c.BarTop(0, chart.Point{X: float64(i)})-5), left, width, plotName, name)
	}
	for i, series := range c.Series {
		for _, p := range series.Points {
			y, zero, end := top+float64(c.BarTop(i, p)), plotMargin+scale.Share(0)*width, plotMargin+scale.Share(p.Y)*width
			d.box(area{min(zero, end), y, math.Abs(end - zero), chart.BarHeight}, 2, barInk(series))
			d.figure(max(zero, end)+5, y+chart.BarHeight-2, left, figures, span{c.Y.Figure(p.Y), style{12, false, mutedInk}})
		}
	}
	return top + float64(len(c.Groups)*c.GroupHeight()) + 16
}
