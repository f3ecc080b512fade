package publish

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"benchsite/generator/internal/model/units"
)

// Options tune a publish to any target.
type Options struct {
	// DryRun makes the plan and changes nothing.
	DryRun bool
	// Overwrite lets the site's files replace files that no publish wrote.
	Overwrite bool
	// Vet, if set, gets the target's [Ledger], and may refuse to go on.
	Vet func(Ledger) error
	// Progress, if set, is called after each file, one call at a time.
	Progress func(done, total int)
}

func (o Options) progress(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// A Plan is what a publish does to a target.
type Plan struct {
	Add, Change, Remove []string
	Unchanged           int
	// Spared are files that the manifest lists and the site no longer has, and
	// that stay because nothing proves that a publish wrote them as they are.
	Spared []string
}

// Changes returns how many files the plan writes or removes.
func (p *Plan) Changes() int { return len(p.Add) + len(p.Change) + len(p.Remove) }

// A survey is a target as it was found.
type survey struct {
	present map[string]bool
	listed  manifest
	// holds reports whether the target's copy of f has f's content.
	holds func(ctx context.Context, f file) (bool, error)
	read  func(ctx context.Context, path string) ([]byte, error)
	// wrote reports whether there is proof that a publish wrote the file.
	wrote func(ctx context.Context, path string) (bool, error)
}

type action int

const (
	keep action = iota
	add
	change
	leave    // the host's own file does the same job
	conflict // a foreign file is in the way
)

// The files by which GitHub Pages is configured.
const (
	domainFile   = "CNAME"
	noJekyllFile = ".nojekyll"
)

// parallelism is how many requests are in flight at once.
const parallelism = 16

// plan returns what must happen to the target, and the manifest after it.
func (s *survey) plan(ctx context.Context, site *Site, opts Options) (*Plan, manifest, error) {
	actions, err := inParallel(ctx, site.files, s.decide)
	if err != nil {
		return nil, nil, err
	}
	plan, next := &Plan{}, manifest{}
	var conflicts []string
	for i, f := range site.files {
		switch actions[i] {
		case keep, leave:
			plan.Unchanged++
		case add:
			plan.Add = append(plan.Add, f.path)
		case change:
			plan.Change = append(plan.Change, f.path)
		case conflict:
			plan.Change, conflicts = append(plan.Change, f.path), append(conflicts, f.path)
		}
		if actions[i] != leave {
			next[f.path] = true
		}
	}
	if len(conflicts) > 0 && !opts.Overwrite {
		return nil, nil, fmt.Errorf("the site would replace %s that benchsite did not write (%s); publish elsewhere, or pass --overwrite",
			units.Count(len(conflicts), "file"), Sample(conflicts))
	}
	stale := slices.DeleteFunc(slices.Sorted(maps.Keys(s.listed)), func(path string) bool {
		return next[path] || !s.present[path] || path == domainFile
	})
	plan.Remove, plan.Spared, err = s.splitByProof(ctx, stale)
	if err == nil && opts.Vet != nil && s.present[LedgerName] {
		var ledger []byte
		if ledger, err = s.read(ctx, LedgerName); err == nil {
			err = opts.Vet(ParseLedger(ledger))
		}
	}
	return plan, next, err
}

func (s *survey) decide(ctx context.Context, f file) (action, error) {
	if !s.present[f.path] {
		return add, nil
	}
	same, err := s.holds(ctx, f)
	switch {
	case err != nil:
		return 0, err
	case s.listed[f.path] && same:
		return keep, nil
	case s.listed[f.path], same: // An identical foreign file is adopted by writing it again.
		return change, nil
	case f.path == noJekyllFile:
		return leave, nil
	}
	if ours, err := s.wrote(ctx, f.path); err != nil || ours {
		return change, err
	}
	return conflict, nil
}

// splitByProof sorts paths into those that a publish wrote and the rest.
func (s *survey) splitByProof(ctx context.Context, paths []string) (ours, foreign []string, err error) {
	proven, err := inParallel(ctx, paths, s.wrote)
	if err != nil {
		return nil, nil, err
	}
	for i, path := range paths {
		if proven[i] {
			ours = append(ours, path)
		} else {
			foreign = append(foreign, path)
		}
	}
	return ours, foreign, nil
}

// inParallel maps items through do, and stops at the first error.
func inParallel[In, Out any](ctx context.Context, items []In, do func(context.Context, In) (Out, error)) ([]Out, error) {
	results := make([]Out, len(items))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(parallelism)
	for i, item := range items {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() (err error) {
			results[i], err = do(groupCtx, item)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, ctx.Err()
}

// Sample names the first few of many paths.
func Sample(paths []string) string { return units.Some(paths, 3) }
