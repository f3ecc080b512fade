package publish

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/input/mask"
)

// A runner starts the user's git.
type runner struct {
	dir    string
	env    []string
	remote string // its credentials are kept out of errors
	// answerLimit is for asking a remote what it has, and leaves time to type a password.
	answerLimit time.Duration
}

// transferLimit is for all other commands, of which a push may send a whole site.
const transferLimit = time.Hour

// repositoryVariables would aim git at the user's own index or objects when
// benchsite runs from a hook.
var repositoryVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_NAMESPACE", "GIT_SHALLOW_FILE",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_DEFAULT_HASH", "GIT_CONFIG",
}

func newRunner(dir string) runner {
	return runner{dir: dir, answerLimit: 2 * time.Minute, env: slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(repositoryVariables, name)
	})}
}

// git returns a command's output without the final newline.
func (r runner) git(ctx context.Context, args ...string) (string, error) {
	return r.gitWithInput(ctx, nil, args...)
}

func (r runner) gitWithInput(ctx context.Context, input io.Reader, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	limit := transferLimit
	if args[0] == "ls-remote" {
		limit = r.answerLimit
	}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("git %s did not end in %s; check the remote and the network", args[0], limit))
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env = r.dir, r.env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = input, &stdout, &stderr
	cmd.WaitDelay = time.Second // An ssh master or a credential cache may keep the pipes open.
	err := cmd.Run()
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return strings.TrimSuffix(stdout.String(), "\n"), nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", context.Cause(ctx)
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not on PATH; install it, or publish with --dir")
	case stderr.Len() == 0:
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return "", fmt.Errorf("git %s failed:\n%s", args[0], mask.Credentials(r.remote, strings.TrimSpace(stderr.String())))
}

// A setting is one entry of git's configuration.
type setting struct{ key, value string }

func (r runner) settings(ctx context.Context) ([]setting, error) {
	listing, err := r.git(ctx, "config", "--list", "--null")
	var all []setting
	for entry := range strings.FieldsFuncSeq(listing, isNUL) {
		key, value, hasValue := strings.Cut(entry, "\n")
		if !hasValue {
			value = "true"
		}
		all = append(all, setting{key, value})
	}
	return all, err
}

func isNUL(r rune) bool { return r == 0 }

// A checkout is what is known of the repository around the site's sources.
type checkout struct {
	root     string // the site's folder if it is in no repository
	prefix   string // of the site's folder within root
	branch   string
	settings []setting
}

func readCheckout(ctx context.Context, siteDir string) (checkout, error) {
	r := newRunner(siteDir)
	settings, err := r.settings(ctx)
	c := checkout{root: siteDir, settings: settings}
	// These fail outside a repository and on a detached head; both are fine.
	if root, err := r.git(ctx, "rev-parse", "--show-toplevel"); err == nil {
		c.root = root
		c.prefix, _ = r.git(ctx, "rev-parse", "--show-prefix")
		head, _ := r.git(ctx, "symbolic-ref", "--quiet", "HEAD")
		c.branch = strings.TrimPrefix(head, "refs/heads/")
	}
	return c, err
}

// resolve returns the URL to push to, and whether the repository has it as a remote.
func (c checkout) resolve(remote, from string) (url string, own bool, err error) {
	for _, key := range []string{"remote." + remote + ".pushurl", "remote." + remote + ".url"} {
		// Of several URLs the first is the one that git also fetches from.
		if i := slices.IndexFunc(c.settings, func(s setting) bool { return s.key == key }); i >= 0 {
			return c.settings[i].value, true, nil
		}
	}
	if strings.Contains(remote, ":") || filepath.IsAbs(remote) {
		return remote, c.isOwn(remote), nil
	}
	if url, err = filepath.Abs(filepath.Join(from, remote)); err != nil {
		return "", false, err
	}
	if _, err := os.Stat(url); err != nil {
		return "", false, fmt.Errorf("%q is not a remote of the site's repository, nor a folder; add it with \"git remote add\", or give a URL", remote)
	}
	return url, c.isOwn(url), nil
}

func (c checkout) isOwn(url string) bool {
	plain := func(url string) string {
		return strings.TrimRight(strings.TrimSuffix(strings.TrimRight(filepath.ToSlash(mask.URL(url)), "/"), ".git"), "/")
	}
	return plain(url) == plain(c.root) || slices.ContainsFunc(c.settings, func(s setting) bool {
		return strings.HasPrefix(s.key, "remote.") && strings.HasSuffix(s.key, "url") && plain(s.value) == plain(url)
	})
}

// lentPrefixes name the settings that say who the user is and how to reach a server.
var lentPrefixes = []string{
	"user.", "author.", "committer.", "commit.gpgsign", "gpg.",
	"credential.", "http.", "url.", "ssh.", "protocol.", "core.sshcommand", "core.askpass", "core.gitproxy",
}

// lend returns those of the settings that another repository lacks. Giving one
// twice would, for instance, send two Authorization headers.
func (c checkout) lend(has []setting) []setting {
	var lent []setting
	for _, s := range c.settings {
		if i := slices.Index(has, s); i >= 0 {
			has = slices.Delete(slices.Clone(has), i, i+1)
		} else if slices.ContainsFunc(lentPrefixes, func(prefix string) bool { return strings.HasPrefix(s.key, prefix) }) {
			lent = append(lent, s)
		}
	}
	return lent
}
