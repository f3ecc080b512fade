package site

import (
	"bytes"
	"cmp"
	"html/template"
	"net/url"
	"strconv"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/render/panel"
)

// Overview returns the panels of each of the owner's own tables or, without any,
// of the one that the data suggests.
func Overview(data *query.Data, settings config.Config) ([][]*query.Table, error) {
	if len(settings.Tables) == 0 {
		panels, err := data.Tables(query.Query{})
		return [][]*query.Table{panels}, err
	}
	all := make([][]*query.Table, len(settings.Tables))
	for i, own := range settings.Tables {
		q, err := query.ParseText(own.Query)
		if q.Title = cmp.Or(own.Title, q.Title); err == nil {
			all[i], err = data.Tables(q)
		}
		if err != nil {
			return nil, &diag.Problem{File: config.FileName, Line: own.Line, What: "[[table]]: " + err.Error()}
		}
	}
	return all, nil
}

// PublicQueryOptions lets the figures of a table outside the site lead to their runs, if the site has an address.
func PublicQueryOptions(settings config.Config) queryview.Options {
	return queryview.Options{Currency: settings.Currency, Href: func(r *run.Run) string { return absoluteURL(settings.BaseURL, runPath(r)) }}
}

// queryOptions are for a page on which address leads to a path of the site.
func (s *Site) queryOptions(address func(path string) string) queryview.Options {
	return queryview.Options{
		Currency: s.Config.Currency, Page: true,
		Href:      func(r *run.Run) string { return address(runPath(r)) },
		ModelHref: func(r *run.Run) string { return address(modelsDir + setup.Model(r).Key + "/index.html") },
	}
}

// grids is what partials/grids.html lays out: tables across runs, between which the reader switches, or a plot.
type grids struct {
	ID, Title string
	Panels    []grid
}

type grid struct {
	Label string
	Table *queryview.Table
	Plot  *queryview.Plot
	// Explore is the address of the same question on the explore page, or "".
	Explore string
}

// Switch returns the radio buttons that choose among the panels.
func (g *grids) Switch() template.HTML {
	return panel.Switch(g.ID, "Cell", g.Panels, func(p grid) string { return p.Label })
}

func (s *Site) newGrids(id string, panels []*query.Table, address func(path string) string) *grids {
	g := &grids{ID: id, Title: panels[0].Title}
	for _, t := range panels {
		g.Panels = append(g.Panels, grid{Label: t.Panel, Table: queryview.NewTable(t, s.queryOptions(address)), Explore: exploreAddress(address, t.Query)})
	}
	return g
}

// allGrids lays out the tables of an overview.
func (s *Site) allGrids(tables [][]*query.Table, address func(path string) string) []*grids {
	all := make([]*grids, len(tables))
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
