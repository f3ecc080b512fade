package view

import (
	"html/template"
	"slices"

	"benchsite/generator/internal/chart"
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// An Overlay is charts that draw several runs over each other, with one legend.
type Overlay struct {
	Label    string // on the switch between overlays
	Subtitle string
	Charts   []*chart.Chart
	// Legend is of the lines that show at first, and MoreLegend of any others.
	Legend, MoreLegend template.HTML
}

// How much an overlay draws. More would be neither legible nor small.
const (
	mostOverlays = 6 // what the theme's switch can show
	mostLines    = 24
	linesAtFirst = 5
)

// frontierStyle is the theme's grey, which no run then takes.
const frontierStyle = 4

// An Overlayer draws a set of runs, each in one style throughout.
type Overlayer struct {
	// Runs are in the order in which they get a line, and Names names them.
	Runs  []*run.Run
	Names map[*run.Run]string

	styles map[*run.Run]int
}

// UnderLoad returns an overlay for each of the commonest rows among cells in
// which the runs were measured at several loads.
func (o *Overlayer) UnderLoad(cells []compare.SharedCell) []*Overlay {
	var rows []run.Key
	loads := map[run.Key]int{}
	for _, cell := range cells {
		row := rowOf(cell.Key)
		row.Phase = cell.Phase
		if cell.Phase != run.Prefill && cell.Concurrency > 0 {
			if loads[row]++; loads[row] == 2 && len(rows) < mostOverlays {
				rows = append(rows, row)
			}
		}
	}
	slices.SortFunc(rows, run.Key.Compare)
	var overlays []*Overlay
	for _, row := range rows {
		frontier := compare.Frontier(o.Runs, row)
		lines, note := o.lines(o.frontierFirst(frontier), 1, func(m *run.Measurement) bool {
			return m.Phase == row.Phase && m.RequestRate == 0 && m.CachedTokens == row.CachedTokens &&
				run.SameLength(m.Context, row.Context, m.MeanLengths) && run.SameLength(m.OutputLength, row.OutputLength, m.MeanLengths)
		})
		overlay := &Overlay{Label: units.Row(row), Subtitle: row.Phase.Label() + " at " + rowLabel(row) + note}
		tradeoff := Tradeoff(lines)
		tradeoff.Title = "Speed frontier"
		if tradeoff.Note = "tok/s per request"; len(frontier) > 1 { // One point draws no band.
			tradeoff.Note += "; no run beats the grey band in both speeds"
		}
		tradeoff.Series = append([]chart.Series{o.band(frontier)}, tradeoff.Series...)
		overlay.fill(lines, AgainstLoad(lines, metric.Total, false), AgainstLoad(lines, metric.PerRequest, false), tradeoff, AgainstLoad(lines, metric.TTFT, false))
		if len(overlay.Charts) > 0 {
			overlays = append(overlays, overlay)
		}
	}
	return overlays
}

// AgainstContext returns an overlay for each phase in which single requests
// were measured at several contexts.
func (o *Overlayer) AgainstContext() []*Overlay {
	var overlays []*Overlay
	for _, kind := range []struct {
		label, subtitle string
		phase           run.Phase
		atDepth         bool
	}{
		{"Decode", "Decode, one request", run.Decode, false},
		{"Prefill", "Prefill of a whole prompt, one request", run.Prefill, false},
		{"Prefill at depth", "Prefill of new tokens after cached ones, one request", run.Prefill, true},
	} {
		lines, note := o.lines(o.Runs, 2, func(m *run.Measurement) bool {
			return m.Phase == kind.phase && m.Concurrency == 1 && (m.Phase != run.Prefill || (m.CachedTokens > 0) == kind.atDepth)
		})
		overlay := &Overlay{Label: kind.label, Subtitle: kind.subtitle + note}
		overlay.fill(lines, AgainstContext(lines, metric.Total), AgainstContext(lines, metric.TTFT))
		if len(overlay.Charts) > 0 {
			overlays = append(overlays, overlay)
		}
	}
	return overlays
}

// lines returns a line for the first runs that have at least least wanted
// cells, and a note when there are more such runs.
func (o *Overlayer) lines(runs []*run.Run, least int, wanted func(*run.Measurement) bool) (lines []Line, note string) {
	total := 0
	for _, r := range runs {
		var cells []*run.Measurement
		for i := range r.Measurements {
			m := &r.Measurements[i]
			if m.Status == run.Valid && wanted(m) && (len(cells) == 0 || sameCurve(cells[0], m)) {
				cells = append(cells, m)
			}
		}
		if len(cells) < least {
			continue
		}
		if total++; total <= mostLines {
			lines = append(lines, Line{Name: o.Names[r], Style: o.style(r), Run: r, Cells: cells})
		}
	}
	// Whole curves are shown before lone points.
	slices.SortStableFunc(lines, func(a, b Line) int { return min(len(b.Cells), 2) - min(len(a.Cells), 2) })
	for i := linesAtFirst; i < len(lines); i++ {
		lines[i].Hidden = true
	}
	if total > mostLines {
		note = " · the first " + units.Int(mostLines) + " of " + units.Count(total, "run")
	}
	return lines, note
}

// sameCurve reports whether a line may join two cells of a run.
func sameCurve(a, b *run.Measurement) bool {
	return a.Tool == b.Tool && a.Workload == b.Workload &&
		(a.CachedTokens == 0 || a.Phase != run.Prefill || a.Context-a.CachedTokens == b.Context-b.CachedTokens)
}

func (o *Overlayer) style(r *run.Run) int {
	if o.styles == nil {
		o.styles = map[*run.Run]int{}
	}
	if _, ok := o.styles[r]; !ok {
		style := len(o.styles)
		if style >= frontierStyle {
			style++
		}
		o.styles[r] = style
	}
	return o.styles[r]
}

// frontierFirst orders the runs so that those which make a frontier get a line.
func (o *Overlayer) frontierFirst(frontier []compare.Point) []*run.Run {
	var first, rest []*run.Run
	for _, r := range o.Runs {
		if slices.ContainsFunc(frontier, func(p compare.Point) bool { return p.Run == r }) {
			first = append(first, r)
		} else {
			rest = append(rest, r)
		}
	}
	return append(first, rest...)
}

func (o *Overlayer) band(frontier []compare.Point) chart.Series {
	series := chart.Series{Name: "Frontier", Style: frontierStyle, Band: true}
	for _, p := range frontier {
		series.Points = append(series.Points, chart.Point{X: p.Total, Y: p.PerRequest, Label: o.Names[p.Run] + ", " + units.Load(p.Cell.Key)})
	}
	return series
}

// fill gives the overlay those of charts that have a curve, and their legend.
func (overlay *Overlay) fill(lines []Line, charts ...*chart.Chart) {
	for _, c := range charts {
		if HasCurve(c) {
			c.SharesLegend = true
			overlay.Charts = append(overlay.Charts, c)
		}
	}
	legend := make([]chart.Series, len(lines))
	for i, line := range lines {
		legend[i] = chart.Series{Name: line.Name, Style: line.Style, Hidden: line.Hidden}
	}
	overlay.Legend = chart.Legend(legend[:min(linesAtFirst, len(legend))])
	if len(legend) > linesAtFirst {
		overlay.MoreLegend = chart.Legend(legend[linesAtFirst:])
	}
}
