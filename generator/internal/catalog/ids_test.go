package catalog

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestSlug(t *testing.T) {
	for text, want := range map[string]string{
		"Qwen3.5 27B/RTX_4090 (new)": "qwen3.5-27b-rtx-4090-new",
		"../../etc":                  "etc",
		"Ме\u0438\u0306н/測定 １":       "мейн-測定-1",
		"हिन्दी":                     "हिन्दी",
		"CON":                        "run-con",
		"com1.5":                     "run-com1.5",
		"console":                    "console",
		"<?>":                        "",
	} {
		if got := Slug(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestIDsAreSafeEverywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.String().Draw(t, "text"), rapid.IntRange(1, 30).Draw(t, "times"))
		id := chosenID(text)
		if len(id) > maxID || !utf8.ValidString(id) || strings.ContainsAny(id, "/\\:*?\"<>|#%& \x00") || strings.Trim(id, ".-") != id || reservedName.MatchString(id) {
			t.Fatalf("%q gives %q", text, id)
		}
	})
}

func TestLongPathsKeepTheirEndsAndStayApart(t *testing.T) {
	long := strings.Repeat("folder/", 20)
	a, b := Slug("top/"+long+"a/"+long+"end"), Slug("top/"+long+"b/"+long+"end")
	if a == b || !strings.HasPrefix(a, "top-") || !strings.Contains(a, "-end-") {
		t.Errorf("got %s and %s", a, b)
	}
}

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
