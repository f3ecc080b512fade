package watch

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"benchsite/internal/filetree"
)

// reports tells whether w reports a change within limit.
func reports(t *testing.T, w *Watcher, limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	return w.Wait(ctx) == nil
}

// expect makes a change and waits for its report, and then for any echo of it,
// which would otherwise pass for the report of the next change.
func expect(t *testing.T, w *Watcher, what string, change func() error) {
	t.Helper()
	if err := change(); err != nil {
		t.Fatal(err)
	}
	if !reports(t, w, time.Minute) {
		t.Fatalf("no report of %s", what)
	}
	for reports(t, w, 4*quiet) {
		t.Logf("%s was reported again", what)
	}
}

func TestChangesAreReported(t *testing.T) {
	for name, poll := range map[string]bool{"events": false, "polling": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			at := func(name string) string { return filepath.Join(dir, name) }
			put := func(name, content string) func() error {
				return func() error { filetree.Write(t, dir, filetree.Tree{name: content}); return nil }
			}
			filetree.Write(t, dir, filetree.Tree{"results/a.json": "1", "results/.a.tmp": "333", "results/loop": filetree.Link(".")})
			w := New(Options{Folders: []string{dir}, Poll: poll, OnFallback: func(err error) { t.Error(err) }})
			defer w.Close()

			expect(t, w, "an edit", put("results/a.json", "22"))
			expect(t, w, "a save by renaming", func() error { return os.Rename(at("results/.a.tmp"), at("results/a.json")) })
			expect(t, w, "an edit after it", put("results/a.json", "4444"))
			expect(t, w, "new folders", put("results/x/y/b.json", "1"))
			expect(t, w, "an edit in them", put("results/x/y/b.json", "22"))
			expect(t, w, "a renamed folder", func() error { return os.Rename(at("results/x"), at("results/z")) })
			expect(t, w, "an edit under the new name", put("results/z/y/b.json", "333"))
			expect(t, w, "a new folder there", put("results/z/y/deep/c.json", "1"))
			expect(t, w, "an edit in it", put("results/z/y/deep/c.json", "22"))
			expect(t, w, "a removal", func() error { return os.RemoveAll(at("results")) })
			expect(t, w, "a return", put("results/a.json", "1"))
			expect(t, w, "an edit after the return", put("results/a.json", "22"))
		})
	}
}

func TestWhatIsNoInputIsPassedOver(t *testing.T) {
	for name, poll := range map[string]bool{"events": false, "polling": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			filetree.Write(t, dir, filetree.Tree{"public/.benchsite-files": "", ".git/": "", "node_modules/": "", "results/": ""})
			w := New(Options{Folders: []string{dir}, Poll: poll})
			defer w.Close()
			filetree.Write(t, dir, filetree.Tree{
				"public/index.html": "", ".git/index": "", "node_modules/x.js": "",
				"results/.a.json.swp": "", "results/a.json~": "", "results/#a.json#": "",
			})
			if reports(t, w, 2*pollInterval) {
				t.Error("a change was reported")
			}
		})
	}
}

func TestPollingTakesOverWhenTheFolderIsReplaced(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "results")
	filetree.Write(t, dir, filetree.Tree{"a.json": "1"})
	var reason error
	w := New(Options{Folders: []string{dir}, OnFallback: func(err error) { reason = err }})
	defer w.Close()

	expect(t, w, "the move", func() error { return os.Rename(dir, dir+".old") })
	expect(t, w, "the return", func() error { return os.Rename(dir+".old", dir) })
	if reason == nil {
		t.Error("polling began without a word")
	}
}
