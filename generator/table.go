package generator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/card"
	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/query"
	"benchsite/generator/internal/report"
	"benchsite/generator/internal/site"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/view"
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
	format, err := chooseFormat(opts.Format, opts.Output, "text", "md", "csv", "json", "html")
	if err != nil {
		return err
	}
	q, err := query.Parse(opts.Words)
	if err != nil {
		return usagef("%v", err)
	}
	asked, err := loadForQueries(ctx, opts.Streams, catalog.Options{Site: opts.Site, Results: opts.Results}, opts.Output)
	if err != nil {
		return err
	}
	var buf bytes.Buffer
	terminal := opts.terminal(opts.Output)
	if opts.Dimensions {
		err = asked.writeDimensions(&buf, format, terminal)
	} else {
		err = asked.writeTables(&buf, q, format, terminal)
	}
	if err != nil {
		return err
	}
	return writeResult(opts.Streams, opts.Output, &buf)
}

// A queriedSite is a site that is ready for queries.
type queriedSite struct {
	*loadedSite
	data *query.Data
}

// loadForQueries loads a site, and fails if output is one of its inputs.
func loadForQueries(ctx context.Context, s Streams, opts catalog.Options, output string) (*queriedSite, error) {
	loaded, err := loadSite(ctx, s, opts)
	if err != nil {
		return nil, err
	}
	return &queriedSite{loaded, query.NewData(loaded.Runs, loaded.Config.Compare.Threshold)}, protectInputs(ctx, output, loaded.Dir, loaded.Catalog)
}

func (s *queriedSite) tables(q query.Query) ([][]*query.Table, error) {
	if len(q.Words()) == 0 {
		tables, err := site.Overview(s.data, s.Config)
		return tables, locateError(s.Dir, err)
	}
	tables, err := s.data.Tables(q)
	if err != nil {
		return nil, usagef("%v", err)
	}
	return [][]*query.Table{tables}, nil
}

func (s *queriedSite) writeTables(buf *bytes.Buffer, q query.Query, format string, terminal table.Terminal) error {
	groups, err := s.tables(q)
	tables := slices.Concat(groups...)
	switch {
	case err != nil:
		return err
	case format == "json":
		return report.QueryJSON(buf, tables)
	case format == "html":
		return renderAlone(s.Dir, s.Config, func(input site.Input) error { return site.TablesPage(buf, input, groups) })
	}
	for i, t := range tables {
		if i > 0 {
			buf.WriteByte('\n')
		}
		switch format {
		case "csv":
			err = errors.Join(err, view.QueryData(t, len(tables) > 1).CSV(buf))
		case "md":
			report.QueryMarkdown(buf, view.NewQueryTable(t, site.PublicQueryOptions(s.Config)))
		default:
			report.QueryText(buf, view.NewQueryTable(t, site.PublicQueryOptions(s.Config)), terminal)
		}
	}
	return err
}

func (s *queriedSite) writeDimensions(buf *bytes.Buffer, format string, terminal table.Terminal) error {
	switch dimensions := s.data.Dimensions(); format {
	case "json":
		return report.DimensionsJSON(buf, dimensions)
	case "md":
		report.Dimensions(dimensions).Markdown(buf)
	case "text":
		report.Dimensions(dimensions).Text(buf, terminal)
	default:
		return usagef("--dimensions has no %s form; use text, md or json", format)
	}
	return nil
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
	format, err := chooseFormat(opts.Format, opts.Output, "svg", "png")
	if err != nil {
		return err
	}
	if format == "png" && opts.Output == "" && isTerminal(opts.Stdout) {
		return usagef("a PNG cannot be shown in a terminal; pass -o plot.png")
	}
	q, err := query.Parse(opts.Words)
	if err != nil {
		return usagef("%v", err)
	}
	asked, err := loadForQueries(ctx, opts.Streams, catalog.Options{Site: opts.Site, Results: opts.Results}, opts.Output)
	if err != nil {
		return err
	}
	plot, err := view.NewQueryPlot(asked.data, q, site.PublicQueryOptions(asked.Config))
	if err != nil {
		return usagef("%v", err)
	}
	var buf bytes.Buffer
	if format == "svg" {
		card.PlotSVG(&buf, plot)
		return writeResult(opts.Streams, opts.Output, &buf)
	}
	names := append([]string{plot.Chart.Title, plot.Chart.Note}, plot.Chart.Groups...)
	for _, series := range plot.Chart.Series {
		names = append(names, series.Name)
	}
	if slices.ContainsFunc(names, func(name string) bool { return !card.Drawable(name) }) {
		fmt.Fprintln(opts.stderr(), "warning: the PNG's fonts lack the script of some names; --format svg shows any")
	}
	const sharp = 2 // for screens of high density
	if err := card.PlotPNG(&buf, plot, sharp); err != nil {
		return err
	}
	return writeResult(opts.Streams, opts.Output, &buf)
}

// QueryWords returns the words of a query on a site that begin with what a user
// has typed, for a shell's completion.
func QueryWords(ctx context.Context, site, typed string) ([]string, error) {
	asked, err := loadForQueries(ctx, Streams{}, catalog.Options{Site: site}, "")
	if err != nil {
		return nil, err
	}
	var dimensions, choices []string
	for _, dim := range asked.data.Dimensions() {
		dimensions = append(dimensions, dim.Name)
	}
	name, _, hasValue := strings.Cut(typed, "=")
	switch dim, err := asked.data.Dimension(strings.TrimSuffix(name, "!")); {
	case !hasValue:
		for _, word := range slices.Concat(query.Keywords, dimensions) {
			choices = append(choices, word+"=")
		}
	case name == "rows" || name == "columns" || name == "lines":
		choices = slices.Concat(dimensions, []string{query.Cell})
	case name == "x":
		choices = slices.Concat(dimensions, metric.Names())
	case name == "metric":
		choices = metric.Names()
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
