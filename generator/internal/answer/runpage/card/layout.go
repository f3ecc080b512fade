package card

import (
	"bytes"
	"cmp"
	"image/color"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/runpage"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/picture"
)

// The size of a card in pixels, which is the one that link previews expect.
const (
	Width  = 1200
	Height = 630
)

// Options are the settings of a site that shape a card.
type Options struct {
	Accent         string // "#rrggbb", or "" for the default
	BaseURL        string // shown in the corner, if set
	ComfortableTPS float64
}

const (
	margin       = 52
	innerWidth   = Width - 2*margin
	footerTop    = Height - 58
	figuresWidth = 250
	gutter       = 36
)

// A layout is a card in the making.
type layout struct {
	*picture.Drawing
	run    *run.Run
	title  string
	accent color.RGBA
	// legend says what the matrix leaves out or marks.
	legend []string
}

func newLayout(r *run.Run, opts Options, builtInFonts bool) *layout {
	l := &layout{Drawing: picture.New(Width, Height, builtInFonts), run: r, accent: picture.AccentOf(opts.Accent)}
	l.Box(picture.Rect(0, 0, Width, Height), 0, picture.Paper)
	l.Box(picture.Rect(0, 0, Width, 8), 0, l.accent)
	top := l.header()
	figures, grid := runpage.Headline(r, opts.ComfortableTPS), mainGrid(r)
	body := picture.Rect(margin, top, innerWidth, l.caveat(caveats(r, grid))-top)
	switch {
	case len(figures) > 0 && (grid == nil || len(grid.Cells) == 1 || !metric.Total.Measured(r, grid.Cells)):
		l.tiles(body, figures, picture.Mix(picture.Paper, l.accent, 0.14))
	case grid == nil:
		l.tiles(body, []runpage.Figure{{Label: "Nothing was measured", Value: "Failed"}}, picture.BadFill)
	case len(grid.Cells) == 1:
		l.doubtfulTile(body, grid.Cells[0])
	case len(figures) == 0:
		l.chart(body, grid)
	default:
		l.column(picture.Rect(body.X, body.Y, figuresWidth, body.H), figures)
		l.chart(picture.Rect(body.X+figuresWidth+gutter, body.Y, body.W-figuresWidth-gutter, body.H), grid)
	}
	l.footer(opts.BaseURL)
	return l
}

// header draws the title and the line below it, and returns where they end.
func (l *layout) header() float64 {
	title, hardwareNamed := l.chooseTitle()
	l.title = title
	s := picture.Bold(44, picture.StrongInk)
	for s.Size > 32 && l.Width(title, s) > innerWidth {
		s.Size--
	}
	y := 42 + 0.75*s.Size
	first, rest := l.Split(title, s, innerWidth)
	l.Text(margin, y, picture.Left, innerWidth, s, first)
	if rest != "" {
		y += 1.2 * s.Size
		l.Text(margin, y, picture.Left, innerWidth, s, rest)
	}
	facts := []string{phrase.EngineLine(l.run)}
	if !hardwareNamed {
		facts = []string{l.run.Model.Label(), l.run.Hardware.Label(), phrase.EngineLine(l.run)}
	}
	if about := units.Join(" · ", append(facts, cmp.Or(l.run.Label, l.run.Variant))...); about != "" {
		y += 38
		l.Text(margin, y, picture.Left, innerWidth, picture.Regular(22, picture.MutedInk), about)
	}
	return y + 30
}

// chooseTitle passes over a title that the fonts cannot draw for one that they
// can. It reports whether the title is the one that names model and hardware.
func (l *layout) chooseTitle() (title string, hardwareNamed bool) {
	own := strings.TrimSpace(l.Clean(l.run.Title))
	untitled := *l.run
	untitled.Title = ""
	derived := strings.TrimSpace(l.Clean(untitled.Heading()))
	if own == "" || strings.ContainsRune(own, picture.Undrawn) && !strings.ContainsRune(derived, picture.Undrawn) {
		return derived, true
	}
	return own, false
}

// caveats returns a run's warnings, after the reason that a lone cell has, and then its failures.
func caveats(r *run.Run, g *runpage.Grid) []string {
	var all []string
	if g != nil && len(g.Cells) == 1 && g.Cells[0].Reason != "" {
		all = append(all, g.Cells[0].Reason)
	}
	failures := lists.Mapped(runpage.Failures(r), func(failure string) string { return "An attempt failed: " + failure })
	return slices.Concat(all, r.Warnings, failures)
}

