package generator

import (
	"context"
	"errors"
	"strings"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/ids"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/picture"
	"benchsite/generator/internal/render/table"
	"benchsite/generator/internal/site"
)

// TableOptions are the options of [Table].
type TableOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	// Words are the query, such as "rows=model", "columns=backend" and
	// "gpu=RTX 3090". With none, the table is the site's overview.
	Words      []string
	Dimensions bool   // list the site's dimensions instead
	Format     string // text, md, csv, json or html; by default that of Output's extension, else text
	Output     string // the file to write; by default Stdout
}

// Table writes a table across runs.
func Table(ctx context.Context, opts TableOptions) error {
	return opts.produce(opts.Format, opts.Output, []string{"text", "md", "csv", "json", "html"}, func(doc *document.Document) error {
		q, err := query.Parse(opts.Words)
		if err != nil {
			return usagef("%v", err)
		}
		loaded, err := opts.load(ctx, catalog.Options{Site: opts.Site, Results: opts.Results}, opts.Output)
		switch {
		case err != nil:
			return err
		case !opts.Dimensions:
			return writeTables(doc, loaded, q)
		case doc.Format == "csv" || doc.Format == "html":
			return usagef("--dimensions has no %s form; use text, md or json", doc.Format)
		}
		return queryview.WriteDimensions(doc, loaded.QueryData().Dimensions())
	})
}

func tablesOf(p *project.Project, q query.Query) (*overview.Overview, error) {
	if len(q.Words()) == 0 {
		all, err := overview.Configured(p.QueryData(), p.Config)
		return all, p.Locate(err)
	}
	tables, err := overview.Tables(p.QueryData(), q)
	if err != nil {
		return nil, usagef("%v", err)
	}
	return &overview.Overview{Sections: []overview.Section{{Tables: tables}}}, nil
}

func writeTables(doc *document.Document, p *project.Project, q query.Query) error {
	all, err := tablesOf(p, q)
	if err != nil {
		return err
	}
	tables := all.Tables()
	switch {
	case doc.Format == "json" && all.Sentence == "":
		return queryview.WriteJSON(doc, tables, nil)
	case doc.Format == "json":
		return queryview.WriteJSON(doc, tables, all.Finding)
	case doc.Format == "html":
		return p.RenderAlone(Version(), ids.Index{}, func(s *site.Site) error { return s.TablesPage(&doc.Buffer, all) })
	case doc.Format != "csv":
		if all.Sentence != "" {
			doc.Paragraph(all.Sentence+".", table.Bold)
		}
		if len(all.Notes) > 0 {
			doc.Paragraph(strings.Join(all.Notes, " "), table.Faint)
		}
		doc.Separate()
	}
	for i, t := range tables {
		if i > 0 {
			doc.WriteByte('\n')
		}
		if doc.Format == "csv" {
			err = errors.Join(err, queryview.Spreadsheet(t, len(tables) > 1).CSV(&doc.Buffer))
		} else {
			queryview.Write(doc, queryview.NewTable(t, site.PublicQueryOptions(p.Config)))
		}
	}
	return err
}

// PlotOptions are the options of [Plot].
type PlotOptions struct {
	Streams
	Site    string   // the site's folder; by default the current one
	Results string   // by default the site's results/, or else the site itself
	Words   []string // the query, such as "x=context" and "lines=backend"
	Format  string   // svg or png; by default that of Output's extension, else svg
	Output  string   // the file to write; by default Stdout
}

// Plot draws a chart across runs.
func Plot(ctx context.Context, opts PlotOptions) error {
	return opts.produce(opts.Format, opts.Output, []string{"svg", "png"}, func(doc *document.Document) error {
		q, err := query.Parse(opts.Words)
		if err != nil {
			return usagef("%v", err)
		}
		loaded, err := opts.load(ctx, catalog.Options{Site: opts.Site, Results: opts.Results}, opts.Output)
		if err != nil {
			return err
		}
		plot, err := queryview.NewPlot(loaded.QueryData(), q, site.PublicQueryOptions(loaded.Config))
		if err != nil {
			return usagef("%v", err)
		}
		if doc.Format == "svg" {
			picture.PlotSVG(&doc.Buffer, plot.Chart, plot.Notes)
			return nil
		}
		names := lists.Mapped(plot.Chart.Series, func(series chart.Series) string { return series.Name })
		names = append(names, plot.Chart.Title, plot.Chart.Note)
		for _, rank := range plot.Chart.Ranks {
			names = append(append(names, rank.Name), rank.Facts...)
		}
		opts.checkFonts("some names", names...)
		return picture.PlotPNG(&doc.Buffer, plot.Chart, plot.Notes, sharpness)
	})
}

// QueryWords returns the words of a query on a site that begin with what a user
// has typed, for a shell's completion.
func QueryWords(ctx context.Context, site, typed string) ([]string, error) {
	loaded, err := Streams{}.load(ctx, catalog.Options{Site: site}, "")
	if err != nil {
		return nil, err
	}
	return loaded.QueryData().Complete(typed), nil
}
