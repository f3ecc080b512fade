package formats_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/readtest"
)

var ownRule = own.Rule{
	Cells: []own.Cell{
		{"phase": "prefill", "context": "{ctx}", "concurrency": "1", "total_tps": "{pp}", "ttft_s": "{wait}"},
		{"phase": "decode", "context": "{ctx}", "concurrency": "1", "total_tps": "{tg}"},
	},
	Where:  map[string]string{"state": "ok"},
	Fields: []string{"model"},
}

// ownFiles hold the same four records.
var ownFiles = map[string]string{
	"CSV": "model,ctx,pp,tg,wait,state,note\n" +
		"a,1024,2000,50.5,0.5,ok,\"two lines,\nand a comma\"\na,4096,,40,,ok,\na,4096,9,9,9,warm-up,\nb,1024,1000,25,1,ok,hunter2\n",
	"Markdown": "| model | ctx | pp | tg | wait | state |\n|---|--:|--:|--:|--:|---|\n" +
		"| a | 1k | 2,000.0 | **50.5** tok/s | 0.5 s | ok |\n| a | 4K | n/a | 40 t/s | — | OK |\n| a | 4k | 9 | 9 | 9 | warm-up |\n| `b` | 1k | 1000 | 25 | 1 | ok |\n",
	"JSON lines": `{"model": "a", "ctx": 1024, "pp": 2000, "tg": 50.5, "wait": 0.5, "state": "ok"}
{"model": "a", "ctx": 4096, "pp": null, "tg": "40", "state": "ok"}
{"model": "a", "ctx": 4096, "pp": 9, "tg": 9, "wait": 9, "state": "warm-up"}
{"model": "b", "ctx": 1024, "pp": 1000, "tg": 25, "wait": 1, "state": "ok", "note": "hunter2"}
`,
}

var ownCells = []string{
	"prefill context=1024 concurrency=1 status=valid total_tps=2000 ttft_ms=500",
	"decode context=1024 concurrency=1 status=valid total_tps=50.5",
	"decode context=4096 concurrency=1 status=valid total_tps=40",
	"prefill context=1024 concurrency=1 status=valid total_tps=1000 ttft_ms=1000",
	"decode context=1024 concurrency=1 status=valid total_tps=25",
}

