package formats_test

import (
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats/llamacpp"
	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/generator/internal/model/run"
)

// Each test edits a fixture and looks for one thing in its cells.
func TestCells(t *testing.T) {
	for _, tt := range []struct {
		name, file string
		edits      []string
		want       string
	}{
		{"one-token replies are prefill", "vllm.jsonl", []string{`"max_concurrency": 4`, `"max_concurrency": 1`, `"total_output_tokens": 4000`, `"total_output_tokens": 40`},
			"prefill context=1000 concurrency=1 mean_lengths=true status=valid total_tps=1999.5 ttft_ms=500 active"},
		{"but not under load", "vllm.jsonl", []string{`"total_output_tokens": 4000`, `"total_output_tokens": 40`}, "end_to_end context=1000 concurrency=4 output_length=1 "},
		{"no limit", "vllm.jsonl", []string{`"max_concurrency": 4`, `"max_concurrency": null`}, "context=1000 output_length=100 mean_lengths=true conditions={together=40}"},
		{"all failed", "vllm.jsonl", []string{`"completed": 40, "failed": 0`, `"completed": 0, "failed": 40`}, "status=error reason=all 40 requests failed\n"},
		{"too few requests", "vllm.jsonl", []string{`"max_concurrency": 4`, `"max_concurrency": 64`}, "status=suspect reason=40 requests cannot fill 64 slots"},
		{"negative lengths", "vllm.jsonl", []string{`39990`, `-39990`}, "status=error reason=the recorded lengths are impossible"},
		{"bursts", "vllm.jsonl", []string{`0.5, "burstiness": 1.0`, `0.5, "burstiness": 0.7`}, "conditions={burstiness=0.7 at_most=8}"},
		{"speculation", "vllm.jsonl", []string{`"failed": 0`, `"spec_decode_acceptance_length": 2.5, "spec_decode_accepted_tokens": 30, "spec_decode_draft_tokens": 40`}, "accept_length=2.5 accept_rate=0.75"},
		{"errors of SGLang", "sglang.jsonl", []string{`"accept_length"`, `"errors": ["", "timeout"], "accept_length"`}, "reason=1 of 51 requests failed"},
		{"trace", "sglang.jsonl", []string{`Infinity`, `"trace"`}, "workload=random conditions={arrivals=trace}"},
		{"synchronous", "guidellm.json", []string{`"concurrent"`, `"synchronous"`}, "context=256 concurrency=1 "},
		{"throughput has no load", "guidellm.json", []string{`"concurrent"`, `"throughput"`}, "context=256 output_length=128 "},
		{"throughput held at its cap", "guidellm.json", []string{`"concurrent"`, `"throughput"`, `10240`, `8`, `"mean": 7.5`, `"median": 8`}, "context=256 concurrency=8 "},
		{"GuideLLM's trace", "guidellm.json", []string{`"concurrent"`, `"trace"`}, "context=256 output_length=128 mean_lengths=true conditions={arrivals=trace}"},
		{"a later strategy", "guidellm.json", []string{`"concurrent"`, `"users"`}, "context=256 output_length=128 mean_lengths=true workload=users"},
		{"unstreamed, with no time between tokens", "genai-perf.json", []string{`"inter_token_latency": {"unit": "ms", "p50": 10.0}`, `"request_latency": {"unit": "ms", "p50": 50.0}`}, "total_tps=400 prompt_tokens=550 latency_ms=50 "},
		{"unstreamed, with next to none", "vllm.jsonl", []string{`"median_tpot_ms": 20`, `"median_tpot_ms": 0.0002, "x": 20`}, "total_tps=160 active_requests"},
		{"a named warm-up", "aiperf.json", []string{`"concurrency": 4}`, `"concurrency": 4}, {"name": "again", "kind": "warmup", "concurrency": 2}`}, "context=100 concurrency=4 "},
		{"phases at different loads", "aiperf.json", []string{`"concurrency": 4}`, `"concurrency": 4}, {"name": "storm", "kind": "profiling", "concurrency": 9}`}, "context=100 output_length=200 mean_lengths=true conditions={arrivals=several_loads}"},
		{"telemetry by maker", "aiperf.json", []string{"gpu_power_usage", "amd_power", "gpu_power_usage", "amd_power", "gpu_utilization", "amd_gfx_activity", "gpu_utilization", "amd_gfx_activity"}, "power_w=250"},
		{"cut off is not failed", "guidellm.json", []string{`"successful": 60`, `"successful": 2`}, "concurrency=8 output_length=128 mean_lengths=true status=valid"},
		{"GuideLLM 0.3", "guidellm.json", []string{`"config": {"strategy": {"type_": "concurrent", "streams": 8`, `"args": {"strategy": {"type_": "concurrent", "streams": 9`}, "concurrency=9 "},
		{"cancelled", "aiperf.json", []string{`"was_cancelled": false`, `"was_cancelled": true`}, "reason=the benchmark was cancelled"},
		{"AIPerf rate", "aiperf.json", []string{`"concurrency", "concurrency": 4`, `"poisson", "rate": 2.5`}, "context=100 request_rate=2.5 "},
		{"another host's GPUs", "aiperf.json", []string{`127.0.0.1`, `example.com`}, "prompt_tokens=100\n"},
		{"old test names", "llama-bench.md", []string{"tg128 @ d4096", "tg 128"}, "decode context=0 concurrency=1 reply_length=128 "},
		{"ik_llama.cpp's depth", "llama-bench.json", []string{`"n_prompt": 96`, `"test": "tg32@pp96", "n_prompt": 96`}, "decode context=96 concurrency=1 reply_length=32 status=valid total_tps=128 "},
		{"named prompt", "benchy.md", []string{"pp1024", "code pp1024", "tg32", "code tg32"}, "decode context=9216 concurrency=2 workload=code reply_length=32 "},
		{"mangled decimal point", "llama-bench.csv", []string{`"62.5"`, `"62500"`}, "reason=the speed does not agree with the recorded time"},
		{"a shared prompt fits", "batched-bench.md", []string{"is_pp_shared = 0", "is_pp_shared = 1"}, "ttft_ms=1000\ndecode context=128"},
		{"no prefix caching", "benchy.json", []string{`enabled": true`, `enabled": false`}, "prefill context=9216 concurrency=2 reply_length=32 cache=cold "},
		{"missed cache", "benchy.json", []string{`{"mean": 1000.0}`, `{"mean": 4400.0}`}, "cached_tokens=8192 reply_length=32 cache=cold status=suspect reason=the prompt cache seems to have missed"},
		{"one context, two tests", "benchy.md", []string{"pp1024 @ d8192", "pp8192", "tg32 @ d8192", "tg32"}, "decode context=8192 concurrency=2 reply_length=32 conditions={prompt=8192} "},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got := strings.Join(readtest.CellsOf(readtest.MustRead(t, readtest.Fixture(t, tt.file, tt.edits...))), "\n") + "\n"
			if !strings.Contains(got, tt.want) {
				t.Errorf("no %q in\n%s", tt.want, got)
			}
		})
	}
}

