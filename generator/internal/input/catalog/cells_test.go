package catalog

import (
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestAStatedWorkloadKeepsItsName(t *testing.T) {
	stored := func(workload string) string {
		return `{"schema": 1, "measurements": [{"phase": "decode", "context": 0, "total_tps": 5, "workload": "` + workload + `"}]}`
	}
	for name, tt := range map[string]struct {
		files files
		want  run.Test
	}{
		"stated":            {files{"x.jsonl": benchRow(0, 0, 1, 50), "x.toml": "workload = 'chat'"}, run.Test{Workload: "chat", ReplyLength: 128}},
		"stored":            {files{"x.json": stored("tg128")}, run.Test{ReplyLength: 128}},
		"stored and stated": {files{"x.json": stored("chat, tg1024")}, run.Test{Workload: "chat", ReplyLength: 1024}},
		"over a tool's name": {
			files{"x.json": stored("burst"), "x.toml": "workload = 'chat'"}, run.Test{Workload: "chat", Conditions: run.Conditions{Part: "burst"}},
		},
	} {
		if got := tt.files.only(t).Measurements[0].Test; got != tt.want {
			t.Errorf("%s: got %+v, want %+v", name, got, tt.want)
		}
	}
}

func TestAnotherBuildPartsOnlyTheCellsThatItMeasuredAgain(t *testing.T) {
	row := func(build string, depth, flash int, tps float64) string {
		return strings.Replace(benchRow(0, depth, flash, tps), "{", `{"build_commit": "abc`+build+`", "build_number": `+build+", ", 1)
	}
	first := row("9000", 0, 1, 50) + row("9000", 1000, 1, 40) + row("9000", 2000, 1, 30)
	for _, tt := range []struct{ second, cells, warning string }{
		{
			row("9187", 4000, 1, 20), "r: 0/1[tg128] 1000/1[tg128] 2000/1[tg128] 4000/1[tg128]",
			"The files of this run are from different builds: b9000 measured 3 cells; b9187 measured decode with 1 request at 4,000.",
		},
		{
			row("9187", 0, 1, 51), "r: 0/1[b9000, tg128] 0/1[b9187, tg128] 1000/1[tg128] 2000/1[tg128]",
			"The files of this run differ in engine version, so their cells are shown apart.",
		},
		{
			row("9187", 4000, 0, 20), "r: 0/1[flash-attn=on, tg128] 1000/1[flash-attn=on, tg128] 2000/1[flash-attn=on, tg128] 4000/1[flash-attn=off, tg128]",
			"The files of this run differ in flash-attn, so their cells are shown apart.",
		},
	} {
		c := files{"r/run.toml": "", "r/a.jsonl": first, "r/b.jsonl": tt.second}.load(t)
		if got := outline(c); got != tt.cells || !slices.Contains(c.Runs[0].Warnings, tt.warning) {
			t.Errorf("got %s with %q, want %s with %q", got, c.Runs[0].Warnings, tt.cells, tt.warning)
		}
	}
}
