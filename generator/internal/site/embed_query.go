package site

import (
	"html"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/render/markup"
	"benchsite/generator/internal/render/table"
)

func (e *embedder) table(call *markup.Embed) (string, error) {
	q, err := query.Parse(call.Words)
	if err != nil {
		return "", err
	}
	tables, err := overview.Tables(e.site.data(), q)
	if err != nil {
		return "", err
	}
	e.scripts = append(e.scripts, "grid.js")
	return e.grids(e.site.newGrids(e.newID(), tables, e.href))
}

func (e *embedder) plot(call *markup.Embed) (string, error) {
	q, err := query.Parse(call.Words)
	if err != nil {
		return "", err
	}
	plot, err := queryview.NewPlot(e.site.data(), q, e.site.queryOptions(e.href))
	if err != nil {
		return "", err
	}
	return e.grids(&queryview.Grids{Panels: []queryview.Grid{{Plot: plot, Explore: exploreAddress(e.href, q)}}})
}

func (e *embedder) grids(data *queryview.Grids) (string, error) {
	content, err := e.execute("partials/grids.html", data)
	return "<div class=embed>" + content + "</div>", err
}

func (e *embedder) value(call *markup.Embed) (string, error) {
	q, err := query.Parse(call.Words)
	if err != nil {
		return "", err
	}
	text, r, err := queryview.Value(e.site.data(), q, e.site.Config.Currency)
	if err != nil || call.Room == markup.ForWords { // A heading has a link of its own.
		return html.EscapeString(text), err
	}
	return table.Anchor(e.href(runPath(r)), text), nil
}
