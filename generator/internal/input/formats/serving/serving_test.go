package serving_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// vllmResult returns one result of 20 requests with more members, which replace any of their names.
func vllmResult(more string) string {
	return `{"model_id": "m", "backend": "openai", "num_prompts": 20, "completed": 20, "max_concurrency": 2, "total_input_tokens": 2000,
		"total_output_tokens": 60, "output_throughput": 50, "median_ttft_ms": 105, "median_tpot_ms": 10.5` + more + "}"
}

// listOf writes a JSON member that lists item(1) to item(20).
func listOf(name string, item func(i int) string) string {
	items := make([]string, 20)
	for i := range items {
		items[i] = item(i + 1)
	}
	return fmt.Sprintf(`, %q: [%s]`, name, strings.Join(items, ", "))
}

func firstCell(t *testing.T, text string) run.Measurement {
	t.Helper()
	return readtest.FirstRun(t, text).Measurements[0]
}

// tailsOf writes p90, p95 and p99 of TTFT, of the time between tokens and of latency.
func tailsOf(m run.Measurement) string {
	var all []string
	for _, timing := range []reader.Timing{reader.TTFT, reader.ITL, reader.Latency} {
		byPercent := map[int]string{}
		for _, tail := range timing.Tails {
			if v, ok := tail.Field(&m.Figures).Get(); ok {
				byPercent[tail.Percent] = strconv.FormatFloat(v, 'g', 6, 64)
			}
		}
		all = append(all, byPercent[90]+"/"+byPercent[95]+"/"+byPercent[99])
	}
	return strings.Join(all, " ")
}

func TestTails(t *testing.T) {
	lists := listOf("ttfts", func(i int) string { return fmt.Sprint(float64(i) / 100) }) +
		listOf("itls", func(i int) string { return fmt.Sprintf("[%.18f, %.15e]", float64(i)/1000, float64(i)/1000) }) +
		listOf("output_lens", func(int) string { return "3" })
	samples := listOf("request_samples", func(i int) string {
		return fmt.Sprintf(`{"ttft": %v, "inter_token_latency_avg": %v, "latency": 1, "completed": %v}`, float64(i)/100, float64(i)/1000, i < 5)
	})
	for _, tt := range [][2]string{
		{vllmResult(`, "p90_ttft_ms": 1, "p95_tpot_ms": 2, "p95_itl_ms": 9, "p99_e2el_ms": 3`), "1// /2/ //3"},
		{vllmResult(lists), "181/190.5/ 18.1/19.05/ 217.2/228.6/"},
		{vllmResult(lists + `, "p90_ttft_ms": 7, "median_tpot_ms": 99`), "7/190.5/ // //"},
		{vllmResult(lists + `, "completed": 30`), "// // //"},
		{readtest.Fixture(t, "sglang.jsonl", `"duration"`, `"p90_e2e_latency_ms": 4, "p99_ttft_ms": 5, "duration"`), "//5 // 4//"},
		{readtest.Fixture(t, "guidellm.json", `"time_per`, `"request_latency": {"successful": {"percentiles": {"p95": 2}}}, "time_per`), "// // /2000/"},
		{`{"results": [{"context_tokens": 0, "concurrency": 20, "aggregate_tps": 9, "request_count": 20, "ttft_p90": 0.2` + samples + `}]}`, "200/190.5/ 18.1/19.05/ //"},
		{`{"input_config": {}, "aiperf_version": "1", "output_token_throughput": {"avg": 9}, "request_latency": {"unit": "s", "p90": 1, "p95": 2, "p99": 3}}`, "// // 1000/2000/3000"},
	} {
		readtest.Equal(t, tailsOf(firstCell(t, tt[0])), tt[1])
	}
}

func TestFilesThatContradictThemselves(t *testing.T) {
	noTexts := listOf("generated_texts", func(int) string { return `""` })
	chunks := listOf("itls", func(int) string { return "[0.01, 0.01]" })
	oneToken := []string{`"max_concurrency": 8`, `"max_concurrency": 1`, `: 3000,`, `: 50,`, `: 2990`, `: 0`}
	cached := func(tokens string) string {
		return readtest.Fixture(t, "sglang.jsonl", append(oneToken, `"duration"`, `"cache_report": {"total_prompt_tokens": 1000, "total_cached_tokens": `+tokens+`}, "duration"`)...)
	}
	for _, tt := range [][2]string{
		{readtest.Fixture(t, "sglang.jsonl", "2990", "0"), "suspect: no text came back, though 3,000 tokens were counted"},
		{readtest.Fixture(t, "sglang.jsonl", "2990", "700"), "suspect: 3,000 tokens were counted, but the text that came back has 700"},
		{readtest.Fixture(t, "sglang.jsonl", "2990", "2400"), "valid"},
		{cached("950"), "suspect: 95% of the prompt was served from the cache"},
		{cached("20"), "valid"},
		{vllmResult(`, "median_ttft_ms": 0`), "suspect: most replies were empty"},
		{vllmResult(`, "total_output_tokens": 6`), "suspect: most replies were empty"},
		{vllmResult(listOf("output_lens", func(i int) string { return strconv.Itoa(i / 15 * 10) })), "suspect: most replies were empty"},
		{vllmResult(noTexts + chunks), "suspect: most replies were empty"},
		{vllmResult(noTexts + chunks + `, "backend": "openai-chat"`), "valid"},
		{readtest.Fixture(t, "guidellm.json", `"mean": 128.0,`, `"mean": 128.0, "median": 0,`), "suspect: most replies were empty"},
	} {
		readtest.Equal(t, readtest.StatusOf(firstCell(t, tt[0])), tt[1])
	}
}