func TestSetups(t *testing.T) {
	for _, tt := range []struct {
		file, old, edit string
		same            bool
	}{
		{"vllm.jsonl", `"input_len": "1000"`, `"input_len": "9"`, true},
		{"vllm.jsonl", `"num_prompts": 40`, `"num_prompts": 40, "run": "2", "metadata.workload": "pp"`, true},
		{"vllm.jsonl", `"failed": 0`, `"failed": 0, "a_later_metric": 3.5`, true},
		{"vllm.jsonl", `"failed": 0`, `"failed": 0, "probe_completed": "7"`, true},
		{"vllm.jsonl", `"failed": 0`, `"failed": 0, "server": {"metrics": {"waiting": 3}, "started": "noon"}`, true},
		{"vllm.jsonl", `"failed": 0`, `"failed": 0, "server": {"params": {"max_model_len": 32768}}`, false},
		{"vllm.jsonl", `"failed": 0`, `"failed": 0, "server": {"vllm_version": "0.18.0"}`, false},
		{"vllm.jsonl", `"node": "attic"`, `"node": "cellar"`, false},
		{"vllm.jsonl", `"tp": "2"`, `"tp": "4"`, false},
		{"vllm.jsonl", `Tiny-8B`, `Tiny-9B`, false},
		{"sglang.jsonl", `"random_seed": 7`, `"random_seed": 8`, true},
		{"sglang.jsonl", `90000`, `90012`, true},
		{"sglang.jsonl", `"first"`, `"second"`, false},
		{"sglang.jsonl", `"first"`, `"first_in512_c8-run2"`, true},
		{"sglang.jsonl", `"first"`, `"first_tp8"`, false},
		{"sglang.jsonl", `"enable_dp_attention": false`, `"a_later_option": 3`, false},
		{"llama-bench.json", `"flash_attn": 1`, `"flash_attn": true`, true},
		{"llama-bench.json", `"n_ubatch": 512`, `"n_ubatch": 64`, false},
		{"llama-bench.json", `"n_ubatch": 512`, `"n_ubatch": 512, "a_forks_option": 1`, false},
		{"llama-bench.json", `/home/pat/`, `/other/`, false},
		{"llama-bench.md", `4.58 GiB`, `4.91 GiB`, false},
		{"batched-bench.md", `is_tg_separate = 0`, `is_tg_separate = 1`, false},
	} {
		before, after := readtest.MustRead(t, readtest.Fixture(t, tt.file)), readtest.MustRead(t, readtest.Fixture(t, tt.file, tt.old, tt.edit))
		if same := before.Records[0].Setup == after.Records[0].Setup; same != tt.same {
			t.Errorf("%s with %s: same setup is %v", tt.file, tt.edit, same)
		}
	}
}

