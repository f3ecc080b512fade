package runpage

import (
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/table"
)

const overCapacityNote = "Over capacity: not run because this many requests at this context would exceed the server's KV cache."

// A section is one that is being filled. It numbers the reasons of its cells as they come.
type section struct{ panel.Section }

// newSection shows a grid as a heat map, as bars when it has one load and no sweep of lengths, or
// as a list when it is sparse, has one cell, or has no speed to draw bars of.
func newSection(r *run.Run, g *Grid, currency string) *panel.Section {
	s := &section{panel.Section{ID: g.ID, Phase: g.Phase, Title: g.Title(r)}}
	switch _, replies := g.sweep(); {
	case len(g.Cells) == 1 || g.Sparse() || len(g.Loads) == 1 && !hasSpeed(r, g.Cells):
		s.Panels = []panel.Panel{s.list(r, g)}
	case len(g.Loads) == 1 && replies == nil:
		s.Panels = []panel.Panel{s.bars(r, g, totalOf(g.Phase, r, g.Cells))}
	default:
		s.Panels = s.heatMaps(r, g, mainMetrics(r, g.Phase, g.Cells, metric.Energy, metric.Price.In(currency)))
	}
	s.Subtitle, s.Footnotes = s.Panels[0].Subtitle, sectionNotes(r, g, g.Cells)
	if metric.Energy.Measured(r, g.Cells) {
		s.Footnotes = append(s.Footnotes, metric.EnergyNote(g.Phase))
	}
	if metric.Price.Measured(r, g.Cells) {
		s.Footnotes = append(s.Footnotes, metric.PriceNote(g.Phase))
	}
	return &s.Section
}

// figure fills a table cell with a metric of m, or with why there is none.
func (s *section) figure(r *run.Run, m *run.Measurement, measure *metric.Metric) table.Cell {
	switch {
	case m == nil:
		return table.Cell{Text: units.Missing, Tone: table.Absent}
	case !m.Status.HasNumbers():
		return table.Cell{Text: m.Status.Label() + s.mark(m), Tone: table.ToneOf(m.Status)}
	}
	cell := table.Cell{Text: measure.Text(r, m), Detail: spread(r, m, measure)}
	if m.Status == run.Suspect {
		cell.Tone, cell.Detail = table.Suspect, units.Join(" · ", "Suspect"+s.mark(m), cell.Detail)
	}
	return cell
}

// mark lists the reason of a cell, which may be nil, and returns its raised number.
func (s *section) mark(m *run.Measurement) string {
	if m == nil || m.Reason == "" || m.Status == run.Valid || m.Status == run.OverCapacity {
		return ""
	}
	s.Reasons = lists.AppendNew(s.Reasons, m.Reason)
	number := strconv.Itoa(slices.Index(s.Reasons, m.Reason) + 1)
	return "\u2009" + strings.Map(func(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }, number)
}

// spread writes the range and count of a cell's repeats, or else the deviation
// that its tool reported.
func spread(r *run.Run, m *run.Measurement, measure *metric.Metric) string {
	switch low, high, n := measure.Range(r, m); {
	case n > 1:
		return units.Figure(run.Of(low), measure.Decimals, "") + "–" + units.Figure(run.Of(high), measure.Decimals, "") + " · n=" + strconv.Itoa(n)
	case measure.Name == metric.Total.Name && m.TotalTPSStddev.Or(0) > 0:
		return "± " + units.Figure(m.TotalTPSStddev, measure.Decimals, "")
	}
	return ""
}

func ttftNote(m *run.Measurement) string {
	if m == nil || !m.TTFTMs.Known() {
		return ""
	}
	return units.Figure(m.TTFTMs, 0, "ms TTFT")
}

// sectionNotes explains the marks that occur among cells, and then what their tool says of a grid's figures.
func sectionNotes(r *run.Run, g *Grid, cells []*run.Measurement) []string {
	var notes []string
	for _, note := range []struct {
		text    string
		applies func(*run.Measurement) bool
	}{
		{overCapacityNote, func(m *run.Measurement) bool { return m.Status == run.OverCapacity }},
		{
			"Suspect: measured, but not as stated. Such cells are left out of charts, rankings and comparisons.",
			func(m *run.Measurement) bool { return m.Status == run.Suspect },
		},
		{
			"A repeated cell shows the median, then the range and the number (n) of the repeats behind it.",
			func(m *run.Measurement) bool { return len(m.Repeats) > 0 },
		},
		{
			"± is the standard deviation over the tool's own repetitions.",
			func(m *run.Measurement) bool { return len(m.Repeats) == 0 && m.TotalTPSStddev.Or(0) > 0 },
		},
		{
			"Lengths are approximate: cells share a row when their measured mean lengths are near each other.",
			func(m *run.Measurement) bool { return m.MeanLengths },
		},
	} {
		if slices.ContainsFunc(cells, note.applies) {
			notes = append(notes, note.text)
		}
	}
	for _, note := range r.Method.Footnotes {
		if note.Phase == g.Phase && (note.Tool == "" || note.Tool == g.Tool) {
			notes = append(notes, note.Text)
		}
	}
	return notes
}
