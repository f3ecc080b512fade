package site

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/history"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// The elements of an Atom feed. Their text is plain, which is Atom's default.
type (
	atomFeed struct {
		XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		ID       string      `xml:"id"`
		Title    string      `xml:"title"`
		Subtitle string      `xml:"subtitle,omitempty"`
		Updated  time.Time   `xml:"updated"`
		Author   string      `xml:"author>name"`
		Links    []atomLink  `xml:"link"`
		Entries  []atomEntry `xml:"entry"`
	}
	atomEntry struct {
		ID       string       `xml:"id"`
		Title    string       `xml:"title"`
		Updated  time.Time    `xml:"updated"`
		Link     atomLink     `xml:"link"`
		Category atomCategory `xml:"category"`
		Summary  string       `xml:"summary"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr,omitempty"`
		Href string `xml:"href,attr"`
	}
	atomCategory struct {
		Term string `xml:"term,attr"`
	}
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
		feed := atomFeed{
			ID: base + feedPath, Title: s.Config.Title, Subtitle: s.Config.Description, Author: s.Config.Title, Updated: time.Unix(0, 0).UTC(),
			Links:   []atomLink{{"self", base + feedPath}, {"alternate", base + "index.html"}},
			Entries: append(s.regressionEntries(regressions), s.runEntries()...),
		}
		slices.SortStableFunc(feed.Entries, func(a, b atomEntry) int { return b.Updated.Compare(a.Updated) })
		if len(feed.Entries) > 0 {
			feed.Updated = feed.Entries[0].Updated
		}
		buf.WriteString(xml.Header)
		return xml.NewEncoder(buf).Encode(feed)
	})
}

func (s *Site) regressionEntries(regressions []history.Dated) []atomEntry {
	links := s.links(s.Config.BaseURL)
	var entries []atomEntry
	for _, r := range regressions[:min(feedLength, len(regressions))] {
		from, to := diff.PairNames(r.A, r.B)
		summary := "From " + from + " to " + to + ": " + history.Fall(r.Regression) + "."
		entries = append(entries, atomEntry{
			ID: links.Run(r.B) + "#regression", Title: "Regression: " + history.Title(r.History) + ", " + history.Occasion(r.Regression),
			Updated: r.Found, Link: atomLink{Href: links.Diff(r.A, r.B)}, Category: atomCategory{"regression"},
			Summary: strings.Join(append([]string{summary}, comparison.Warnings(r.Comparison)...), " "),
		})
	}
	return entries
}

func (s *Site) runEntries() []atomEntry {
	type dated struct {
		*run.Run
		at time.Time
	}
	runs := lists.Mapped(s.Runs, func(r *run.Run) dated { return dated{r, history.MeasuredAt(r)} })
	slices.SortStableFunc(runs, func(a, b dated) int { return b.at.Compare(a.at) })
	links := s.links(s.Config.BaseURL)
	var entries []atomEntry
	for _, r := range runs[:min(feedLength, len(runs))] {
		address, title := links.Run(r.Run), r.Heading()
		if r.Title == "" && title != r.ID {
			title += " (" + r.ID + ")"
		}
		entries = append(entries, atomEntry{
			ID: address, Title: title, Updated: r.at, Link: atomLink{Href: address},
			Category: atomCategory{"run"}, Summary: s.report(r.Run).Summary(),
		})
	}
	return entries
}
