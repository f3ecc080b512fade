package site

import (
	"net/url"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
	"benchsite/generator/internal/site/facet"
)

// groupsPage is the data of groups.html, which lists a facet's groups.
type groupsPage struct {
	Subtitle string
	Table    *table.Table
	Pager    pager
}

// groupPage is the data of group.html.
type groupPage struct {
	Kind     string
	Counts   string
	Lead     lead
	Overview []*queryview.Grids
	runList
	// Filtered is the home page with only these runs, and Cut says that the
	// listing here is not all of them.
	Filtered string
	Cut      bool
}

func (s *Site) planGroups() {
	for _, f := range s.facets {
		if len(f.Groups) > 0 {
			s.addNav(f.Title, f.Dir+"index.html")
		}
		s.addPaged(f.Dir, "groups.html", len(f.Groups), func(p *page, part pager) { s.fillGroupsPage(p, f, part) })
		for _, g := range f.Groups {
			s.addPage(f.Path(g), "group.html", func(p *page) { s.fillGroupPage(p, f, g) })
		}
	}
}

func (s *Site) fillGroupsPage(p *page, f *facet.Facet, part pager) {
	data := &groupsPage{Subtitle: units.Count(len(f.Groups), f.Counted), Pager: part}
	if unnamed := len(s.Runs) - len(f.GroupOf); unnamed > 0 {
		data.Subtitle += " · not recorded for " + units.Count(unnamed, "run")
	}
	p.Title, p.Description, p.Data = f.Title, f.Title+" measured: "+data.Subtitle+".", data
	if len(f.Groups) > 0 {
		data.Table = s.facets.Table(f, part.from, part.to, p.Root)
	}
}

func (s *Site) fillGroupPage(p *page, f *facet.Facet, g *facet.Group) {
	names := s.names
	if len(g.Runs) < len(s.Runs) {
		names = func() func(*run.Run) setup.Label { return namer(g.Runs) }
	}
	listed, filter := facet.Listed(facet.Entries(g.Runs, names())), f.QueryFilter(s.data(), g)
	data := &groupPage{
		Kind:     f.Noun,
		Counts:   s.facets.Counts(g.Runs),
		runList:  runList{Listing: facet.NewListing(listed[:min(len(listed), rowsPerPage)], p.Root), Explore: s.rankingAddress(p, len(listed), filter)},
		Filtered: p.Root + homePath + "?" + url.Values{f.Parameter: {g.Key}}.Encode() + "#runs",
		Cut:      len(g.Runs) > rowsPerPage,
	}
	data.Lead = lead{Name: g.Label, Detail: units.Join(" · ", data.Kind, data.Counts)}
	// The only error is that no run has a cell.
	if all, err := overview.Of(s.data(), query.Query{Filters: []query.Filter{filter}}); err == nil {
		data.Lead.Finding, data.Overview = all.Finding, s.allGrids(all, p.URL)
	}
	p.addScripts("grid.js")
	p.Title, p.Description, p.Data = g.Label, g.Label+" compared: "+data.Counts+".", data
}

// groupLinks leads from a run to the others of its model, hardware and engine.
// They carry no count, or one new run would change the pages of all the others.
func (s *Site) groupLinks(r *run.Run) []link {
	var links []link
	for _, f := range s.facets {
		if g := f.GroupOf[r]; g != nil && len(g.Runs) > 1 {
			links = append(links, link{"All runs with " + g.Label, escapePath(f.Path(g))})
		}
	}
	return links
}
