package picture

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/lists"
)

var textAnchors = map[anchor]string{Left: "", Centre: ` text-anchor="middle"`, Right: ` text-anchor="end"`}

// SVG appends the drawing, with its text as text.
func (d *Drawing) SVG(buf *bytes.Buffer, title string) {
	fmt.Fprintf(buf, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`, int(d.size.x), int(d.size.y))
	fmt.Fprintf(buf, " font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">\n<title>%s</title>\n", html.EscapeString(d.Clean(title)))
	for _, b := range d.boxes {
		fmt.Fprintf(buf, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.0f" fill="%s"/>`+"\n", b.X, b.Y, b.W, b.H, b.radius, hex(b.fill))
	}
	for _, s := range d.strokes {
		dashes := ""
		if s.dashed {
			dashes = fmt.Sprintf(` stroke-dasharray="%d %d"`, dash, dashGap)
		}
		fmt.Fprintf(buf, `<polyline points="%s" fill="none" stroke="%s" stroke-width="%d" stroke-linejoin="round"%s/>`+"\n", coordinates(s.points), hex(s.ink), strokeWidth, dashes)
	}
	for _, p := range d.polygons {
		fmt.Fprintf(buf, `<polygon points="%s" fill="%s"/>`+"\n", coordinates(p.corners), hex(p.fill))
	}
	for _, line := range d.Lines {
		fmt.Fprintf(buf, `<text x="%.1f" y="%.1f"%s>`, line.X, line.Y, textAnchors[line.Anchor])
		for _, s := range line.Spans {
			weight := ""
			if s.bold {
				weight = ` font-weight="bold"`
			}
			fmt.Fprintf(buf, `<tspan font-size="%.1f"%s fill="%s">%s</tspan>`, s.Size, weight, hex(s.ink), html.EscapeString(isolated(s.Text)))
		}
		buf.WriteString("</text>\n")
	}
	buf.WriteString("</svg>\n")
}

// isolated lets text in a right-to-left script keep its own order of words.
func isolated(text string) string {
	if strings.ContainsFunc(text, func(c rune) bool { return unicode.In(c, unicode.Arabic, unicode.Hebrew) }) {
		return "\u2068" + text + "\u2069"
	}
	return text
}

func coordinates(points []point) string {
	return strings.Join(lists.Mapped(points, func(p point) string { return fmt.Sprintf("%.1f,%.1f", p.x, p.y) }), " ")
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
