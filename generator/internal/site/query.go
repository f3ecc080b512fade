package site

import (
	"bytes"
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/site/facet"
)

// PublicQueryOptions lets the figures of a table outside the site lead to their runs, if the site has an address.
func PublicQueryOptions(settings config.Config) queryview.Options {
	return queryview.Options{Currency: settings.Currency, Href: func(r *run.Run) string { return absoluteURL(settings.BaseURL, runPath(r)) }}
}

// queryOptions are for a page on which address leads to a path of the site.
func (s *Site) queryOptions(address func(path string) string) queryview.Options {
	return queryview.Options{
		Currency: s.Config.Currency, Page: true,
		Href:      func(r *run.Run) string { return address(runPath(r)) },
		ModelHref: func(r *run.Run) string { return address(facet.ModelsDir + setup.Model(r).Key + "/index.html") },
	}
}

func (s *Site) newGrids(id string, panels []*query.Table, address func(path string) string) *queryview.Grids {
	g := &queryview.Grids{ID: id, Title: panels[0].Title}
	for _, t := range panels {
		g.Panels = append(g.Panels, queryview.Grid{Label: t.Panel, Table: queryview.NewTable(t, s.queryOptions(address)), Explore: exploreAddress(address, t.Query)})
	}
	return g
}

// A lead is the data of partials/finding.html: the top of a page across runs.
type lead struct {
	// Name is the headline where there is no finding, and Detail follows it.
	Name, Detail string
	overview.Finding
}

// allGrids lays out the sections of an overview.
func (s *Site) allGrids(o *overview.Overview, address func(path string) string) (all []*queryview.Grids) {
	var curves []chart.Series
	for i, section := range o.Sections {
		if q := section.Plot; q != nil {
			options := s.queryOptions(address)
			options.BesideTable = section.Tables == nil
			// With nothing to draw, the tables show why.
			if plot, err := queryview.NewPlot(s.data(), *q, options); err == nil {
				all = append(all, &queryview.Grids{Panels: []queryview.Grid{{Plot: plot, Explore: exploreAddress(address, *q)}}})
				curves = plot.Chart.Series
				continue
			}
		}
		title := ""
		if section.Leaders {
			leaders := &queryview.Grids{ID: "leaders", Title: "Who leads where"}
			for _, t := range section.Tables {
				if matrix := queryview.NewLeaders(s.data(), t, curves, s.queryOptions(address)); matrix != nil {
					leaders.Panels = append(leaders.Panels, queryview.Grid{Label: t.Panel, Table: matrix})
				}
			}
			if len(leaders.Panels) > 0 {
				all, title = append(all, leaders), "Every figure"
			}
		}
		if len(section.Tables) > 0 {
			grids := s.newGrids("overview-"+strconv.Itoa(i+1), section.Tables, address)
			grids.Title = cmp.Or(grids.Title, title)
			all = append(all, grids)
		}
	}
	return all
}

func exploreAddress(address func(path string) string, q query.Query) string {
	if address(explorePath) == "" {
		return ""
	}
	words := q.Words()
	for i, word := range words {
		name, value, _ := strings.Cut(word, "=")
		words[i] = url.QueryEscape(name) + "=" + url.QueryEscape(value)
	}
	return address(explorePath) + "?" + strings.Join(words, "&")
}

// TablesPage appends tables as a page that needs no other file.
func (s *Site) TablesPage(buf *bytes.Buffer, o *overview.Overview) error {
	p := s.newStandalone("tables.html")
	p.Data = map[string]any{"Lead": lead{Name: s.Config.Title, Finding: o.Finding}, "Overview": s.allGrids(o, p.Absolute)}
	return s.render(buf, p)
}
