package output

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// An outcome says what staging found out about a file.
type outcome uint8

const (
	unchanged outcome = iota
	changed           // or new; it waits in the staging folder
	// borrowed is a file that no build wrote but that has the right bytes, such
	// as a .nojekyll. It stays its owner's.
	borrowed
)

// A folder asks the file system about one folder of the site at most once, and
// only when a file needs it. A new folder thus costs one call, and its files no
// look-up at all.
type folder struct {
	exists func() (bool, error) // in the output folder
	stage  func() error         // creates it in the staging folder
}

// newFolder needs the folder's parent to be in u.folders.
func (u *update) newFolder(name string) *folder {
	mkdir := func() error { return u.problem(name, os.Mkdir(u.staged(name), 0o777)) }
	if name == "." {
		return &folder{exists: func() (bool, error) { return true, nil }, stage: sync.OnceValue(mkdir)}
	}
	parent := u.folders[path.Dir(name)]
	return &folder{
		exists: sync.OnceValues(func() (bool, error) {
			info, err := u.lookUp(parent, name)
			switch {
			case info == nil:
				return false, err
			case info.IsDir():
				return true, nil
			case u.owns(name, info):
				return false, nil // The commit removes it first.
			}
			return false, u.foreign(name)
		}),
		stage: sync.OnceValue(func() error {
			if err := parent.stage(); err != nil {
				return err
			}
			return mkdir()
		}),
	}
}

// lookUp describes what is at name, without following a link anywhere on the
// way. It returns nil when nothing is.
func (u *update) lookUp(parent *folder, name string) (fs.FileInfo, error) {
	if exists, err := parent.exists(); !exists {
		return nil, err
	}
	info, err := os.Lstat(u.final(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return info, u.problem(name, err)
}

// A worker holds the buffers that one goroutine reuses, so memory does not grow
// with the number of files.
type worker struct {
	content, existing bytes.Buffer
}

func (u *update) stageAll(ctx context.Context, progress func()) error {
	group, ctx := errgroup.WithContext(ctx)
	// Neighbours in the plan share a folder and a run. One core takes several at
	// a time, so that it finds the run in its cache and waits for no other's mkdir.
	cores := runtime.GOMAXPROCS(0)
	batch := min(1+len(u.plan.files)/(100*cores), 16)
	var taken atomic.Int64
	for range cores {
		group.Go(func() (err error) {
			var w worker
			for i := 0; ctx.Err() == nil; i++ {
				if i%batch == 0 {
					i = int(taken.Add(int64(batch))) - batch
				}
				if i >= len(u.plan.files) {
					return nil
				}
				if u.outcomes[i], err = u.stage(&w, u.plan.files[i]); err != nil {
					return err
				}
				if progress != nil {
					progress()
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (u *update) stage(w *worker, file File) (outcome, error) {
	w.content.Reset()
	if err := file.Render(&w.content); err != nil {
		return 0, err
	}
	parent := u.folders[path.Dir(file.Path)]
	info, err := u.lookUp(parent, file.Path)
	if err != nil {
		return 0, err
	}
	if info != nil {
		same := w.matches(u.final(file.Path), info)
		switch ours := u.owns(file.Path, info); {
		case same && u.owned[file.Path]:
			return unchanged, nil
		case same && !ours:
			return borrowed, nil
		case !ours:
			return 0, u.foreign(file.Path)
		}
	}
	if u.dryRun {
		return changed, nil
	}
	if err := parent.stage(); err != nil {
		return 0, err
	}
	return changed, u.problem(file.Path, create(u.staged(file.Path), w.content.Bytes()))
}

// owns reports whether builds wrote what is at name: a regular file, or all the
// files of a folder.
func (u *update) owns(name string, info fs.FileInfo) bool {
	if info.IsDir() {
		return fs.WalkDir(u.root.FS(), name, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && (!u.owned[name] || !entry.Type().IsRegular()) {
				return fs.ErrExist
			}
			return err
		}) == nil
	}
	if !info.Mode().IsRegular() {
		return false
	}
	if u.owned[name] {
		return true
	}
	// Where case does not count, the file may be listed in another spelling.
	listed, ok := u.ownedFolded[fold(name)]
	if !ok {
		return false
	}
	other, err := u.root.Lstat(listed)
	return err == nil && os.SameFile(info, other)
}

// noPoll means nothing for a regular file, but spares package os four system
// calls a file, with which it would try to make the file non-blocking.
const noPoll = syscall.O_NONBLOCK

// matches reports whether a file holds w.content. One that cannot be read does not.
func (w *worker) matches(name string, info fs.FileInfo) bool {
	if !info.Mode().IsRegular() || info.Size() != int64(w.content.Len()) {
		return false
	}
	file, err := os.OpenFile(name, os.O_RDONLY|noPoll, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	w.existing.Reset()
	_, err = w.existing.ReadFrom(file)
	return err == nil && bytes.Equal(w.existing.Bytes(), w.content.Bytes())
}

func create(name string, content []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|noPoll, 0o666)
	if err != nil {
		return err
	}
	if _, err := file.Write(content); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}
