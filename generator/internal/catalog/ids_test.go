package catalog

import (
	"slices"
	"strings"
	"testing"
)

func TestIDsSurviveOtherRuns(t *testing.T) {
	before := matrices("a b.json", "a_b.json", "c.json").load(t).IDs()
	after := matrices("a b.json", "a_b.json", "c.json", "a-b.json", "a.json", "C!.json").load(t).IDs()
	if len(before) != 3 || len(after) != 6 || slices.ContainsFunc(before, func(id string) bool { return !slices.Contains(after, id) }) {
		t.Errorf("%q became %q", before, after)
	}
}

func TestStatedIDs(t *testing.T) {
	f := matrices("a.json", "b.json", "c.json", "d.json")
	f["a.toml"], f["b.toml"], f["d.toml"] = `id = "My_Run"`, "\nid = \"my_run\"", `id = "../c"`
	c := f.load(t)
	wantProblems(t, c, `b.toml:2:6: the id "my_run" is taken by`)
	if len(c.Runs) != 3 || c.Find("My_Run") == nil || !strings.HasSuffix(c.Origins["c"].Files[0].Path, "d.json") {
		t.Errorf("got %q", c.IDs())
	}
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
