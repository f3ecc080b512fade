package generator

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"benchsite/generator/internal/card"
	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/config"
	"benchsite/generator/internal/export"
	"benchsite/generator/internal/markup"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/site"
)

// ExportOptions are the options of [Export].
type ExportOptions struct {
	Streams
	Run    string // a result file, a folder, or the id of a run in Site
	Site   string // by default the current folder, which need not be a site
	Format string // json, csv, md, html, svg or png; by default that of Output's extension, else json
	Output string // the file to write; by default Stdout
}

// Export writes a run for use elsewhere. JSON and CSV hold every run that the
// argument names.
func Export(ctx context.Context, opts ExportOptions) error {
	format, err := chooseFormat(opts.Format, opts.Output, "json", "csv", "md", "html", "svg", "png")
	if err != nil {
		return err
	}
	opts.Site = cmp.Or(opts.Site, ".")
	render := opts.show
	if format == "json" || format == "csv" {
		render = opts.data
	}
	var buf bytes.Buffer
	if err := render(ctx, &buf, format); err != nil {
		return err
	}
	return writeResult(opts.Streams, opts.Output, &buf)
}

func (opts ExportOptions) resolver() resolver {
	return resolver{Streams: opts.Streams, site: opts.Site, output: opts.Output}
}

// data writes the figures of any number of runs.
func (opts ExportOptions) data(ctx context.Context, buf *bytes.Buffer, format string) error {
	runs, err := opts.resolver().runs(ctx, opts.Run)
	if err != nil {
		return err
	}
	if format == "csv" {
		return export.CSV(buf, runs...)
	}
	return export.JSON(buf, runs)
}

// show writes one run in the look of its site.
func (opts ExportOptions) show(ctx context.Context, buf *bytes.Buffer, format string) error {
	r, err := opts.resolver().one(ctx, opts.Run)
	if err != nil {
		return err
	}
	settings, err := loadSettings(opts.Streams, opts.Site)
	if err != nil {
		return err
	}
	if !opts.inSite() {
		settings.BaseURL = "" // The run has no page there.
	}
	switch format {
	case "md":
		return opts.page(ctx, settings, r, func(input site.Input) error { return site.RunMarkdown(buf, input, r) })
	case "html":
		return opts.page(ctx, settings, r, func(input site.Input) error { return site.RunPage(buf, input, r) })
	case "svg":
		card.SVG(buf, r, site.CardOptions(settings))
	default:
		return opts.png(buf, r, site.CardOptions(settings))
	}
	return nil
}

// page renders a run alone, with the site's other runs at hand if its notes embed any.
func (opts ExportOptions) page(ctx context.Context, settings config.Config, r *run.Run, render func(site.Input) error) error {
	runs := []*run.Run{r}
	if markup.MayEmbed(r.Notes) && opts.inSite() {
		cat, err := catalog.Load(ctx, catalog.Options{Site: opts.Site})
		if err != nil {
			return err
		}
		runs = cat.Runs
	}
	return renderAlone(opts.Site, settings, func(input site.Input) error {
		input.Runs = runs
		return render(input)
	})
}

func (opts ExportOptions) png(buf *bytes.Buffer, r *run.Run, look card.Options) error {
	if opts.Output == "" && isTerminal(opts.Stdout) {
		return usagef("a PNG cannot be shown in a terminal; pass -o card.png")
	}
	if !card.Drawable(r.Heading()) {
		fmt.Fprintln(opts.stderr(), "warning: the PNG's fonts lack the script of the title; --format svg shows any")
	}
	const sharp = 2 // for screens of high density
	return card.PNG(buf, r, look, sharp)
}

// inSite reports whether the run was named by its id, or by a path among the site's results.
func (opts ExportOptions) inSite() bool {
	path, _ := splitRunArg(opts.Run)
	if missing(path) {
		return true
	}
	results, err := catalog.ResultsFolder(catalog.Options{Site: opts.Site})
	if err != nil {
		return false
	}
	// Either fails only without a working folder, and then Rel does too.
	results, _ = filepath.Abs(results)
	path, _ = filepath.Abs(path)
	inner, err := filepath.Rel(results, path)
	return err == nil && filepath.IsLocal(inner)
}
