package site

import (
	"bytes"
	"html"
	"html/template"
	"strings"

	"benchsite/generator/internal/answer/runpage"
	"benchsite/generator/internal/answer/runpage/card"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
)

// RunPage appends a run's page as one file that needs no other.
func (s *Site) RunPage(buf *bytes.Buffer, r *run.Run) error {
	return s.renderRun(buf, s.newStandalone("run.html"), r)
}

// RunPost appends a run as Markdown, which links to its page if the site has a base URL.
func (s *Site) RunPost(buf *bytes.Buffer, r *run.Run) { s.writePost(buf, s.report(r)) }

func (s *Site) writePost(buf *bytes.Buffer, report *runpage.Report) {
	runpage.Markdown(buf, report, s.notesAsText(report.Run), absoluteURL(s.Config.BaseURL, runPath(report.Run)))
}

// CardOptions returns what a site's settings say of its cards.
func CardOptions(c config.Config) card.Options {
	return card.Options{Accent: c.Theme.Accent, BaseURL: c.BaseURL, ComfortableTPS: c.ComfortableTPS}
}

func cardPath(r *run.Run) string { return runDir(r) + "card.png" }

func (s *Site) planCards() {
	if !s.Config.PreviewCards {
		return
	}
	if s.Config.BaseURL == "" {
		s.problems = append(s.problems, &diag.Problem{
			File: config.FileName, Warning: true,
			What: "link previews cannot find the preview cards without the site's address", Cure: "set base_url, or pass --base-url",
		})
	}
	for _, r := range s.Runs {
		s.add(cardPath(r), func(buf *bytes.Buffer) error { return card.PNG(buf, r, CardOptions(s.Config), 1) })
	}
}

// fillSharing completes a run's page with the ways to pass it on.
func (s *Site) fillSharing(p *page, data *runPage) {
	if p.Standalone {
		return
	}
	if s.Config.PreviewCards {
		p.Image = cardPath(data.Run)
	}
	// The post is in the page because a browser lets a script copy only at once
	// after a click. It repeats the page's text, so it compresses to little.
	post := bytes.NewBuffer(make([]byte, 0, 3072))
	s.writePost(post, data.Report)
	data.Markdown = template.HTML(html.EscapeString(strings.TrimSpace(post.String())))
}
