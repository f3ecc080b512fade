package generator

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/config"
	"benchsite/generator/internal/output"
	"benchsite/generator/internal/units"
)

// BuildOptions are the options of [Build].
type BuildOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	Output  string // by default the site's public/
	BaseURL string // overrides base_url of benchsite.toml
	Drafts  bool   // include the runs that are marked as drafts
	// Strict makes a broken input a failure, before anything is written.
	// Otherwise it is reported, and what depends on it is left out.
	Strict bool
	// Run first measures what is missing of the benchmarks in benchsite.toml,
	// which runs their launch commands. If one fails, nothing is built.
	Run bool
}

// Build writes a site to a folder, and one line about it to Stdout. It rewrites
// only files that changed, and replaces or deletes only what a build wrote.
func Build(ctx context.Context, opts BuildOptions) error {
	baseURL, err := config.BaseURL(opts.BaseURL)
	if err != nil {
		return usagef("--base-url %v", err)
	}
	if opts.Run && opts.Results != "" {
		return usagef("--run measures into the site's results/, so it does not go with --results")
	}
	opts.Site = cmp.Or(opts.Site, ".")
	dir := cmp.Or(opts.Output, filepath.Join(opts.Site, "public"))
	if err := checkOutput(dir, opts.Site, opts.Results); err != nil {
		return err // Better now than after an hour of measuring.
	}
	if opts.Run {
		if err := runDeclared(ctx, opts.Site, false, Streams{Stdout: opts.Stderr, Stderr: opts.Stderr}); err != nil {
			return err
		}
	}
	start := time.Now()
	loaded, err := opts.load(ctx, start)
	if err != nil {
		return err
	}
	loaded.Config.BaseURL = cmp.Or(baseURL, loaded.Config.BaseURL)
	planned, err := planSite(loaded)
	if err != nil {
		return err
	}
	defer planned.close()
	reportProblems(opts.stderr(), planned.problems)
	if err := failOnErrors(slices.Concat(loaded.Problems, planned.problems)); err != nil && opts.Strict {
		return err
	}

	bar := opts.newProgressBar("Writing the site", start)
	stats, err := output.Write(ctx, dir, planned.files, func() { bar.step(len(planned.files)) })
	bar.erase()
	if err != nil {
		return err
	}
	fmt.Fprintf(opts.stdout(), "Built %s in %s: %s written, %s unchanged, %s removed (%.2f s).\n",
		units.Count(len(loaded.Runs), "run"), dir, units.Count(stats.Written, "file"),
		units.Int(stats.Unchanged), units.Int(stats.Removed), time.Since(start).Seconds())
	return nil
}

func (opts BuildOptions) load(ctx context.Context, start time.Time) (*loadedSite, error) {
	bar := opts.newProgressBar("Reading results", start)
	defer bar.erase()
	return loadSite(ctx, opts.Streams, catalog.Options{
		Site: opts.Site, Results: opts.Results, Drafts: opts.Drafts,
		Progress: func(done, total int) {
			if bar.step(total); done == total {
				bar.erase() // Problems are printed next.
			}
		},
	}, false)
}

// checkOutput fails if a site must not be written to dir.
func checkOutput(dir, site, results string) error {
	results, err := catalog.ResultsFolder(catalog.Options{Site: site, Results: results})
	if err != nil {
		return err
	}
	inputs := []string{results}
	for _, name := range []string{"results", "content", "static", "themes"} {
		inputs = append(inputs, filepath.Join(site, name))
	}
	return output.CheckFolder(dir, site, inputs...)
}
