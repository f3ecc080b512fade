package site

import (
	"bytes"
	"html/template"

	"benchsite/generator/internal/answer/diff/diffview"
	"benchsite/generator/internal/answer/export"
	"benchsite/generator/internal/answer/runpage"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/script"
)

// runPage is the data of run.html.
type runPage struct {
	*runpage.Report
	Notes template.HTML
	// Markdown is the run as a post, escaped, for the button that copies it.
	Markdown template.HTML
	// Related leads to the comparisons that this run is part of.
	Related []link
}

// runPageIDs are the ids that run.html uses, which notes must not take.
var runPageIDs = append([]string{"notes", "launch", "prefill", "decode", "end-to-end", "charts", "capacity", "measurements", "markdown", "failures"}, layoutIDs...)

func runDir(r *run.Run) string  { return "runs/" + r.ID + "/" }
func runPath(r *run.Run) string { return runDir(r) + "index.html" }

func (s *Site) planRuns() {
	for _, r := range s.Runs {
		s.add(runPath(r), func(buf *bytes.Buffer) error { return s.renderRun(buf, s.newPage(runPath(r), "run.html"), r) })
		s.add(runDir(r)+"run.json", func(buf *bytes.Buffer) error { return export.RunJSON(buf, r) })
		s.add(runDir(r)+"measurements.csv", func(buf *bytes.Buffer) error { return export.CSV(buf, r) })
		s.add(runDir(r)+"compare.js", func(buf *bytes.Buffer) error {
			return script.WriteCall(buf, "addDiffSource(", diffview.NewSource(r, s.diffs.fellFrom[r]))
		})
	}
}

func (s *Site) report(r *run.Run) *runpage.Report {
	return runpage.NewReport(r, runpage.Options{Currency: s.Config.Currency, ComfortableTPS: s.Config.ComfortableTPS})
}

func (s *Site) renderRun(buf *bytes.Buffer, p *page, r *run.Run) error {
	notes, err := s.notes(p, r)
	if err != nil {
		return err
	}
	data := &runPage{Report: s.report(r), Notes: notes, Related: append(s.relatedDiffs(r), s.groupLinks(r)...)}
	if data.Capacity != nil {
		p.addScripts("capacity.js")
	}
	p.Title, p.Description, p.Data, p.alike = data.Title, data.Summary(), data, true
	s.fillSharing(p, data)
	return s.render(buf, p)
}
