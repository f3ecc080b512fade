package publish

import (
	"bufio"
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// manifestTrailer, in a commit's message, names the manifest that it wrote.
const manifestTrailer = "Benchsite-Manifest"

const importedRef = "refs/benchsite/imported"

func blobID(content []byte) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
}

// commit applies plan to parent, which may be "", and returns the new commit.
func (s *scratch) commit(ctx context.Context, parent string, site *Site, plan *Plan, next manifest, opts Options) (string, error) {
	// fast-import takes bytes as they are: no ignore rule, filter or change of
	// line endings applies. It cannot sign, so only its tree is used.
	reader, writer := io.Pipe()
	var feeding errgroup.Group
	feeding.Go(func() error {
		defer writer.Close()
		return writeImport(writer, parent, site, plan, next, opts)
	})
	_, err := s.gitWithInput(ctx, reader, "fast-import", "--quiet", "--force", "--done")
	reader.Close()
	if feedErr := feeding.Wait(); feedErr != nil && !errors.Is(feedErr, io.ErrClosedPipe) {
		return "", feedErr
	}
	if err != nil {
		return "", err
	}
	args := []string{"commit-tree", importedRef + "^{tree}"}
	if parent != "" {
		args = append(args, "-p", parent)
	}
	if sign, _ := s.git(ctx, "config", "--type=bool", "commit.gpgsign"); sign == "true" {
		args = append(args, "--gpg-sign")
	}
	message := fmt.Sprintf("Publish the site\n\n%d added, %d changed, %d removed.\n\n%s: %s\n",
		len(plan.Add), len(plan.Change), len(plan.Remove), manifestTrailer, blobID(next.encode()))
	return s.withIdentity(ctx).gitWithInput(ctx, strings.NewReader(message), args...)
}

// withIdentity supplies a name where git knows none, as on most CI machines.
func (s *scratch) withIdentity(ctx context.Context) runner {
	r := s.runner
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		if _, err := s.git(ctx, "var", role+"_IDENT"); err != nil {
			r.env = append(slices.Clip(r.env), role+"_NAME=benchsite", role+"_EMAIL=benchsite@localhost")
		}
	}
	return r
}

// writeImport writes the input of git fast-import. w keeps its first error,
// which the final flush returns.
func writeImport(out io.Writer, parent string, site *Site, plan *Plan, next manifest, opts Options) error {
	w := bufio.NewWriter(out)
	fmt.Fprintf(w, "commit %s\ncommitter benchsite <> 0 +0000\ndata 0\n", importedRef)
	if parent != "" {
		fmt.Fprintf(w, "from %s\n", parent)
	}
	for _, path := range plan.Remove {
		fmt.Fprintf(w, "D %s\n", quotePath(path))
	}
	put := func(path string, content []byte) {
		fmt.Fprintf(w, "M 100644 inline %s\ndata %d\n%s\n", quotePath(path), len(content), content)
	}
	for i, path := range slices.Concat(plan.Add, plan.Change) {
		content, err := fs.ReadFile(site.fsys, path)
		if err != nil {
			return err
		}
		put(path, content)
		opts.progress(len(plan.Remove)+i+1, plan.Changes())
	}
	put(ManifestName, next.encode())
	fmt.Fprintln(w, "done")
	return w.Flush()
}

// quotePath relies on a publishable path having no backslash or control character.
func quotePath(path string) string { return `"` + strings.ReplaceAll(path, `"`, `\"`) + `"` }