func TestLongerPromptInAFractionOfTheTime(t *testing.T) {
	// Seconds for 8K, 16K, 32K and so on, and the first letter of each status.
	for times, want := range map[string]string{
		"3.4 6.5 12.8 0.34 0.13": "vvvss",
		"0.44 4.2 11 3.4 9.4":    "vvvvv", // two slow tests, not a fast one
		"5 1 2":                  "vvv",   // a cold server
		"5 0.1":                  "vs",
		"0.012 0.019 0.031":      "sss",
	} {
		var rows []string
		for i, word := range strings.Fields(times) {
			seconds, _ := strconv.ParseFloat(word, 64)
			rows = append(rows, fmt.Sprintf(`"%d": {"tok_per_sec": %v}`, 8192<<i, float64(int(8192)<<i)/seconds))
		}
		var got []byte
		for _, m := range readtest.FirstRun(t, `{"metadata": {"concurrency_levels": [], "context_lengths": []}, "prefill": {`+strings.Join(rows, ",")+`}}`).Measurements {
			got = append(got, m.Status[0])
		}
		readtest.Equal(t, times+" "+string(got), times+" "+want)
	}
}

func TestUnknownLengthIsNotZero(t *testing.T) {
	m := firstCell(t, readtest.Fixture(t, "sglang.jsonl", "13000", "0"))
	readtest.Equal(t, units.Cell(m.Key)+"; "+units.Test(m.Test), "8 requests at 60 out; random, prompt length not recorded")
	readtest.Equal(t, m.PromptTokens, run.Number{})
}

func TestRampIsNotSentTogether(t *testing.T) {
	m := firstCell(t, vllmResult(`, "max_concurrency": null, "ramp_up_strategy": "linear", "ramp_up_start_rps": 2, "ramp_up_end_rps": 8`))
	readtest.Equal(t, units.Test(m.Test), "rate ramping from 2 to 8")
}

func TestSGLangServer(t *testing.T) {
	with := func(options string) run.Run {
		return readtest.FirstRun(t, readtest.Fixture(t, "sglang.jsonl", `"tp_size": 2`, `"tp_size": 2, `+options))
	}
	readtest.Equal(t, with(`"dp_size": 4`).Method.KVBudget, 360000)
	readtest.Equal(t, with(`"dp_size": 2, "internal_states": [{"memory_usage": {"token_capacity": 5}}, {"memory_usage": {"token_capacity": 6}}]`).Method.KVBudget, 11)

	facts := readtest.FactsOf(with(`"dcp_size": 8, "new_decode_backend": "x", "hicache_ratio": 2, "enable_lora": true, "lora_backend": "triton", "lora_paths": "/srv/a"`))
	for setting, want := range map[string]bool{"size=8": true, "new-decode-backend=x": true, "lora-backend=triton": true, "hicache": false, "/srv": false} {
		if strings.Contains(facts, setting) != want {
			t.Errorf("%s: has %s is %v", facts, setting, !want)
		}
	}

	others := func(options string) string { return fmt.Sprint(with(options).Method.Facts) }
	if others(`"novel": 1`) == others(`"novel": 2`) || others(`"novel": 1`) != others(`"novel": 1, "admin_password": "x", "somewhere": "/srv/a"`) {
		t.Error("the digest must follow unlisted options, and no private one")
	}
	notes := readtest.FirstRun(t, readtest.Fixture(t, "sglang.jsonl", `"accept_length": null`, `"accept_length": 2.5`)).Method.Footnotes
	readtest.Equal(t, strings.Contains(fmt.Sprint(notes), "running average"), true)
}

func TestRenamedFieldsAreNoFailure(t *testing.T) {
	const renamed = `"metadata": {"concurrency_levels": [1], "context_lengths": [0]}, "results": [{"context_tokens": 0, "concurrency": 1, "aggregate_tps_mean": 9}]`
	file := readtest.MustRead(t, `{"prefill": {"8192": {"tok_per_sec": 900}}, `+renamed+`}`)
	readtest.Equal(t, readtest.CellsOf(file), []string{"prefill context=8192 concurrency=1 cache=cold status=valid total_tps=900"})
	readtest.Equal(t, strings.Contains(fmt.Sprint(file.Problems), "not understood"), true)

	for _, text := range []string{
		"{" + renamed + "}",
		readtest.Fixture(t, "sglang.jsonl", `"output_throughput"`, `"speed"`),
		strings.ReplaceAll(readtest.Fixture(t, "guidellm.json"), "output_tokens_per_second", "speed"),
		strings.ReplaceAll(readtest.Fixture(t, "benchy.json"), "_throughput", "_speed"),
	} {
		if file, err := formats.Read([]byte(text)); err != nil || !strings.Contains(file.Skipped, "not understood") || file.Cure == "" {
			t.Errorf("%.40s: %v, %+v", text, err, file)
		}
	}
}

