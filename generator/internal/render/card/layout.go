package card

import (
	"cmp"
	"image/color"
	"strings"

	"benchsite/generator/internal/answer/view"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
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
	drawing
	run    *run.Run
	title  string
	accent color.RGBA
	// legend says what the matrix leaves out or marks.
	legend []string
}

func newLayout(r *run.Run, opts Options, builtInFonts bool) *layout {
	l := &layout{drawing: drawing{size: point{Width, Height}, ruler: &ruler{builtIn: builtInFonts}}, run: r, accent: accentOf(opts.Accent)}
	l.box(area{0, 0, Width, Height}, 0, paper)
	l.box(area{0, 0, Width, 8}, 0, l.accent)
	top := l.header()
	figures, grid := view.Headline(r, opts.ComfortableTPS), mainGrid(r)
	body := area{margin, top, innerWidth, l.caveat(caveats(r, grid)) - top}
	switch {
	case grid == nil:
		l.tiles(body, []view.Figure{{Label: "Nothing was measured", Value: "Failed"}}, badFill)
	case len(grid.Cells) == 1 && len(figures) > 0:
		l.tiles(body, figures, mix(paper, l.accent, 0.14))
	case len(grid.Cells) == 1:
		l.doubtfulTile(body, grid.Cells[0])
	case len(figures) == 0:
		l.chart(body, grid)
	default:
		l.column(area{body.x, body.y, figuresWidth, body.h}, figures)
		l.chart(area{body.x + figuresWidth + gutter, body.y, body.w - figuresWidth - gutter, body.h}, grid)
	}
	l.footer(opts.BaseURL)
	return l
}

// header draws the title and the line below it, and returns where they end.
func (l *layout) header() float64 {
	title, hardwareNamed := l.chooseTitle()
	l.title = title
	s := style{44, true, strongInk}
	for s.size > 32 && l.width(title, s) > innerWidth {
		s.size--
	}
	y := 42 + 0.75*s.size
	first, rest := l.split(title, s, innerWidth)
	l.text(margin, y, left, innerWidth, s, first)
	if rest != "" {
		y += 1.2 * s.size
		l.text(margin, y, left, innerWidth, s, rest)
	}
	facts := []string{view.EngineLine(l.run)}
	if !hardwareNamed {
		facts = []string{l.run.Model.Label(), l.run.Hardware.Label(), view.EngineLine(l.run)}
	}
	if about := units.Join(" · ", append(facts, cmp.Or(l.run.Label, l.run.Variant))...); about != "" {
		y += 38
		l.text(margin, y, left, innerWidth, style{22, false, mutedInk}, about)
	}
	return y + 30
}

// chooseTitle passes over a title that the fonts cannot draw for one that they
// can. It reports whether the title is the one that names model and hardware.
func (l *layout) chooseTitle() (title string, hardwareNamed bool) {
	own := strings.TrimSpace(l.clean(l.run.Title))
	untitled := *l.run
	untitled.Title = ""
	derived := strings.TrimSpace(l.clean(untitled.Heading()))
	if own == "" || strings.ContainsRune(own, undrawn) && !strings.ContainsRune(derived, undrawn) {
		return derived, true
	}
	return own, false
}

// caveats returns a run's warnings, after the reason that a lone cell has, and then its failures.
func caveats(r *run.Run, g *view.Grid) []string {
	var all []string
	if g != nil && len(g.Cells) == 1 && g.Cells[0].Reason != "" {
		all = append(all, g.Cells[0].Reason)
	}
	all = append(all, r.Warnings...)
	for _, failure := range view.Failures(r) {
		all = append(all, "An attempt failed: "+failure)
	}
	return all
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
	l.box(area{margin, bottom - 30, innerWidth, 34}, 6, warnFill)
	l.text(margin+12, bottom-7, left, innerWidth-24, style{16, false, warnInk}, label+warnings[0])
	return bottom - 44
}

// column stacks the headline figures.
func (l *layout) column(a area, figures []view.Figure) {
	step := min(a.h/float64(len(figures)), 150)
	size := max(22, min(0.55*step-15, 56))
	for i, f := range figures {
		y := a.y + float64(i)*step + 16
		l.figure(a.x, y, left, a.w, span{f.Label, style{17, false, softInk}})
		y += 0.75*size + 10
		l.figure(a.x, y, left, a.w, span{f.Value, style{size, true, strongInk}}, span{" " + f.Unit, style{18, false, mutedInk}})
		l.figure(a.x, y+21, left, a.w, span{f.Cell, style{15, false, mutedInk}})
	}
}

// tiles sets the figures of a run without a matrix side by side.
func (l *layout) tiles(a area, figures []view.Figure, firstFill color.RGBA) {
	const gap, padding = 16, 28
	w := (a.w+gap)/float64(max(len(figures), 1)) - gap
	room := w - 2*padding
	value := func(f view.Figure, size float64) []span {
		return []span{{f.Value, style{size, true, strongInk}}, {" " + f.Unit, style{size / 3, false, mutedInk}}}
	}
	size := min(0.4*a.h, 150)
	for _, f := range figures {
		size *= min(1, room/l.widthOf(value(f, size)))
	}
	for i, f := range figures {
		x, fill := a.x+float64(i)*(w+gap), surface
		if i == 0 {
			fill = firstFill
		}
		l.box(area{x, a.y, w, a.h}, 12, fill)
		x, baseline := x+w/2, a.y+a.h/2+0.36*size
		l.figure(x, baseline-0.75*size-32, centre, room, span{f.Label, style{26, false, softInk}})
		l.figure(x, baseline, centre, room, value(f, size)...)
		l.figure(x, baseline+54, centre, room, span{f.Cell, style{21, false, mutedInk}})
	}
}

// doubtfulTile shows a lone cell that is not valid, and so makes no headline.
func (l *layout) doubtfulTile(a area, m *run.Measurement) {
	text, _, fill := l.reading(m)
	f := view.Figure{Label: l.run.PhaseLabel(m.Phase), Value: text, Cell: units.Cell(m.Key)}
	if m.Status.HasNumbers() {
		f.Unit = "total tok/s"
	}
	l.tiles(a, []view.Figure{f}, fill)
}

func (l *layout) footer(baseURL string) {
	l.box(area{margin, footerTop, innerWidth, 1}, 0, hairline)
	const y = footerTop + 33
	_, address, _ := strings.Cut(strings.TrimSuffix(baseURL, "/"), "://")
	corner := style{16, true, softInk}
	address = l.shorten(l.clean(cmp.Or(address, "benchsite")), corner, innerWidth/3)
	l.text(Width-margin, y, right, innerWidth, corner, address)
	tool := strings.TrimSpace(l.run.Tool.Name + " " + l.run.Tool.Version)
	l.text(margin, y, left, innerWidth-l.width(address, corner)-gutter, style{16, false, mutedInk}, units.Join(" · ", append(l.legend, tool, words.Day(l.run))...))
}
