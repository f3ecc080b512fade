package site

import (
	"net/url"
	"slices"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/answer/ranking"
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
	Kind      string
	Counts    string
	Overview  *queryview.Grids
	Charted   []ranking.Section
	Listing   *ranking.Listing
	Threshold string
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
		s.addPaged(f.Dir, "groups.html", len(f.Groups), func(p *page, part pager) error {
			s.fillGroupsPage(p, f, part)
			return nil
		})
		for _, g := range f.Groups {
			s.addPage(f.Path(g), "group.html", func(p *page) error {
				s.fillGroupPage(p, f, g)
				return nil
			})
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
	cells := ranking.SharedCells(g.Runs)
	ranked := s.rank(g.Runs, ranking.DefaultCell(cells))
	names := s.names
	if len(g.Runs) < len(s.Runs) {
		names = func() func(*run.Run) setup.Label { return namer(g.Runs) }
	}
	overlayer := ranking.Overlayer{Name: names(), Href: func(r *run.Run) string { return p.URL(runPath(r)) }}
	for _, place := range ranked.Places {
		overlayer.Runs = append(overlayer.Runs, place.Run)
	}
	filtered := url.Values{f.Parameter: {g.Key}}
	if ranked.Newest == nil && ranked.Cell.Phase != "" {
		filtered.Set("at", ranking.CellID(ranked.Cell))
	}
	data := &groupPage{
		Kind:      f.Noun,
		Counts:    s.facets.Counts(g.Runs),
		Listing:   ranked.Listing(p.Root, 0, min(len(g.Runs), rowsPerPage), ranking.Entries(g.Runs, overlayer.Name)),
		Threshold: units.Short(s.Config.Compare.Threshold),
		Filtered:  p.Root + homePath + "?" + filtered.Encode() + "#runs",
		Cut:       len(g.Runs) > rowsPerPage,
	}
	// The only error is that no run has a cell.
	if panels, err := overview.Tables(s.data(), query.Query{Filters: []query.Filter{f.QueryFilter(s.data(), g)}}); err == nil {
		data.Overview = s.newGrids("overview", panels, p.URL)
	}
	data.Charted = slices.DeleteFunc([]ranking.Section{
		{ID: "load", Title: "Under load", Overlays: overlayer.UnderLoad(cells)},
		{ID: "context", Title: "Against context", Overlays: overlayer.AgainstContext()},
	}, func(section ranking.Section) bool { return len(section.Overlays) == 0 })
	if p.addScripts("grid.js"); len(data.Charted) > 0 {
		p.addScripts("charts.js", "draw.js", "curves.js")
	}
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
