package picture

import (
	"strings"
	"sync"
	"unicode"

	"github.com/mattn/go-runewidth"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// fonts returns the typeface by whether it is bold. Its widths are close to
// those of Helvetica and Arial, in which viewers draw the SVG.
var fonts = sync.OnceValue(func() map[bool]*sfnt.Font {
	parsed := map[bool]*sfnt.Font{}
	for bold, data := range map[bool][]byte{false: goregular.TTF, true: gobold.TTF} {
		f, err := sfnt.Parse(data)
		if err != nil {
			panic(err) // The fonts are compiled in.
		}
		parsed[bold] = f
	}
	return parsed
})

// A ruler measures and fits text. It is not safe for concurrent use.
type ruler struct {
	// builtIn limits text to what the compiled-in fonts have: Latin, Greek and Cyrillic.
	builtIn bool
	buffer  sfnt.Buffer
}

// Undrawn stands for a stretch of characters that the fonts lack.
const Undrawn = '□'

// hyphenWidth replaces that of the fonts, whose hyphen is as long as a dash.
// Names of models are full of hyphens.
const hyphenWidth = 0.38

// mostRunes bounds the work on a text of any length; no line holds as many.
const mostRunes = 400

// glyph returns 0 for a character that the fonts lack.
func (r *ruler) glyph(c rune, bold bool) sfnt.GlyphIndex {
	index, _ := fonts()[bold].GlyphIndex(&r.buffer, c)
	return index
}

// advance returns the width of a character at size 1.
func (r *ruler) advance(c rune, bold bool) float64 {
	if c == '-' {
		return hyphenWidth
	}
	index := r.glyph(c, bold)
	if index == 0 {
		return 0.6 * float64(narrowLocale.RuneWidth(c)) // A generous guess at the viewer's font.
	}
	const em = 1024
	width, _ := fonts()[bold].GlyphAdvance(&r.buffer, index, fixed.I(em), font.HintingNone)
	return float64(width) / 64 / em
}

// narrowLocale keeps the machine's locale out of the layout.
var narrowLocale = &runewidth.Condition{}

func (r *ruler) Width(text string, s Style) float64 {
	total := 0.0
	for _, c := range text {
		total += r.advance(c, s.bold)
	}
	return total * s.Size
}

func (r *ruler) WidthOf(spans []Span) float64 {
	total := 0.0
	for _, s := range spans {
		total += r.Width(s.Text, s.Style)
	}
	return total
}

// Clean returns text on one line, in characters that can be drawn.
func (r *ruler) Clean(text string) string {
	var out []rune
	for _, c := range norm.NFC.String(text) {
		switch {
		case len(out) == mostRunes:
			return string(out)
		case unicode.IsSpace(c):
			c = ' '
		case unicode.IsControl(c), unicode.Is(unicode.Bidi_Control, c), c == 0xfffe, c == 0xffff:
			continue
		case r.builtIn && r.glyph(c, false) == 0:
			if c = r.substitute(c); c == 0 {
				continue
			}
		}
		if repeated := len(out) > 0 && out[len(out)-1] == c; !repeated || c != ' ' && c != Undrawn {
			out = append(out, c)
		}
	}
	return string(out)
}

// substitute returns a letter without its accents, 0 for an ornament, or undrawn.
func (r *ruler) substitute(c rune) rune {
	if unicode.In(c, unicode.Mark, unicode.So, unicode.Sk, unicode.Cf) {
		return 0
	}
	if base := []rune(norm.NFKD.String(string(c)))[0]; unicode.IsLetter(c) && r.glyph(base, false) != 0 {
		return base
	}
	return Undrawn
}

// fit returns how many bytes of text fit in room.
func (r *ruler) fit(text string, s Style, room float64) int {
	for i, c := range text {
		if room -= r.advance(c, s.bold) * s.Size; room < 0 {
			return i
		}
	}
	return len(text)
}

// Shorten cuts text to fit in room. It does not leave part of a number.
func (r *ruler) Shorten(text string, s Style, room float64) string {
	if r.fit(text, s, room) == len(text) {
		return text
	}
	return strings.TrimRight(text[:r.fit(text, s, room-r.Width("…", s))], "0123456789.,· ") + "…"
}

// Split breaks text where its first line is full: at a space or after a hyphen
// or slash if one is near.
func (r *ruler) Split(text string, s Style, room float64) (first, rest string) {
	end := r.fit(text, s, room)
	if end < len(text) {
		for _, breaks := range []string{" ", "-/_"} {
			if i := strings.LastIndexAny(text[:end], breaks); i > end/2 {
				end = i + 1
				break
			}
		}
	}
	return strings.TrimSpace(text[:end]), strings.TrimSpace(text[end:])
}
