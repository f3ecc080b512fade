package formats_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/readtest"
)

func upTo(text, end string) string { return text[:strings.LastIndex(text, end)+len(end)] }

func wantError(t *testing.T, text, want string) {
	t.Helper()
	file, err := formats.Read([]byte(text))
	if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "; ") {
		t.Errorf("got error %v (skipped as %q), want %q and a cure", err, file.Skipped, want)
	}
}

func TestErrors(t *testing.T) {
	const bench = "inference-bench.json"
	for _, tt := range []struct{ text, want string }{
		{upTo(readtest.Fixture(t, bench), `"0.8`), ":3:20: the JSON ends before it is complete"},
		{upTo(readtest.Fixture(t, bench), `"ttft_p50": 0.2`) + "\x00\x00\x00", ":17:21: the JSON ends before it is complete"},
		{logLines + upTo(readtest.Fixture(t, bench), `"ttft_p50"`), ":19:16: the JSON ends before it is complete"},
		{readtest.Fixture(t, bench, `"vllm",`, `"vllm"`), `:3:42: invalid JSON: expected "," or "}", found "\""`},
		{logLines + readtest.Fixture(t, bench, `20480,`, `20480`), `:8:5: invalid JSON`},
		{withCRLF(readtest.Fixture(t, bench, `[4, 1]`, `[4, 1,]`)), `:6:33: invalid JSON: expected a value`},
		{readtest.Fixture(t, bench, `"ttft_p50": 0.25`, `"ttft_p50": "soon"`), `:17:18: "ttft_p50" is not a number`},
		{readtest.Fixture(t, bench, `[4, 1]`, `[-4, 1]`), `:6:28: "concurrency_levels" is not a whole number`},
		{readtest.Fixture(t, bench, `"concurrency": 1,`, ``), `:16:5: "concurrency" is missing here`},
		{readtest.Fixture(t, bench, `"8192":`, `"8k":`), `"8k" is not a context length`},
		{readtest.Fixture(t, "vllm.jsonl", `"completed": 38,`, `"completed": 38,,`), `:2:340: invalid JSON`},
		{readtest.Fixture(t, "vllm.jsonl", `"request_rate": 0.5`, `"request_rate": -1`), `"request_rate" is not a request rate`},
		{readtest.Fixture(t, "aiperf.json", `"unit": "ms"`, `"unit": "ticks"`), `"time_to_first_token" is not in a unit of time`},
		{readtest.Fixture(t, "llama-bench.md", "62.50", "6z.50"), `:6:87: "t/s" is not a number`},
		{readtest.Fixture(t, "llama-bench.md", "tg128", "tg0"), `:6:69: "test" is not a test such as`},
		{readtest.Fixture(t, "benchy.csv", "75.0", "75,0"), `:5:1: this row has 1 more columns than the header`},
		{readtest.Fixture(t, "llama-bench.csv", `"62.5"`, `"62,500"`), `"avg_ts" has a mark that may be a decimal point or a thousands separator`},
		{upTo(readtest.Fixture(t, "llama-bench.md"), "1024."), `:5:1: this row ends before it is complete`},
		{upTo(readtest.Fixture(t, bench), `"0.8`) + strings.Repeat("\x00", 4096), ":3:20: the JSON ends"},
		{readtest.Fixture(t, "benchy.csv", "75.0", "７５"), `:5:24: "t_s_mean" is not a number`},
		{readtest.Fixture(t, "benchy.csv", "tiny,ctx_tg", "\"ti\nny\",ctx_tg"), ":4:1: this row has fewer columns"},
		{gzipped(readtest.Fixture(t, bench))[:300], "the gzip data ends before it is complete"},
		{readtest.Fixture(t, "run.json", `"schema": 1`, `"schema": 2`), ":2:13: the file has schema 2, and this version of benchsite reads schema 1; upgrade"},
		{`{"schema": 1, "runs": [{"schema": 3, "measurements": 7}]}`, ":1:35: the file has schema 3"},
		{readtest.Fixture(t, "run.json", `"schema": 1,`, ``), `:1:1: "schema" is missing here`},
		{readtest.Fixture(t, "run.json", `"prefill"`, `"warmup"`), `:14:15: "phase" is not one of ["prefill" "decode" "end_to_end"]`},
		{readtest.Fixture(t, "run.json", `"total_tps": 101`, `"total_tps": -1`), `"total_tps" is not a number from 0`},
		{readtest.Fixture(t, "run.json", `"total_tps": 3000.123456789`, `"duration_s": 1`), `:14:5: a measurement has no "total_tps"`},
		{readtest.Fixture(t, "run.json", `"request_rate"`, `"concurrency": 1, "request_rate"`), `has both "concurrency" and "request_rate"`},
		{readtest.Fixture(t, "run.json", `"2026-03-04"`, `"March"`), `"date" is not a date`},
		{readtest.Fixture(t, "run.json", `["demo"]`, `"demo"`), `"tags" is not a list`},
	} {
		wantError(t, tt.text, tt.want)
	}
}

