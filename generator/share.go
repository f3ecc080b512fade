package generator

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"benchsite/generator/internal/card"
	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/config"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/site"
)

// sharing returns the exporter of a format that shows one run in its site's look.
func sharing(format string, write func(*bytes.Buffer, *run.Run, config.Config, ExportOptions) error) exporter {
	return exporter{format: format, single: true, write: func(buf *bytes.Buffer, runs []*run.Run, opts ExportOptions) error {
		opts.Site = cmp.Or(opts.Site, ".")
		settings, problems := config.Load(opts.Site)
		reportProblems(opts.stderr(), problems)
		if !opts.inSite() {
			settings.BaseURL = "" // The run has no page there.
		}
		return write(buf, runs[0], settings, opts)
	}}
}

// inSite reports whether the run was named by its id, or by a path among the site's results.
func (opts ExportOptions) inSite() bool {
	path, _, _ := strings.Cut(opts.Run, "#")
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

func shareMarkdown(buf *bytes.Buffer, r *run.Run, settings config.Config, _ ExportOptions) error {
	site.RunMarkdown(buf, settings, r)
	return nil
}

func shareHTML(buf *bytes.Buffer, r *run.Run, settings config.Config, opts ExportOptions) error {
	root, err := os.OpenRoot(opts.Site)
	if err != nil {
		return err
	}
	defer root.Close()
	err = site.RunPage(buf, site.Input{Config: settings, Files: root.FS(), Version: Version()}, r)
	return (&loadedSite{Dir: opts.Site}).locateError(err)
}

func shareSVG(buf *bytes.Buffer, r *run.Run, settings config.Config, _ ExportOptions) error {
	card.SVG(buf, r, site.CardOptions(settings))
	return nil
}

func sharePNG(buf *bytes.Buffer, r *run.Run, settings config.Config, opts ExportOptions) error {
	if opts.Output == "" && isTerminal(opts.Stdout) {
		return usagef("a PNG cannot be shown in a terminal; pass -o card.png")
	}
	if !card.Drawable(r.Heading()) {
		fmt.Fprintln(opts.stderr(), "warning: the PNG's fonts lack the script of the title; --format svg shows any")
	}
	const sharp = 2 // for screens of high density
	return card.PNG(buf, r, site.CardOptions(settings), sharp)
}