func TestSweep(t *testing.T) {
	record := readtest.MustRead(t, readtest.Fixture(t, "vllm.jsonl", `"errors": [""]`, `"run_number": 0, "max_num_seqs": 4, "long_prefill_token_budget": 9, "api_key": 1234, "random_input_len": 9`)).Records[0]
	readtest.Equal(t, record.RunNumber, "0")
	readtest.Equal(t, record.Fragment, true)
	readtest.Equal(t, readtest.Brief(record.Run.Launch.Settings), "{name=long-prefill-token-budget value=9},{name=max-num-seqs value=4},{name=tensor-parallel-size value=2}")
	readtest.Equal(t, record.Run.Extra, []run.Fact{{Name: "label", Value: "baseline"}})
}

func TestSplitServer(t *testing.T) {
	r := readtest.FirstRun(t, readtest.Fixture(t, "sglang.jsonl", `"server_info": {`, `"server_info": {"prefill": [{"tp_size": 1}], "decode": [{"tp_size": 4}, {`, `"0.5.9"}`, `"0.5.9"}]}`))
	readtest.Equal(t, readtest.FactsOf(r), " |  |  | name=sglang | decode.tensor-parallel-size=4 decode.workers=2 prefill.tensor-parallel-size=1 prefill.workers=1 | name=SGLang bench_serving")
}

func TestRerunsStayApart(t *testing.T) {
	for _, name := range []string{"llama-bench.json", "llama-bench.csv", "llama-bench.md", "batched-bench.md", "batched-bench.jsonl", "benchy.md", "benchy.csv", "guidellm.json"} {
		text := readtest.Fixture(t, name)
		once, twice := readtest.MustRead(t, text), readtest.MustRead(t, text+text)
		readtest.Equal(t, twice.Records, append(once.Records, once.Records...))
	}
}

func TestBatchedModel(t *testing.T) {
	for lead, want := range map[string]string{
		"# Mac\n## [org/Tiny-8B](https://example.com)\n### On battery\n": "org/Tiny-8B",
		"## Tiny\n### Results\n":                            "Tiny",
		"## Tiny-1B\n## Tiny-2B\n```\n# a comment 3\n```\n": "Tiny-2B",
		"# Results\n": "",
		"## Run 2\nloader: loaded meta data with 3 key-value pairs and 9 tensors from /home/pat/Tiny.gguf (version GGUF V3)\n": "Tiny",
	} {
		readtest.Equal(t, readtest.FirstRun(t, readtest.Fixture(t, "batched-bench.md", "## acme/Tiny-8B-Q8_0\n\n### Results\n", lead)).Model.Name, want)
	}
}

func TestFootnotesFollowThePhases(t *testing.T) {
	for _, name := range readtest.FixtureNames(t) {
		r := readtest.FirstRun(t, readtest.Fixture(t, name))
		phases := map[run.Phase]bool{"": true}
		for _, m := range r.Measurements {
			phases[m.Phase] = true
		}
		for _, note := range r.Method.Footnotes {
			if !phases[note.Phase] {
				t.Errorf("%s has a footnote on %s, and no such cell", name, note.Phase)
			}
			if strings.Contains(note.Text, "warms the server's prompt cache") && r.Tool.Name != "llm-inference-bench" {
				t.Errorf("%s claims a warm cache", name)
			}
		}
	}
	readtest.Equal(t, readtest.FirstRun(t, readtest.Fixture(t, "llama-bench.md")).Method.Footnotes, llamacpp.BenchNotes)
}

func TestBenchyAcceptance(t *testing.T) {
	for _, text := range []string{
		"|model|test|t/s|est_ppt (ms)|SAR|\n|a|pp8|9|1||\n|a|tg8|9||62.5%|\n",
		"model,test_name,t_s_mean,spec_acceptance_rate\na,pp8,9,\na,tg8,9,0.625\n",
	} {
		readtest.Equal(t, readtest.FirstRun(t, text).Measurements[1].AcceptRate, run.Of(0.625))
	}
}
