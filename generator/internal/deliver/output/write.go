package output

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"benchsite/generator/internal/base/diag"
)

// A File is one file of a site.
type File struct {
	Path string // relative, with slashes
	// Render appends the content. It is called once, beside other files' calls.
	Render func(*bytes.Buffer) error
}

// Stats counts the files of one [Write].
type Stats struct {
	Written, Unchanged, Removed int
}

// Write makes dir hold files, and nothing else of what earlier calls wrote
// there. It fails rather than replace any other file. If progress is not nil,
// it is called after each file, from several goroutines.
//
// Callers vet a folder that a user named with [CheckFolder] first.
func Write(ctx context.Context, dir string, files []File, progress func()) (_ Stats, err error) {
	dir = filepath.Clean(dir)
	plan, err := newPlan(files)
	if err != nil {
		return Stats{}, err
	}
	if _, statErr := os.Lstat(dir); statErr != nil {
		defer func() {
			if err != nil {
				os.Remove(dir) // Succeeds only if it is still empty.
			}
		}()
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Stats{}, fileProblem(dir, err)
	}
	unlock, err := lock(dir)
	if err != nil {
		return Stats{}, err
	}
	defer unlock()

	u, err := newUpdate(dir, plan)
	if err != nil {
		return Stats{}, err
	}
	defer u.close()
	if err := u.stageAll(ctx, progress); err != nil {
		return Stats{}, err
	}
	return u.commit()
}

// An update is one pass over a locked output folder.
type update struct {
	dir  string
	root *os.Root // confines all that is renamed or deleted to dir
	plan *plan
	// manifest is the text of the manifest on disk, if there is one.
	manifest string
	// owned holds the paths that it listed at the start, and ownedFolded the same by [fold].
	owned       map[string]bool
	ownedFolded map[string]string
	folders     map[string]*folder
	outcomes    []outcome // of each planned file
	dryRun      bool      // nothing is staged
}

func newUpdate(dir string, plan *plan) (*update, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fileProblem(dir, err)
	}
	u := &update{dir: dir, root: root, plan: plan, outcomes: make([]outcome, len(plan.files))}
	if err := u.readManifest(); err != nil {
		root.Close()
		return nil, err
	}
	// A build that was killed leaves its staging folder behind.
	if err := root.RemoveAll(stageName); err != nil {
		root.Close()
		return nil, u.problem(stageName, err)
	}
	u.folders = map[string]*folder{}
	for _, name := range plan.folders {
		u.folders[name] = u.newFolder(name)
	}
	return u, nil
}

func (u *update) close() {
	_ = u.root.RemoveAll(stageName) // The next build tries again, and reports a failure.
	u.root.Close()
}

// final returns where a file of the site belongs, and staged where it waits.
func (u *update) final(name string) string  { return filepath.Join(u.dir, name) }
func (u *update) staged(name string) string { return filepath.Join(u.dir, stageName, name) }

func (u *update) problem(name string, err error) error { return fileProblem(u.final(name), err) }

func (u *update) foreign(name string) error {
	return &diag.Problem{
		File: u.final(name),
		What: "the site needs this path, but no earlier build wrote what is there",
		Cure: "move it away, or choose another output folder",
	}
}

// fileProblem words an error of the file system, or returns nil for none. It
// drops the path in err, which may be that of a staged copy.
func fileProblem(file string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	problem := &diag.Problem{File: file, What: "cannot write the site: " + err.Error()}
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		problem.Cure = "free some space and build again"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		problem.Cure = "make it writable, or choose another output folder"
	}
	return problem
}
