package publish

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/input/mask"
)

// Git is a branch of a git repository.
type Git struct {
	// Remote is the name of a remote of the repository that SiteDir is in, a
	// URL, or a path, which if relative starts at From.
	Remote string
	From   string
	Branch string
	// SiteDir is the folder of the site's sources. Its repository, if it has
	// one, lends its remotes, credentials and identity, and is never written to.
	SiteDir string
	// Sources are the site's input files, by slash-separated path in SiteDir.
	Sources []string
}

func (t *Git) String() string {
	return "branch " + t.Branch + " of " + mask.Credentials(t.Remote, t.Remote)
}

// pushAttempts is how often a push may lose a race before the publish fails.
const pushAttempts = 6

// Publish adds one commit to the branch, or none if it already holds site.
func (t *Git) Publish(ctx context.Context, site *Site, opts Options) (*Plan, error) {
	dir, err := os.MkdirTemp("", "benchsite-git-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	repo, err := newScratch(ctx, dir, t)
	if err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		plan, err := t.attempt(ctx, repo, site, opts)
		if err == nil {
			return plan, nil
		}
		if !errors.Is(err, errLostRace) || attempt == pushAttempts {
			return nil, fmt.Errorf("%s: %w", t, err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Duration(attempt) * 100 * time.Millisecond):
		}
	}
}

var errLostRace = errors.New("others keep pushing to the branch; try again when they are done")

// attempt plans against the branch as it is now, and pushes the result.
func (t *Git) attempt(ctx context.Context, repo *scratch, site *Site, opts Options) (*Plan, error) {
	tip, err := repo.fetchTip(ctx)
	if err != nil {
		return nil, err
	}
	found, err := repo.survey(ctx, tip)
	if err != nil {
		return nil, err
	}
	if source := t.sourceIn(tip, repo.user.prefix, site, found.listed); source != "" {
		return nil, fmt.Errorf("it holds the site's sources (%s); publish to a branch of its own with --branch", source)
	}
	plan, next, err := found.plan(ctx, site, opts)
	if err != nil {
		return nil, err
	}
	if err := checkFolders(tip, plan, next); err != nil {
		return nil, err
	}
	if opts.DryRun || plan.Changes() == 0 && tip.blobs[ManifestName] == blobID(next.encode()) {
		return plan, nil
	}
	commit, err := repo.commit(ctx, tip.id, site, plan, next, opts)
	if err != nil {
		return nil, err
	}
	return plan, repo.push(ctx, tip.id, commit)
}

// sourceIn returns a file that shows tip to be a branch of sources, or "".
// prefix is the site's folder within its own repository.
func (t *Git) sourceIn(tip revision, prefix string, site *Site, published manifest) string {
	sources := map[string]bool{}
	for _, source := range t.Sources {
		sources[source], sources[prefix+source] = true, true
	}
	for _, f := range site.files {
		delete(sources, f.path)
	}
	for _, name := range slices.Sorted(maps.Keys(tip.blobs)) {
		isSource := sources[name] || path.Base(name) == "benchsite.toml" ||
			strings.HasPrefix(name, prefix+"results/") && path.Base(name) == "run.toml"
		if isSource && !published[name] {
			return name
		}
	}
	return ""
}

// checkFolders fails if the site has a file where the branch keeps a foreign
// folder, or the reverse: git would drop the foreign one without a word.
func checkFolders(tip revision, plan *Plan, next manifest) error {
	after := maps.Clone(next)
	for name := range tip.blobs {
		after[name] = true
	}
	for _, name := range plan.Remove {
		delete(after, name)
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
			if after[dir] {
				return fmt.Errorf("%s would be both a file and the folder of %s; remove the one on the branch", dir, name)
			}
		}
	}
	return nil
}
