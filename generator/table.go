package generator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/catalog"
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
		loaded, err := loadToAnswer(ctx, opts.Streams, catalog.Options{Site: opts.Site, Results: opts.Results}, opts.Output)
		switch {
		case err != nil:
			return err
		case !opts.Dimensions:
			return loaded.writeTables(doc, q)
		case doc.Format == "csv" || doc.Format == "html":
			return usagef("--dimensions has no %s form; use text, md or json", doc.Format)
		}
		return queryview.WriteDimensions(doc, loaded.queryData().Dimensions())
	})
}

// queryData returns the site's runs as queries read them.
func (s *loadedSite) queryData() *query.Data {
	if s.data == nil {
		s.data = query.NewData(s.Runs, s.Config.Compare.Threshold)
		s.data.Addresses, s.data.Currency = s.Addresses, s.Config.Currency
	}
	return s.data
}

func (s *loadedSite) tables(q query.Query) (*overview.Overview, error) {
	if len(q.Words()) == 0 {
		all, err := overview.Configured(s.queryData(), s.Config)
		return all, locateError(s.Dir, err)
	}
	tables, err := overview.Tables(s.queryData(), q)
	if err != nil {
		return nil, usagef("%v", err)
	}
	return &overview.Overview{Sections: []overview.Section{{Tables: tables}}}, nil
}

func (s *loadedSite) writeTables(doc *document.Document, q query.Query) error {
	all, err := s.tables(q)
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
		return renderAlone(s.Dir, s.Config, func(input site.Input) error { return site.TablesPage(&doc.Buffer, input, all) })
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
			queryview.Write(doc, queryview.NewTable(t, site.PublicQueryOptions(s.Config)))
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
		if doc.Format == "png" && opts.Output == "" && isTerminal(opts.Stdout) {
			return usagef("a PNG cannot be shown in a terminal; pass -o plot.png")
		}
		q, err := query.Parse(opts.Words)
		if err != nil {
			return usagef("%v", err)
		}
		loaded, err := loadToAnswer(ctx, opts.Streams, catalog.Options{Site: opts.Site, Results: opts.Results}, opts.Output)
		if err != nil {
			return err
		}
		plot, err := queryview.NewPlot(loaded.queryData(), q, site.PublicQueryOptions(loaded.Config))
		if err != nil {
			return usagef("%v", err)
		}
		if doc.Format == "svg" {
			picture.PlotSVG(&doc.Buffer, plot.Chart, plot.Notes)
			return nil
		}
		names := lists.Mapped(plot.Chart.Series, func(series chart.Series) string { return series.Name })
		names = slices.Concat(names, plot.Chart.Groups, []string{plot.Chart.Title, plot.Chart.Note})
		for _, rank := range plot.Chart.Ranks {
			names = append(append(names, rank.Name), rank.Facts...)
		}
		if slices.ContainsFunc(names, func(name string) bool { return !picture.Drawable(name) }) {
			fmt.Fprintln(opts.stderr(), "warning: the PNG's fonts lack the script of some names; --format svg shows any")
		}
		return picture.PlotPNG(&doc.Buffer, plot.Chart, plot.Notes, sharpness)
	})
}

// QueryWords returns the words of a query on a site that begin with what a user
// has typed, for a shell's completion.
func QueryWords(ctx context.Context, site, typed string) ([]string, error) {
	loaded, err := loadSite(ctx, Streams{}, catalog.Options{Site: site})
	if err != nil {
		return nil, err
	}
	dimensions := lists.Mapped(loaded.queryData().Dimensions(), func(dim *query.Dimension) string { return dim.Name })
	var choices []string
	name, _, hasValue := strings.Cut(typed, "=")
	switch dim, err := loaded.queryData().Dimension(strings.TrimSuffix(name, "!")); {
	case !hasValue:
		for _, word := range slices.Concat(query.Keywords, dimensions) {
			choices = append(choices, word+"=")
		}
	case name == "rows" || name == "columns":
		choices = slices.Concat(dimensions, []string{query.Cell, query.MetricAxis})
	case name == "lines":
		choices = slices.Concat(dimensions, []string{query.Cell})
	case name == "show":
		choices = dimensions
	case name == "x":
		choices = slices.Concat(dimensions, loaded.queryData().Metrics.Names())
	case name == "metric":
		choices = loaded.queryData().Metrics.Names()
	case name == "keep":
		choices = []string{string(query.KeepBest), string(query.KeepLatest)}
	case err == nil:
		choices = dim.Keys()
	}
	done := typed[:strings.LastIndexAny(typed, "=,")+1]
	var words []string
	for _, choice := range choices {
		if strings.HasPrefix(done+choice, typed) {
			words = append(words, done+choice)
		}
	}
	return words, nil
}
