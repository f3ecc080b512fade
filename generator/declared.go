package generator

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/runner"
)

// runDeclared measures the site's declared benchmarks.
func runDeclared(ctx context.Context, site string, dryRun bool, streams Streams) error {
	p := project.Open(site)
	// Even a warning stops it: a mistyped key could spend hours on the wrong thing.
	if len(p.Problems) > 0 {
		streams.report(p.Problems...)
		return fmt.Errorf("nothing was measured; mend %s first", config.FileName)
	}
	if len(p.Config.Benchmarks) == 0 {
		fmt.Fprintf(streams.stderr(), "warning: nothing to measure; declare a [[benchmark]] in %s\n", config.FileName)
		return nil
	}
	options, err := runnerOptions(ctx, site, dryRun, streams)
	if err != nil {
		return err
	}
	return runner.RunDeclared(ctx, options, p.Config.Benchmarks)
}

// printSweeps writes, for each declared sweep, a table of its runs side by side.
func printSweeps(streams Streams, site *project.Project) error {
	doc := &document.Document{Format: "text", Terminal: streams.terminal("")}
	for _, declared := range site.Config.Benchmarks {
		words := sweepQuery(&declared, site.Runs)
		if words == nil {
			continue
		}
		q, err := query.Parse(words)
		if err == nil {
			doc.WriteByte('\n')
			err = writeTables(doc, site, q)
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
