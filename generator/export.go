package generator

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"benchsite/generator/internal/answer/export"
	"benchsite/generator/internal/answer/runpage/card"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/input/formula"
	"benchsite/generator/internal/input/ids"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/markup"
	"benchsite/generator/internal/render/picture"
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
	opts.Site = cmp.Or(opts.Site, ".")
	find := resolver{Streams: opts.Streams, site: opts.Site, output: opts.Output}
	return opts.produce(opts.Format, opts.Output, []string{"json", "csv", "md", "html", "svg", "png"}, func(doc *document.Document) error {
		runs, err := find.runs(ctx, opts.Run)
		if err != nil {
			return err
		}
		if doc.Format == "json" {
			return export.JSON(&doc.Buffer, runs)
		}
		settings, err := loadSettings(opts.Streams, opts.Site)
		if err == nil {
			err = addOwnMetrics(opts.Streams, opts.Site, settings, runs...)
		}
		switch {
		case err != nil:
			return err
		case doc.Format == "csv":
			return export.CSV(&doc.Buffer, runs...)
		case len(runs) > 1:
			return oneNeeded(opts.Run, runs)
		}
		return opts.show(ctx, &doc.Buffer, doc.Format, settings, runs[0])
	})
}

// show writes one run in the look of its site.
func (opts ExportOptions) show(ctx context.Context, buf *bytes.Buffer, format string, settings config.Config, r *run.Run) error {
	if !opts.inSite() {
		settings.BaseURL = "" // The run has no page there.
	}
	switch format {
	case "md":
		return opts.page(ctx, buf, settings, r, site.RunMarkdown)
	case "html":
		return opts.page(ctx, buf, settings, r, site.RunPage)
	case "svg":
		card.SVG(buf, r, site.CardOptions(settings))
	default:
		return opts.png(buf, r, site.CardOptions(settings))
	}
	return nil
}

// page renders a run alone, with the site's other runs at hand if its notes embed any.
func (opts ExportOptions) page(ctx context.Context, buf *bytes.Buffer, settings config.Config, r *run.Run, render func(*bytes.Buffer, site.Input, *run.Run) error) error {
	index := ids.Index{Runs: []*run.Run{r}}
	if markup.MayEmbed(r.Notes) && opts.inSite() {
		cat, err := catalog.Load(ctx, catalog.Options{Site: opts.Site})
		if err != nil {
			return err
		}
		formula.Apply(settings.Metrics, cat.Runs, false) // A build reports the problems.
		index = cat.Index()
	}
	return renderAlone(opts.Site, settings, func(input site.Input) error {
		input.Runs, input.Addresses = index.Runs, index.Addresses
		return render(buf, input, r)
	})
}

func (opts ExportOptions) png(buf *bytes.Buffer, r *run.Run, look card.Options) error {
	if opts.Output == "" && isTerminal(opts.Stdout) {
		return usagef("a PNG cannot be shown in a terminal; pass -o card.png")
	}
	if !picture.Drawable(r.Heading()) {
		fmt.Fprintln(opts.stderr(), "warning: the PNG's fonts lack the script of the title; --format svg shows any")
	}
	return card.PNG(buf, r, look, sharpness)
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
