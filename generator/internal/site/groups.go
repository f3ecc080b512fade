package site

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/ranking"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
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
	Overview  *grids
	Charted   []chartedSection
	Listing   *ranking.Listing
	Threshold string
	// Filtered is the home page with only these runs, and Cut says that the
	// listing here is not all of them.
	Filtered string
	Cut      bool
}

// A chartedSection is overlays between which the reader switches.
type chartedSection struct {
	ID, Title string
	Overlays  []*ranking.Overlay
}

// Switch returns the radio buttons that choose among the overlays.
func (c chartedSection) Switch() template.HTML {
	return panel.Switch(c.ID, c.Title, c.Overlays, func(o *ranking.Overlay) string { return o.Label })
}

func (s *Site) planGroups() {
	for _, f := range s.facets {
		if len(f.groups) > 0 {
			s.addNav(f.title, f.dir+"index.html")
		}
		s.addPaged(f.dir, "groups.html", len(f.groups), func(p *page, part pager) error {
			s.fillGroupsPage(p, f, part)
			return nil
		})
		for _, g := range f.groups {
			s.addPage(f.path(g), "group.html", func(p *page) error {
				s.fillGroupPage(p, f, g)
				return nil
			})
		}
	}
}

func (s *Site) fillGroupsPage(p *page, f *facet, part pager) {
	data := &groupsPage{Subtitle: units.Count(len(f.groups), f.counted), Pager: part}
	if unnamed := len(s.Runs) - len(f.groupOf); unnamed > 0 {
		data.Subtitle += " · not recorded for " + units.Count(unnamed, "run")
	}
	p.Title, p.Description, p.Data = f.title, f.title+" measured: "+data.Subtitle+".", data
	if len(f.groups) == 0 {
		return
	}
	data.Table = &table.Table{Caption: f.title, Class: "sortable", Head: []table.Cell{{Text: f.noun}, {Text: "Runs"}}}
	for _, other := range s.facets {
		if other != f {
			data.Table.Head = append(data.Table.Head, table.Cell{Text: other.title, Left: true})
		}
	}
	data.Table.Head = append(data.Table.Head, table.Cell{Text: "Latest"})
	for _, g := range f.groups[part.from:part.to] {
		row := []table.Cell{{Text: g.Label, Href: p.Root + f.path(g), Look: "wrap"}, {Text: units.Int(len(g.runs))}}
		for _, other := range s.facets {
			if other != f {
				row = append(row, table.Cell{Text: someOf(other.among(g.runs)), Left: true, Look: "wrap"})
			}
		}
		latest := ""
		for _, r := range g.runs {
			latest = max(latest, phrase.Day(r))
		}
		data.Table.Body = append(data.Table.Body, append(row, table.Cell{Text: cmp.Or(latest, units.Missing)}))
	}
}

// someOf names the first few of groups.
func someOf(groups []*group) string {
	labels := lists.Mapped(groups, func(g *group) string { return g.Label })
	return cmp.Or(units.Some(labels, 2), units.Missing)
}

func (s *Site) fillGroupPage(p *page, f *facet, g *group) {
	cells := ranking.SharedCells(g.runs)
	ranked := s.rank(g.runs, ranking.DefaultCell(cells))
	names := s.names
	if len(g.runs) < len(s.Runs) {
		names = func() func(*run.Run) string { return namer(g.runs) }
	}
	overlayer := ranking.Overlayer{Name: names(), Href: func(r *run.Run) string { return p.URL(runPath(r)) }}
	for _, place := range ranked.places {
		overlayer.Runs = append(overlayer.Runs, place.Run)
	}
	filtered := url.Values{f.parameter: {g.Key}}
	if ranked.newest == nil && ranked.cell.Phase != "" {
		filtered.Set("at", cellID(ranked.cell))
	}
	data := &groupPage{
		Kind:      f.noun,
		Counts:    s.counts(g.runs),
		Listing:   ranked.listing(p, 0, min(len(g.runs), rowsPerPage), ranking.Entries(g.runs, overlayer.Name)),
		Threshold: units.Short(s.Config.Compare.Threshold),
		Filtered:  p.Root + homePath + "?" + filtered.Encode() + "#runs",
		Cut:       len(g.runs) > rowsPerPage,
	}
	// The only error is that no run has a cell.
	if panels, err := s.data().Tables(query.Query{Filters: []query.Filter{s.filterOf(f, g)}}); err == nil {
		data.Overview = s.newGrids("overview", panels, p.URL)
	}
	data.Charted = slices.DeleteFunc([]chartedSection{
		{"load", "Under load", overlayer.UnderLoad(cells)},
		{"context", "Against context", overlayer.AgainstContext()},
	}, func(section chartedSection) bool { return len(section.Overlays) == 0 })
	if p.addScripts("grid.js"); len(data.Charted) > 0 {
		p.addScripts("charts.js", "draw.js", "curves.js")
	}
	p.Title, p.Description, p.Data = g.Label, g.Label+" compared: "+data.Counts+".", data
}

// filterOf returns the filter of a query that keeps a group's runs.
func (s *Site) filterOf(f *facet, g *group) query.Filter {
	name := f.parameter
	if name == "gpu" && setup.GPU(g.runs[0]).Key == "" {
		name = "hardware"
	}
	return s.data().FilterLike(name, g.runs[0])
}

// groupLinks leads from a run to the others of its model, hardware and engine.
// They carry no count, or one new run would change the pages of all the others.
func (s *Site) groupLinks(r *run.Run) []link {
	var links []link
	for _, f := range s.facets {
		if g := f.groupOf[r]; g != nil && len(g.runs) > 1 {
			links = append(links, link{"All runs with " + g.Label, escapePath(f.path(g))})
		}
	}
	return links
}
