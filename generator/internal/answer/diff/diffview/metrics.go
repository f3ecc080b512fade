package diffview

import (
	"slices"
	"strings"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// mostMatrices bounds the metrics that a phase shows cell by cell, since a diff
// is drawn for nearly every run. The table of means has them all.
const mostMatrices = 3

// usualMetrics are shown cell by cell where the answer leaves room for them.
var usualMetrics = metric.Set{metric.PerRequest, metric.TTFT, metric.ITL}

// newSection shows one phase of a diff. With the address of the compare page,
// each mean leads to its metric's cells.
func newSection(d *diff.Difference, g *diff.Grid, address string) *panel.Section {
	s := &panel.Section{ID: strings.ReplaceAll(string(g.Phase), "_", "-"), Phase: g.Phase, Title: g.Phase.Label()}
	shown, trends := answerMetrics(d, g.Phase), phaseTrends(d, g.Phase)
	alone := len(g.Loads) == 1 && g.Loads[0].Concurrency == 1
	for _, m := range usualMetrics {
		is := func(other metric.Metric) bool { return other.Name == m.Name }
		has := slices.ContainsFunc(trends, func(t diff.Trend) bool { return is(t.Metric) })
		if has && !slices.ContainsFunc(shown, is) && (!alone || !is(metric.PerRequest)) {
			shown = append(shown, m)
		}
	}
	for _, m := range shown[:min(len(shown), mostMatrices)] {
		s.Panels = append(s.Panels, metricPanel(d, g, m))
	}
	if len(trends) > len(s.Panels) {
		s.Panels = append(s.Panels, meansPanel(d, g.Phase, address))
	}
	return s
}

// answerMetrics returns the metrics of a phase that a diff's sentence is about: the total
// or what stands in for it, after the first latency that leads and before the others.
func answerMetrics(d *diff.Difference, phase run.Phase) []metric.Metric {
	list := []metric.Metric{metric.Total}
	for _, move := range d.Moves() {
		switch {
		case move.Phase != phase:
		case move.StandsIn:
			list[0] = move.Metric
		case move.Leads && list[0].Name == metric.Total.Name:
			list = slices.Insert(list, 0, move.Metric)
		case !move.Metric.IsScore:
			list = append(list, move.Metric)
		}
	}
	return list
}

func phaseTrends(d *diff.Difference, phase run.Phase) []diff.Trend {
	trends := d.Trends()
	inPhase := func(t diff.Trend) bool { return t.Phase == phase }
	return trends[max(0, slices.IndexFunc(trends, inPhase)):][:lists.Count(trends, inPhase)]
}

// meansPanel shows every metric that both runs have in a phase, a row for each.
func meansPanel(d *diff.Difference, phase run.Phase, address string) panel.Panel {
	trends := phaseTrends(d, phase)
	t := &table.Table{
		Caption: phase.Label() + ": All metrics", Class: "means change", Head: table.Texts("Metric", "A", "B", "Change", "Cells"),
		Height: len(trends), At: func(row, column int) table.Cell { return trendCell(&trends[row], column, address) },
	}
	return panel.Panel{Label: "All metrics", Subtitle: diff.Phrases["means"], Table: t}
}

func trendCell(trend *diff.Trend, column int, address string) (cell table.Cell) {
	count := func(n int, way string) string { return phrase.UnlessZero(n, units.Int(n)+" "+way) }
	switch m := &trend.Metric; {
	case column == 0:
		cell.Text = phrase.Aside(m.Label, m.Unit)
		if address != "" {
			cell.Href = address + "&metric=" + m.Name
		}
	case column == 1:
		cell.Text = phrase.Figure(run.Of(trend.A), trend.Phase, m.Decimals)
	case column == 2:
		cell.Text = phrase.Figure(run.Of(trend.B), trend.Phase, m.Decimals)
	case column == 3 && trend.Mixed:
		cell = table.Cell{Text: "Mixed", Tone: table.Same}
	case column == 3:
		cell = ChangeCell(trend.Change())
	default:
		cell.Text = units.Join(": ", units.Int(trend.Cells), units.Join(", ", count(trend.Faster.Cells, "better"), count(trend.Slower.Cells, "worse")))
	}
	return cell
}
