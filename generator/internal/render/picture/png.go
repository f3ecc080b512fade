package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// PNG appends the drawing at scale times its size.
func (d *Drawing) PNG(buf *bytes.Buffer, scale int) error {
	c := canvas{image.NewRGBA(image.Rect(0, 0, int(d.size.x)*scale, int(d.size.y)*scale)), float64(scale)}
	for _, b := range d.boxes {
		c.box(b)
	}
	for _, s := range d.strokes {
		c.stroke(s)
	}
	for _, p := range d.polygons {
		c.polygon(p)
	}
	for _, line := range d.Lines {
		if err := c.line(line, d.ruler); err != nil {
			return err
		}
	}
	return png.Encode(buf, c.RGBA)
}

// Drawable reports whether a PNG can show every letter of text.
func Drawable(text string) bool {
	return !strings.ContainsRune((&ruler{builtIn: true}).Clean(text), Undrawn)
}

type canvas struct {
	*image.RGBA
	scale float64
}

func (c canvas) pixels(v float64) int { return int(math.Round(v * c.scale)) }

// box fills whole pixels, for sharp edges, and smooths only the corners.
func (c canvas) box(b box) {
	bounds := image.Rect(c.pixels(b.X), c.pixels(b.Y), c.pixels(b.X+b.W), c.pixels(b.Y+b.H))
	radius := min(c.pixels(b.radius), bounds.Dx()/2, bounds.Dy()/2)
	fill := image.NewUniform(b.fill)
	draw.Draw(c.RGBA, image.Rect(bounds.Min.X+radius, bounds.Min.Y, bounds.Max.X-radius, bounds.Max.Y), fill, image.Point{}, draw.Src)
	draw.Draw(c.RGBA, image.Rect(bounds.Min.X, bounds.Min.Y+radius, bounds.Max.X, bounds.Max.Y-radius), fill, image.Point{}, draw.Src)
	for dy := range radius {
		for dx := range radius {
			distance := math.Hypot(float64(radius-dx)-0.5, float64(radius-dy)-0.5)
			covered := max(0, min(1, float64(radius)-distance+0.5))
			for _, x := range [...]int{bounds.Min.X + dx, bounds.Max.X - 1 - dx} {
				for _, y := range [...]int{bounds.Min.Y + dy, bounds.Max.Y - 1 - dy} {
					c.SetRGBA(x, y, Mix(c.RGBAAt(x, y), b.fill, covered))
				}
			}
		}
	}
}

// stroke fills a narrow rectangle for each segment, or for each of its dashes.
func (c canvas) stroke(s stroke) {
	for i := 1; i < len(s.points); i++ {
		from, to := s.points[i-1], s.points[i]
		length := math.Hypot(to.x-from.x, to.y-from.y)
		corner := func(along, aside float64) point {
			dx, dy := (to.x-from.x)/length, (to.y-from.y)/length
			return point{from.x + along*dx - aside*dy, from.y + along*dy + aside*dx}
		}
		piece := length
		if s.dashed {
			piece = dash
		}
		for start := 0.0; start < length; start += piece + dashGap {
			const half = strokeWidth / 2
			end := min(start+piece, length)
			c.polygon(polygon{[]point{corner(start, -half), corner(end, -half), corner(end, half), corner(start, half)}, s.ink})
		}
	}
}

func (c canvas) polygon(p polygon) {
	var bounds image.Rectangle
	for _, corner := range p.corners {
		x, y := c.pixels(corner.x), c.pixels(corner.y)
		bounds = bounds.Union(image.Rect(x-1, y-1, x+1, y+1))
	}
	shape := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	move := shape.MoveTo
	for _, corner := range p.corners {
		move(float32(corner.x*c.scale)-float32(bounds.Min.X), float32(corner.y*c.scale)-float32(bounds.Min.Y))
		move = shape.LineTo
	}
	shape.ClosePath()
	shape.Draw(c.RGBA, bounds, image.NewUniform(p.fill), image.Point{})
}

func (c canvas) line(l line, r *ruler) error {
	x := l.X - float64(l.Anchor)*r.WidthOf(l.Spans)
	pen := font.Drawer{Dst: c.RGBA, Dot: fixed.Point26_6{X: fixed.Int26_6(x * c.scale * 64), Y: fixed.I(c.pixels(l.Y))}}
	for _, s := range l.Spans {
		face, err := opentype.NewFace(fonts()[s.bold], &opentype.FaceOptions{Size: s.Size * c.scale, DPI: 72})
		if err != nil {
			return err
		}
		pen.Face, pen.Src = face, image.NewUniform(s.ink)
		for i, part := range strings.Split(s.Text, "-") {
			if i > 0 {
				c.hyphen(float64(pen.Dot.X)/64/c.scale, l.Y, s.Style)
				pen.Dot.X += fixed.Int26_6(hyphenWidth * s.Size * c.scale * 64)
			}
			pen.DrawString(part)
		}
	}
	return nil
}

func (c canvas) hyphen(x, baseline float64, s Style) {
	thickness := 0.075
	if s.bold {
		thickness = 0.11
	}
	// Whole pixels, so that all hyphens of a line look alike.
	snap := func(v float64) float64 { return float64(max(1, c.pixels(v))) / c.scale }
	c.box(box{Area{snap(x + 0.05*s.Size), snap(baseline - 0.35*s.Size), snap((hyphenWidth - 0.1) * s.Size), snap(thickness * s.Size)}, 0, s.ink})
}
