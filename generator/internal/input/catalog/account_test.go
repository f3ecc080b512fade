package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/model/run"
)

const csvRule = `[[match]]
files = "s.*"
model.name = "{model}"
cells = [{phase = "decode", context = "{ctx}", concurrency = 1, total_tps = "{tps}"}]
`

func ollamaLog(tokens int) string {
	return fmt.Sprintf("total duration: 5s\nprompt eval count: 16 token(s)\neval count: %d token(s)\neval rate: 100.00 tokens/s\n", tokens)
}

func TestLostRecordsAreErrors(t *testing.T) {
	const csv, markdown, object = "model,ctx,tps,note\nA,0,10,\n", "| model | ctx | tps |\n|--|--|--|\n| A | 0 | 10 |\n", `{"model":"A","ctx":0,"tps":10}` + "\n"
	for _, tt := range []struct{ text, ids, problem string }{
		{csv + "\"B,0,20,\nC,0,30,\n", "s-a s-c", ":3:1: a quote on this line is not closed"},
		{csv + "B,0,20,\"x\nC,0,30,y\"\n", "s-a s-c", ":3:1: a quote on this line is not closed"},
		{csv + "\"x\nC,0,30,\n", "s-a s-c", ":3:1: a quote on this line is not closed"},
		{csv + "B,x,0,20,\n", "s", ":3:1: this line has 5 columns"},
		{csv + "B,20\n", "s", ":3:1: this line has 2 columns"},
		{csv + "B;0;20;x\n", "s", ":3:1: this row is not divided by ','"},
		{markdown + "| B | 20 |\n", "s", ":4:1: this line has"},
		{markdown + "\n| model | ctx | tok/s |\n|--|--|--|\n| B | 0 | 20 |\n", "s", `:7:1: this record has "tok/s" and no "tps"`},
		{object + `{"model":"B","ctx":0,"rate":20}`, "s", `:2:1: this record has "rate" and no "tps"`},
	} {
		c := files{"s.txt": tt.text, "defaults.toml": csvRule}.load(t)
		wantProblems(t, c, "s.txt"+tt.problem)
		if wantIDs(t, c, tt.ids); c.Problems[0].Warning || c.Files[0].Fate != Lost {
			t.Errorf("%q: %v, %+v", tt.text, c.Problems, c.Files)
		}
	}
	c := files{"s.jsonl": cell(100, 1, 10) + "\n" + strings.Replace(cell(100, 2, 20), "output_throughput", "tps", 1)}.load(t)
	wantProblems(t, c, "s.jsonl:4:1: cannot be read: a result of vllm bench serve")
}

func TestWhatIsNoResultStopsNothing(t *testing.T) {
	const table, other = "| model | ctx | tps |\n|--|--|--|\n| A | 0 | 10 |\n\n", "| model | ctx | tps |\n|--|--|--|\n| B | 0 | 20 |\n"
	for name, text := range map[string]string{
		"s.csv":      "model,ctx,tps\nA,0,10\nDone, thanks\n# took 5,2\n",
		"s.comment":  table + "<!-- wrong\n" + other + "-->\n",
		"s.row":      table + "<!-- | B | 0 | 20 | -->\n",
		"s.block":    table + "<!-- benchsite table rows=model -->\n" + other + "<!-- /benchsite -->\n",
		"s.memory":   table + "| model | ctx | GB |\n|--|--|--|\n| B | 0 | 20 |\n",
		"test_x.py":  "x = " + cell(100, 1, 5),
		"script":     "x = dumps(\n" + strings.Replace(cell(100, 1, 5), "}", ",}", 1) + ")",
		"reply.json": `{"model": "tiny", "message": {"role": "assistant", "content": "The cap`,
	} {
		f := files{name: text, "defaults.toml": csvRule}
		if !strings.HasPrefix(name, "s.") {
			f["s.md"] = table
		}
		if r := f.only(t); r.Model.Name != "A" {
			t.Errorf("%s gave the model %q", name, r.Model.Name)
		}
	}
}

