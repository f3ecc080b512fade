package generator

import (
	"bytes"
	"context"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/report"
)

// CheckOptions are the options of [Check].
type CheckOptions struct {
	Streams
	// Site is the folder of the site. The default is the current one.
	Site string
	// Results is the folder of results, if it is not the site's results/.
	Results string
}

// Check says what each file of a site was read as, how files were grouped into
// runs, and what is wrong or missing. It writes no file, and fails if any is broken.
func Check(ctx context.Context, opts CheckOptions) error {
	site, err := readSite(ctx, catalog.Options{Site: opts.Site, Results: opts.Results})
	if err != nil {
		return err
	}
	var buf bytes.Buffer
	report.CheckText(&buf, site.Catalog)
	if _, err := buf.WriteTo(opts.stdout()); err != nil {
		return err
	}
	reportProblems(opts.stderr(), site.Problems)
	return site.usable(true)
}