// caveat draws the first of the warnings, and returns where the room above it ends.
func (l *layout) caveat(warnings []string) float64 {
	const bottom = footerTop - 18
	if len(warnings) == 0 {
		return bottom
	}
	label := "Caveat: "
	if len(warnings) > 1 {
		label = "Caveat 1 of " + units.Int(len(warnings)) + ": "
	}
	l.Box(picture.Rect(margin, bottom-30, innerWidth, 34), 6, picture.WarnFill)
	l.Text(margin+12, bottom-7, picture.Left, innerWidth-24, picture.Regular(16, picture.WarnInk), label+warnings[0])
	return bottom - 44
}

// column stacks the headline figures.
func (l *layout) column(a picture.Area, figures []runpage.Figure) {
	step := min(a.H/float64(len(figures)), 150)
	size := max(22, min(0.55*step-15, 56))
	for i, f := range figures {
		y := a.Y + float64(i)*step + 16
		l.Figure(a.X, y, picture.Left, a.W, picture.Regular(17, picture.SoftInk).Of(f.Label))
		y += 0.75*size + 10
		l.Figure(a.X, y, picture.Left, a.W, picture.Bold(size, picture.StrongInk).Of(f.Value), picture.Regular(18, picture.MutedInk).Of(" "+f.Unit))
		l.Figure(a.X, y+21, picture.Left, a.W, picture.Regular(15, picture.MutedInk).Of(f.Cell))
	}
}

// tiles sets the figures of a run without a matrix side by side.
func (l *layout) tiles(a picture.Area, figures []runpage.Figure, firstFill color.RGBA) {
	const gap, padding = 16, 28
	w := (a.W+gap)/float64(max(len(figures), 1)) - gap
	room := w - 2*padding
	value := func(f runpage.Figure, size float64) []picture.Span {
		return []picture.Span{picture.Bold(size, picture.StrongInk).Of(f.Value), picture.Regular(size/3, picture.MutedInk).Of(" " + f.Unit)}
	}
	size := min(0.4*a.H, 150)
	for _, f := range figures {
		size *= min(1, room/l.WidthOf(value(f, size)))
	}
	for i, f := range figures {
		x, fill := a.X+float64(i)*(w+gap), picture.Surface
		if i == 0 {
			fill = firstFill
		}
		l.Box(picture.Rect(x, a.Y, w, a.H), 12, fill)
		x, baseline := x+w/2, a.Y+a.H/2+0.36*size
		l.Figure(x, baseline-0.75*size-32, picture.Centre, room, picture.Regular(26, picture.SoftInk).Of(f.Label))
		l.Figure(x, baseline, picture.Centre, room, value(f, size)...)
		l.Figure(x, baseline+54, picture.Centre, room, picture.Regular(21, picture.MutedInk).Of(f.Cell))
	}
}

// doubtfulTile shows a lone cell that is not valid, and so makes no headline.
func (l *layout) doubtfulTile(a picture.Area, m *run.Measurement) {
	text, _, fill := l.reading(m)
	f := runpage.Figure{Label: l.run.PhaseLabel(m.Phase), Value: text, Cell: units.Cell(m.Key)}
	if m.Status.HasNumbers() {
		f.Unit = "total tok/s"
	}
	l.tiles(a, []runpage.Figure{f}, fill)
}

func (l *layout) footer(baseURL string) {
	l.Box(picture.Rect(margin, footerTop, innerWidth, 1), 0, picture.Hairline)
	const y = footerTop + 33
	_, address, _ := strings.Cut(strings.TrimSuffix(baseURL, "/"), "://")
	corner := picture.Bold(16, picture.SoftInk)
	address = l.Shorten(l.Clean(cmp.Or(address, "benchsite")), corner, innerWidth/3)
	l.Text(Width-margin, y, picture.Right, innerWidth, corner, address)
	tool := strings.TrimSpace(l.run.Tool.Name + " " + l.run.Tool.Version)
	l.Text(margin, y, picture.Left, innerWidth-l.Width(address, corner)-gutter, picture.Regular(16, picture.MutedInk), units.Join(" · ", append(l.legend, tool, phrase.Day(l.run))...))
}

// PNG appends a run's card at scale times [Width] by [Height] pixels.
func PNG(buf *bytes.Buffer, r *run.Run, opts Options, scale int) error {
	return newLayout(r, opts, true).PNG(buf, scale)
}

// SVG appends a run's card. Its text stays text, in the viewer's fonts, so it
// shows any script.
func SVG(buf *bytes.Buffer, r *run.Run, opts Options) {
	l := newLayout(r, opts, false)
	l.SVG(buf, l.title)
}
