package picture

import (
	"image/color"
	"math"
	"strconv"
	"strings"
)

// A Drawing is boxes, then strokes and polygons, and text on top of them.
type Drawing struct {
	size     point
	boxes    []box
	strokes  []stroke
	polygons []polygon
	Lines    []line
	*ruler
}

// New returns an empty drawing. One that is to be a PNG needs the built-in fonts.
func New(width, height float64, builtInFonts bool) *Drawing {
	return &Drawing{size: point{width, height}, ruler: &ruler{builtIn: builtInFonts}}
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

// An Area is a rectangle, from its top left corner.
type Area struct{ X, Y, W, H float64 }

// Rect is shorthand for an [Area].
func Rect(x, y, w, h float64) Area { return Area{x, y, w, h} }

type box struct {
	Area
	radius float64
	fill   color.RGBA
}

type anchor float64

// An anchor is the share of a line's width that lies left of its x.
const (
	Left   anchor = 0
	Centre anchor = 0.5
	Right  anchor = 1
)

// A line is text on one baseline.
type line struct {
	X, Y   float64
	Anchor anchor
	Spans  []Span
}

// A Span is text in one style.
type Span struct {
	Text string
	Style
}

// A Style is how text is set.
type Style struct {
	Size float64
	bold bool
	ink  color.RGBA
}

// Regular returns a style of normal weight.
func Regular(size float64, ink color.RGBA) Style { return Style{size, false, ink} }

// Bold returns a heavy style.
func Bold(size float64, ink color.RGBA) Style { return Style{size, true, ink} }

// Of sets text in the style.
func (s Style) Of(text string) Span { return Span{text, s} }

// Box adds a filled rectangle with rounded corners.
func (d *Drawing) Box(a Area, radius float64, fill color.RGBA) {
	d.boxes = append(d.boxes, box{a, radius, fill})
}

// Text adds a line, cut short if it is wider than room.
func (d *Drawing) Text(x, y float64, at anchor, room float64, s Style, text string) {
	if text = d.Shorten(d.Clean(text), s, room); text != "" {
		d.Lines = append(d.Lines, line{x, y, at, []Span{{text, s}}})
	}
}

// Figure adds a line that is made smaller to fit room, as a number that is cut
// short would be a wrong one.
func (d *Drawing) Figure(x, y float64, at anchor, room float64, spans ...Span) {
	for i := range spans {
		spans[i].Text = d.Clean(spans[i].Text)
	}
	if width := d.WidthOf(spans); width > room {
		for i := range spans {
			spans[i].Size *= room / width
		}
	}
	d.Lines = append(d.Lines, line{x, y, at, spans})
}

// The colours of the default theme in light mode.
var (
	Paper     = RGB(0xffffff)
	Surface   = RGB(0xf4f5f8)
	Hairline  = RGB(0xe3e6eb)
	StrongInk = RGB(0x14181f)
	SoftInk   = RGB(0x343c49)
	MutedInk  = RGB(0x5a6473)
	WarnInk   = RGB(0x855000)
	WarnFill  = RGB(0xfdf0d3)
	BadInk    = RGB(0xb3261e)
	BadFill   = RGB(0xfdeeec)
	brand     = RGB(0x2563eb)
)

// RGB returns the colour 0xrrggbb.
func RGB(v uint64) color.RGBA { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 0xff} }

// AccentOf reads "#rrggbb", and brings it to a lightness at which its tints
// differ from the paper and carry dark text.
func AccentOf(hex string) color.RGBA {
	v, err := strconv.ParseUint(strings.TrimPrefix(hex, "#"), 16, 24)
	if err != nil {
		return brand
	}
	const darkest, lightest = 85, 140
	c := RGB(v)
	switch luma := float64(color.GrayModel.Convert(c).(color.Gray).Y); {
	case luma < darkest:
		return Mix(c, Paper, (darkest-luma)/(255-luma))
	case luma > lightest:
		return Mix(RGB(0), c, lightest/luma)
	}
	return c
}

// Mix returns the colour that lies share of the way from a to b.
func Mix(a, b color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*share)) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 0xff}
}
