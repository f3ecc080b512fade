package generator

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/runner"
)

// runDeclared measures the site's declared benchmarks. One that fails does not
// hold up the rest: in a sweep, some values may well be too much for the machine.
func runDeclared(ctx context.Context, site string, dryRun bool, streams Streams) error {
	settings, problems := checkSettings(site)
	// Even a warning stops it: a mistyped key could spend hours on the wrong thing.
	if len(problems) > 0 {
		reportProblems(streams.stderr(), problems)
		return fmt.Errorf("nothing was measured; mend %s first", config.FileName)
	}
	if len(settings.Benchmarks) == 0 {
		fmt.Fprintf(streams.stderr(), "warning: nothing to measure; declare a [[benchmark]] in %s\n", config.FileName)
		return nil
	}
	options, err := runnerOptions(ctx, site, dryRun, streams)
	if err != nil {
		return err
	}
	options.Mode = runner.Complete
	var failures []error
	for _, declared := range settings.Benchmarks {
		for _, benchmark := range declared.Runs() {
			benchmark.Prompts = promptsFrom(site, benchmark.Prompts)
			options.Benchmark = benchmark
			err := runner.Run(ctx, options)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				fmt.Fprintf(streams.stderr(), "Benchmark %s failed.\n", benchmark.Name)
				failures = append(failures, fmt.Errorf("benchmark %s: %s", benchmark.Name, benchmark.HideSecrets(err.Error())))
			}
		}
	}
	return errors.Join(failures...)
}

// promptsFrom finds declared files of prompts from the site's folder.
func promptsFrom(site string, sources []string) []string {
	sources = slices.Clone(sources)
	for i, source := range sources {
		if config.IsPromptFile(source) && !filepath.IsAbs(source) {
			sources[i] = filepath.Join(site, source)
		}
	}
	return sources
}

// printSweeps writes, for each declared sweep, a table of its runs side by side.
func printSweeps(streams Streams, site *loadedSite) error {
	doc := &document.Document{Format: "text", Terminal: streams.terminal("")}
	for _, declared := range site.Config.Benchmarks {
		words := sweepQuery(&declared, site.Runs)
		if words == nil {
			continue
		}
		q, err := query.Parse(words)
		if err == nil {
			doc.WriteByte('\n')
			err = site.writeTables(doc, q)
		}
		if err != nil { // The site is built all the same.
			fmt.Fprintf(streams.stderr(), "warning: the sweep %s has no table: %v\n", declared.Name, err)
		}
	}
	_, err := doc.WriteTo(streams.stdout())
	return err
}

// sweepQuery returns the words of a sweep's table, or nil if none of the runs is a sweep's.
func sweepQuery(declared *config.Benchmark, runs []*run.Run) []string {
	var ids, columns []string
	secret := false
	for _, one := range declared.Runs() {
		if id := slug.Of(one.Name); slices.ContainsFunc(runs, func(r *run.Run) bool { return r.ID == id }) {
			ids, secret = append(ids, id), secret || one.SweepsSecrets()
		}
	}
	if len(declared.Sweep) == 0 || len(ids) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(declared.Sweep)) {
		columns = append(columns, "settings."+name)
	}
	if secret { // Masked values are alike.
		columns = []string{"run"}
	}
	return []string{"rows=cell", "columns=" + strings.Join(columns, ","), "run=" + strings.Join(ids, ",")}
}
