package publish

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Publish makes the prefix serve site. Stopped at any point it leaves a site
// whose links all work, and the next call finishes the job.
func (t *S3) Publish(ctx context.Context, site *Site, opts Options) (*Plan, error) {
	b, err := t.connect(ctx)
	if err != nil {
		return nil, err
	}
	found, intact, err := b.survey(ctx)
	if err != nil {
		return nil, b.explain(err)
	}
	plan, next, err := found.plan(ctx, site, opts)
	if err != nil {
		return nil, b.explain(err)
	}
	if opts.DryRun {
		return plan, nil
	}
	// New files are listed before they are uploaded, so that they are not
	// orphaned if this publish stops and the next one no longer has them.
	listed := maps.Clone(found.listed)
	for _, path := range plan.Add {
		listed[path] = true
	}
	if !intact || len(listed) > len(found.listed) {
		if err := b.put(ctx, ManifestName, listed.encode()); err != nil {
			return nil, b.explain(err)
		}
	}
	err = b.apply(ctx, site, plan, opts)
	if err == nil && !maps.Equal(listed, next) {
		err = b.put(ctx, ManifestName, next.encode())
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nthe publish stopped part way; run it again to finish", b.explain(err))
	}
	return plan, nil
}

// survey also reports whether the manifest was there and could be read.
func (b *bucket) survey(ctx context.Context) (found *survey, intact bool, err error) {
	objects, err := b.list(ctx)
	if err != nil {
		return nil, false, err
	}
	found = &survey{present: map[string]bool{}, listed: manifest{}, read: b.get, wrote: b.wrote}
	for path := range objects {
		if publishable(path) {
			found.present[path] = true
		}
	}
	found.holds = func(ctx context.Context, f file) (bool, error) { return b.holds(ctx, objects[f.path], f) }
	if _, ok := objects[ManifestName]; !ok {
		return found, false, nil
	}
	data, err := b.get(ctx, ManifestName)
	if err != nil {
		return nil, false, err
	}
	listed, err := parseManifest(data)
	if !errors.Is(err, errDamagedManifest) {
		found.listed = listed
		return found, true, err
	}
	ours, _, err := found.splitByProof(ctx, slices.Collect(maps.Keys(found.present)))
	for _, path := range ours {
		found.listed[path] = true
	}
	return found, false, err
}

func (b *bucket) apply(ctx context.Context, site *Site, plan *Plan, opts Options) error {
	var mu sync.Mutex
	done := 0
	for _, wave := range waves(plan) {
		_, err := inParallel(ctx, wave.paths, func(ctx context.Context, path string) (struct{}, error) {
			err := b.step(ctx, site, path, wave.remove)
			if err == nil {
				mu.Lock()
				defer mu.Unlock()
				done++
				opts.progress(done, plan.Changes())
			}
			return struct{}{}, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *bucket) step(ctx context.Context, site *Site, path string, remove bool) error {
	if remove {
		return b.remove(ctx, path)
	}
	content, err := fs.ReadFile(site.fsys, path)
	if err != nil {
		return err
	}
	return b.put(ctx, path, content)
}

// A wave is a set of steps that may happen in any order.
type wave struct {
	paths  []string
	remove bool
}

// waves orders a plan so that no file that a reader can reach ever refers to
// one that is not there.
func waves(plan *Plan) []wave {
	isAsset := func(path string) bool { return strings.HasPrefix(path, "assets/") }
	isHome := func(path string) bool { return path == "index.html" }
	isInnerPage := func(path string) bool { return isPage(path) && !isAsset(path) && !isHome(path) }
	isData := func(path string) bool { return !isPage(path) && !isAsset(path) }
	only := func(paths []string, wanted func(string) bool) []string {
		return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !wanted(path) })
	}
	uploads := slices.Concat(plan.Add, plan.Change)
	return []wave{
		{paths: only(uploads, isAsset)},
		{paths: only(plan.Add, isData)},
		{paths: only(plan.Add, isInnerPage)},
		{paths: only(plan.Change, isData)},
		{paths: only(plan.Change, isInnerPage)},
		{paths: only(uploads, isHome)},
		{paths: only(plan.Remove, isPage), remove: true},
		{paths: slices.DeleteFunc(slices.Clone(plan.Remove), isPage), remove: true},
	}
}
