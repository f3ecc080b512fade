package chart

import (
	"bytes"
	"html"
	"html/template"
	"slices"
	"strconv"
	"strings"
)

// A Chart is lines over two axes, or groups of bars.
type Chart struct {
	// Name is how a Markdown page asks for the chart, such as "total".
	Name   string
	Title  string
	Note   string // beside the title, muted
	X, Y   Axis
	Series []Series
	// Groups, if any, makes the chart one of bars. A point's X is then an index of it.
	Groups []string
	// Scatter is set when the series do not share their x values, so that a
	// tooltip shows one point and not a column of them.
	Scatter bool
	// SharesLegend leaves the legend to the page: see [Legend].
	SharesLegend bool
}

// A Series is one line. Points are joined in the order given.
type Series struct {
	Name string
	// Style picks the colour and the marker. Equal styles look alike on a page.
	Style  int
	Dashed bool
	Band   bool   // wide and faint, to lie behind the other lines
	Hidden bool   // until the reader asks for it
	Href   string // of the run that it draws, or ""
	Points []Point
}

// A Point is a measured pair. On a logarithmic axis its value must be positive.
type Point struct {
	X, Y   float64
	Label  string // added to the tooltip
	Marked bool   // ringed, to draw the eye
}

// The theme has this many colours and marker shapes. They share no factor, so
// styles repeat only after their product.
const (
	Colours = 8
	Markers = 5
	Styles  = Colours * Markers
)

// Empty reports whether there is nothing to draw.
func (c *Chart) Empty() bool {
	for _, series := range c.Series {
		if len(series.Points) > 0 {
			return false
		}
	}
	return true
}

// HTML returns the chart as a figure with its caption and legend.
func (c *Chart) HTML() (template.HTML, error) {
	if c.Empty() {
		return "", nil
	}
	x, y := c.Scales(phoneWidth)
	options, err := c.options(x, y)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	b.Grow(2*len(options) + 2048)
	write(&b, `<figure class=chart><figcaption><b>`, html.EscapeString(c.Title), `</b>`)
	if c.Note != "" {
		write(&b, ` <span>`, html.EscapeString(c.Note), `</span>`)
	}
	// JSON has escaped <, > and &, which leaves only this attribute's quote.
	if bytes.ContainsRune(options, '\'') {
		options = bytes.ReplaceAll(options, []byte("'"), []byte(`\u0027`))
	}
	class, draw := "plot", func() { c.writeSVG(&b, x, y) }
	if len(c.Groups) > 0 {
		class, draw = `"plot grouped"`, func() { c.writeBars(&b, y) }
	}
	write(&b, `</figcaption><div class=`, class, ` data-options='`)
	b.Write(options)
	b.WriteString(`'>`)
	draw()
	b.WriteString(`</div>`)
	if !c.SharesLegend && (len(c.Series) > 1 || c.Series[0].Name != "") {
		b.WriteString(string(Legend(c.Series)))
	}
	b.WriteString(`</figure>`)
	return template.HTML(b.String()), nil
}

// phoneWidth is about that of a plot on a phone, in pixels.
const phoneWidth = 280

// Scales fits the axes to the points that show, with the ticks that have room in a width of so many pixels.
func (c *Chart) Scales(width float64) (x, y Scale) {
	x = c.X.fit(c.values(func(p Point) float64 { return p.X }), width)
	y = c.Y.fit(c.values(func(p Point) float64 { return p.Y }), 0)
	return x, y
}

func (c *Chart) values(of func(Point) float64) []float64 {
	values := make([]float64, 0, len(c.Series)*len(c.Series[0].Points)+8)
	anyShown := slices.ContainsFunc(c.Series, func(s Series) bool { return !s.Hidden && len(s.Points) > 0 })
	for _, series := range c.Series {
		if series.Hidden && anyShown {
			continue
		}
		for _, point := range series.Points {
			values = append(values, of(point))
		}
	}
	return values
}

// Legend returns the key to series. Inside an element of class "linked" it
// shows and hides the series of those names in every chart there.
func Legend(series []Series) template.HTML {
	var b strings.Builder
	b.WriteString(`<ul class=legend>`)
	for _, s := range series {
		write(&b, `<li><span class="`, s.class(), `"><svg aria-hidden=true><path class=line d="M0 6H22"/><use href=#m`,
			s.marker(), ` x=11 y=6 /></svg><span>`, html.EscapeString(s.Name), `</span></span>`)
		if s.Href != "" {
			write(&b, `<a href="`, html.EscapeString(s.Href), `" aria-label="Open `, html.EscapeString(s.Name), `">→</a>`)
		}
	}
	b.WriteString(`</ul>`)
	return template.HTML(b.String())
}

func (s *Series) colour() string { return "s" + strconv.Itoa(s.Style%Colours) }
func (s *Series) marker() string { return strconv.Itoa(s.Style % Markers) }

func (s *Series) class() string {
	class := "series " + s.colour()
	if s.Dashed {
		class += " dashed"
	}
	if s.Band {
		class += " band"
	}
	if s.Hidden {
		class += " off"
	}
	return class
}

func write(b *strings.Builder, parts ...string) {
	for _, part := range parts {
		b.WriteString(part)
	}
}