func TestInterruptedFilesKeepCompleteRows(t *testing.T) {
	lines := strings.SplitAfter(readtest.Fixture(t, "vllm.jsonl"), "\n")
	for _, tt := range []struct {
		text, warning string
		cells         int
	}{
		{upTo(readtest.Fixture(t, "llama-bench.json"), "0.25}"), ":3:465: warning: the JSON list ends", 2},
		{upTo(readtest.Fixture(t, "llama-bench.json"), "0.25}") + "out of memory\n", "the JSON list ends", 2},
		{upTo(readtest.Fixture(t, "llama-bench.json"), `"avg_ts": 12`), ":4:", 2},
		{upTo(readtest.Fixture(t, "llama-bench.csv"), `"128.`), ":4:1: this row ends", 2},
		{upTo(readtest.Fixture(t, "llama-bench.md"), "128."), ":7:1: this row ends", 2},
		{upTo(readtest.Fixture(t, "llama-bench.md"), "128.") + "\nAborted\n", ":7:1: this row ends", 2},
		{upTo(readtest.Fixture(t, "llama-bench.md", "0.25 |\n", "0.25 |\nlog\n"), "pp96"), ":8:1: this row ends", 2},
		{readtest.Fixture(t, "llama-bench.md", "|   62.50 ± 0.25 |", "|"), ":6:1: this row has fewer columns than the header", 2},
		{upTo(readtest.Fixture(t, "benchy.csv"), "75"), ":5:1: this row ends", 3},
		{upTo(readtest.Fixture(t, "vllm.jsonl"), `"duration": 7`), ":2:", 1},
		{lines[0] + upTo(lines[1], `"acme/Ti`) + "\nKilled\n", ":2:91: this line of JSON ends", 1},
		{upTo(lines[0], `"duration":`) + "\n" + lines[1], ":1:", 1},
		{withCRLF(upTo(lines[0], `"acme/Ti`) + "\n" + lines[1]), ":1:", 1},
	} {
		file := readtest.MustRead(t, tt.text)
		if got := fmt.Sprint(file.Problems); len(file.Problems) != 1 || !strings.Contains(got, tt.warning) || len(readtest.CellsOf(file)) != tt.cells {
			t.Errorf("got %d cells and %s, want %d and %q", len(readtest.CellsOf(file)), got, tt.cells, tt.warning)
		}
	}
}

func TestTotalRowIsLeftOut(t *testing.T) {
	text := readtest.Fixture(t, "llama-bench.csv")
	file := readtest.MustRead(t, text+"Total,,,,,,,,,,,608,160,8192,,,1215,\n")
	readtest.Equal(t, file.Records, readtest.MustRead(t, text).Records)
	readtest.Equal(t, fmt.Sprint(file.Problems), "[:5:1: warning: this row names no model, so it is left out; remove totals and notes from the table]")
}

