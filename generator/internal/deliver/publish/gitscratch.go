package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A scratch is a temporary bare repository in which a publish does all its
// work, so that the user's own is only ever read.
type scratch struct {
	runner
	user checkout
	ref  string // of the branch, on the remote
}

// The scratch repository's names for the remote and for its copy of the branch.
const (
	scratchRemote = "benchsite-target"
	fetchedRef    = "refs/benchsite/fetched"
)

func newScratch(ctx context.Context, dir string, target *Git) (*scratch, error) {
	user, err := readCheckout(ctx, target.SiteDir)
	if err != nil {
		return nil, err
	}
	url, own, err := user.resolve(target.Remote, target.From)
	if err != nil {
		return nil, err
	}
	if own && target.Branch == user.branch {
		return nil, fmt.Errorf("%s: it holds the site's sources (you have it checked out); publish to a branch of its own with --branch", target)
	}
	// Relative paths in the user's settings start at the root of their repository.
	s := &scratch{runner: newRunner(user.root), user: user, ref: "refs/heads/" + target.Branch}
	if _, err := s.git(ctx, "check-ref-format", s.ref); err != nil || strings.HasPrefix(target.Branch, "-") {
		return nil, fmt.Errorf("%q is not a name that git allows for a branch", target.Branch)
	}
	if _, err := s.git(ctx, "init", "--quiet", "--bare", "--template=", "--object-format=sha1", dir); err != nil {
		return nil, err
	}
	s.remote, s.env = url, append(s.env, "GIT_DIR="+dir)
	has, err := s.settings(ctx)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(user.settings, func(own setting) bool { return strings.HasPrefix(own.key, "http.lowspeed") }) {
		s.env = append([]string{"GIT_HTTP_LOW_SPEED_LIMIT=1", "GIT_HTTP_LOW_SPEED_TIME=120"}, s.env...) // The user's own come later, and win.
	}
	s.configure(append(user.lend(has),
		setting{"remote." + scratchRemote + ".url", url},
		setting{"gc.auto", "0"},
		setting{"maintenance.auto", "false"},
	))
	return s, nil
}

// configure passes settings through the environment, which keeps credentials
// off the disk and out of the list of processes.
func (s *scratch) configure(settings []setting) {
	n, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for _, setting := range settings {
		s.env = append(s.env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", n, setting.key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", n, setting.value))
		n++
	}
	s.env = append(s.env, "GIT_CONFIG_COUNT="+strconv.Itoa(n))
}

// A revision is a commit and its files. The zero revision is an unborn branch.
type revision struct {
	id    string
	blobs map[string]string // object ids by path
}

// remoteTip returns the commit that the branch is at, or "".
func (s *scratch) remoteTip(ctx context.Context) (string, error) {
	listing, err := s.git(ctx, "ls-remote", scratchRemote, s.ref)
	for line := range strings.SplitSeq(listing, "\n") {
		if id, ref, _ := strings.Cut(line, "\t"); ref == s.ref {
			return id, nil
		}
	}
	return "", err
}

func (s *scratch) fetchTip(ctx context.Context) (revision, error) {
	if id, err := s.remoteTip(ctx); err != nil || id == "" {
		return revision{}, err
	}
	if err := s.fetch(ctx, 1); err != nil {
		return revision{}, err
	}
	id, err := s.git(ctx, "rev-parse", fetchedRef)
	if err != nil {
		return revision{}, err
	}
	return s.revision(ctx, id)
}

func (s *scratch) fetch(ctx context.Context, depth int) error {
	_, err := s.git(ctx, "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--depth="+strconv.Itoa(depth), scratchRemote, "+"+s.ref+":"+fetchedRef)
	return err
}

func (s *scratch) revision(ctx context.Context, id string) (revision, error) {
	listing, err := s.git(ctx, "ls-tree", "-r", "-z", "--full-tree", id)
	blobs := map[string]string{}
	for entry := range strings.FieldsFuncSeq(listing, isNUL) {
		about, path, _ := strings.Cut(entry, "\t") // "MODE TYPE ID\tPATH"
		blobs[path] = about[strings.LastIndexByte(about, ' ')+1:]
	}
	return revision{id, blobs}, err
}

// survey believes the manifest as the last publish committed it, and takes a
// file for ours while it is still as that commit had it.
func (s *scratch) survey(ctx context.Context, tip revision) (*survey, error) {
	var last revision
	found := &survey{
		present: map[string]bool{},
		holds:   func(_ context.Context, f file) (bool, error) { return tip.blobs[f.path] == f.blob, nil },
	}
	found.wrote = func(_ context.Context, path string) (bool, error) {
		return found.listed[path] && last.blobs[path] == tip.blobs[path], nil
	}
	found.read = func(ctx context.Context, path string) ([]byte, error) {
		content, err := s.git(ctx, "cat-file", "blob", tip.blobs[path])
		return []byte(content), err
	}
	for path := range tip.blobs {
		found.present[path] = true
	}
	blob := tip.blobs[ManifestName]
	if blob == "" {
		return found, nil
	}
	last, err := s.lastPublish(ctx, tip)
	if err != nil {
		return nil, err
	}
	data, err := s.git(ctx, "cat-file", "blob", cmp.Or(last.blobs[ManifestName], blob))
	if err != nil {
		return nil, err
	}
	if found.listed, err = parseManifest([]byte(data)); err != nil && !errors.Is(err, errDamagedManifest) {
		return nil, err
	}
	return found, nil
}

// lastPublish returns the newest commit that vouches for its own manifest, or
// the zero revision. It fetches no more history than it needs.
func (s *scratch) lastPublish(ctx context.Context, tip revision) (revision, error) {
	for _, depth := range []int{1, 32, math.MaxInt32} {
		if depth > 1 {
			if err := s.fetch(ctx, depth); err != nil {
				return revision{}, err
			}
		}
		log, err := s.git(ctx, "log", "--no-show-signature", "--topo-order", "--format=%H %(trailers:key="+manifestTrailer+",valueonly,separator=%x20)", tip.id)
		if err != nil {
			return revision{}, err
		}
		for line := range strings.SplitSeq(log, "\n") {
			if id, vouched, _ := strings.Cut(line, " "); vouched != "" {
				if commit, err := s.revision(ctx, id); err != nil || commit.blobs[ManifestName] == vouched {
					return commit, err
				}
			}
		}
	}
	return revision{}, nil
}

// push never forces. It returns errLostRace if the branch has left parent.
func (s *scratch) push(ctx context.Context, parent, commit string) error {
	_, err := s.git(ctx, "push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", scratchRemote, commit+":"+s.ref)
	if err == nil {
		return nil
	}
	switch now, tipErr := s.remoteTip(ctx); {
	case tipErr != nil, now == parent:
		return err
	case now == commit: // Only the server's answer was lost.
		return nil
	}
	return errLostRace
}
