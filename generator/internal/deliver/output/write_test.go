package output

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"benchsite/internal/filetree"
)

type tree = filetree.Tree

func filesOf(site tree) []File {
	var files []File
	for _, name := range slices.Sorted(maps.Keys(site)) {
		files = append(files, File{name, func(buf *bytes.Buffer) error {
			buf.WriteString(site[name])
			return nil
		}})
	}
	return files
}

func write(dir string, site tree) (Stats, error) {
	return Write(context.Background(), dir, filesOf(site), nil)
}

func mustWrite(tb filetree.TB, dir string, site tree) Stats {
	tb.Helper()
	stats, err := write(dir, site)
	if err != nil {
		tb.Fatal(err)
	}
	return stats
}

// built returns what a folder holds after a build of site, beside foreign files.
func built(site, foreign tree) tree {
	lines := append([]string{"benchsite-files 1"}, slices.Sorted(maps.Keys(site))...)
	all := tree{".benchsite-files": strings.Join(lines, "\n") + "\n"}
	maps.Copy(all, site)
	maps.Copy(all, foreign)
	return all
}

func wantTree(tb filetree.TB, dir string, want tree) {
	tb.Helper()
	if diff := cmp.Diff(want, filetree.Read(tb, dir)); diff != "" {
		tb.Fatal("folder differs (-want +got):\n" + diff)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(filepath.ToSlash(err.Error()), part) {
		t.Fatalf("got error %v, want one with %q", err, part)
	}
}

func TestOnlyChangedFilesAreRewritten(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, tree{"index.html": "home", "runs/a/index.html": "1", "runs/b/index.html": "b"})
	before := map[string]os.FileInfo{}
	for _, name := range []string{"index.html", "runs/a/index.html"} {
		before[name], _ = os.Stat(filepath.Join(dir, name))
		os.SameFile(before[name], before[name]) // Windows reads the identity lazily.
	}

	site := tree{"index.html": "home", "runs/a/index.html": "2", "runs/c/index.html": "c"}
	if got, want := mustWrite(t, dir, site), (Stats{Written: 2, Unchanged: 1, Removed: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	wantTree(t, dir, built(site, nil))
	for name, kept := range map[string]bool{"index.html": true, "runs/a/index.html": false} {
		after, _ := os.Stat(filepath.Join(dir, name))
		if got := os.SameFile(before[name], after); got != kept {
			t.Errorf("%s is the same file: %v, want %v", name, got, kept)
		}
	}
}

// The names are few, so that files turn into folders and change their case.
func TestAnySequenceOfBuildsEqualsTheLastAlone(t *testing.T) {
	part := rapid.SampledFrom([]string{"a", "A", "b", "c.html"})
	name := rapid.Map(rapid.SliceOfN(part, 1, 3), func(parts []string) string { return "site/" + strings.Join(parts, "/") })
	foreign := tree{"CNAME": "example.org", "site/notes.txt": "mine"}
	scratch := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir := filepath.Join(scratch, "out")
		defer os.RemoveAll(dir)
		filetree.Write(t, dir, foreign)
		for range rapid.IntRange(2, 4).Draw(t, "builds") {
			site := tree{}
			for _, name := range rapid.SliceOfN(name, 0, 8).Draw(t, "names") {
				site[name] = rapid.SampledFrom([]string{"", "x", "y", "long"}).Draw(t, "content")
				if _, err := newPlan(filesOf(site)); err != nil {
					delete(site, name)
				}
			}
			mustWrite(t, dir, site)
			wantTree(t, dir, built(site, foreign))
		}
	})
}

func TestWhatNoBuildWroteIsNeverReplaced(t *testing.T) {
	old := tree{"index.html": "old", "docs/old.html": "old"}
	for name, test := range map[string]struct {
		foreign        tree
		planned, named string
	}{
		"file":              {tree{"about.html": "mine"}, "about.html", "about.html"},
		"file for a folder": {tree{"runs": "mine"}, "runs/a/index.html", "runs"},
		"folder for a file": {tree{"docs/mine.txt": "mine"}, "docs", "docs"},
		"link to a file":    {tree{"about.html": filetree.Link("../outside/file")}, "about.html", "about.html"},
		"link to a folder":  {tree{"runs": filetree.Link("../outside")}, "runs/new.html", "runs"},
		"link loop":         {tree{"runs": filetree.Link("runs")}, "runs/new.html", "runs"},
	} {
		t.Run(name, func(t *testing.T) {
			top := t.TempDir()
			dir := filepath.Join(top, "public")
			filetree.Write(t, top, tree{"outside/file": "mine"})
			filetree.Write(t, dir, built(old, test.foreign))
			before := filetree.Read(t, top)
			_, err := write(dir, tree{"index.html": "new", test.planned: "new"})
			wantError(t, err, "public/"+test.named+": the site needs this path")
			wantTree(t, top, before)
		})
	}
}

