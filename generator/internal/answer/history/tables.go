package history

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// A View shows a stretch of one setup's runs.
type View struct {
	ID, Setup, Variant string
	Extent, Scatter    string
	Caveats            []string
	Chart              *chart.Chart
	Table              *table.Table
}

// NewView lays out the entries of h from first up to end.
func NewView(h *History, first, end int, id string, links panel.Links) *View {
	entries := h.Entries[first:end]
	v := &View{
		ID: id, Setup: h.Setup, Variant: h.Variant, Extent: units.Count(len(h.Entries), "run"),
		Caveats: comparison.AllWarnings(steps(entries)), Scatter: ScatterNote(h),
		Chart: newChart(h, entries), Table: newTable(h, entries, &links),
	}
	if len(entries) < len(h.Entries) {
		v.Extent = units.Int(first+1) + "–" + units.Int(end) + " of " + v.Extent
	}
	if n := len(h.Regressions()); n > 0 {
		v.Extent += " · " + units.Count(n, "regression")
	}
	return v
}

// newTable lays out some of a history's entries. Each figure has its own
// change beneath it. Without links, a column gives the runs' ids.
func newTable(h *History, entries []Entry, links *panel.Links) *table.Table {
	t := &table.Table{Caption: "History of " + Title(h), Class: "dense", Head: []table.Cell{{Text: "Version and date"}, {Text: "Change", Left: true}}}
	if !slices.ContainsFunc(entries, func(e Entry) bool { return Release(e.Run) != "" }) {
		t.Head[0].Text = "Date"
	}
	// A phase of one cell needs no mean beside that cell.
	phases := slices.DeleteFunc(slices.Clone(run.Phases), func(phase run.Phase) bool {
		tracked := slices.ContainsFunc(h.Tracked, func(k run.Key) bool { return k.Phase == phase })
		return !slices.ContainsFunc(steps(entries), func(c *comparison.Comparison) bool { return c.Phase(phase).Cells > lists.OneIf(tracked) })
	})
	for _, phase := range phases {
		t.Head = append(t.Head, table.Cell{Text: phase.Label(), Note: "mean"})
	}
	for _, key := range h.Tracked {
		t.Head = append(t.Head, table.Cell{Text: key.Phase.Label(), Note: units.Cell(key)})
	}
	if links == nil {
		t.Head = append(t.Head, table.Cell{Text: "Run", Left: true})
	}
	for _, e := range entries {
		row := append(t.NewRow(table.Cell{Text: phrase.Day(e.Run), Look: "wrap"}), stepCell(h, e))
		if release := shortRelease(e.Run); release != "" {
			row[0].Text, row[0].Note = release, row[0].Text
		}
		for _, phase := range phases {
			row = append(row, phaseCell(e, phase))
		}
		for _, key := range h.Tracked {
			row = append(row, trackedCell(e, key))
		}
		if links == nil {
			row = append(row, table.Cell{Text: e.Run.ID, Left: true, Code: true})
		} else {
			row[0].Href, row[1].Href = links.Run(e.Run), stepLink(e, links)
		}
		t.Body = append(t.Body, row)
	}
	return t
}

// stepLink leads to the diff that shows an entry's regression, or else its step.
func stepLink(e Entry, links *panel.Links) string {
	switch {
	case e.Regression != nil:
		return links.Diff(e.Regression.A, e.Run)
	case e.Step != nil:
		return links.Diff(e.Step.A, e.Run)
	}
	return ""
}

func stepCell(h *History, e Entry) table.Cell {
	if e.Step == nil {
		return table.Cell{Text: units.Missing, Left: true}
	}
	others := slices.DeleteFunc(slices.Clone(e.Step.Changes), func(p setup.Pair) bool {
		return p.Name == setup.SettingVersion || p.Name == setup.SettingBuild && e.Run.Engine.Version == ""
	})
	cell := table.Cell{Text: StepVerdict(e), Note: StepNote(h, e), Detail: comparison.SettingChanges(others), Left: true, Look: "step"}
	if e.Regression != nil {
		cell.Tone, cell.Look = table.Lost, "step regressed"
	}
	return cell
}

func phaseCell(e Entry, phase run.Phase) table.Cell {
	if e.Step == nil || e.Step.Phase(phase).Cells == 0 {
		return table.Cell{Text: units.Missing}
	}
	p := e.Step.Phase(phase)
	return table.Cell{Text: units.Change(p.Percent), Note: units.Fixed(p.A, 1) + " → " + units.Fixed(p.B, 1), Detail: units.Count(p.Cells, "cell")}
}

func trackedCell(e Entry, key run.Key) table.Cell {
	m := match.Find(e.Run, key)
	cell := table.Cell{Text: phrase.Reading(e.Run, m, metric.Total)}
	if m != nil && m.Status == run.Suspect {
		cell.Tone, cell.Note = table.Suspect, "suspect"
	}
	if e.Step != nil {
		if ratio, ok := Speed(e.Run, key).Over(Speed(e.Step.A, key)).Get(); ok {
			cell.Note = units.Change(metric.Percent(ratio))
		}
	}
	return cell
}

// newChart draws each tracked cell against its first value, which lets one
// request and the peak share an axis.
func newChart(h *History, entries []Entry) *chart.Chart {
	c := &chart.Chart{Title: "Speed against the first run", X: newAxis(entries), Y: chart.Axis{Change: true}}
	for style, key := range h.Tracked {
		series := chart.Series{Name: key.Phase.Label() + ", " + units.Cell(key), Style: style}
		start := 0.0
		for i := 0; i < len(h.Entries) && start == 0; i++ {
			start = Speed(h.Entries[i].Run, key).Or(0)
		}
		for i, e := range entries {
			speed, ok := Speed(e.Run, key).Get()
			if !ok {
				continue
			}
			point := chart.Point{X: float64(i), Y: (speed/start - 1) * 100, Label: units.Fixed(speed, 1) + " tok/s", Marked: e.Regression.In(key.Phase)}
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

// newAxis names entries by version, or by date where the version stays the same.
func newAxis(entries []Entry) chart.Axis {
	title := "Date"
	if shortRelease(entries[0].Run) != shortRelease(entries[len(entries)-1].Run) {
		title = "Engine version"
	}
	return chart.Axis{Title: title, Label: func(x float64) string {
		const longest = 18
		r := entries[int(x)].Run
		if title == "Date" {
			return cmp.Or(phrase.Day(r), shortRelease(r))
		}
		return units.CutEnd(cmp.Or(shortRelease(r), phrase.Day(r)), longest)
	}}
}

// NewRegression lays out a regression of a history.
func NewRegression(h *History, r *Regression, links panel.Links) comparison.Item {
	return comparison.NewItem(r.Comparison, Title(h), Fall(r), units.Join(" ", Occasion(r)+".", Aftermath(r)), links)
}
