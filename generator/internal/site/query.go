package site

import (
	"bytes"
	"cmp"
	"net/url"
	"strings"

	"benchsite/generator/internal/config"
	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/query"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/view"
)

const explorePath = "explore/index.html"

// Overview returns the owner's own tables or, without any, those that the data suggests.
func Overview(data *query.Data, settings config.Config) ([]*query.Table, error) {
	if len(settings.Tables) == 0 {
		return data.Tables(query.Query{})
	}
	var all []*query.Table
	for _, own := range settings.Tables {
		q, err := query.ParseText(own.Query)
		q.Title = cmp.Or(own.Title, q.Title)
		var tables []*query.Table
		if err == nil {
			tables, err = data.Tables(q)
		}
		if err != nil {
			return nil, &diag.Problem{File: config.FileName, Line: own.Line, What: "[[table]]: " + err.Error()}
		}
		all = append(all, tables...)
	}
	return all, nil
}

// PublicQueryOptions lets the figures of a table outside the site lead to their runs, if the site has an address.
func PublicQueryOptions(settings config.Config) view.QueryOptions {
	options := view.QueryOptions{Currency: settings.Currency}
	if settings.BaseURL != "" {
		options.Href = func(r *run.Run) string { return absoluteURL(settings.BaseURL, runPath(r)) }
	}
	return options
}

// queryOptions are for a page that lies root away from the site's root.
func (s *Site) queryOptions(root string) view.QueryOptions {
	return view.QueryOptions{Currency: s.Config.Currency, Page: true, Href: func(r *run.Run) string { return root + runPath(r) }}
}

// A grid is what partials/grid.html lays out: a table or a plot across runs.
type grid struct {
	Table *view.QueryTable
	Plot  *view.QueryPlot
	// Explore is the address of the same question on the explore page, or "".
	Explore string
}

func (s *Site) newGrid(t *query.Table, root string) *grid {
	return &grid{Table: view.NewQueryTable(t, s.queryOptions(root)), Explore: exploreAddress(root, t.Query)}
}

func exploreAddress(root string, q query.Query) string {
	words := q.Words()
	for i, word := range words {
		name, value, _ := strings.Cut(word, "=")
		words[i] = url.QueryEscape(name) + "=" + url.QueryEscape(value)
	}
	return root + explorePath + "?" + strings.Join(words, "&")
}

// TablesPage appends tables as a page that needs no other file.
func TablesPage(buf *bytes.Buffer, input Input, tables []*query.Table) error {
	s, err := newSite(input)
	if err != nil {
		return err
	}
	options := PublicQueryOptions(input.Config)
	options.Page = true
	grids := make([]*grid, len(tables))
	for i, t := range tables {
		grids[i] = &grid{Table: view.NewQueryTable(t, options)}
	}
	p := s.newPage("index.html", "tables.html")
	p.Standalone, p.Data = true, grids
	return p.render(buf)
}
