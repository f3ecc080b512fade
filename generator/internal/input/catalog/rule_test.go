package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

func TestCapturesSetDimensions(t *testing.T) {
	r := files{
		"defaults.toml": `[[match]]
files = "{date}/{model}_{quant}_{gpu_count}x{gpu}_{engine}_{fan}_{tp}.json"
label = "{engine} on {gpu}"
launch.args = "-tp {tp} --template '{{name}}' --key ${KEY}"`,
		"2026-01-31/Tiny-00001-of-00002_FP8_2xL4_vllm_loud_4.json": cell(100, 1, 10),
	}.only(t)
	got := fmt.Sprintln(r.Date, r.Model.Name, r.Engine.Quantization, r.Hardware.Label(), r.Label, r.Settings, setup.Named("tensor-parallel-size").Of(r).Label, r.Launch.Command)
	if want := "2026-01-31 Tiny FP8 2× L4 vllm on L4 [{fan loud false false}] 4 -tp 4 --template '{name}' --key ${KEY}\n"; got != want {
		t.Errorf("\n got %swant %s", got, want)
	}
}

func TestRulesAreLayers(t *testing.T) {
	rule := func(keys string) string { return "\n[[match]]\nfiles = '*.json'\n" + keys }
	r := files{
		"defaults.toml":   "launch.command = 'vllm serve m -tp 1'\nsettings = {a = 0, b = 0, c = 0, d = 0, e = 0, f = 0}" + rule("settings = {b = 1, c = 1}\nlaunch.args = '-tp 2'") + rule("settings = {c = 2, d = 2}"),
		"x/defaults.toml": "settings = {d = 3, e = 3}\nlaunch.args = '--enforce-eager'",
		"x/run.toml":      "settings = {e = 4, f = 4}",
		"x/r.toml":        "settings.f = 5",
		"x/r.json":        matrix(1),
	}.only(t)
	for i, s := range r.Settings {
		if s.Value != fmt.Sprint(i) || len(r.Settings) != 6 {
			t.Fatalf("got %v", r.Settings)
		}
	}
	if r.Launch.Command != "vllm serve m -tp 1 -tp 2 --enforce-eager" || setup.Named("tensor-parallel-size").Of(r).Label != "2" {
		t.Errorf("got %+v", r.Launch)
	}
}

func TestArgumentsOfAScriptSurviveAnExport(t *testing.T) {
	c := files{
		"r.toml": "launch = {file = 'up.sh', args = '-tp 2', whole = true}", "up.sh": "vllm serve m -tp 1\necho done\n", "r.json": matrix(1),
	}.load(t)
	for _, r := range []*run.Run{c.Runs[0], readBack(t, c).Runs[0]} {
		if setup.Named("tensor-parallel-size").Of(r).Label != "2" || !strings.HasSuffix(r.Launch.Command, "done\n# with -tp 2") {
			t.Errorf("got %+v", r.Launch)
		}
	}
}

func TestWrongRules(t *testing.T) {
	for rule, want := range map[string]string{
		"label = 'x'":                         "defaults.toml:1:1: this rule does not say which files it is for; add",
		"files = '*'\nregex = 'x'":            "defaults.toml:3:9: this rule has both",
		"files = '{model-*'":                  `defaults.toml:2:9: "{model-*" is not a file pattern; close`,
		"regex = '(?<a>x'":                    "defaults.toml:2:9: the regex has missing closing )",
		"files = '{gpu}-*'\nlabel = '{gpus}'": "defaults.toml:3:9: the pattern captures no {gpus}; did you mean {gpu}?",
		"files = '{gpu_count}-*'":             `defaults.toml:1:1: match.hardware.gpu_count: "fast" is not a number that fits here, for `,
		"files = '*'\nload = 'many'":          `defaults.toml:3:8: match.load: "many" is not a load`,
		"files = '*'\nlable = 'x'":            `defaults.toml:3:1: warning: unknown key "match.lable"; did you mean "label"?`,
		"files = 'slow-*'":                    `defaults.toml:1:1: warning: this rule matches no file; compare "slow-*" with a path as this file sees it, such as "fast-1.json"`,
		"files = '*'\nwhere.state = 'ok'":     "defaults.toml:3:1: where chooses among the records",
		"files = '*'\ncells = [{phase = 'decode', total_tps = '{a}', tokens = 1}]": `defaults.toml:3:57: a cell has no key "tokens"`,
	} {
		wantProblems(t, files{"defaults.toml": "[[match]]\n" + rule, "fast-1.json": matrix(1)}.load(t), want)
	}
}

func TestMergedRunsAreNamedByTheirMetadata(t *testing.T) {
	c := files{
		"a/defaults.toml": `hardware.gpu = "L4"
[[match]]
files = "{model}_{cache}_*"
merge = true`,
		"a/m_on_monday.json": matrix(10), "a/later/m_on_tuesday.json": matrix(12), "a/m_off_monday.json": matrix(5), "a/other.json": matrix(7),
	}.load(t)
	if got, want := outline(c), "a-m-cache-off: 0/1 0/2; a-m-cache-on: 0/1x2 0/2x2; a-other: 0/1 0/2"; got != want {
		t.Errorf("got %s", got)
	}
	if d := setup.Diff(setup.Of(c.Runs[0]), setup.Of(c.Runs[1])); len(d.Changes) != 1 || d.NamesDiffer || c.Rules[0].Files != 3 {
		t.Errorf("got %+v and %+v", d, c.Rules)
	}
}

