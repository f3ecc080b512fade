package generator

import (
	"bytes"
	"context"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/preview"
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
	if len(site.Runs) > 0 {
		if err := site.checkPages(opts.Streams); err != nil {
			return err
		}
	}
	return site.usable(true)
}

// checkPages adds the problems of a site's theme, pages and static files to its own.
func (site *loadedSite) checkPages(s Streams) error {
	planned, err := planSite(site)
	if err != nil {
		return err
	}
	defer planned.close()
	reportProblems(s.stderr(), planned.problems)
	site.Problems = append(site.Problems, planned.problems...)
	return preview.Rehearse(planned.files)
}
