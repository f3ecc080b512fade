package generator

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/units"
)

// BuildOptions are the options of [Build].
type BuildOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	Output  string // by default the site's public/
	BaseURL string // overrides base_url of benchsite.toml
	Drafts  bool   // include the runs and articles that are marked as drafts
	// Strict makes a broken input a failure, before anything is written.
	// Otherwise it is reported, and what depends on it is left out.
	Strict bool
	// Run first measures what is missing of the benchmarks in benchsite.toml,
	// which runs their launch commands. If one fails, nothing is built.
	// It ends with a table of each sweep.
	Run bool
}

// Build writes a site to a folder, and one line about it to Stdout. It rewrites
// only files that changed, and replaces or deletes only what a build wrote.
func Build(ctx context.Context, opts BuildOptions) error {
	if err := checkBaseURL(&opts.BaseURL); err != nil {
		return err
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
	planned, err := opts.plan(ctx)
	if err != nil {
		return err
	}
	defer planned.Close()
	if err := project.FailOnErrors(planned.AllProblems()); err != nil && opts.Strict {
		return err
	}
	stats, err := opts.writeSite(ctx, dir, planned.Output, start)
	if err != nil {
		return err
	}
	fmt.Fprintf(opts.stdout(), "Built %s in %s: %s written, %s unchanged, %s removed (%.2f s).\n",
		units.Count(len(planned.Runs), "run"), dir, units.Count(stats.Written, "file"),
		units.Int(stats.Unchanged), units.Int(stats.Removed), time.Since(start).Seconds())
	if opts.Run {
		return printSweeps(opts.Streams, planned.Project)
	}
	return nil
}

// checkBaseURL puts the option in the form that the settings have.
func checkBaseURL(address *string) (err error) {
	if *address, err = config.BaseURL(*address); err != nil {
		return usagef("--base-url %v", err)
	}
	return nil
}

// plan loads and plans the site, and reports its problems.
func (opts BuildOptions) plan(ctx context.Context) (*project.Plan, error) {
	p, err := opts.load(ctx, catalog.Options{Site: opts.Site, Results: opts.Results, Drafts: opts.Drafts}, "")
	if err != nil {
		return nil, err
	}
	p.Config.BaseURL = cmp.Or(opts.BaseURL, p.Config.BaseURL)
	planned, err := p.Plan(Version())
	if err == nil {
		opts.report(planned.PageProblems...)
	}
	return planned, err
}

func (s Streams) writeSite(ctx context.Context, dir string, files []output.File, start time.Time) (output.Stats, error) {
	bar := s.newProgressBar("Writing the site", start)
	defer bar.erase()
	return output.Write(ctx, dir, files, func() { bar.step(len(files)) })
}

// checkOutput fails if a site must not be written to dir.
func checkOutput(dir, site, results string) error {
	results, err := catalog.ResultsFolder(catalog.Options{Site: site, Results: results})
	if err != nil {
		return err
	}
	inputs := []string{results}
	for _, name := range append([]string{"results"}, siteFolders...) {
		inputs = append(inputs, filepath.Join(site, name))
	}
	return output.CheckFolder(dir, site, inputs...)
}
