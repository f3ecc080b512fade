package catalog

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/model/run"
)

func TestIDsSurviveOtherRuns(t *testing.T) {
	before := matrices("a b.json", "a_b.json", "c.json").load(t).IDs()
	after := matrices("a b.json", "a_b.json", "c.json", "a-b.json", "a.json", "D!.json").load(t).IDs()
	if len(before) != 3 || len(after) != 6 || slices.ContainsFunc(before, func(id string) bool { return !slices.Contains(after, id) }) {
		t.Errorf("%q became %q", before, after)
	}
}

func TestStatedIDs(t *testing.T) {
	f := matrices("a.json", "b.json", "c.json", "d.json")
	f["a.toml"], f["b.toml"], f["d.toml"] = `id = "My_Run"`, "\nid = \"my_run\"", `id = "../c"`
	c := f.load(t)
	wantProblems(t, c, `b.json claims the id "My_Run" too`, `b.toml:2:6: the run of`, `d.toml:1:6: warning: the run of`)
	for id, want := range map[string]string{"My_Run": "a b", "my_run": "a b", "c": c.Runs[2].ID + " d"} {
		if got := c.leadsTo(id); len(c.Runs) != 4 || got != want {
			t.Errorf("%s leads to %q among %q, want %q", id, got, c.IDs(), want)
		}
	}
}

func TestAnIDThatTwoRunsClaimMeansNeither(t *testing.T) {
	of := func(model string, n int) string {
		return strings.Replace(cell(100, n, float64(len(model)*n)), "tiny", model, 1)
	}
	sweep := func(name, model string) files {
		return files{"x/" + name + "_c1.json": of(model, 1), "x/" + name + "_c2.json": of(model, 2)}
	}
	gpt := sweep("gpt_fp8", "a")
	maps.Copy(gpt, sweep("gpt_awq", "bb"))
	for id, test := range map[string]struct{ before, added files }{
		"qwen-fp8": {matrices("qwen/fp8.json"), matrices("qwen-fp8.json")},
		"q-fp8":    {matrices("q-fp8.json"), files{"q/fp8.json": cell(100, 1, 10)}},
		"a-json":   {matrices("a.json", "a.jsonl"), matrices("a-json.json")},
		"x-fp8":    {gpt, sweep("fp8", "ccc")},
		"kept":     {files{"a.json": matrix(1, `"id": "kept"`)}, matrices("kept.json")},
		"mine":     {matrices("mine.json"), files{"b.json": matrix(2), "b.toml": `id = "Mine"`}},
		"old":      {files{"a.json": matrix(1), "a.toml": `aliases = ["old"]`}, matrices("old.json")},
		"c1":       {files{"c1.json": cell(100, 1, 10), "c2.json": cell(100, 2, 20)}, matrices("C1!.json")},
	} {
		if c := test.before.load(t); c.Find(id) == nil {
			t.Errorf("%s is not among %q", id, c.IDs())
		}
		maps.Copy(test.added, test.before)
		if c := test.added.load(t); len(c.Index().Claimants(id)) != 2 {
			t.Errorf("%s leads to %q among %q", id, c.leadsTo(id), c.IDs())
		}
	}
}

func TestAnIDNeverPassesToAnotherRun(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		f, meant, known := files{}, map[string][]string{}, []string{"a", "A-x"}
		for i := range rapid.IntRange(2, 7).Draw(rt, "files") {
			// A new file is likeliest to take an id if it is named after one.
			ids := rapid.SampledFrom(slices.Clone(known))
			name := "results/" + rapid.OneOf(ids, rapid.StringMatching(`(a/|a-|A_/|a/x/)?(x|y|x-y|x_z|y_z|z)(-run[12]|_c[12])?`)).Draw(rt, "name")
			if f[name+".json"] != "" {
				continue
			}
			tps, id := float64(100+i), ids.Draw(rt, "id")
			f[name+".json"] = rapid.SampledFrom([]string{
				cell(100, 1+i%2, tps), cell(100, 1+i%2, tps, `"gpu": "x"`), cell(100, 1, tps, `"gpu": "y"`), matrix(tps), matrix(tps, `"id": "`+id+`"`),
			}).Draw(rt, "content")
			if meant[path.Base(name)] != nil {
				// A cell could also join the run that caused the id's suffix, and leave no trace of that id.
				f[name+".json"] = matrix(tps)
			}
			if metadata := rapid.SampledFrom([]string{"", "", "", `id = "%s"`, `aliases = ["%s"]`}).Draw(rt, "metadata"); metadata != "" {
				f[name+".toml"] = fmt.Sprintf(metadata, id)
			}
			dir := f.site(t)
			c, now := mustLoad(t, Options{Site: dir}), map[string][]string{}
			for _, id := range slices.Concat(c.IDs(), slices.Sorted(maps.Keys(c.Addresses))) {
				r := c.Find(id)
				if r == nil {
					continue
				}
				now[id] = lists.Mapped(c.Origins[r.ID].Files, func(file File) string { return strings.TrimPrefix(file.Path, dir) })
				if before := meant[id]; before != nil && !slices.ContainsFunc(now[id], func(file string) bool { return slices.Contains(before, file) }) {
					rt.Fatalf("%s passes %s from %q to %q among %q", name, id, before, now[id], slices.Sorted(maps.Keys(f)))
				}
				// Any new file can change a variant, and so leave no trace of a suffix made from it.
				if !strings.HasSuffix(id, "-"+slug.Words(r.Variant)) {
					known = lists.AppendNew(known, id)
				}
			}
			known = slices.DeleteFunc(known, func(id string) bool { return now[id] == nil && id != "a" && id != "A-x" })
			meant = now
		}
	})
}

func TestARecordedIDHoldsUntilItIsCopied(t *testing.T) {
	wantIDs(t, files{"a/run.json": matrix(1, `"id": "kept"`)}.load(t), "kept")
	wantIDs(t, files{"a/run.json": matrix(1, `"id": "kept"`), "b/run.json": matrix(2, `"id": "kept"`)}.load(t), "a-run b-run")
}

func TestTheSiteFolderNamesNoRun(t *testing.T) {
	wantIDs(t, files{"run.toml": "model.repo = 'org/Tiny-1B'", "x.json": matrix(1)}.load(t), "tiny-1b")
}

func TestBaselines(t *testing.T) {
	f := matrices("x/base.json", "x/new.json", "x/typo.json")
	f["defaults.toml"], f["x/typo.toml"] = `baseline = "x/Base"`, `baseline = "x-bose"`
	c := f.load(t)
	wantProblems(t, c, `typo.toml:1:12: warning: baseline "x-bose" names no run; did you mean "x-base"?`)
	if own, other := c.Find("x-base").Baseline, c.Find("x-new").Baseline; own != "" || other != "x-base" {
		t.Errorf("got %q and %q", own, other)
	}
}

// Find returns the run that an id means, or nil if none or several claim it.
func (c *Catalog) Find(id string) *run.Run {
	r, _ := c.Index().Find(id)
	return r
}
