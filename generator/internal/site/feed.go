package site

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/history"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/atom"
)

const (
	feedPath = "feed.xml"
	// feedLength is how many runs the feed holds, and how many regressions.
	feedLength = 50
)

// planFeed plans the feed of a site that has a public address.
func (s *Site) planFeed(regressions []history.Dated) {
	base := s.Config.BaseURL
	if base == "" {
		return
	}
	s.chrome.Feed = feedPath
	s.add(feedPath, func(buf *bytes.Buffer) error {
		return atom.Feed{
			ID: base + feedPath, Title: s.Config.Title, Subtitle: s.Config.Description, Author: s.Config.Title,
			Links:   []atom.Link{{Rel: "self", Href: base + feedPath}, {Rel: "alternate", Href: base + homePath}},
			Entries: append(s.regressionEntries(regressions), s.runEntries()...),
		}.Write(buf)
	})
}

func (s *Site) regressionEntries(regressions []history.Dated) []atom.Entry {
	links := s.links(s.Config.BaseURL)
	var entries []atom.Entry
	for _, r := range regressions[:min(feedLength, len(regressions))] {
		from, to := diff.PairNames(r.A, r.B)
		summary := "From " + from + " to " + to + ": " + history.Fall(r.Regression) + "."
		entries = append(entries, atom.Entry{
			ID: links.Run(r.B) + "#regression", Title: "Regression: " + history.Title(r.History) + ", " + history.Occasion(r.Regression),
			Updated: r.Found, Link: atom.Link{Href: links.Diff(r.A, r.B)}, Category: atom.Category{Term: "regression"},
			Summary: strings.Join(append([]string{summary}, comparison.Warnings(r.Comparison)...), " "),
		})
	}
	return entries
}

func (s *Site) runEntries() []atom.Entry {
	type dated struct {
		*run.Run
		at time.Time
	}
	runs := lists.Mapped(s.Runs, func(r *run.Run) dated { return dated{r, history.MeasuredAt(r)} })
	slices.SortStableFunc(runs, func(a, b dated) int { return b.at.Compare(a.at) })
	links := s.links(s.Config.BaseURL)
	var entries []atom.Entry
	for _, r := range runs[:min(feedLength, len(runs))] {
		address, title := links.Run(r.Run), r.Heading()
		if r.Title == "" && title != r.ID {
			title += " (" + r.ID + ")"
		}
		entries = append(entries, atom.Entry{
			ID: address, Title: title, Updated: r.at, Link: atom.Link{Href: address},
			Category: atom.Category{Term: "run"}, Summary: s.report(r.Run).Summary(),
		})
	}
	return entries
}
