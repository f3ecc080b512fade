package view

import (
	"cmp"
	"strings"

	"benchsite/generator/internal/chart"
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// A History shows a stretch of one setup's runs.
type History struct {
	ID, Setup, Variant string
	Extent             string
	Caveats            []string
	Chart              *chart.Chart
	Table              *table.Table
}

// NewHistory lays out the entries of h from first up to end.
func NewHistory(h *compare.History, first, end int, id string, links Links) *History {
	entries := h.Entries[first:end]
	v := &History{
		ID: id, Setup: h.Setup, Variant: h.Variant, Extent: units.Count(len(h.Entries), "run"), Caveats: h.Caveats(),
		Chart: historyChart(h, entries), Table: historyTable(h, entries, links),
	}
	if len(entries) < len(h.Entries) {
		v.Extent = units.Int(first+1) + "–" + units.Int(end) + " of " + v.Extent
	}
	if n := h.Regressions(); n > 0 {
		v.Extent += " · " + units.Count(n, "regression")
	}
	return v
}

func historyTable(h *compare.History, entries []compare.Entry, links Links) *table.Table {
	t := &table.Table{Caption: "History of " + h.Title(), Class: "dense", Head: []table.Cell{{Text: "Version and date"}, {Text: "Change", Left: true}}}
	for _, key := range h.Tracked {
		phase, load, _ := strings.Cut(compare.TrackedLabel(key), ", ")
		t.Head = append(t.Head, table.Cell{Text: phase, Note: load})
	}
	for _, e := range entries {
		when := table.Cell{Text: cmp.Or(e.Version(), e.Day()), Href: links.Run(e.Run), Look: "wrap"}
		if e.Version() != "" {
			when.Note = e.Day()
		}
		row := append(make([]table.Cell, 0, len(t.Head)), when, stepCell(e, links))
		for _, key := range h.Tracked {
			row = append(row, table.Cell{Text: e.Reading(key)})
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// unbroken lets a narrow column break a list only after its commas.
var unbroken = strings.NewReplacer(", ", ", ", " ", "\u00a0")

func stepCell(e compare.Entry, links Links) table.Cell {
	if e.Step == nil {
		return table.Cell{Text: units.Missing, Left: true}
	}
	text := unbroken.Replace(e.Step.Brief())
	cell := table.Cell{Text: sentenceCase(text), Href: links.Diff(e.Step.A, e.Run), Left: true, Look: "step"}
	if e.Regressed() {
		cell.Note, cell.Look = "▼ Regression", "step regressed"
	}
	for _, change := range e.Changed {
		if change.Name != setup.SettingVersion {
			cell.Detail = joinKnown("; ", cell.Detail, change.String())
		}
	}
	return cell
}

// historyChart draws each tracked cell against its first value, which lets one
// request and the peak share an axis.
func historyChart(h *compare.History, entries []compare.Entry) *chart.Chart {
	c := &chart.Chart{Title: "Speed against the first run", X: historyAxis(entries), Y: chart.Axis{Change: true}}
	for style, key := range h.Tracked {
		series := chart.Series{Name: compare.TrackedLabel(key), Style: style}
		start := 0.0
		for i := 0; i < len(h.Entries) && start == 0; i++ {
			start = h.Entries[i].Speed(key).Or(0)
		}
		for i, e := range entries {
			speed, ok := e.Speed(key).Get()
			if !ok {
				continue
			}
			point := chart.Point{X: float64(i), Y: (speed/start - 1) * 100, Label: units.Fixed(speed, 1) + " tok/s", Marked: e.Regressed()}
			if point.Marked {
				point.Label += " · regression"
				c.Note = "regressions are ringed"
			}
			series.Points = append(series.Points, point)
		}
		c.Series = append(c.Series, series)
	}
	return c
}

// historyAxis names entries by version, or by date where the version stays the same.
func historyAxis(entries []compare.Entry) chart.Axis {
	title := "Date"
	if entries[0].Version() != entries[len(entries)-1].Version() {
		title = "Engine version"
	}
	return chart.Axis{Title: title, Label: func(x float64) string {
		const longest = 18
		e := entries[int(x)]
		if title == "Date" {
			return cmp.Or(e.Day(), e.Version())
		}
		label := []rune(cmp.Or(e.Version(), e.Day()))
		if len(label) > longest {
			return string(label[:longest-1]) + "…"
		}
		return string(label)
	}}
}

// NewRegression lays out an entry that is a regression.
func NewRegression(h *compare.History, e compare.Entry, links Links) Step {
	return newStep(e.Step, h.Title(), e.Step.Cause(), e.Occasion(), links)
}