func TestSkipped(t *testing.T) {
	const script = "rows = [\n    {\n        \"model_id\": \"x\",\n        \"output_throughput\": r[\"output_throughput\"],\n    }\n]\n"
	for text, want := range map[string]string{
		`{"model_id": "a", "completed": 1, "request_throughput": 1}`: "vllm bench serve output without output tokens, as for embeddings",
		`{"aiperf_version": "1", "input_config": {}, "metrics": {}}`: "AIPerf output other than the summary of a benchmark",
		"|Model|Size|Test|t/s|\n|a|pp8|\n":                           "llama-bench Markdown output with no measurement in it",
		" \n":                                                        "an empty file",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR":                        "a binary file",
		gzipped("a.txt\x00\x00\x00 an archive"):                      "a binary file",
		"# Notes\n\n| a | b |\n|---|---|\n":                          "not a benchmark result",
		script:                                                       "not a benchmark result",
		"Like so:\n```json\n{\n\"aggregate_tps\": 1, ...\n}\n```\n":  "not a benchmark result",
		`{"name": "x", "results": [1], "schema": 1}`:                 "JSON that is not a benchmark result",
		"{\n// comment\n}":                                           "not valid JSON, and no benchmark result",
		`{"metadata": {"mode": "completion_stats"}}`:                 "an llm-inference-bench accuracy run",
		`{"metadata": {"mode": "scheduler"}}`:                        "an llm-inference-bench scheduler test",
		`{"signature": "f0", "results": [{"aggregate_tps": -1}]}`:    "an llm-inference-bench checkpoint of an unfinished run",
		`{"schema": "lil-bench-result/1", "results": {"bench": {}}}`: "lil-bench output with no measurement in it",
		upTo(readtest.Fixture(t, "llama-bench.csv"), "stddev_ts\n"):  "llama-bench CSV output with no measurement in it",
	} {
		if file, err := formats.Read([]byte(text)); err != nil || file.Skipped != want || file.Records != nil {
			t.Errorf("%q: error %v, skipped as %q; want %q", text, err, file.Skipped, want)
		}
	}
}

func numbered(format, between string, n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i+1)
	}
	return strings.Join(items, between)
}

func TestLimits(t *testing.T) {
	axes := func(contexts, levels int) string {
		return `{"metadata": {"context_lengths": [` + numbered("%d", ",", contexts) + `], "concurrency_levels": [` + numbered("%d", ",", levels) + `]}}`
	}
	readtest.Equal(t, len(readtest.FirstRun(t, axes(100, 100)).Measurements), reader.MaxRunCells)
	for _, tt := range []struct{ text, want string }{
		{axes(101, 100), "more than 10,000 measurements in one run"},
		{axes(1001, 1), `more than 1,000 values in "context_lengths"`},
		{strings.Repeat(axes(100, 100), 21), "more than 200,000 measurements in one file"},
		{`{"aggregate_tps": ` + strings.Repeat("[", 100), ":1:82: the JSON is nested more than 64 deep"},
		{`{"aggregate_tps": 1` + strings.Repeat(`,"":0`, 200_000) + "}", "more than 200000 fields"},
		{`{"schema": 1, "measurements": [` + numbered(`{"phase": "decode", "context": %d, "total_tps": 1}`, ",", 1001) + "]}", "more than 1,000 contexts or loads"},
		{readtest.Fixture(t, "llama-bench.csv", `"4096"`, `"1999999999"`), "more than 100,000,000 tokens in a context"},
		{readtest.Fixture(t, "sglang.jsonl") + strings.Repeat(`{"a": 1}`, reader.MaxStrays), "more than 100,000 JSON objects"},
		{readtest.Fixture(t, "llama-bench.md") + strings.Repeat("a | b\n", reader.MaxStrays+1), "more than 100,000 lines"},
		{readtest.Fixture(t, "run.json", "Some", strings.Repeat("a", reader.MaxLongText)), `"notes" is not under 1 MiB long`},
		{"n_prompt,n_gen,avg_ts\n" + numbered("%d,0,1", "\n", reader.MaxRows), "more than 20,000 rows"},
	} {
		wantError(t, tt.text, tt.want)
	}
}

func TestDecompressedSizeLimit(t *testing.T) {
	var member bytes.Buffer // gzip members may follow one another
	z, _ := gzip.NewWriterLevel(&member, gzip.BestSpeed)
	_, _ = z.Write(bytes.Repeat([]byte(" "), 1<<20))
	_ = z.Close()
	large := strings.Repeat(member.String(), pasted.MaxFileSize>>20+1)
	wantError(t, gzipped(`{"aggregate_tps": `)+large, "decompressed, the file is larger than the limit of 512 MiB")
	file, err := formats.Read([]byte(gzipped(`{"traceEvents": `) + large))
	readtest.Equal(t, fmt.Sprint(file.Skipped, ", ", err), "a large file that is no benchmark result, <nil>")
}
