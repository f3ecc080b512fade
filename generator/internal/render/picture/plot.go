package picture

import (
	"bytes"
	"image/color"
	"math"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/render/chart"
)

// plotWidth suits a README and a forum's post.
const (
	plotWidth  = 880
	plotMargin = 28
)

// PlotSVG appends a plot as a picture that needs no page.
func PlotSVG(buf *bytes.Buffer, c *chart.Chart, notes []string) {
	drawPlot(c, notes, false).SVG(buf, c.Title)
}

// PlotPNG is [PlotSVG] in pixels, at scale times its size.
func PlotPNG(buf *bytes.Buffer, c *chart.Chart, notes []string, scale int) error {
	return drawPlot(c, notes, true).PNG(buf, scale)
}

// seriesInks are the default theme's colours of lines, in light mode.
var seriesInks = [chart.Colours]color.RGBA{
	RGB(0x1f66d0), RGB(0xdd8500), RGB(0x009473), RGB(0xc4589b), RGB(0x4a5260), RGB(0xcf4a12), RGB(0x2c9fd6), RGB(0x6f42c1),
}

var (
	plotTitle = Style{20, true, StrongInk}
	plotSmall = Style{13, false, MutedInk}
	plotName  = Style{13, false, SoftInk}
)

func drawPlot(c *chart.Chart, notes []string, builtInFonts bool) *Drawing {
	d := &Drawing{ruler: &ruler{builtIn: builtInFonts}}
	y := d.paragraph(plotMargin+16, plotTitle, c.Title)
	y = d.legend(d.paragraph(y-4, plotSmall, c.Note)+4, c)
	if len(c.Ranks) > 0 {
		y = d.ranks(y, c)
	} else {
		y = d.curves(y, c)
	}
	for _, note := range notes {
		y = d.paragraph(y, plotSmall, note)
	}
	d.size = point{plotWidth, math.Ceil(y)}
	d.boxes = append([]box{{Area{0, 0, d.size.x, d.size.y}, 0, Paper}}, d.boxes...)
	return d
}

// paragraph breaks text into lines from the baseline y, and returns the next baseline.
func (d *Drawing) paragraph(y float64, s Style, text string) float64 {
	const room = plotWidth - 2*plotMargin
	for text = d.Clean(text); text != ""; y += 1.4 * s.Size {
		var first string
		first, text = d.Split(text, s, room)
		d.Text(plotMargin, y, Left, room, s, first)
	}
	return y
}

func (d *Drawing) legend(y float64, c *chart.Chart) float64 {
	const sample, gap, step, room = 24, 18, 20, plotWidth - 2*plotMargin
	x := float64(plotMargin)
	for _, series := range c.Series {
		if series.Name == "" {
			continue
		}
		width := sample + 6 + d.Width(d.Clean(series.Name), plotName)
		if x > plotMargin && x+width > plotMargin+room {
			x, y = plotMargin, y+step
		}
		if !series.Dots {
			d.strokes = append(d.strokes, stroke{[]point{{x, y - 4}, {x + sample, y - 4}}, inkOf(series), series.Dashed})
		}
		d.marker(point{x + sample/2, y - 4}, series)
		d.Text(x+sample+6, y, Left, room-sample-6, plotName, series.Name)
		x += width + gap
	}
	if x == plotMargin {
		return y
	}
	return y + step
}

func inkOf(series chart.Series) color.RGBA {
	ink := seriesInks[series.Style%chart.Colours]
	if series.Band {
		return Mix(Paper, ink, 0.3)
	}
	return ink
}

// markerCorners are the corners of the theme's markers after the first, which is round.
var markerCorners = [chart.Markers][]point{
	1: {{-3.5, -3.5}, {3.5, -3.5}, {3.5, 3.5}, {-3.5, 3.5}},
	2: {{0, -5}, {5, 4}, {-5, 4}},
	3: {{0, -5}, {5, 0}, {0, 5}, {-5, 0}},
	4: {{-5, -4}, {5, -4}, {0, 5}},
}

func (d *Drawing) marker(at point, series chart.Series) {
	shape := polygon{fill: inkOf(series)}
	for _, corner := range markerCorners[series.Style%chart.Markers] {
		shape.corners = append(shape.corners, point{at.x + corner.x, at.y + corner.y})
	}
	if shape.corners == nil {
		d.Box(Area{at.x - 4, at.y - 4, 8, 8}, 4, shape.fill)
		return
	}
	d.polygons = append(d.polygons, shape)
}

func (d *Drawing) curves(top float64, c *chart.Chart) float64 {
	const labels, height, forNames = 52, 340, 200
	margin := float64(forNames * lists.OneIf(c.NamesEnds))
	frame := Area{plotMargin + labels, top, plotWidth - 2*plotMargin - labels - 16 - margin, height}
	x, y := c.Scales(frame.W)
	place := func(across, up float64) point {
		return point{frame.X + x.Share(across)*frame.W, frame.Y + (1-y.Share(up))*frame.H}
	}
	for _, t := range y.Ticks {
		level := frame.Y + (1-y.Share(t.Value))*frame.H
		ink := Hairline
		if c.Y.Change && t.Value == 0 {
			ink = MutedInk
		}
		d.Box(Area{frame.X, math.Round(level), frame.W, 1}, 0, ink)
		d.Figure(frame.X-12, level+4, Right, labels, Span{t.Label, plotSmall})
	}
	for _, t := range x.Ticks {
		d.Text(frame.X+x.Share(t.Value)*frame.W, top+height+22, Centre, frame.W, plotSmall, t.Label)
	}
	d.Text(frame.X+frame.W/2, top+height+44, Centre, frame.W, plotSmall, c.X.Title)
	for _, series := range c.Series {
		line := stroke{ink: inkOf(series), dashed: series.Dashed}
		for _, p := range series.Points {
			line.points = append(line.points, place(p.X, p.Y))
			d.marker(place(p.X, p.Y), series)
		}
		if !series.Dots {
			d.strokes = append(d.strokes, line)
		}
	}
	for _, named := range c.Names(&x, &y, frame.W, frame.H, margin) {
		at, side, ink := place(named.X, named.Y), Left, SoftInk
		if named.Aside < 0 {
			side = Right
		}
		if c.NamesEnds {
			ink = Mix(inkOf(c.Series[named.Series]), StrongInk, 0.25)
		}
		if named.Drop != 0 {
			thread := []point{{at.x + 6, at.y}, {at.x + named.Aside - 3, at.y + named.Drop}}
			d.strokes = append(d.strokes, stroke{points: thread, ink: Mix(Paper, ink, 0.35)})
		}
		d.Text(at.x+named.Aside, at.y+4+named.Drop, side, frame.W, Style{12, false, ink}, named.Name)
	}
	return top + height + 72
}
