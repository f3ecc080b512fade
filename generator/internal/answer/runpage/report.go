package runpage

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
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
	Sections []*panel.Section
	Charts   []*chart.Chart
	Capacity *Capacity

	// Failures are the reasons of the run's failed attempts, each once.
	Failures []string

	// Tables list all measurements. Preface goes above them, and Footnotes below.
	Tables    []*table.Table
	Preface   string
	Footnotes []string

	grids    []*Grid
	currency string
}

// Options are the settings of a site that shape a report.
type Options struct {
	Currency       string
	ComfortableTPS float64
}

// NewReport lays out a run.
func NewReport(r *run.Run, options Options) *Report {
	grids := Grids(r)
	groups := groupWorkloads(grids)
	report := &Report{
		Run:        r,
		Title:      Title(r),
		EngineLine: phrase.EngineLine(r),
		Shape:      Shape(grids),
		Headline:   Headline(r, options.ComfortableTPS),
		Cards:      Cards(r, options.Currency),
		Command:    Command(r.Launch),
		Charts:     pageCharts(r, plottings(r, groups)),
		Capacity:   newCapacity(r, options.ComfortableTPS),
		Preface:    preface(r),
		Failures:   Failures(r),
		grids:      grids,
		currency:   options.Currency,
	}
	if r.Launch.Command == "" {
		report.Settings = slices.DeleteFunc(slices.Clone(r.Launch.Settings), func(s run.Setting) bool { return s.Incidental })
	}
	var cells []*run.Measurement
	for _, w := range groups {
		report.Sections = append(report.Sections, w.sections(r, options.Currency)...)
		cells = append(cells, w.cells...)
	}
	for i := 1; i < len(report.Sections); i++ {
		report.Sections[i-1].NotesFollow = slices.Equal(report.Sections[i-1].Footnotes, report.Sections[i].Footnotes)
	}
	if len(cells) == 0 {
		if report.Shape = "Nothing was measured"; len(report.Headline) > 0 {
			report.Shape = "No speed was measured"
		}
		return report
	}
	report.Tables = measurementTables(r, cells, options.Currency)
	if slices.ContainsFunc(cells, func(m *run.Measurement) bool { return m.Status == run.OverCapacity }) {
		report.Footnotes = []string{overCapacityNote}
	}
	return report
}

// EverySection returns Sections, and then those of the workloads that the page shows only side by side.
func (r *Report) EverySection() []*panel.Section {
	sections := slices.Clone(r.Sections)
	for _, g := range r.grids {
		if !slices.ContainsFunc(r.Sections, func(s *panel.Section) bool { return s.ID == g.ID }) {
			sections = append(sections, newSection(r.Run, g, r.currency))
		}
	}
	return sections
}

// Title returns a run's heading, with the label or variant that tells it from its neighbours.
func Title(r *run.Run) string {
	heading, name := r.Heading(), cmp.Or(r.Label, r.Variant)
	switch {
	case name == "", r.Title != "" && (r.Label == "" || strings.Contains(r.Title, r.Label)):
		return heading
	case r.Title == "" && r.Model.Label() == "": // The heading would be its id.
		return units.Join(" on ", name, r.Hardware.Label())
	}
	return heading + " · " + name
}

// Failures returns the reasons of a run's failed attempts, each once with its count.
func Failures(r *run.Run) []string {
	var failures []string
	for _, same := range lists.Grouped(r.FailedAttempts, func(a run.Attempt) string { return a.Reason }) {
		reason := cmp.Or(same[0].Reason, "No reason was recorded")
		if len(same) > 1 {
			reason += " (" + units.Count(len(same), "attempt") + ")"
		}
		failures = append(failures, reason)
	}
	return failures
}

// preface joins the footnotes that hold for every phase.
func preface(r *run.Run) string {
	hasOutput := slices.ContainsFunc(r.Measurements, func(m run.Measurement) bool { return m.Phase != run.Prefill })
	var notes []string
	for _, note := range r.Method.Footnotes {
		if !hasOutput {
			note.Text, _, _ = strings.Cut(note.Text, run.TotalIsOutput)
		}
		if text := strings.TrimSpace(note.Text); note.Phase == "" && text != "" {
			notes = append(notes, units.Join(": ", note.Tool, text))
		}
	}
	return strings.Join(notes, " ")
}

// Summary describes the run in a sentence or two, for link previews.
func (r *Report) Summary() string {
	figures := lists.Mapped(r.Headline, func(f Figure) string { return f.Label + ": " + f.Text() })
	return units.Join(". ", r.EngineLine, strings.Join(figures, "; "), r.Shape) + "."
}
