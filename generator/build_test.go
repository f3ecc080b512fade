package generator_test

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"benchsite/generator"
	"benchsite/internal/filetree"
	"benchsite/internal/linkcheck"
	"benchsite/internal/needs"
	"benchsite/internal/synthetic"
)

// buildTree builds a site, and returns its output folder's files and its warnings.
func buildTree(tb filetree.TB, opts generator.BuildOptions) (filetree.Tree, string) {
	tb.Helper()
	var stderr strings.Builder
	opts.Stderr = &stderr
	if err := generator.Build(context.Background(), opts); err != nil {
		tb.Fatal(err, "\n", stderr.String())
	}
	return filetree.Read(tb, opts.Output), stderr.String()
}

// wantSameTree names the files that differ; whole pages are too long to show.
func wantSameTree(tb filetree.TB, got, want filetree.Tree) {
	tb.Helper()
	both := maps.Clone(got)
	maps.Copy(both, want)
	maps.DeleteFunc(both, func(name, _ string) bool {
		a, inGot := got[name]
		b, inWant := want[name]
		return inGot == inWant && a == b
	})
	if len(both) > 0 {
		tb.Fatal("these files differ: ", slices.Sorted(maps.Keys(both)))
	}
}

// inventedSite returns a site of so many runs, with a page and a static file.
func inventedSite(tb testing.TB, runs int) string {
	dir := tb.TempDir()
	synthetic.Site(tb, dir, runs)
	filetree.Write(tb, dir, filetree.Tree{
		"benchsite.toml":    "charts.runtime = 'none'\n",
		"content/about.md":  "# About\n\nInvented runs.\n",
		"static/robots.txt": "User-agent: *\n",
	})
	return dir
}

func TestTwoBuildsGiveTheSameBytes(t *testing.T) {
	t.Parallel()
	build := func() filetree.Tree {
		site := inventedSite(t, 30) // Each is in another folder, with other file times.
		tree, _ := buildTree(t, generator.BuildOptions{Site: site, Output: t.TempDir(), BaseURL: "https://example.org/b/"})
		return tree
	}
	wantSameTree(t, build(), build())
}

// BENCHSITE_TEST_SITE names a further folder to build and crawl.
func TestNoLinkIsBroken(t *testing.T) {
	t.Parallel()
	sites := map[string]string{"example": needs.Root(), "invented": inventedSite(t, 30)}
	if dir := os.Getenv("BENCHSITE_TEST_SITE"); dir != "" {
		sites["named"] = dir
	}
	for name, site := range sites {
		t.Run(name, func(t *testing.T) {
			out := t.TempDir()
			if err := generator.Build(t.Context(), generator.BuildOptions{Site: site, Output: out}); err != nil {
				t.Fatal(err)
			}
			report, err := linkcheck.Check(os.DirFS(out))
			if err != nil || report.Links == 0 {
				t.Fatalf("found %d links: %v", report.Links, err)
			}
			for _, broken := range report.Broken {
				t.Error(broken)
			}
			for _, orphan := range report.Orphans {
				// A run's other address is there for links from elsewhere, and has no run.json.
				if _, err := fs.Stat(os.DirFS(out), path.Dir(orphan)+"/run.json"); err == nil {
					t.Errorf("no link leads to %s", orphan)
				}
			}
			t.Logf("%d links on %d pages", report.Links, report.Pages)
		})
	}
}

func TestAnUnreadableInputCostsOnlyItsOwnRun(t *testing.T) {
	needs.Permissions(t)
	for _, name := range []string{synthetic.ResultPath(1), synthetic.MetadataPath(1), "results/" + synthetic.ID(1)} {
		opts := generator.BuildOptions{Site: inventedSite(t, 3), Output: t.TempDir()}
		whole, _ := buildTree(t, opts)

		restore := makeUnreadable(t, filepath.Join(opts.Site, name))
		got, warnings := buildTree(t, opts)
		restore()
		if want := name + ": cannot be read: permission denied"; !strings.Contains(warnings, want) {
			t.Errorf("warnings lack %q:\n%s", want, warnings)
		}
		for i, want := range []bool{true, false, true} {
			if _, built := got[runPagePath(i)]; built != want {
				t.Errorf("with %s unreadable, run %d built: %v, want %v", name, i, built, want)
			}
		}
		got, _ = buildTree(t, opts)
		wantSameTree(t, got, whole)
	}
}

func TestAnUnreadableStaticFileLeavesTheOldSite(t *testing.T) {
	needs.Permissions(t)
	opts := generator.BuildOptions{Site: inventedSite(t, 2), Output: t.TempDir(), Strict: true}
	before, _ := buildTree(t, opts)

	file := filepath.Join(opts.Site, "static", "robots.txt")
	makeUnreadable(t, file)
	filetree.Write(t, opts.Site, filetree.Tree{synthetic.ResultPath(0): synthetic.Result(0, 2)})
	var stderr strings.Builder
	opts.Stderr = &stderr
	err := generator.Build(t.Context(), opts)
	if said := fmt.Sprint(&stderr, err); err == nil || !strings.Contains(said, file+": cannot be read") {
		t.Errorf("the build said %q", said)
	}
	wantSameTree(t, filetree.Read(t, opts.Output), before)
}

func makeUnreadable(t *testing.T, name string) (restore func()) {
	chmod := func(mode fs.FileMode) {
		if err := os.Chmod(name, mode); err != nil {
			t.Fatal(err)
		}
	}
	chmod(0)
	return func() { chmod(0o755) }
}

func runPagePath(i int) string { return "runs/" + synthetic.ID(i) + "/index.html" }