func TestCellKeysFillInAndTellNothingApart(t *testing.T) {
	unlimited := func(input int, tps float64) string {
		return strings.NewReplacer(`"max_concurrency": 1, `, "", `"num_prompts": 10, "request_rate": "inf",`, "").Replace(cell(input, 1, tps))
	}
	c := files{
		"defaults.toml":   "[[match]]\nfiles = 'chat-x{load}.json'\nworkload = 'Chat'",
		"a/chat-x2.json":  unlimited(200, 10),
		"a/chat-x4.json":  unlimited(260, 20),
		"a/chat-x64.json": cell(230, 8, 30),
		"a/c8.json":       cell(1000, 8, 40),
	}.load(t)
	if got, want := outline(c), "a: 230/2[Chat] 230/4[Chat] 230/8[Chat] 1000/8"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestRowsOfOnesOwnFormat(t *testing.T) {
	dir := files{
		"defaults.toml": `[[match]]
files = "{gpu}.csv"
where = {state = "ok"}
model.name = "{model}"
settings.threads = "{Thread count}"
cells = [{phase = "decode", context = 0, concurrency = "{users}", total_tps = "{tok/s}"}]`,
		"L4.csv": "model,Thread count,users,tok/s,state\n/m/Tiny.gguf,4,1,10,ok\n/m/Tiny.gguf,8,1,20,ok\n/m/Tiny.gguf,4,1,10,ok\n/m/Tiny.gguf,4,2,1,cold\n",
	}.site(t)
	opts := Options{Site: dir, Cache: new(disk.Cache)}
	c := mustLoad(t, opts)
	wantProblems(t, c)
	if got, r := outline(c), c.Runs[0]; got != "l4-threads-4: 0/1x2; l4-threads-8: 0/1" || r.Heading() != "Tiny on L4" || len(r.Warnings) > 0 {
		t.Errorf("got %s, %+v", got, r)
	}
	files{"defaults.toml": "[[match]]\nfiles = '*.csv'\ndate = '{state}'\nwhere.users = 2\ncells = [{phase = 'decode', context = 0, concurrency = 1, total_tps = '{tok/s}'}]"}.write(t, dir)
	wantProblems(t, mustLoad(t, opts), "L4.csv:5")
}

// drawDescribed draws files with every kind of metadata. It returns what each
// file's speed says of it: the value of each key, by the strongest layer.
func drawDescribed(t *rapid.T) (files, map[run.Number]string) {
	f := files{"defaults.toml": "[[match]]\nfiles = '*_{gpu}_*'\n[[match]]\nfiles = '*_eager*'\nsettings.eager = true\n"}
	if rapid.Bool().Draw(t, "merge") {
		f["defaults.toml"] += "[[match]]\nfiles = '*'\nmerge = true\n"
	}
	if rapid.Bool().Draw(t, "gather") {
		f["a/run.toml"] = ""
	}
	described := map[run.Number]string{}
	names := rapid.SliceOfNDistinct(rapid.StringMatching(`(a/|a/b/|c/)?[xy]_[AB]_c[12](_eager)?(-run[12])?`), 1, 10, rapid.ID).Draw(t, "names")
	for i, name := range names {
		label := rapid.SampledFrom([]string{"", "", "old", "new"}).Draw(t, "label")
		if label != "" {
			f[name+".toml"] = "label = '" + label + "'"
		}
		speed := float64(100 + 10*i)
		content := matrix(speed)
		if rapid.Bool().Draw(t, "fragment") {
			content = cell(100, 1+strings.Count(name, "c2"), speed)
		}
		f[name+".json"], described[run.Of(speed)] = content, fmt.Sprint(strings.Split(name, "_")[1], strings.Contains(name, "eager"), label)
	}
	return f, described
}

func TestNoRunHoldsFilesWhoseMetadataDiffers(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		f, described := drawDescribed(rt)
		for _, r := range f.load(t).Runs {
			own := fmt.Sprint(r.Hardware.GPU, len(r.Settings) > 0, r.Label)
			for _, m := range r.Measurements {
				for _, one := range slices.Concat(m.Repeats, []run.Measurement{m}[min(len(m.Repeats), 1):]) {
					if want, ok := described[one.TotalTPS]; ok && (one.Context > 0 || one.Concurrency == 1) {
						if delete(described, one.TotalTPS); want != own {
							rt.Fatalf("%s is %q, and holds a file that is %q", r.ID, own, want)
						}
					}
				}
			}
		}
		if len(described) > 0 {
			rt.Fatalf("lost %v", described)
		}
	})
}

// Files are read in the order of their names, so renaming is the way to reorder them.
func TestTheOrderOfFilesChangesNothing(t *testing.T) {
	contents := func(f files) []string {
		var all []string
		for _, r := range f.load(t).Runs {
			var speeds []float64
			for _, m := range r.Measurements {
				speeds = append(speeds, m.TotalTPS.Or(0))
			}
			all = append(all, fmt.Sprint(r.Hardware.GPU, r.Label, r.Settings, speeds))
		}
		slices.Sort(all)
		return all
	}
	reorder := strings.NewReplacer("a/b/", "z/b/", "a/", "z/", "x_", "y_", "y_", "x_", "run1", "run2", "run2", "run1")
	rapid.Check(t, func(rt *rapid.T) {
		f, _ := drawDescribed(rt)
		renamed := files{}
		for name, content := range f {
			renamed[reorder.Replace(name)] = content
		}
		if a, b := contents(f), contents(renamed); !slices.Equal(a, b) {
			rt.Fatalf("%q became %q", a, b)
		}
	})
}
