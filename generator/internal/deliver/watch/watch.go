package watch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/deliver/output"
)

const (
	// quiet is how long a change must be over before it is reported, since one
	// save in an editor is several events.
	quiet = 25 * time.Millisecond
	// patience is the longest that a stream of changes holds a report back.
	patience = time.Second
)

// Options says what to watch and how.
type Options struct {
	// Folders are watched with all that is below them. Links are not followed.
	Folders []string
	// Poll looks for changes at intervals, which also works on network drives.
	Poll bool
	// OnFallback, if set, is told why the watcher had to begin polling.
	OnFallback func(error)
}

// A Watcher reports changes made since it was created. It is for one goroutine.
type Watcher struct {
	roots      []string
	onFallback func(error)

	events  *fsnotify.Watcher // nil when polling
	watched map[string]bool
	stamps  map[string]stamp // what the last poll saw
}

// New starts watching.
func New(opts Options) *Watcher {
	w := &Watcher{roots: lists.Mapped(opts.Folders, output.RealPath), onFallback: opts.OnFallback, watched: map[string]bool{}}
	if opts.Poll {
		w.stamps = w.scan()
		return w
	}
	var err error
	if w.events, err = fsnotify.NewWatcher(); err != nil {
		w.fallBack(err)
	}
	w.add(w.roots)
	return w
}

// Close stops watching.
func (w *Watcher) Close() {
	if w.events != nil {
		w.events.Close()
		w.events = nil
	}
}

// Wait returns once something has changed and has had a moment to settle. It
// fails only when ctx ends.
func (w *Watcher) Wait(ctx context.Context) error {
	if w.events == nil {
		return w.poll(ctx)
	}
	var created []string
	var settled <-chan time.Time
	var deadline time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-settled:
			w.add(created)
			return nil
		case <-w.events.Errors: // Events were lost, so any folder may be new.
			created = append(created, w.roots...)
		case event := <-w.events.Events:
			if !w.note(event) {
				continue
			}
			if event.Has(fsnotify.Create) || slices.Contains(w.roots, event.Name) {
				created = append(created, event.Name)
			}
		}
		if settled == nil {
			deadline = time.Now().Add(patience)
		}
		settled = time.After(min(quiet, time.Until(deadline)))
	}
}

// note keeps the watches in step with an event, and reports whether it matters.
func (w *Watcher) note(event fsnotify.Event) bool {
	dir, name := filepath.Dir(event.Name), filepath.Base(event.Name)
	if name == output.ManifestName && !slices.Contains(w.roots, dir) {
		w.forget(dir)
	}
	wasFolder := w.watched[event.Name]
	if wasFolder && event.Has(fsnotify.Remove|fsnotify.Rename) {
		// Watches move with a folder, but would go on reporting its old name.
		w.forget(event.Name)
	}
	if event.Op == fsnotify.Chmod && runtime.GOOS == "darwin" {
		return false // Spotlight sets attributes all the time.
	}
	return wasFolder || w.watched[dir] && !ignored(name)
}

// add watches the folders among paths. What happened in them before is covered
// by the report that follows.
func (w *Watcher) add(paths []string) {
	for _, top := range paths {
		if _, err := os.Stat(top); err != nil && w.events != nil && slices.Contains(w.roots, top) {
			w.fallBack(err) // No event would tell of its return.
		}
		w.walk(top, func(name string, entry fs.DirEntry) {
			if w.events == nil || !entry.IsDir() || w.watched[name] {
				return
			}
			switch err := w.events.Add(name); {
			case err == nil:
				w.watched[name] = true
			case errors.Is(err, syscall.ENOSPC):
				w.fallBack(errors.New("the system's limit on watched folders is reached (fs.inotify.max_user_watches)"))
			case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission):
				w.fallBack(err)
			}
		})
	}
}

func (w *Watcher) forget(dir string) {
	for name := range w.watched {
		if name == dir || strings.HasPrefix(name, dir+string(filepath.Separator)) {
			_ = w.events.Remove(name) // The system may have dropped it already.
			delete(w.watched, name)
		}
	}
}

func (w *Watcher) fallBack(reason error) {
	w.Close()
	w.stamps = w.scan()
	if w.onFallback != nil {
		w.onFallback(reason)
	}
}

// walk visits top and all below it that could be an input.
func (w *Watcher) walk(top string, visit func(string, fs.DirEntry)) {
	_ = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // Loading the site reports what cannot be read.
		case slices.Contains(w.roots, name), !ignored(entry.Name()) && (!entry.IsDir() || !isOutput(name)):
			visit(name, entry)
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

func ignored(name string) bool {
	hidden := strings.HasPrefix(name, ".") && name != ".well-known"
	backup := strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
	return hidden || backup || name == "node_modules"
}

func isOutput(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, output.ManifestName))
	return err == nil
}
