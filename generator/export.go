package generator

import (
	"bytes"
	"context"
	"slices"

	"benchsite/generator/internal/export"
	"benchsite/generator/internal/run"
)

// ExportOptions are the options of [Export].
type ExportOptions struct {
	Streams
	// Run is a result file, a folder, or the id of a run in Site.
	Run string
	// Site is the folder of the site. The default is the current one.
	Site string
	// Format is one of [ExportFormats]. The default goes by the extension of
	// Output, and is JSON without one.
	Format string
	// Output is the file to write. The default is Stdout.
	Output string
}

// An exporter writes runs in one format.
type exporter struct {
	format string
	// single is set if the format holds only one run.
	single bool
	write  func(buf *bytes.Buffer, runs []*run.Run, opts ExportOptions) error
}

var exporters = []exporter{
	{format: "json", write: func(buf *bytes.Buffer, runs []*run.Run, _ ExportOptions) error { return export.JSON(buf, runs) }},
	{format: "csv", write: func(buf *bytes.Buffer, runs []*run.Run, _ ExportOptions) error { return export.CSV(buf, runs...) }},
	sharing("md", shareMarkdown),
	sharing("html", shareHTML),
	sharing("svg", shareSVG),
	sharing("png", sharePNG),
}

// ExportFormats returns the names of the formats that [Export] writes.
func ExportFormats() []string {
	var names []string
	for _, e := range exporters {
		names = append(names, e.format)
	}
	return names
}

// Export writes a run for use elsewhere. JSON and CSV hold every run that the
// argument names.
func Export(ctx context.Context, opts ExportOptions) error {
	format, err := chooseFormat(opts.Format, opts.Output, ExportFormats())
	if err != nil {
		return err
	}
	if err := refuseOverwrite(opts.Output, opts.Run); err != nil {
		return err
	}
	runs, err := resolveRuns(ctx, opts.Streams, opts.Site, opts.Run)
	if err != nil {
		return err
	}
	e := exporters[slices.Index(ExportFormats(), format)]
	if e.single && len(runs) > 1 {
		return severalRuns(opts.Run, runs)
	}
	var buf bytes.Buffer
	if err := e.write(&buf, runs, opts); err != nil {
		return err
	}
	return writeResult(opts.Streams, opts.Output, &buf)
}
