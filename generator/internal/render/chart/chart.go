package chart

import (
	"bytes"
	"html/template"
	"slices"
)

// A Chart is lines over two axes, or ranks.
type Chart struct {
	// Name is how a Markdown page asks for the chart, such as "total".
	Name   string
	Title  string
	Note   string // beside the title, muted
	X, Y   Axis
	Series []Series
	// Ranks, if any, take the place of the series. Heads names their names, facts and figures.
	Ranks []Rank
	Heads []string
	// Strips draws the marks of ranks as dots, and not as bars.
	Strips bool
	// NamesEnds writes the name of each line at its end, where there is room.
	NamesEnds bool
	// Scatter is set when the series do not share their x values, so that a
	// tooltip shows one point and not a column of them.
	Scatter bool
}

// A Series is one line. Points are joined in the order given.
type Series struct {
	Name string
	// Style picks the colour and the marker. Equal styles look alike on a page.
	Style  int
	Dashed bool
	Dots   bool   // its points are not joined
	Band   bool   // wide and faint, to lie behind the other lines
	Href   string // of the run that it draws, or ""
	Points []Point
}

// A Point is a measured pair. On a logarithmic axis its value must be positive.
type Point struct {
	X, Y   float64
	Label  string // added to the tooltip
	Name   string // written beside it, where there is room
	Href   string // of its run, or ""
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
	return len(c.Ranks) == 0 && !slices.ContainsFunc(c.Series, func(s Series) bool { return len(s.Points) > 0 })
}

// HTML returns what [Chart.WriteHTML] writes.
func (c *Chart) HTML() (template.HTML, error) {
	var b bytes.Buffer
	err := c.WriteHTML(&b)
	return template.HTML(b.String()), err
}

// WriteHTML appends the chart as a figure with its caption and legend.
func (c *Chart) WriteHTML(b *bytes.Buffer) error {
	if c.Empty() {
		return nil
	}
	p := &pen{b.AvailableBuffer()}
	p.text(`<figure class=chart><figcaption><b>`, c.Title)
	p.write(`</b>`)
	if c.Note != "" {
		p.text(` <span>`, c.Note)
		p.write(`</span>`)
	}
	p.write(`</figcaption>`)
	if len(c.Ranks) > 0 {
		c.writeRanks(p)
	} else if err := c.writePlot(p); err != nil {
		return err
	}
	p.write(`</figure>`)
	b.Write(p.out)
	return nil
}

func (c *Chart) writePlot(p *pen) error {
	x, y := c.Scales(phoneWidth)
	class := "plot"
	if c.NamesEnds {
		class = `"plot ends"`
	}
	p.write(`<div class=` + class + ` data-options='`)
	if err := c.writeOptions(p, &x, &y); err != nil {
		return err
	}
	p.write(`'>`)
	c.writeSVG(p, &x, &y)
	p.write(`</div>`)
	if len(c.Series) > 1 || c.Series[0].Name != "" {
		writeLegend(p, c.Series)
	}
	return nil
}

// phoneWidth is about that of a plot on a phone, in pixels.
const phoneWidth = 280

// Scales fits the axes to the points, with the ticks that have room in a width of so many pixels.
func (c *Chart) Scales(width float64) (x, y Scale) {
	xs, ys := make([]float64, 0, 64), make([]float64, 0, 64)
	for _, series := range c.Series {
		for _, point := range series.Points {
			xs, ys = append(xs, point.X), append(ys, point.Y)
		}
	}
	return c.X.fit(xs, width), c.Y.fit(ys, 0)
}

func writeLegend(p *pen, series []Series) {
	p.write(`<ul class=legend>`)
	for _, s := range series {
		s.open(p, `<li><span`)
		p.whole(`<svg aria-hidden=true><path class=line d="M0 6H22"/><use href=#m`, s.Style%Markers)
		p.text(` x=11 y=6 /></svg><span>`, s.Name)
		p.write(`</span></span>`)
		if s.Href != "" {
			p.text(`<a href="`, s.Href)
			p.text(`" aria-label="Open `, s.Name)
			p.write(`">→</a>`)
		}
	}
	p.write(`</ul>`)
}

// open writes an opening tag with the classes that give the series its look.
func (s *Series) open(p *pen, tag string) {
	p.write(tag)
	p.whole(` class="series s`, s.Style%Colours)
	if s.Dashed {
		p.write(" dashed")
	}
	if s.Dots {
		p.write(" dots")
	}
	if s.Band {
		p.write(" band")
	}
	p.write(`">`)
}
