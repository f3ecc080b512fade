package ranking

import (
	"html/template"
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/phrase"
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

// An Overlayer draws a set of runs. The lines that show at first differ in colour.
type Overlayer struct {
	// Runs are in the order in which they get a line, and Name names them.
	Runs []*run.Run
	Name func(*run.Run) setup.Label
	Href func(*run.Run) string
}

// UnderLoad returns an overlay for each of the commonest rows among cells in
// which the runs were measured at several loads.
func (o *Overlayer) UnderLoad(cells []SharedCell) []*Overlay {
	var rows []run.Key
	loads := map[run.Key]int{}
	for _, cell := range cells {
		row := match.RowOf(cell.Key)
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
		frontier := Frontier(o.Runs, row)
		lines, note := o.lines(o.frontierFirst(frontier), 1, func(m *run.Measurement) bool {
			return m.RequestRate == 0 && m.Shape().SameRow(run.Shape{Key: row})
		})
		overlay := &Overlay{Label: units.Row(row), Subtitle: row.Phase.Label() + " at " + phrase.Lengths(row) + note}
		tradeoff := chart.Tradeoff(lines, metric.PerRequest)
		tradeoff.Title = "Speed frontier"
		if tradeoff.Note = "tok/s per request"; len(frontier) > 1 { // One point draws no band.
			tradeoff.Note += "; no run beats the grey band in both speeds"
		}
		tradeoff.Series = append([]chart.Series{o.band(frontier)}, tradeoff.Series...)
		o.fill(overlay, lines, chart.AgainstLoad(lines, metric.Total, false), chart.AgainstLoad(lines, metric.PerRequest, false), tradeoff, chart.AgainstLoad(lines, metric.TTFT, false))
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
		o.fill(overlay, lines, chart.AgainstContext(lines, metric.Total), chart.AgainstContext(lines, metric.TTFT))
		if len(overlay.Charts) > 0 {
			overlays = append(overlays, overlay)
		}
	}
	return overlays
}

// lines returns the lines of the first runs that have at least least wanted
// cells, and a note on what they leave out or join.
func (o *Overlayer) lines(runs []*run.Run, least int, wanted func(*run.Measurement) bool) (lines []chart.Line, note string) {
	total := 0
	var joined []string
	var cells []*run.Measurement
	for _, r := range runs {
		cells = cells[:0]
		for i := range r.Measurements {
			if m := &r.Measurements[i]; m.Status == run.Valid && wanted(m) {
				cells = append(cells, m)
			}
		}
		if len(cells) < least {
			continue
		}
		if total++; total > mostLines {
			continue
		}
		curves := slices.DeleteFunc(curvesOf(cells), func(cells []*run.Measurement) bool { return len(cells) < least })
		for _, cells := range curves {
			name, first := o.Name(r).String(), cells[0]
			if slices.ContainsFunc(cells, func(m *run.Measurement) bool { return m.Test != first.Test }) {
				for _, m := range cells {
					joined = append(joined, units.Test(m.Test))
				}
			}
			if len(curves) > 1 {
				name = units.Join(" · ", name, first.Tool, units.Test(first.Test), newTokens(first))
			}
			lines = append(lines, chart.Line{Name: name, Run: r, Cells: cells})
		}
	}
	// Whole curves are shown before lone points.
	slices.SortStableFunc(lines, func(a, b chart.Line) int { return min(len(b.Cells), 2) - min(len(a.Cells), 2) })
	for i := range lines {
		if lines[i].Style, lines[i].Hidden = i, i >= linesAtFirst; i >= frontierStyle {
			lines[i].Style++
		}
	}
	if total > mostLines {
		note = " · the first " + units.Int(mostLines) + " of " + units.Count(total, "run")
	}
	if joined != nil {
		slices.Sort(joined)
		note += " · a curve joins the tests " + phrase.And(slices.DeleteFunc(slices.Compact(joined), func(name string) bool { return name == "" }))
	}
	return lines, note
}

// curvesOf sorts a run's cells into those that a line may join.
// Workloads share a line unless two were measured at one place.
func curvesOf(cells []*run.Measurement) (curves [][]*run.Measurement) {
	for _, alike := range lists.Grouped(cells, func(m *run.Measurement) [2]string { return [2]string{m.Tool, newTokens(m)} }) {
		if len(lists.Grouped(alike, func(m *run.Measurement) run.Key { return m.Key })) == len(alike) {
			curves = append(curves, alike)
		} else {
			curves = append(curves, lists.Grouped(alike, func(m *run.Measurement) run.Test { return m.Test })...)
		}
	}
	return curves
}

// newTokens names the length of a prefill at depth, and is empty for any other cell.
func newTokens(m *run.Measurement) string {
	if m.Phase != run.Prefill || m.CachedTokens == 0 {
		return ""
	}
	return units.Tokens(m.Context-m.CachedTokens) + " new tokens"
}

// frontierFirst orders the runs so that those which make a frontier get a line.
func (o *Overlayer) frontierFirst(frontier []Point) []*run.Run {
	var first, rest []*run.Run
	for _, r := range o.Runs {
		if slices.ContainsFunc(frontier, func(p Point) bool { return p.Run == r }) {
			first = append(first, r)
		} else {
			rest = append(rest, r)
		}
	}
	return append(first, rest...)
}

func (o *Overlayer) band(frontier []Point) chart.Series {
	series := chart.Series{Name: "Frontier", Style: frontierStyle, Band: true}
	for _, p := range frontier {
		series.Points = append(series.Points, chart.Point{X: p.Total, Y: p.PerRequest, Label: o.Name(p.Run).String() + ", " + units.Load(p.Cell.Key)})
	}
	return series
}

// fill gives the overlay those of charts that have a curve, and their legend.
func (o *Overlayer) fill(overlay *Overlay, lines []chart.Line, charts ...*chart.Chart) {
	legend, hrefs := make([]chart.Series, len(lines)), map[string]string{}
	for i, line := range lines {
		hrefs[line.Name] = o.Href(line.Run)
		legend[i] = chart.Series{Name: line.Name, Style: line.Style, Hidden: line.Hidden, Href: hrefs[line.Name]}
	}
	for _, c := range charts {
		if !chart.HasCurve(c) {
			continue
		}
		for i := range c.Series {
			c.Series[i].Href = hrefs[c.Series[i].Name]
		}
		c.SharesLegend, overlay.Charts = true, append(overlay.Charts, c)
	}
	overlay.Legend = chart.Legend(legend[:min(linesAtFirst, len(legend))])
	if len(legend) > linesAtFirst {
		overlay.MoreLegend = chart.Legend(legend[linesAtFirst:])
	}
}