func TestEveryRuleWithCellsReadsAFile(t *testing.T) {
	rule := func(phase string) string {
		return fmt.Sprintf("[[match]]\nfiles = 's.jsonl'\ncells = [{phase = '%s', context = '{n}', concurrency = 1, total_tps = '{%[1]s_tps}'}]\n", phase)
	}
	r := files{"s.jsonl": `{"n": 512, "prefill_tps": 900}` + "\n" + `{"n": 0, "decode_tps": 50}`, "defaults.toml": rule("prefill") + rule("decode")}.only(t)
	if len(r.Measurements) != 2 || r.Measurements[0].TotalTPS != run.Of(900) || r.Measurements[1].TotalTPS != run.Of(50) {
		t.Errorf("got %+v", r.Measurements)
	}
}

func TestAColumnShowsItsOrderOfDates(t *testing.T) {
	for shown, want := range map[string]string{"1/31/2026": "2026-02-03", "31/1/2026": "2026-03-02"} {
		c := files{"s.csv": "model,day,ctx,tps\nA,2/3/2026,0,10\nB," + shown + ",0,20\n", "defaults.toml": csvRule + `date = "{day}"`}.load(t)
		if wantProblems(t, c); c.Runs[0].Date != want {
			t.Errorf("beside %s: got %s, want %s", shown, c.Runs[0].Date, want)
		}
	}
}

func TestNeighboursTakeNoFileAway(t *testing.T) {
	wantIDs(t, files{"llama.txt": ollamaLog(400), "qwen.txt": ollamaLog(400)}.load(t), "llama qwen")
	wantIDs(t, files{"llama.txt": ollamaLog(400), "z.json": matrix(1)}.load(t), "llama z")
}

func TestNearMissesOfDraftAndExcludeAreErrors(t *testing.T) {
	for _, tt := range []struct{ file, toml, problem string }{
		{"defaults.toml", `exclude = ["results/private"]`, `write "private"`},
		{"defaults.toml", `exclude = ["Private"]`, `write "private"`},
		{"defaults.toml", `exclude = ['private\x.json']`, `write "private/x.json"`},
		{"defaults.toml", `exclude = ["x"]`, `write "private/x.json"`},
		{"defaults.toml", `exclude = "old, private"`, `write "private"`},
		{"defaults.toml", "[[match]]\nfiles = 'Private/*'\ndraft = true", "a rule with draft = true"},
		{"a.toml", `exclude = ["private"]`, "in a defaults.toml"},
		{"private/x.toml", "Draft = true", `did you mean "draft"`},
		{"private/x.toml", "drafts = 'yes'", `did you mean "draft"`},
		{"private/x.toml", "[hardware]\ndraft = true", "at the top of the file"},
		{"private/x.toml", "[extra]\ndraft = true", "has no effect under [extra]"},
		{"private/defaults.toml", "[engine]\nexclude = ['*']", "at the top of the file"},
	} {
		c := files{"results/a.json": matrix(1), "results/private/x.json": matrix(2), "results/" + tt.file: tt.toml}.load(t)
		wantIDs(t, c, "a")
		if !slices.ContainsFunc(c.Problems, func(p *diag.Problem) bool { return !p.Warning && strings.Contains(p.Error(), tt.problem) }) {
			t.Errorf("%s: got %q, want an error with %q", tt.toml, c.Problems, tt.problem)
		}
	}
	wantProblems(t, files{"a.json": matrix(1), "default.toml": "draft = true"}.load(t), "default.toml: this file describes no result")
	wantProblems(t, files{"a.json": matrix(1), "defaults.toml": "exclude = ['old']"}.load(t), `warning: exclude: "old" matches no file`)
	files{"a.json": matrix(1), "a.toml": "settings.draft = true"}.only(t)
}

func TestAIPerfPhasesAreNoRepeats(t *testing.T) {
	summary := func(speed string) string {
		return `{"aiperf_version": "0.12.0", "input_config": {"concurrency": 8}, "output_token_throughput": {"avg": ` + speed + `}}`
	}
	for _, f := range []files{
		{"c8/p.json": summary("800"), "c8/phases/heat/p.json": summary("200"), "c8/phases/main/p.json": summary("801")},
		{"c8/phases/warmup/p.json": summary("200"), "c8/phases/profiling/p.json": summary("800")},
	} {
		if cells := f.only(t).Measurements; len(cells) != 1 || cells[0].TotalTPS.Or(0) != 800 {
			t.Errorf("got %+v, want one cell of 800 tok/s", cells)
		}
	}
}
