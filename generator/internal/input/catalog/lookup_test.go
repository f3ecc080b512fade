package catalog

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator/internal/input/disk"
)

const lookupRule = `[[match]]
files = "*/a.json"
lookup = "%s"
engine = {version = "{lookup.server.version}", build = "b{lookup.image?}"}
settings = "{lookup.config}"
launch.command = "{lookup.argv}"
figures.watts = "{lookup.watts}"
`

func TestLookupInEachKindOfFile(t *testing.T) {
	for name, content := range map[string]string{
		"meta.json": `{"server": {"version": 0.30}, "owner": "unasked", "watts": 9, "config": {"fan": "loud", "api_key": "hunter2hunter2"}, "argv": ["vllm", "serve", "a b"]}`,
		"info.toml": "owner = 'unasked'\nwatts = 9\nargv = ['vllm', 'serve', 'a b']\nserver.version = 0.30\n[config]\nfan = 'loud'\napi_key = 'hunter2hunter2'",
		"meta.yaml": "owner: unasked\nwatts: 9\nargv: [vllm, serve, a b]\nserver:\n  version: 0.30\nconfig:\n  fan: loud\n  api_key: hunter2hunter2",
	} {
		r := files{"defaults.toml": fmt.Sprintf(lookupRule, name), name: content, "x/a.json": matrix(10)}.only(t)
		if r.Engine.Version != "0.30" || r.Engine.Build != "" || r.Launch.Command != "vllm serve 'a b'" || r.Measurements[0].OwnFigures["watts"] != 9 {
			t.Errorf("%s: got %+v", name, r)
		}
		if published, _ := json.Marshal(r); !strings.Contains(string(published), "loud") || strings.Contains(string(published), "hunter2") || strings.Contains(string(published), "unasked") {
			t.Errorf("%s: published %s", name, published)
		}
	}
}

func TestLookupStaysInTheSite(t *testing.T) {
	for name, want := range map[string]string{"../../../m.json": "leads out", "link.json": "leads out", ".m.json": "is hidden"} {
		dir := files{
			"m.json": "{}", "site/link.json": "-> ../m.json", "site/.m.json": "{}",
			"site/results/defaults.toml": fmt.Sprintf(lookupRule, name), "site/results/x/a.json": matrix(10),
		}.site(t)
		c := mustLoad(t, Options{Site: filepath.Join(dir, "site")})
		wantProblems(t, c, want)
		wantIDs(t, c, "")
	}
}

const tableRule = `[[match]]
files = "{quant}.json"
lookup = {file = "quality.csv", where = {quant = "{quant}"}}
scores.gsm8k = "{lookup.acc}"
`

func TestLookupInATable(t *testing.T) {
	f := matrices("q4.json", "q5.json", "q8.json")
	maps.Copy(f, files{"defaults.toml": tableRule, "quality.csv": "quant,acc,tps\nQ4,0.7,5\nq8,0.8,5\nq8,0.9,5\n"})
	opts := Options{Site: f.site(t), Cache: new(disk.Cache)}
	c := mustLoad(t, opts)
	wantIDs(t, c, "q4 q5")
	wantProblems(t, c, "has 2 records", "has no record")
	if c.Runs[0].Scores["gsm8k"] != 0.7 || c.Runs[1].Scores != nil || c.FilesThatAre(Unread) != nil {
		t.Errorf("got %v, %v and the files %v", c.Runs[0].Scores, c.Runs[1].Scores, c.Files)
	}
	files{"quality.csv": "quant;acc\nq4;0,625\n", "defaults.toml": strings.Replace(tableRule, "acc}", "acc?}", 1)}.write(t, opts.Site)
	if c = mustLoad(t, opts); c.Runs[0].Scores["gsm8k"] != 0.625 || len(c.Problems) > 0 {
		t.Errorf("got %v and %v after an edit that makes the score optional", c.Runs[0].Scores, c.Problems)
	}
}

func TestWrongRuleIsReportedOnce(t *testing.T) {
	f := files{"defaults.toml": "[[match]]\nfiles = '*.csv'\ncells = [{phase = 'decode', context = 0, total_tps = '{tsp}'}]"}
	for _, name := range []string{"a.csv", "b.csv", "c.csv"} {
		f[name] = "n,tps\n1,2\n"
	}
	wantProblems(t, f.load(t), "defaults.toml:3:")
}

