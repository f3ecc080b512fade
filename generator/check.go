package generator

import (
	"bytes"
	"context"

	"benchsite/generator/internal/answer/check"
	"benchsite/generator/internal/deliver/preview"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
)

// CheckOptions are the options of [Check].
type CheckOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	// Verbose lists every run and file, where a large site is otherwise summed up.
	Verbose bool
}

// Check says what each file of a site was read as, how files were grouped into
// runs, and what is wrong or missing. It writes no file, and fails if any is broken.
func Check(ctx context.Context, opts CheckOptions) error {
	site, err := opts.read(ctx, catalog.Options{Site: opts.Site, Results: opts.Results})
	if err != nil {
		return err
	}
	var buf bytes.Buffer
	check.Write(&buf, site.Catalog, opts.Verbose)
	if _, err := buf.WriteTo(opts.stdout()); err != nil {
		return err
	}
	opts.report(site.Problems...)
	if err := site.Usable(); err != nil {
		return err
	}
	planned, err := site.Plan(Version())
	if err != nil {
		return err
	}
	defer planned.Close()
	opts.report(planned.PageProblems...)
	if err := preview.Rehearse(planned.Output); err != nil {
		return err
	}
	return project.FailOnErrors(planned.AllProblems())
}
