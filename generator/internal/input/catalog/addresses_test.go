package catalog

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// leadsTo returns the ids of the runs at an address.
func (c *Catalog) leadsTo(address string) string {
	return strings.Join(lists.Mapped(c.Index().Claimants(address), func(r *run.Run) string { return r.ID }), " ")
}

func TestAnAddressOutlivesNewNeighbours(t *testing.T) {
	other := strings.Replace(cell(100, 1, 30), "org/tiny", "org/other", 1)
	for address, test := range map[string]struct {
		before, added files
		want          string
	}{
		"sweep": {files{"sweep/gpt_c1.json": cell(100, 1, 10), "sweep/gpt_c2.json": cell(100, 2, 20)}, files{"sweep/qwen_c1.json": other}, "sweep-gpt sweep-qwen-c1"},
		"quick": {matrices("quick.json"), matrices("quick.jsonl"), "quick-json quick-jsonl"},
		"c1":    {files{"c1.json": cell(100, 1, 10)}, files{"c2.json": cell(100, 2, 20)}, "tiny"},
		"a-c1":  {files{"a/c1/r.json": cell(100, 1, 10)}, files{"a/c2/r.json": cell(100, 2, 20)}, "a"},
		"kept":  {files{"a.json": matrix(1, `"id": "kept"`)}, files{"b.json": matrix(2, `"id": "kept"`)}, "a b"},
	} {
		c := test.before.load(t)
		if wantIDs(t, c, address); len(c.Addresses) > 0 {
			t.Errorf("%s: nothing was renamed, yet there are the addresses %v", address, c.Addresses)
		}
		maps.Copy(test.added, test.before)
		if got := test.added.load(t).leadsTo(address); got != test.want {
			t.Errorf("%s leads to %q, want %q", address, got, test.want)
		}
	}
}

func TestTheAddressOfEachFileAloneLeadsSomewhere(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		f := drawFiles(rt)
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(f))).Draw(rt, "alone")
		if id := (files{name: f[name]}).load(t).Runs[0].ID; f.load(t).leadsTo(id) == "" {
			rt.Fatalf("%s of %s leads nowhere among %s", id, name, outline(f.load(t)))
		}
	})
}

func TestAliases(t *testing.T) {
	f := matrices("new.json", "other.json", "later.json")
	f["new.toml"], f["later.toml"], f["defaults.toml"] = `aliases = ["Old name", "other"]`, `baseline = "old-name"`, "aliases = 'all'"
	c := f.load(t)
	wantProblems(t, c, "an alias names one run", `new.toml:1:11: warning: the run of`)
	if c.Find("old-name").ID != "new" || c.Find("other") != nil || c.Find("later").Baseline != "new" || !slices.Equal(c.Find("new").Aliases, []string{"old-name"}) {
		t.Errorf("got %v", c.Addresses)
	}
}

func TestTheSettingsNameTheResults(t *testing.T) {
	f := matrices("site/results/unused.json", "data/raw/a/x.json")
	f["site/benchsite.toml"], f["site/defaults.toml"] = `results = '..\data\raw'`, "label = 'From the site'"
	dir := f.site(t)
	opts := Options{Site: filepath.Join(dir, "site")}
	c := mustLoad(t, opts)
	if wantIDs(t, c, "a-x"); c.Runs[0].Label == "" || len(c.Problems) > 0 {
		t.Errorf("got %+v, %v", c.Runs[0], c.Problems)
	}
	one, err := LoadPath(t.Context(), filepath.Join(dir, "data/raw/a/x.json"), opts)
	if err != nil {
		t.Fatal(err)
	}
	wantIDs(t, one, "a-x")
	wantIDs(t, mustLoad(t, Options{Site: opts.Site, Results: "results"}), "unused")

	files{"site/benchsite.toml": "results = 'gone'"}.write(t, dir)
	if _, err := Load(t.Context(), opts); err == nil || !strings.Contains(err.Error(), `benchsite.toml: results = "gone" names no folder`) {
		t.Errorf("got %v", err)
	}
}