func TestResultInsideARecord(t *testing.T) {
	r := files{
		"defaults.toml": "[[match]]\nfiles = 'a.jsonl'\nresult = 'raw'\nengine.backend = '{b}'\nfigures.mib = '{mem}'",
		"a.jsonl": fmt.Sprintf(`{"b": "hip", "mem": 5, "raw": %s}
{"b": "hip", "mem": 6, "raw": %s}
{"b": "hip", "mem": 7, "raw": null}`, cell(100, 1, 50), cell(100, 2, 90)),
	}.only(t)
	if m := r.Measurements; r.Engine.Backend != "hip" || len(r.FailedAttempts) != 1 || m[0].OwnFigures["mib"] != 5 || m[len(m)-1].OwnFigures["mib"] != 6 {
		t.Errorf("got %+v", r)
	}
}

func BenchmarkLookup(b *testing.B) {
	for _, runs := range []int{1000, 10000} {
		b.Run(fmt.Sprint(runs), func(b *testing.B) {
			f, dir, rows := files{"defaults.toml": tableRule}, b.TempDir(), []string{"quant,acc"}
			for i := range runs {
				f[fmt.Sprintf("q%d.json", i)], rows = matrix(float64(1+i)), append(rows, fmt.Sprintf("q%d,%d", i, i))
			}
			f["quality.csv"] = strings.Join(rows, "\n")
			f.write(b, dir)
			for b.Loop() {
				if c, err := Load(b.Context(), Options{Site: dir}); err != nil || len(c.Runs) != runs || len(c.Problems) > 0 {
					b.Fatal(err, c.Problems)
				}
			}
		})
	}
}

func TestLookupByAColumn(t *testing.T) {
	f := files{
		"defaults.toml": `[[match]]
files = "speeds.csv"
engine.quantization = "{q}"
lookup = {file = "facts.jsonl", where = {q = "{q}"}}
model.size_gb = "{lookup.size.gb}"
cells = [{phase = "decode", context = 0, concurrency = 1, total_tps = "{tps}"}]`,
		"speeds.csv":  "q,tps\nQ4,50\nQ8,30\n",
		"facts.jsonl": `{"q": "q8", "size": {"gb": 8.5}}` + "\n" + `{"q": "q4", "size": {"gb": 4.5}}`,
	}
	c := f.load(t)
	wantProblems(t, c)
	if len(c.Runs) != 2 || c.Runs[0].Model.SizeGB.Or(0) != 4.5 || c.Runs[1].Model.SizeGB.Or(0) != 8.5 {
		t.Errorf("got %+v", c.Runs)
	}
	f["defaults.toml"] = strings.Replace(f["defaults.toml"], "size.gb", "size", 1)
	wantProblems(t, f.load(t), "is a whole object")
}

func TestRecordsWithoutASpeed(t *testing.T) {
	r := files{
		"defaults.toml": `[[match]]
files = "a.jsonl"
model = {name = "{m}", params_b = "500M"}
scores.drift = "{drift?}"
cells = [
  {where = {kind = "time"}, phase = "decode", context = 0, concurrency = 1, latency_s = "{v}"},
  {where = {kind = "memory"}, phase = "decode", context = 0, concurrency = 2, figures.mib = "{v}"},
]`,
		"a.jsonl": `{"m": "T", "kind": "time", "v": 2}` + "\n" + `{"m": "T", "kind": "memory", "v": 70}` + "\n" + `{"m": "T", "drift": -0.5}`,
	}.only(t)
	stored, _ := json.Marshal(r)
	for _, r := range append(files{"run.json": string(stored)}.load(t).Runs, r) {
		if m := r.Measurements; len(m) != 2 || m[0].LatencyMs.Or(0) != 2000 || m[1].OwnFigures["mib"] != 70 || r.Scores["drift"] != -0.5 || r.Model.ParamsB.Or(0) != 0.5 {
			t.Errorf("got %+v", r)
		}
	}
	files{"run.json": string(stored)}.only(t)
}
