package generator

import (
	"context"
	"errors"
	"fmt"

	"benchsite/generator/internal/config"
	"benchsite/generator/internal/runner"
)

// runDeclared measures the site's declared benchmarks. One that fails does not
// hold up the rest: in a sweep, some values may well be too much for the machine.
func runDeclared(ctx context.Context, site string, dryRun bool, streams Streams) error {
	settings, problems := config.Load(site)
	// Even a warning stops it: a mistyped key could spend hours on the wrong thing.
	if len(problems) > 0 {
		reportProblems(streams.stderr(), problems)
		return fmt.Errorf("nothing was measured; mend %s first", config.FileName)
	}
	if len(settings.Benchmarks) == 0 {
		fmt.Fprintf(streams.stderr(), "warning: nothing to measure; declare a [[benchmark]] in %s\n", config.FileName)
		return nil
	}
	warnOfHiding(ctx, streams, site)
	var failures []error
	for _, declared := range settings.Benchmarks {
		for _, benchmark := range declared.Runs() {
			options := runnerOptions(site, benchmark, dryRun, streams)
			options.Mode = runner.Complete
			if err := runner.Run(ctx, options); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				fmt.Fprintf(streams.stderr(), "Benchmark %s failed.\n", benchmark.Name)
				failures = append(failures, fmt.Errorf("benchmark %s: %w", benchmark.Name, err))
			}
		}
	}
	return errors.Join(failures...)
}
