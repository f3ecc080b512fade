package card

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

	"benchsite/generator/internal/run"
)

// PNG appends a run's card at scale times [Width] by [Height] pixels.
func PNG(buf *bytes.Buffer, r *run.Run, opts Options, scale int) error {
	l := newLayout(r, opts, true)
	c := canvas{image.NewRGBA(image.Rect(0, 0, Width*scale, Height*scale)), float64(scale)}
	for _, b := range l.boxes {
		c.box(b)
	}
	for _, line := range l.lines {
		if err := c.line(line, l.ruler); err != nil {
			return err
		}
	}
	return png.Encode(buf, c.RGBA)
}

// Drawable reports whether a PNG can show every letter of text.
func Drawable(text string) bool {
	return !strings.ContainsRune((&ruler{builtIn: true}).clean(text), undrawn)
}

type canvas struct {
	*image.RGBA
	scale float64
}

func (c canvas) pixels(v float64) int { return int(math.Round(v * c.scale)) }

// box fills whole pixels, for sharp edges, and smooths only the corners.
func (c canvas) box(b box) {
	bounds := image.Rect(c.pixels(b.x), c.pixels(b.y), c.pixels(b.x+b.w), c.pixels(b.y+b.h))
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
					c.SetRGBA(x, y, mix(c.RGBAAt(x, y), b.fill, covered))
				}
			}
		}
	}
}

func (c canvas) line(l line, r *ruler) error {
	x := l.x - float64(l.anchor)*r.widthOf(l.spans)
	pen := font.Drawer{Dst: c.RGBA, Dot: fixed.Point26_6{X: fixed.Int26_6(x * c.scale * 64), Y: fixed.I(c.pixels(l.y))}}
	for _, s := range l.spans {
		face, err := opentype.NewFace(fonts()[s.bold], &opentype.FaceOptions{Size: s.size * c.scale, DPI: 72})
		if err != nil {
			return err
		}
		pen.Face, pen.Src = face, image.NewUniform(s.ink)
		for i, part := range strings.Split(s.text, "-") {
			if i > 0 {
				c.hyphen(float64(pen.Dot.X)/64/c.scale, l.y, s.style)
				pen.Dot.X += fixed.Int26_6(hyphenWidth * s.size * c.scale * 64)
			}
			pen.DrawString(part)
		}
	}
	return nil
}

func (c canvas) hyphen(x, baseline float64, s style) {
	thickness := 0.075
	if s.bold {
		thickness = 0.11
	}
	// Whole pixels, so that all hyphens of a line look alike.
	snap := func(v float64) float64 { return float64(max(1, c.pixels(v))) / c.scale }
	c.box(box{area{snap(x + 0.05*s.size), snap(baseline - 0.35*s.size), snap((hyphenWidth - 0.1) * s.size), snap(thickness * s.size)}, 0, s.ink})
}