func mustReadOwn(t *testing.T, text string, format own.Rule) reader.File {
	t.Helper()
	file, err := formats.ReadOwn([]byte(text), format)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestOwnFormatsAsPeopleSaveThem(t *testing.T) {
	for name, text := range ownFiles {
		for how, save := range savings {
			t.Run(name+"/"+how, func(t *testing.T) {
				file := mustReadOwn(t, save(text), ownRule)
				readtest.Equal(t, readtest.CellsOf(file), ownCells)
				readtest.Equal(t, fmt.Sprint(file.Records[0].Fields, file.Records[len(file.Records)-1].Fields), "map[model:a] map[model:b]")
				if all, _ := json.Marshal(file); strings.Contains(string(all), "hunter2") {
					t.Error("a column that the rule does not name was kept")
				}
			})
		}
	}
	records := mustReadOwn(t, ownFiles["CSV"], ownRule).Records
	readtest.Equal(t, records[len(records)-1].Line, 6)
}

func TestOwnCSVFromASpreadsheet(t *testing.T) {
	saved := "sep=;\r\nmodel;ctx;pp;tg;wait;state\r\na;1024;2.000,0;50,5;0,500;ok\r\n"
	readtest.Equal(t, readtest.CellsOf(mustReadOwn(t, saved, ownRule)), ownCells[:2])
}

func TestOwnTableShowsItsDecimalMark(t *testing.T) {
	const header = "model\tctx\tpp\ttg\twait\tstate\n"
	for _, row := range []string{"a\t1,024\t2,000\t50.5\t0.5\tok", "a\t1024\t2000\t50,5\t0,500\tok", "\"a\nb\"\t1024\t2000\t50.5\t0.5\tok"} {
		file := mustReadOwn(t, header+row, ownRule)
		readtest.Equal(t, readtest.CellsOf(file), ownCells[:2])
		readtest.Equal(t, file.Records[0].Fields["model"][:1], "a")
	}
}

func TestOwnTablesUnderDifferentLabels(t *testing.T) {
	table := "| model | ctx | pp | tg | wait | state |\n|---|---|---|---|---|---|\n| a | 1k | 200 | 20 | 1 | ok |\n\n"
	records := mustReadOwn(t, "Before:\n\n"+table+"After:\n\n"+table, ownRule).Records
	readtest.Equal(t, []string{records[0].Run.Label, records[1].Run.Label}, []string{"Before", "After"})
	readtest.Equal(t, records[0].Setup == records[1].Setup, false)
}

func TestOwnTableNamedByItsHeadingAndLinks(t *testing.T) {
	table := "| system | tg |\n|---|---|\n| [Pi 5](https://example.com/1) | 20 |\n\n"
	records := mustReadOwn(t, "# Findings\n### Tiny 8B\n\n"+table+"### Tiny 70B\nSlower.\n\n"+table, own.Rule{
		Cells:  []own.Cell{{"phase": "decode", "context": "0", "concurrency": "1", "total_tps": "{tg}"}},
		Fields: []string{"heading", "system"},
	}).Records
	readtest.Equal(t, records[0].Fields, map[string]string{"heading": "Tiny 8B", "system": "Pi 5"})
	readtest.Equal(t, records[1].Fields["heading"], "Tiny 70B")
}

func TestOwnJSONThroughLists(t *testing.T) {
	file := mustReadOwn(t, `{"setup": {"gpus": [{"name": "X"}], "v1.2\u00e9": "yes"}, "sweeps": [
		{"users": 1, "tests": [{"in": 99.6, "tps": [10, 11]}, {"in": 200, "tps": [20]}]},
		{"users": 4, "tests": [{"in": 200, "tps": ["OOM"]}]}]}`, own.Rule{
		Cells:    []own.Cell{{"phase": "end_to_end", "context": "{sweeps.tests.in}", "concurrency": "{sweeps.users}", "total_tps": "{sweeps.tests.tps}"}},
		Fields:   []string{"setup.gpus.0.name", "setup.v1.2é", "engine"},
		Captures: map[string]string{"engine": "vllm", "output": "64"},
	})
	readtest.Equal(t, file.Records[0].Fields, map[string]string{"setup.gpus.0.name": "X", "setup.v1.2é": "yes", "engine": "vllm"})
	readtest.Equal(t, readtest.CellsOf(file), []string{
		"end_to_end context=100 concurrency=1 output_length=64 mean_lengths=true status=valid total_tps=10",
		"end_to_end context=100 concurrency=1 output_length=64 mean_lengths=true status=valid total_tps=11",
		"end_to_end context=200 concurrency=1 output_length=64 status=valid total_tps=20",
		"end_to_end context=200 concurrency=4 output_length=64 status=error reason=OOM",
	})
}

func TestOwnWorkloadIsStated(t *testing.T) {
	cell := own.Cell{"phase": "end_to_end", "context": "{in}", "workload": "{set}", "total_tps": "{tps}"}
	m := mustReadOwn(t, "set,in,tps\nchat,99.5,5", own.Rule{Cells: []own.Cell{cell}}).Records[0].Run.Measurements[0]
	readtest.Equal(t, fmt.Sprint(m.Workload, " ", m.StatedWorkload), "chat true")
}

func TestOwnValues(t *testing.T) {
	for _, tt := range [][3]string{
		{"total_tps", "25.5 ± 0.25 t/s", "total_tps=25.5 total_tps_stddev=0.25"},
		{"total_tps", "20000000", "status=suspect"},
		{"ttft_p95_s", "1.5", "ttft_p95_ms=1500"},
		{"accept_rate", "80%", "accept_rate=0.8"},
		{"accept_rate", "80", "is not a share from 0 to 1"},
		{"ttft_s", "120 ms", "is not a number in s"},
		{"ttft_ms", "-1", "is not a number from 0 to 1e12"},
		{"concurrency", "1.5", "is not a whole number"},
		{"request_rate", "2", "request_rate=2 conditions={at_most=8}"},
		{"output_length", "128", "concurrency=8 reply_length=128"},
		{"failed_requests", "2", "status=suspect reason=2 requests failed"},
		{"status", "over_capacity", "status=over_capacity"},
	} {
		cell := own.Cell{"phase": "decode", "context": "0", "concurrency": "8", "total_tps": "{tps}", tt[0]: "{x}"}
		file, err := formats.ReadOwn([]byte("tps,x\n5,"+tt[1]), own.Rule{Cells: []own.Cell{cell}})
		if got := fmt.Sprint(readtest.CellsOf(file), err); !strings.Contains(got, tt[2]) {
			t.Errorf("%s = %q: got %s, want %s", tt[0], tt[1], got, tt[2])
		}
	}
}

func TestOwnFaults(t *testing.T) {
	const header, columns = "model,ctx,pp,tg,wait,state\n", "the columns: model, ctx, pp, tg, wait, state"
	for text, want := range map[string]string{
		"# notes\nmodel,ctx,prompt,gen\na,1,2,3\n":        `:2:1: the rule uses the column "pp", which is not here; list the file under exclude if it holds no results, or use one of the columns: model, ctx, prompt, gen`,
		"model,ctx,pp,tg,state\na,1,2,3,ok\n":             `:1:1: the rule uses the column "wait", which is not here`,
		`{"run": {"pp": 1, "all": [{"tg": 2}]}}`:          `use one of the columns: run.pp, run.all.tg`,
		"just words\n":                                    `a rule with cells reads CSV`,
		header + "a,1,2,3,4,ok\na,1,2,fast,4,ok\n":        `:3:7: "tg", read as total_tps, is not a number in tok/s; correct it, leave the record out with "where", or use another of ` + columns,
		header + "a,,2,3,4,ok\n":                          `:2:3: "ctx", read as context, is empty; correct it, leave the record out with where = {"ctx" = "!"}`,
		"model,pp,tg,state\na,2,3,warm-up\n":              `check the rule's "where"`,
		header + "a,1,\"2,000\",3,4,ok\n":                 `may be a decimal point or a thousands separator`,
		header + "a,1,2,3,4,ok\na,2,2\n":                  `:3:1: this line has 3 columns and the header has 6`,
		header + "a,1,2,3,4,warm-up\n":                    `check the rule's "where"`,
		"model,ctx,pp,tg,tg,wait,state\na,1,2,3,4,5,ok\n": `two columns are named "tg"`,
		ownFiles["JSON lines"][:100]:                      `:2:21: the JSON ends`,
		ownFiles["JSON lines"][:50]:                       `the JSON ends`,
		"{\"pp\": 1,, \"tg\": 2}":                         `:1:10: `,
	} {
		file, err := formats.ReadOwn([]byte(text), ownRule)
		if got := fmt.Sprint(err, file.Problems, file.Cure); !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestWhereLeavesOutValuesAndBlanks(t *testing.T) {
	const text = `{"tps": 10, "error": null}
{"tps": 20, "error": "timeout"}
{"tps": 30, "error": "OOM"}
{"tps": 40, "error": ""}`
	for want, kept := range map[string]string{"": "[10 40]", "!": "[20 30]", "!oom": "[10 20 40]", "oom": "[30]"} {
		file, err := formats.ReadOwn([]byte(text), own.Rule{
			Cells: []own.Cell{{"phase": "decode", "context": "0", "total_tps": "{tps}"}}, Where: map[string]string{"error": want},
		})
		var speeds []float64
		for _, r := range file.Records {
			for _, m := range r.Run.Measurements {
				speeds = append(speeds, m.TotalTPS.Or(0))
			}
		}
		if got := fmt.Sprint(speeds); got != kept || err != nil {
			t.Errorf("where error = %q keeps %s, want %s (%v)", want, got, kept, err)
		}
	}
}

func TestANumberInAnObjectHasOneSpelling(t *testing.T) {
	pairs, _ := own.Members(`{"share": 0.90, "version": "0.90", "seed": 12345678901234567890}`)
	if got, want := fmt.Sprint(pairs), "[{share 0.9} {version 0.90} {seed 12345678901234567890}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCheckOwnCells(t *testing.T) {
	for want, cell := range map[string]own.Cell{
		` <nil>`:                           ownRule.Cells[0],
		`speed a cell has no key "speed"`:  {"phase": "decode", "speed": "{x}"},
		`phase "phase" is not one of`:      {"phase": "tg", "total_tps": "{x}"},
		` a cell has no "phase"`:           {"total_tps": "{x}"},
		` a cell takes its "total_tps" fr`: {"phase": "decode", "total_tps": "5"},
	} {
		key, problem := own.CheckCells(cell, nil)
		if got := fmt.Sprint(key, " ", problem); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOwnTruncationInventsNoSpeed(t *testing.T) {
	for name, text := range ownFiles {
		for end := range len(text) {
			file, _ := formats.ReadOwn([]byte(text[:end]), ownRule)
			for _, cell := range readtest.CellsOf(file) {
				if !strings.Contains(strings.Join(ownCells, "\n")+"\n", cell+"\n") {
					t.Fatalf("%s cut at %d has the cell %s", name, end, cell)
				}
			}
		}
	}
}

func FuzzReadOwn(f *testing.F) {
	for _, text := range ownFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := formats.ReadOwn([]byte(text), ownRule)
		var problem *diag.Problem
		if err != nil && (!errors.As(err, &problem) || problem.What == "" || problem.Cure == "") {
			t.Fatalf("error %v lacks a cause or a cure", err)
		}
		for _, record := range file.Records {
			checkRun(t, record.Run)
		}
	})
}
