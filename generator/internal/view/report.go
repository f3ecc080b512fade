package view

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/chart"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
)

// A Report is all that a run's page says about the run itself.
type Report struct {
	Run        *run.Run
	Title      string
	EngineLine string
	Shape      string
	Headline   []Figure
	Cards      []Card
	Command    template.HTML
	// Settings are those that the tool recorded, for a run without a command.
	Settings []run.Setting
	Sections []*Section
	Charts   []*chart.Chart
	Capacity *Capacity

	Measurements *table.Table
	// Preface goes above the table of all measurements, and Footnotes below it.
	Preface   string
	Footnotes []string
}

// Options are the settings of a site that shape a report.
type Options struct {
	Currency       string
	ComfortableTPS float64
}

// NewReport lays out a run.
func NewReport(r *run.Run, options Options) *Report {
	grids := Grids(r)
	report := &Report{
		Run:        r,
		Title:      r.Heading(),
		EngineLine: EngineLine(r),
		Shape:      Shape(grids),
		Headline:   Headline(r, options.ComfortableTPS),
		Cards:      Cards(r, options.Currency),
		Command:    Command(r.Launch),
		Charts:     Charts(r, grids),
		Capacity:   NewCapacity(r, options.ComfortableTPS),
		Preface:    preface(r),
	}
	if r.Launch.Command == "" {
		report.Settings = slices.DeleteFunc(slices.Clone(r.Launch.Settings), func(s run.Setting) bool { return s.Incidental })
	}
	var cells []*run.Measurement
	seen := map[run.Phase]int{}
	for _, g := range grids {
		id := strings.ReplaceAll(string(g.Phase), "_", "-")
		if seen[g.Phase]++; seen[g.Phase] > 1 {
			id += "-" + strconv.Itoa(seen[g.Phase])
		}
		report.Sections = append(report.Sections, newSection(r, g, id, options.Currency))
		cells = append(cells, g.Cells...)
	}
	for i := 1; i < len(report.Sections); i++ {
		report.Sections[i-1].NotesFollow = slices.Equal(report.Sections[i-1].Footnotes, report.Sections[i].Footnotes)
	}
	if len(cells) > 0 {
		report.Measurements = measurementTable(r, cells, options.Currency)
	}
	if slices.ContainsFunc(cells, func(m *run.Measurement) bool { return m.Status == run.OverCapacity }) {
		report.Footnotes = []string{overCapacityNote}
	}
	return report
}

// preface joins the footnotes that hold for every phase.
func preface(r *run.Run) string {
	var notes []string
	for _, note := range r.Method.Footnotes {
		if note.Phase == "" {
			notes = append(notes, joinKnown(": ", note.Tool, note.Text))
		}
	}
	return strings.Join(notes, " ")
}

// Summary describes the run in a sentence or two, for link previews.
func (r *Report) Summary() string {
	var figures []string
	for _, f := range r.Headline {
		figures = append(figures, f.Label+": "+f.Value+" "+f.Unit)
	}
	return joinKnown(". ", r.EngineLine, strings.Join(figures, "; "), r.Shape) + "."
}
