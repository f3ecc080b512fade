package generator

import (
	"context"

	"benchsite/generator/internal/answer/export"
	"benchsite/generator/internal/answer/runpage/card"
	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/ids"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/markup"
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
	return opts.produce(opts.Format, opts.Output, []string{"json", "csv", "md", "html", "svg", "png"}, func(doc *document.Document) error {
		find, err := opts.newResolver(opts.Site, opts.Output)
		if err != nil {
			return err
		}
		runs, err := find.runs(ctx, opts.Run)
		if err == nil && doc.Format != "json" {
			err = find.addMetrics(runs...)
		}
		switch {
		case err != nil:
			return err
		case doc.Format == "json":
			return export.JSON(&doc.Buffer, runs)
		case doc.Format == "csv":
			return export.CSV(&doc.Buffer, runs...)
		case len(runs) > 1:
			return oneNeeded(opts.Run, runs)
		}
		return opts.show(ctx, doc, find.site, runs[0])
	})
}

// show writes one run in the look of its site.
func (opts ExportOptions) show(ctx context.Context, doc *document.Document, p *project.Project, r *run.Run) error {
	inSite := opts.inSite()
	if !inSite {
		p.Config.BaseURL = "" // The run has no page there.
	}
	switch doc.Format {
	case "svg":
		card.SVG(&doc.Buffer, r, site.CardOptions(p.Config))
		return nil
	case "png":
		opts.checkFonts("the title", r.Heading())
		return card.PNG(&doc.Buffer, r, site.CardOptions(p.Config), sharpness)
	}
	index := ids.Index{Runs: []*run.Run{r}}
	if inSite && markup.MayEmbed(r.Notes) { // They may embed the site's other runs.
		whole, err := project.Read(ctx, catalog.Options{Site: opts.Site})
		if err != nil {
			return err
		}
		index = whole.Index()
	}
	return p.RenderAlone(Version(), index, func(s *site.Site) error {
		if doc.Format == "html" {
			return s.RunPage(&doc.Buffer, r)
		}
		s.RunPost(&doc.Buffer, r)
		return nil
	})
}

// inSite reports whether the run was named by its id, or by a path among the site's results.
func (opts ExportOptions) inSite() bool {
	path, _ := splitRunArg(opts.Run)
	results, err := catalog.ResultsFolder(catalog.Options{Site: opts.Site})
	return project.Missing(path) || err == nil && output.Holds(results, path)
}
