package generator

import (
	"context"
	"fmt"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
)

// pair returns the two runs to compare.
func (opts DiffOptions) pair(ctx context.Context) (a, b *run.Run, err error) {
	if opts.Baseline {
		return opts.baselinePair(ctx)
	}
	if a, err = resolveRun(ctx, opts.Streams, opts.Site, opts.A); err != nil {
		return nil, nil, err
	}
	b, err = resolveRun(ctx, opts.Streams, opts.Site, opts.B)
	return a, b, err
}

// baselinePair returns the pair of B's diff page in the site.
func (opts DiffOptions) baselinePair(ctx context.Context) (a, b *run.Run, err error) {
	if opts.A != "" {
		return nil, nil, usagef("--baseline takes the place of A; name only B")
	}
	loaded, err := loadSite(ctx, opts.Streams, catalog.Options{Site: opts.Site}, false)
	if err != nil {
		return nil, nil, err
	}
	if b = loaded.Find(opts.B); b == nil {
		return nil, nil, fmt.Errorf("%q is not the id of a run in %s; benchsite check lists the ids", opts.B, loaded.Results)
	}
	if a = compare.Baselines(loaded.Runs)[b]; a == nil {
		return nil, nil, fmt.Errorf("%s has no earlier run of its model and hardware; name one as baseline in its metadata", b.ID)
	}
	return a, b, nil
}
