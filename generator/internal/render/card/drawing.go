package card

import (
	"image/color"
	"math"
	"strconv"
	"strings"
)

// The size of a card in pixels, which is the one that link previews expect.
const (
	Width  = 1200
	Height = 630
)

// A drawing is boxes, then strokes and polygons, and text on top of them.
type drawing struct {
	size     point
	boxes    []box
	strokes  []stroke
	polygons []polygon
	lines    []line
	*ruler
}

type point struct{ x, y float64 }

// A stroke joins points.
type stroke struct {
	points []point
	ink    color.RGBA
	dashed bool
}

// The width of a stroke, and the lengths of a dash and of the gap after it.
const strokeWidth, dash, dashGap = 2, 5, 4

type polygon struct {
	corners []point
	fill    color.RGBA
}

type area struct{ x, y, w, h float64 }

type box struct {
	area
	radius float64
	fill   color.RGBA
}

type anchor float64

// An anchor is the share of a line's width that lies left of its x.
const (
	left   anchor = 0
	centre anchor = 0.5
	right  anchor = 1
)

// A line is text on one baseline.
type line struct {
	x, y   float64
	anchor anchor
	spans  []span
}

type span struct {
	text string
	style
}

type style struct {
	size float64
	bold bool
	ink  color.RGBA
}

func (d *drawing) box(a area, radius float64, fill color.RGBA) {
	d.boxes = append(d.boxes, box{a, radius, fill})
}

// text adds a line, cut short if it is wider than room.
func (d *drawing) text(x, y float64, at anchor, room float64, s style, text string) {
	if text = d.shorten(d.clean(text), s, room); text != "" {
		d.lines = append(d.lines, line{x, y, at, []span{{text, s}}})
	}
}

// figure adds a line that is made smaller to fit room, as a number that is cut
// short would be a wrong one.
func (d *drawing) figure(x, y float64, at anchor, room float64, spans ...span) {
	for i := range spans {
		spans[i].text = d.clean(spans[i].text)
	}
	if width := d.widthOf(spans); width > room {
		for i := range spans {
			spans[i].size *= room / width
		}
	}
	d.lines = append(d.lines, line{x, y, at, spans})
}

// The colours of the default theme in light mode.
var (
	paper     = rgb(0xffffff)
	surface   = rgb(0xf4f5f8)
	hairline  = rgb(0xe3e6eb)
	strongInk = rgb(0x14181f)
	softInk   = rgb(0x343c49)
	mutedInk  = rgb(0x5a6473)
	warnInk   = rgb(0x855000)
	warnFill  = rgb(0xfdf0d3)
	badInk    = rgb(0xb3261e)
	badFill   = rgb(0xfdeeec)
	brand     = rgb(0x2563eb)
)

func rgb(v uint64) color.RGBA { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 0xff} }

// accentOf reads "#rrggbb", and brings it to a lightness at which its tints
// differ from the paper and carry dark text.
func accentOf(hex string) color.RGBA {
	v, err := strconv.ParseUint(strings.TrimPrefix(hex, "#"), 16, 24)
	if err != nil {
		return brand
	}
	const darkest, lightest = 85, 140
	c := rgb(v)
	switch luma := float64(color.GrayModel.Convert(c).(color.Gray).Y); {
	case luma < darkest:
		return mix(c, paper, (darkest-luma)/(255-luma))
	case luma > lightest:
		return mix(rgb(0), c, lightest/luma)
	}
	return c
}

// mix returns the colour that lies share of the way from a to b.
func mix(a, b color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*share)) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 0xff}
}