func TestAnEqualForeignFileStaysItsOwners(t *testing.T) {
	dir, foreign := t.TempDir(), tree{".nojekyll": ""}
	filetree.Write(t, dir, foreign)
	mustWrite(t, dir, tree{"index.html": "home", ".nojekyll": ""})
	mustWrite(t, dir, tree{"index.html": "home"})
	wantTree(t, dir, built(tree{"index.html": "home"}, foreign))
}

func TestAnEditedManifestReachesNothingElse(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "public")
	listed := []string{
		"benchsite-files 1", "stale.html", "../outside/file", filepath.Join(top, "outside", "file"), "out/file",
		"in/file", "link", "kept", ".git/HEAD", "kept/../kept/file", ".", ".benchsite-lock",
	}
	foreign := tree{
		"out": filetree.Link("../outside"), "in": filetree.Link("kept"), "link": filetree.Link("../outside/file"),
		"kept/file": "mine", ".git/HEAD": "mine",
	}
	filetree.Write(t, top, tree{"outside/file": "mine"})
	filetree.Write(t, dir, foreign)
	filetree.Write(t, dir, tree{"stale.html": "old", ManifestName: strings.Join(listed, "\r\n")})

	site := tree{"index.html": "home"}
	mustWrite(t, dir, site)
	wantTree(t, dir, built(site, foreign))
	wantTree(t, filepath.Join(top, "outside"), tree{"file": "mine"})
}

func TestOwnFilesThatAreNotWhatTheyShouldBe(t *testing.T) {
	for name, test := range map[string]struct {
		there tree
		want  string
	}{
		"newer manifest":   {tree{ManifestName: "benchsite-files 2\nindex.html\n"}, "from a newer benchsite"},
		"empty manifest":   {tree{ManifestName: ""}, "damaged"},
		"manifest is link": {tree{ManifestName: filetree.Link("../file")}, "no earlier build wrote"},
		"lock is link":     {tree{lockName: filetree.Link("../new")}, "lock file"},
	} {
		t.Run(name, func(t *testing.T) {
			top := t.TempDir()
			filetree.Write(t, top, tree{"file": "benchsite-files 1\n"})
			filetree.Write(t, filepath.Join(top, "public"), test.there)
			before := filetree.Read(t, top)
			_, err := write(filepath.Join(top, "public"), tree{"index.html": "home"})
			wantError(t, err, test.want)
			wantTree(t, top, before)
		})
	}
}

func TestBadPlansAreRefused(t *testing.T) {
	for _, names := range [][]string{
		{"../x"}, {"/x"}, {""}, {"a//b"}, {"a\nb"}, {`a\b`}, {ManifestName}, {".benchsite-tmp/x"}, {"a/.GIT/config"},
		{"a", "a"}, {"a", "A"}, {"a/x", "A/y"}, {"a", "a/b"}, {"a/b/c", "a"},
	} {
		top := t.TempDir()
		var files []File
		for _, name := range names {
			files = append(files, filesOf(tree{name: "x"})...)
		}
		if _, err := Write(t.Context(), filepath.Join(top, "public"), files, nil); err == nil {
			t.Errorf("%q was accepted", names)
		}
		wantTree(t, top, tree{})
	}
}

func TestAFailedOrInterruptedBuildChangesNothing(t *testing.T) {
	broken := errors.New("broken template")
	for _, want := range []error{broken, context.Canceled} {
		for _, before := range []tree{{}, {"public/" + ManifestName: "benchsite-files 1\na\nold\n", "public/a": "old", "public/old": ""}} {
			top := t.TempDir()
			filetree.Write(t, top, before)
			ctx, cancel := context.WithCancel(t.Context())
			files := append(filesOf(tree{"a": "new", "b/c": "new"}), File{"last", func(buf *bytes.Buffer) error {
				buf.WriteString("half")
				if errors.Is(want, broken) {
					return broken
				}
				cancel()
				return nil
			}})
			if _, err := Write(ctx, filepath.Join(top, "public"), files, nil); !errors.Is(err, want) {
				t.Errorf("got error %v, want %v", err, want)
			}
			cancel()
			wantTree(t, top, before)
		}
	}
}

// BenchmarkWrite has the shape of a site of 1,000 runs.
func BenchmarkWrite(b *testing.B) {
	site, page := tree{}, strings.Repeat("x", 20<<10)
	for i := range 1000 {
		for _, name := range []string{"runs/%d/index.html", "runs/%d/run.json", "runs/%d/cells.csv", "runs/%d/run.js", "compare/%d/index.html"} {
			site[fmt.Sprintf(name, i)] = page
		}
	}
	files := filesOf(site)
	build := func(b *testing.B, dir string) {
		if _, err := Write(b.Context(), dir, files, nil); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("new", func(b *testing.B) {
		for b.Loop() {
			build(b, b.TempDir())
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		dir := b.TempDir()
		build(b, dir)
		for b.Loop() {
			build(b, dir)
		}
	})
}
