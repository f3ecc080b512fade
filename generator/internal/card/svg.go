package card

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"strings"
	"unicode"

	"benchsite/generator/internal/run"
)

var textAnchors = map[anchor]string{left: "", centre: ` text-anchor="middle"`, right: ` text-anchor="end"`}

// SVG appends a run's card. Its text stays text, in the viewer's fonts, so it
// shows any script.
func SVG(buf *bytes.Buffer, r *run.Run, opts Options) {
	l := newLayout(r, opts, false)
	fmt.Fprintf(buf, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`, Width, Height)
	fmt.Fprintf(buf, " font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">\n<title>%s</title>\n", html.EscapeString(l.title))
	for _, b := range l.boxes {
		fmt.Fprintf(buf, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.0f" fill="%s"/>`+"\n", b.x, b.y, b.w, b.h, b.radius, hex(b.fill))
	}
	for _, line := range l.lines {
		fmt.Fprintf(buf, `<text x="%.1f" y="%.1f"%s>`, line.x, line.y, textAnchors[line.anchor])
		for _, s := range line.spans {
			weight := ""
			if s.bold {
				weight = ` font-weight="bold"`
			}
			fmt.Fprintf(buf, `<tspan font-size="%.1f"%s fill="%s">%s</tspan>`, s.size, weight, hex(s.ink), html.EscapeString(isolated(s.text)))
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

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