func TestMeanSpeedOnlyWithoutAMedian(t *testing.T) {
	const cell = `{"results": [{"context_tokens": 0, "concurrency": 4, "aggregate_tps": 100, "per_request_avg_tps": 25%s}]}`
	readtest.Equal(t, readtest.Brief(firstCell(t, fmt.Sprintf(cell, "")).Figures), "total_tps=100 per_request_mean_tps=25")
	readtest.Equal(t, readtest.Brief(firstCell(t, fmt.Sprintf(cell, `, "output_tps_per_user_p50": 26`)).Figures), "total_tps=100 per_request_tps=26")
}

func TestListedGPUsAreNotUsedGPUs(t *testing.T) {
	const matrix = `{"metadata": {"server": "localhost:1"}, "hardware_run_summary": {"gpu_count": 2, "gpu_util_avg_pct": %d},
		"startup_diagnostics": {"nvidia_smi_query": {"stdout": "0, X1, 5, a, 4, 16, 300\n1, X1, 5, b, 4, 16, 300"}},
		"results": [{"context_tokens": 0, "concurrency": 1, "aggregate_tps": 9}]}`
	for busy, want := range map[int]string{95: "X1 2", 45: "X1 0"} {
		h := readtest.FirstRun(t, fmt.Sprintf(matrix, busy)).Hardware
		readtest.Equal(t, fmt.Sprint(h.GPU, " ", h.GPUCount), want)
	}

	const card = `"%s": {"gpu_name": "%[1]s", "metrics": {"gpu_utilization": {"avg": %d}, "gpu_power_usage": {"unit": "W", "avg": 200}}}`
	r := readtest.FirstRun(t, `{"aiperf_version": "1", "input_config": {"endpoint": {"url": "localhost"}}, "output_token_throughput": {"avg": 9},
		"telemetry_data": {"endpoints": {"localhost:9400": {"gpus": {`+fmt.Sprintf(card, "X1", 90)+","+fmt.Sprintf(card, "Display", 1)+`}}}}}`)
	readtest.Equal(t, fmt.Sprint(r.Hardware.GPU, " ", r.Hardware.GPUCount, " ", r.Measurements[0].PowerW), "X1 1 200")
}

func TestLoadsAndDoubtsThatAFileStates(t *testing.T) {
	guideLLM := func(peak int) string {
		return fmt.Sprintf(`{"benchmarks": [{"config": {"strategy": {"type_": "constant", "rate": 20, "max_concurrency": 4}},
			"metrics": {"output_tokens_per_second": {"successful": {"mean": 400}}, "prompt_token_count": {"successful": {"mean": 9}}, "request_concurrency": {"total": {"max": %d}}}}]}`, peak)
	}
	aiperf := func(off int) string {
		return fmt.Sprintf(`{"aiperf_version": "0.10.0", "input_config": {}, "output_token_throughput": {"avg": 20},
			"osl_mismatch_diff_pct": {"avg": %d}, "osl_mismatch_count": {"avg": 50}}`, off)
	}
	readtest.Equal(t, firstCell(t, vllmResult(`, "multi_turn_concurrency": 16, "num_conversations": 100`)).Concurrency, 16)
	readtest.Equal(t, firstCell(t, vllmResult(`, "multi_turn_concurrency": 16, "num_conversations": 5`)).Concurrency, 5)
	readtest.Equal(t, readtest.FirstRun(t, vllmResult(`, "inter_turn_delay_ms": 500`)).Extra, []run.Fact{{Name: "inter-turn-delay-ms", Value: "500"}})
	readtest.Equal(t, firstCell(t, guideLLM(4)).Conditions.AtMost, 4)
	readtest.Equal(t, firstCell(t, guideLLM(3)).Conditions.AtMost, 0)
	readtest.Equal(t, readtest.StatusOf(firstCell(t, aiperf(-80))), "suspect: replies had only 20% of the tokens that were asked for")
	readtest.Equal(t, readtest.StatusOf(firstCell(t, aiperf(-10))), "valid")
}

func TestTailsOfTPOTAreExplained(t *testing.T) {
	for more, want := range map[string]bool{"": false, `, "p99_tpot_ms": 20`: true} {
		notes := readtest.FirstRun(t, vllmResult(more)).Method.Footnotes
		readtest.Equal(t, strings.Contains(fmt.Sprint(notes), "(TPOT)"), want)
	}
}
