package site

import (
	"bytes"
	"net/url"
	"strconv"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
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

// allGrids lays out the tables of an overview.
func (s *Site) allGrids(tables [][]*query.Table, address func(path string) string) []*queryview.Grids {
	all := make([]*queryview.Grids, len(tables))
	for i, panels := range tables {
		all[i] = s.newGrids("overview-"+strconv.Itoa(i+1), panels, address)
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
func TablesPage(buf *bytes.Buffer, input Input, tables [][]*query.Table) error {
	s, err := newSite(input)
	if err != nil {
		return err
	}
	p := s.newPage("index.html", "tables.html")
	p.Standalone, p.Data = true, s.allGrids(tables, p.Absolute)
	return s.render(buf, p)
}
