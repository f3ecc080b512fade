package catalog

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/needs"
)

func TestStrongerMetadataWins(t *testing.T) {
	r := files{
		"defaults.toml":         "tags = 'lab'\n[engine]\nname = 1\nversion = 1\nbackend = 1\nbuild = 1\n[extra]\nZ = 1\nA = 1",
		"results/defaults.toml": "[engine]\nname = 2\nversion = 2\nbackend = 2\n[launch.env]\nA = 2\nB = 2",
		"results/a/run.toml":    "tags = ['x, y', 'lab']\n[engine]\nname = 3\nversion = 0.30\n[extra]\nZ = 3.0\nM = [1, 'b']",
		"results/a/x.toml":      "engine.name = 4\nlaunch.env.A = 4",
		"results/a/x.v2.json":   matrix(1, `"engine": {"name": "0", "build": "0", "quantization": "0"}`),
	}.only(t)
	got := []any{r.Engine, r.Tags, r.Extra, r.Launch.Env, r.Launch.Settings}
	want := []any{
		run.Engine{Name: "4", Version: "0.30", Backend: "2", Build: "1", Quantization: "0"},
		[]string{"lab", "x", "y"},
		[]run.Fact{{Name: "Z", Value: "3.0"}, {Name: "A", Value: "1"}, {Name: "M", Value: "1, b"}},
		map[string]string{"A": "4", "B": "2"},
		[]run.Setting{{Name: "env.A", Value: "4"}, {Name: "env.B", Value: "2"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDetectedHardware(t *testing.T) {
	recorded := matrix(1, `"hardware": {"gpu": "NVIDIA GeForce RTX 3090", "vram_gb": 24, "cpu": "X", "detected": ["gpu", "vram_gb", "cpu"]}`)
	for stated, want := range map[string]run.Hardware{
		"gpu = 'RTX 3090'":  {GPU: "RTX 3090", VRAMGB: run.Of(24), CPU: "X", Detected: []string{"vram_gb", "cpu"}},
		"cpu = 'Y'":         {GPU: "NVIDIA GeForce RTX 3090", VRAMGB: run.Of(24), CPU: "Y", Detected: []string{"gpu", "vram_gb"}},
		"gpu = 'H100 80GB'": {GPU: "H100 80GB"},
	} {
		if diff := cmp.Diff(want, files{"x.json": recorded, "x.toml": "[hardware]\n" + stated}.only(t).Hardware); diff != "" {
			t.Errorf("%s: %s", stated, diff)
		}
	}
}

func TestTheCommandFillsSilences(t *testing.T) {
	r := files{
		"results/a/run.toml": "launch.file = 'scripts/serve.sh'",
		"scripts/serve.sh":   "\ufeffdocker run vllm/vllm-openai:v0.9.1 org/Big-8B -tp 2 -q awq\r\n",
		"results/a/x.json": matrix(1, `"model": {"served": "bench"}`,
			`"launch": {"command": "vllm serve old --gone 1", "settings": [{"name": "block_size", "value": "16"}]}`),
	}.only(t)
	got := []any{r.Model, r.Engine, r.Launch}
	want := []any{
		run.Model{Name: "Big-8B", Repo: "org/Big-8B", Served: "bench"},
		run.Engine{Name: "vllm", Version: "0.9.1", Quantization: "awq", Build: "vllm/vllm-openai:v0.9.1"},
		run.Launch{
			Command:  "docker run vllm/vllm-openai:v0.9.1 org/Big-8B -tp 2 -q awq",
			Settings: []run.Setting{{Name: "block-size", Value: "16"}, {Name: "quantization", Value: "awq"}, {Name: "tensor-parallel-size", Value: "2"}},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRecordedSettingsSettleASweep(t *testing.T) {
	c := files{
		"x.toml":  "launch.command = 'llama-bench -m m.gguf -fa 0,1'",
		"x.jsonl": benchRow(512, 0, 0, 10) + benchRow(1024, 0, 0, 9) + benchRow(512, 0, 1, 20) + benchRow(1024, 0, 1, 19),
	}.load(t)
	wantIDs(t, c, "x-flash-attn-off x-flash-attn-on")
}

func TestBrokenMetadataCostsOnlyItsRun(t *testing.T) {
	for toml, want := range map[string]string{
		"[hardware]\nvram_gb = 24 GB":            `put the value in quotes`,
		"[hardware]\nvram_gb = 'lots'":           `run.toml:2:11: hardware.vram_gb: "lots" is not a number`,
		"date = '01/02/2026'":                    `run.toml:1:8: date: "01/02/2026" could be 1 February or 2 January`,
		"launch.file = 'gone.sh'":                `run.toml:1:15: launch.file "gone.sh" cannot be read`,
		"launch.file = '../../../outside.sh'":    "leads out of the site",
		"launch.file = '.env'":                   "is hidden",
		"launch.file = 'link.sh'":                "leads out of the site",
		"launch = {file = 'a', command = 'b c'}": "both a command and a file",
		"exclude = ['[']":                        "not a file pattern",
		"id = '?'":                               "no letter or digit",
	} {
		dir := files{
			"outside.sh": "x", "site/.env": "x", "site/results/a/link.sh": "-> ../../../outside.sh",
			"site/results/a/run.toml": toml, "site/results/a/x.json": matrix(1), "site/results/b.json": matrix(2),
		}.site(t)
		c := mustLoad(t, Options{Site: filepath.Join(dir, "site")})
		wantProblems(t, c, "link.sh: warning", want)
		wantIDs(t, c, "b")
	}
}

func TestWarningsCostNothing(t *testing.T) {
	c := files{
		"x.json": matrix(1), "x.toml": "titel = 'a'\n[engine]\nrepository = 'javascript:alert(1)'\nnotes = 'b'",
		"default.toml": "", "reslt.toml": "", "result.txt": "", "tools.toml": "not = toml", "tools.lock": "no result",
	}.load(t)
	wantProblems(t, c, "default.toml: warning: this file describes no result; did you mean to call it defaults.toml?", "call it result.toml?",
		`x.toml:1:1: warning: unknown key "titel"; did you mean "title"?`, "x.toml:3:14: warning: engine.repository", "it belongs at the top")
	if c.Runs[0].Engine.Repository != "" {
		t.Errorf("kept %s", c.Runs[0].Engine.Repository)
	}
}

func TestDraftsAndExclusions(t *testing.T) {
	f := matrices("results/a/warmup-1.json", "results/a/kept.json", "results/old/x.json", "results/b/old/x.json", "results/wip/x.json", "results/wip/done.json")
	f["defaults.toml"], f["results/defaults.toml"] = "exclude = 'warmup-*'", "exclude = ['./old/']"
	f["results/wip/defaults.toml"], f["results/wip/done.toml"] = "draft = true", "draft = false"
	f["results/old/broken.json"] = matrix(1)[:60]
	dir := f.site(t)
	c := mustLoad(t, Options{Site: dir})
	wantProblems(t, c)
	wantIDs(t, c, "a-kept b-old-x wip-done")
	if len(c.FilesThatAre(LeftOut)) != 4 {
		t.Errorf("omitted %v", c.FilesThatAre(LeftOut))
	}
	wantIDs(t, mustLoad(t, Options{Site: dir, Drafts: true}), "a-kept b-old-x wip-done wip-x")
}

func TestHardwareTakesUnits(t *testing.T) {
	h := files{"x.json": matrix(1), "x.toml": "[hardware]\ngpu_count = '2x'\npower_limit_w = '0.35 kW'\nprice_per_hour = '0,35 €/h'"}.only(t).Hardware
	if h.GPUCount != 2 || h.PowerLimitW != run.Of(350) || h.PricePerHour != run.Of(0.35) {
		t.Errorf("got %+v", h)
	}
}

func TestTheExampleCommandIsUntouched(t *testing.T) {
	c := mustLoad(t, Options{Site: needs.Root()})
	r := c.Find("nemotron-9b-rtx3090")
	if masked := c.Origins[r.ID].Masked; len(masked) > 0 || len(r.Launch.Settings) != 5 || !strings.Contains(r.Launch.Command, "NVIDIA driver 595.99.02\nvllm serve") {
		t.Errorf("masked %q in %+v", masked, r.Launch)
	}
}

func TestAPublishedRunReadsBackTheSame(t *testing.T) {
	f := files{
		"a/run.toml": "notes = 'See https://example.com/x'\nbaseline = 'b'\nhardware.gpu = 'A'\nlaunch.env.HF_TOKEN = 'abc'\n" +
			"launch.command = 'vllm serve /home/ada/m -tp 2 --api-key abc --host rig # https://example.com'",
		"a/1.json": cell(1000, 1, 10), "a/2.json": cell(1048, 1, 11), "a/3.json": cell(1090, 2, 12), "a/4.json": matrix(5),
		"b.jsonl": benchRow(512, 0, 1, 10) + benchRow(0, 512, 1, 9),
	}
	runs := slices.Concat(f.load(t).Runs, mustLoad(t, Options{Site: needs.Root()}).Runs)
	for _, r := range runs {
		data, err := json.Marshal(r)
		if err != nil {
			t.Fatal(err)
		}
		if bytes.Contains(data, []byte("abc")) && r.ID == "a" {
			t.Errorf("a secret is left in %s", data)
		}
		if diff := cmp.Diff(r, files{"elsewhere/run.json": string(data)}.only(t)); diff != "" {
			t.Errorf("%s: %s", r.ID, diff)
		}
	}
}

func FuzzMetadata(f *testing.F) {
	f.Add("date = 2026-01-31 12:00:00\n[hardware]\nvram_gb = '24 GB'\n[launch]\ncommand = 'vllm serve m --api-key a1'\n[extra]\na.b = [1, {c = 2}]")
	f.Fuzz(func(t *testing.T, text string) {
		m := metadata.Parse(mask.Words{}, "run.toml", []byte(text))
		if _, err := json.Marshal(m.Stated); err != nil {
			t.Fatal(err)
		}
	})
}
