package catalog

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/model/run"
)

// benchRow returns a line of llama-bench's JSONL.
func benchRow(prompt, depth, flash int, tps float64) string {
	return fmt.Sprintf(`{"model_filename": "m.gguf", "n_prompt": %d, "n_gen": %d, "n_depth": %d, "flash_attn": %d, "avg_ts": %v}`+"\n",
		prompt, 128*(1-min(prompt, 1)), depth, flash, tps)
}

func TestALaunchOfSeveralServersIsNoted(t *testing.T) {
	c := files{"x.json": matrix(1), "x.toml": "launch.command = 'vllm serve m -tp 1 || vllm serve m -tp 2'"}.load(t)
	if notes := c.Origins["x"].Notes; len(notes) != 1 || !strings.Contains(notes[0], "servers that differ") {
		t.Errorf("got notes %q", notes)
	}
}

func TestGrouping(t *testing.T) {
	tests := map[string]struct {
		files files
		want  string
	}{
		"each matrix is a run": {
			files{"a/try-1.json": matrix(10), "a/try-2.json": matrix(11)},
			"a-try-1: 0/1 0/2; a-try-2: 0/1 0/2",
		},
		"run.toml gathers what is below it, up to the next": {
			files{"a/run.toml": "", "a/x.json": matrix(10), "a/b/y.json": matrix(11), "a/c/run.toml": "", "a/c/z.json": matrix(12)},
			"a: 0/1x2 0/2x2; a-c: 0/1 0/2",
		},
		"tools are never repeats of each other": {
			files{"a/run.toml": "", "a/x.json": matrix(10), "a/y.json": strings.Replace(matrix(11), "script", "other", 1)},
			"a: 0/1[other] 0/1[script] 0/2[other] 0/2[script]",
		},
		"setups under one run.toml are never repeats": {
			files{"a/run.toml": "", "a/x.jsonl": benchRow(512, 0, 0, 10) + benchRow(512, 0, 1, 20)},
			"a: 512/1[flash-attn=off] 512/1[flash-attn=on]",
		},
		"reply lengths are never repeats": {
			files{"a/run.toml": "", "a/x.json": matrix(10, `"method": {"max_output": 32}`), "a/y.json": matrix(11, `"method": {"max_output": 64}`)},
			"a: 0/1[32 tokens out] 0/1[64 tokens out] 0/2[32 tokens out] 0/2[64 tokens out]",
		},
		"a file of several setups is several runs": {
			files{"x.jsonl": benchRow(512, 0, 0, 10) + benchRow(1024, 0, 0, 9) + benchRow(512, 0, 1, 20) + benchRow(1024, 0, 1, 19)},
			"x-flash-attn-off: 512/1 1024/1; x-flash-attn-on: 512/1 1024/1",
		},
		"llama-bench files that cover different cells merge": {
			files{"a/pp.jsonl": benchRow(512, 0, 1, 10), "a/pp-d512.jsonl": benchRow(512, 512, 1, 9)},
			"a: 512/1 1024/1",
		},
		"fragments merge and near lengths share a row": {
			files{"a/1.json": cell(7999, 1, 10), "a/2.json": cell(8040, 2, 20), "a/3.json": cell(1023, 1, 30)},
			"a: 1024/1 8000/1 8000/2",
		},
		"sibling one-cell folders merge": {
			files{"a/c1/r.json": cell(100, 1, 10), "a/c2/r.json": cell(100, 2, 20), "b/c4/r.json": cell(100, 4, 30)},
			"a: 100/1 100/2; b-c4: 100/4",
		},
		"folders of several cells do not": {
			files{"a/1.json": cell(100, 1, 10), "a/2.json": cell(100, 2, 20), "b/4.json": cell(100, 4, 30), "b/8.json": cell(100, 8, 40)},
			"a: 100/1 100/2; b: 100/4 100/8",
		},
		"colliding siblings keep their own names": {
			files{"a100/r.json": cell(100, 1, 10), "h100/r.json": cell(100, 1, 20)},
			"a100: 100/1; h100: 100/1",
		},
		"the user's own keys are part of a setup": {
			files{"a/1.json": cell(100, 1, 10, `"framework": "old"`), "a/2.json": cell(100, 2, 20, `"framework": "new"`)},
			"a-1: 100/1; a-2: 100/2",
		},
		"so is their metadata": {
			files{"a/x.json": cell(100, 1, 10), "a/x.toml": "hardware.gpu = 'A'", "a/y.json": cell(100, 2, 20), "a/y.toml": "hardware.gpu = 'B'"},
			"a-x: 100/1; a-y: 100/2",
		},
		"but not their notes": {
			files{"a/c1.json": cell(100, 1, 10), "a/c1.toml": "notes = 'warm day'", "a/c2.json": cell(100, 2, 20)},
			"a: 100/1 100/2",
		},
		"run numbers in names are evidence": {
			files{"a/c1.json": cell(100, 1, 10), "a/c1-run2.json": cell(100, 1, 11), "a/c1_trial_3.json": cell(101, 1, 12)},
			"a: 100/1x3",
		},
		"so are those in records": {
			files{"a/x-0.json": cell(100, 1, 10, `"run_number": 0`), "a/x-1.json": cell(100, 1, 11, `"run_number": 1`)},
			"a: 100/1x2",
		},
		"and timestamps": {
			files{"a/m-20260101-101500.json": cell(100, 1, 10), "a/m-2026-01-02T09-00-00.json": cell(100, 1, 11)},
			"a: 100/1x2",
		},
		"a bare number is not": {
			files{"a/tp-1.json": cell(100, 1, 10), "a/tp-2.json": cell(100, 1, 11)},
			"a-tp-1: 100/1; a-tp-2: 100/1",
		},
		"a stray file leaves and the sweep stays whole": {
			files{"a/07-office.json": cell(100, 2, 9), "a/11-sweep-1.json": cell(100, 1, 10), "a/11-sweep-2.json": cell(100, 2, 20), "a/11-sweep-4.json": cell(100, 4, 30)},
			"a-07-office: 100/2; a-11-sweep: 100/1 100/2 100/4",
		},
		"files leave with those that are named like them": {
			files{
				"a/old_c1.json": cell(100, 1, 10), "a/old_c2.json": cell(100, 2, 20), "a/old_c8.json": cell(100, 8, 80),
				"a/new_c1.json": cell(100, 1, 11), "a/new_c2.json": cell(100, 2, 21), "a/new_c4.json": cell(100, 4, 41),
			},
			"a-new: 100/1 100/2 100/4; a-old: 100/1 100/2 100/8",
		},
		"a summary counts once": {
			files{
				"s/c1/run=0.json": cell(100, 1, 10), "s/c1/run=1.json": cell(100, 1, 11),
				"s/c1/summary.json": "[" + cell(100, 1, 10) + "," + cell(100, 1, 11) + "]", "s/all.json": "[" + cell(100, 1, 11) + "]",
			},
			"s-c1: 100/1x2",
		},
		"a printed table counts once beside its JSON": {
			files{
				"a/run.toml": "", "a/x.jsonl": benchRow(512, 0, 1, 10.1234),
				"a/x.md": "| model | size | params | backend | test | t/s |\n|-|-|-|-|-|-|\n| m | 1 GiB | 1 B | CPU | pp512 | 10.12 ± 0.00 |\n",
			},
			"a: 512/1",
		},
		"steady repeats are not twins": {
			files{"a/run1.json": cell(100, 1, 10.001), "a/run2.json": cell(100, 1, 10.002)},
			"a: 100/1x2",
		},
		"a copy elsewhere, or with metadata of its own, is meant": {
			files{"a/x.json": matrix(10), "b/x.json": matrix(10), "b/x.toml": "", "b/y.json": matrix(10), "b/y.toml": "title = 'Y'"},
			"a-x: 0/1 0/2; b-x: 0/1 0/2; b-y: 0/1 0/2",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			c := test.files.load(t)
			wantProblems(t, c)
			if got := outline(c); got != test.want {
				t.Errorf("\n got %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestRepeatsShowTheirMedian(t *testing.T) {
	r := files{"a/run.toml": "", "a/x.json": matrix(10), "a/y.json": matrix(50), "a/z.json": matrix(12)}.only(t)
	if got := r.Measurements[0].TotalTPS; got != run.Of(12) {
		t.Errorf("got %v", got)
	}
}

func TestFootnotesOfAMixedRunNameTheirTool(t *testing.T) {
	r := files{"a/run.toml": "", "a/x.json": matrix(10, `"method": {"footnotes": [{"text": "Means."}]}`), "a/y.json": cell(100, 1, 10)}.only(t)
	notes := r.Method.Footnotes
	if len(notes) < 2 || notes[0] != (run.Footnote{Tool: "script", Text: "Means."}) || notes[1].Tool != "vllm bench serve" {
		t.Errorf("got %+v", notes)
	}
}

func TestASplitIsExplained(t *testing.T) {
	c := files{"a/x.json": cell(100, 1, 10), "a/y.json": cell(100, 1, 11)}.load(t)
	if notes := c.Origins["a-y"].Notes; len(notes) != 1 || !strings.Contains(notes[0], "Kept apart from x.json") {
		t.Errorf("got %q", notes)
	}
}

// drawFiles draws a folder of fragments whose names and cells often collide.
func drawFiles(t *rapid.T) files {
	f := files{}
	for i := range rapid.IntRange(1, 12).Draw(t, "files") {
		name := rapid.StringMatching(`results/(a/|A_/|a/b/|a/c/|a-b/)?(x|y|x-y|x_y)(-run[12]|-20260101)?\.json`).Draw(t, "name")
		f[name] = cell(rapid.IntRange(950, 1100).Draw(t, "input"), rapid.IntRange(1, 3).Draw(t, "concurrency"), float64(10+i),
			rapid.SampledFrom([]string{`"gpu": "A"`, `"gpu": "B"`}).Draw(t, "setup"))
	}
	return f
}

func TestEveryMeasurementLandsOnce(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		f := drawFiles(rt)
		c := f.load(t)
		seen := map[run.Number]bool{}
		for i, r := range c.Runs {
			if !inOrder(r.Measurements) || i > 0 && c.Runs[i-1].ID >= r.ID || r.ID != slug.Of(r.ID) {
				rt.Fatalf("cells or ids collide: %s", outline(c))
			}
			for _, m := range r.Measurements {
				if len(m.Repeats) == 0 {
					m.Repeats = []run.Measurement{m}
				}
				for _, one := range m.Repeats {
					if seen[one.TotalTPS] || !run.SameLength(m.Context, int(one.PromptTokens.Or(0)), true) {
						rt.Fatalf("%+v is counted twice or in the wrong row of %s", one, outline(c))
					}
					seen[one.TotalTPS] = true
				}
			}
		}
		if len(seen) != len(f) {
			rt.Fatalf("%d of %d measurements in %s", len(seen), len(f), outline(c))
		}
	})
}

func TestPunctuationIsNoEvidenceOfARepeat(t *testing.T) {
	if c := (files{"a/x+.json": cell(100, 1, 10), "a/x.json": cell(100, 1, 11)}).load(t); len(c.Runs) != 2 {
		t.Errorf("got %s", outline(c))
	}
}

func TestManyFilesCannotMakeARunPastTheLimits(t *testing.T) {
	f := matrices("b.json")
	f["a/run.toml"] = ""
	for _, start := range []int{1, 601} {
		for i := range 600 {
			f[fmt.Sprintf("a/%d.jsonl", start)] += benchRow(start+i, 0, 1, 10)
		}
	}
	c := f.load(t)
	wantIDs(t, c, "b")
	wantProblems(t, c, "more than 1,000 rows")
}

// inOrder reports whether cells are sorted, each in a place of its own.
func inOrder(cells []run.Measurement) bool {
	for i := 1; i < len(cells); i++ {
		if run.Order(&cells[i-1], &cells[i]) >= 0 {
			return false
		}
	}
	return true
}
