package catalog

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats/pasted"
)

func TestWhatIsNeverRead(t *testing.T) {
	f := matrices("a.json", ".git/x.json", ".x.json", "out/runs/a/run.json", "node_modules/x.json", "static/x.json")
	f["out/"+builtMarker], f["notes.txt"], f["m.gguf"] = "", "hello", "GGUF\x03\x00\x00\x00"
	c := f.load(t)
	wantIDs(t, c, "a static-x")
	if len(c.FilesThatAre(Unread, NoResult)) != 2 {
		t.Errorf("skipped %v", c.FilesThatAre(Unread, NoResult))
	}
	f[configName] = ""
	wantIDs(t, f.load(t), "a")
}

func TestLinks(t *testing.T) {
	f := matrices("outside/x.json", "site/results/a/x.json", "site/testdata/x.json")
	for link, target := range map[string]string{
		"dangling": "gone", "kept": "../testdata", "latest": "a", "a/loop": "..", "out": "../../outside",
		"out.json": "../../outside/x.json", "self": "self", "up": "..",
	} {
		f["site/results/"+link] = "-> " + target
	}
	c := mustLoad(t, Options{Site: filepath.Join(f.site(t), "site")})
	wantIDs(t, c, "a-x kept-x")
	wantProblems(t, c, "makes a loop", "leads nowhere", "out of the site", "out of the site", "makes a loop", "makes a loop")
}

func TestMetadataIsNotReadThroughALinkOutOfTheSite(t *testing.T) {
	dir := files{"other.toml": "title = 'x'", "site/a/run.toml": "-> ../../other.toml", "site/a/x.json": matrix(1)}.site(t)
	c := mustLoad(t, Options{Site: filepath.Join(dir, "site")})
	wantIDs(t, c, "")
	wantProblems(t, c, "out of the site")
}

func TestABrokenFileCostsOnlyItself(t *testing.T) {
	dir := files{"a/run.toml": "", "a/x.json": matrix(1), "a/y.json": matrix(2)[:50], "huge.json": `{"output_throughput": 1, "completed": 1, "median_ttft_ms": ` + strings.Repeat(" ", 600)}.site(t)
	if err := os.Truncate(filepath.Join(dir, "huge.json"), pasted.MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	c := mustLoad(t, Options{Site: dir})
	wantProblems(t, c, "y.json:1:", "huge.json: not read, as it is larger than")
	if len(c.Runs) != 1 || len(c.Runs[0].Warnings) != 1 {
		t.Errorf("got %+v", c.Runs)
	}
}

func TestResultsOutsideResults(t *testing.T) {
	dir := matrices("results/a.json", "data/b.json", "data/c/d.json", "docs/e.json").site(t)
	c := mustLoad(t, Options{Site: dir})
	wantIDs(t, c, "a")
	wantProblems(t, c, "--results "+filepath.ToSlash(dir)+"/data")

	c = mustLoad(t, Options{Site: dir, Results: "data"})
	wantIDs(t, c, "b c-d")
	wantProblems(t, c)
}

func TestAPathHasTheMetadataOfItsSite(t *testing.T) {
	dir := files{
		"site/defaults.toml": "hardware.gpu = 'G'", "site/results/a/run.toml": "title = 'T'",
		"site/results/a/sub/x.json": matrix(1), "site/results/a/y.json": matrix(2), "site/results/b.json": "{",
		"loose/defaults.toml": "hardware.gpu = 'G'", "loose/n/x.json": matrix(3), "loose/n/x.toml": "title = 'T'",
		"lone/run.toml": "title = 'T'\nhardware.gpu = 'G'", "lone/x.json": matrix(4),
	}.site(t)
	for path, want := range map[string]string{
		"site/results/a/sub/x.json": "a: 0/1 0/2",
		"site/results/a":            "a: 0/1x2 0/2x2",
		"site/results/a/run.toml":   "a: 0/1x2 0/2x2",
		"loose/n/x.json":            "n-x: 0/1 0/2",
		"lone":                      "lone: 0/1 0/2",
		"lone/x.json":               "lone: 0/1 0/2",
	} {
		c, err := LoadPath(t.Context(), filepath.Join(dir, path), Options{})
		if err != nil {
			t.Fatal(err)
		}
		wantProblems(t, c)
		if got := outline(c); got != want || c.Runs[0].Title != "T" || c.Runs[0].Hardware.GPU != "G" {
			t.Errorf("%s: got %s with %+v", path, got, c.Runs)
		}
	}
}

func TestLoadStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Load(ctx, Options{Site: matrices("a.json", "b.json").site(t), Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
