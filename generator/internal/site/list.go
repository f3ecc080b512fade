package site

import (
	"bytes"
	"strings"

	"benchsite/generator/internal/answer/export"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/render/script"
	"benchsite/generator/internal/site/facet"
)

// fewRuns can be taken in at a glance, and need no search.
const fewRuns = 5

// runList is the data of partials/listing.html.
type runList struct {
	Listing facet.Listing
	Finder  *finder // on the home page only
	Explore string  // where these runs can be ranked, or ""
}

// A finder is the search and the filters of a list.
type finder struct {
	Filters []facet.Filter
	Hidden  bool // unless the address filters
}

// rankingAddress returns where Explore sets the runs that filters keep against each other.
func (s *Site) rankingAddress(p *page, runs int, filters ...query.Filter) string {
	if runs < 2 || !s.taken[explorePath] {
		return ""
	}
	return strings.TrimSuffix(exploreAddress(p.URL, query.Query{Filters: filters}), "?")
}

// planListData plans runs.json, and the script that carries the home page's list.
func (s *Site) planListData(entries func() []facet.Entry, filters func() []facet.Filter) {
	s.add("runs.json", func(buf *bytes.Buffer) error { return export.Index(buf, s.Runs) })
	s.add("data/runs.js", func(buf *bytes.Buffer) error {
		return script.WriteData(buf, "runs", struct {
			Runs    []facet.Entry  `json:"runs"`
			Filters []facet.Filter `json:"filters"`
			More    []facet.Filter `json:"moreFilters"`
		}{entries(), filters(), facet.MoreFilters(s.Runs)})
	})
}
