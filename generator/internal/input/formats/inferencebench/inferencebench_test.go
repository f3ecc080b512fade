package inferencebench_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/generator/internal/model/run"
)

func TestExampleRun(t *testing.T) {
	data, err := os.ReadFile("../../../../../results/nemotron-9b-rtx3090/result.json")
	if err != nil {
		t.Fatal(err)
	}
	r := readtest.FirstRun(t, string(data))
	counts := map[string]int{}
	for _, m := range r.Measurements {
		counts[fmt.Sprint(m.Phase, " ", m.Status, " ", m.Cache)]++
	}
	readtest.Equal(t, counts, map[string]int{"prefill valid cold": 5, "decode valid warm": 22, "decode over_capacity warm": 18})
	readtest.Equal(t, r.Method, run.Method{
		Sustained: true, MaxOutput: 8192, KVBudget: 524288,
		Facts: []run.Fact{
			{Name: "Decode test", Value: "Fixed duration"},
			{Name: "Prefill mode", Value: "Measured during decode warm-up"},
			{Name: "Time per measurement", Value: "30 s"},
		},
		Footnotes: []run.Footnote{
			{Phase: run.Decode, Text: "TTFT is measured after the benchmark warms the server's prompt cache, so it mostly excludes prefill."},
			{Text: "Latencies are medians. Total tok/s is output across all simultaneous requests."},
		},
	})
}

// oneCell returns a matrix of 4 requests at 1,000 tokens, with further metadata and cell fields.
func oneCell(metadata, cell string) string {
	if cell != "" {
		cell = `{"concurrency": 4, "context_tokens": 1000, ` + cell + `}`
	}
	return `{"metadata": {"concurrency_levels": [4], "context_lengths": [1000], "max_tokens": 24` + metadata + `}, "results": [` + cell + `]}`
}

func TestMatrixStatus(t *testing.T) {
	for _, tt := range []struct{ metadata, cell, want string }{
		{``, `"aggregate_tps": 9`, "valid"},
		{``, `"aggregate_tps": -3, "num_errors": 1, "loop_detected": true`, "error: the model's output fell into a loop"},
		{``, `"aggregate_tps": -4`, "error: the measurement failed"},
		{``, `"aggregate_tps": 0, "num_errors": 4`, "error: all 4 requests failed"},
		{``, `"aggregate_tps": 9, "num_errors": 1`, "suspect: 1 of 4 requests failed"},
		{``, `"aggregate_tps": 0`, "error: no speed was recorded"},
		{``, `"aggregate_tps": 0, "num_completed": 4`, "not_run: the requests completed, but no speed was recorded"},
		{``, `"aggregate_tps": 0, "num_completed": 4, "total_tokens": 3`, "error: no speed was recorded"},
		{``, `"aggregate_tps": NaN`, "error: no speed was recorded"},
		{``, `"aggregate_tps": 9, "warmup_timed_out": true, "capacity_limited": true`, "suspect: warm-up timed out"},
		{``, `"aggregate_tps": 9, "capacity_limited": true, "avg_running_reqs": 4, "max_queue_reqs": 1`, "suspect: requests waited in the server's queue"},
		{``, `"aggregate_tps": 9, "underfilled": true, "avg_running_reqs": 3.9`, "suspect: server ran 3.9 of 4 requests"},
		{``, `"aggregate_tps": 9, "input_seq_len_avg": 899`, "suspect: prompt had 899 of 1,000 tokens"},
		{``, `"aggregate_tps": 9, "input_seq_len_avg": 900`, "valid"},
		{``, `"aggregate_tps": -7`, "error: the recorded speed is impossible"},
		{``, `"aggregate_tps": 1e300`, "error: the recorded speed is impossible"},
		{``, `"aggregate_tps": 2e7`, "suspect: 20,000,000 tok/s is too fast to be a real measurement"},
		{``, `"aggregate_tps": 9, "ttft_p50": -1`, "suspect: the recorded ttft_ms is impossible"},
		{`, "forced_token_id": 0`, `"aggregate_tps": 9`, "suspect: one token was forced, which tests kernels and not real output"},
		{`, "max_total_tokens": 4095`, ``, "over_capacity"},
		{`, "max_total_tokens": 4096`, ``, "not_run"},
		{`, "max_total_tokens": 0`, ``, "not_run"},
		{`, "max_total_tokens": 4095`, `"aggregate_tps": 9`, "valid"},
	} {
		cells := readtest.FirstRun(t, oneCell(tt.metadata, tt.cell)).Measurements
		if len(cells) != 1 || readtest.StatusOf(cells[0]) != tt.want {
			t.Errorf("%s %s: got %s, want %s", tt.metadata, tt.cell, readtest.Brief(cells), tt.want)
		}
	}
}

func TestPrefillOnly(t *testing.T) {
	rows := `"prefill": {"1024": {"tok_per_sec": 1000001}, "512": {"tok_per_sec": 0, "samples": 0}, "2048": {"tok_per_sec": 7, "prompt_tokens": 1300}}, "results"`
	r := readtest.FirstRun(t, strings.Replace(oneCell(`, "prefill_only": true, "max_total_tokens": 1`, ""), `"results"`, rows, 1))
	var got []string
	for _, m := range r.Measurements {
		got = append(got, readtest.StatusOf(m))
	}
	readtest.Equal(t, got, []string{"not_run: skipped", "suspect: 1,000,001 tok/s is too fast to be a real measurement", "suspect: prompt had 1,300 of 2,048 tokens"})
	readtest.Equal(t, r.Method.Sustained, false)
}

func TestRequestCountIsNotSustained(t *testing.T) {
	r := readtest.FirstRun(t, oneCell(`, "decode_mode": "request-count", "duration_per_test": 30, "request_count": 8`, `"aggregate_tps": 9`))
	readtest.Equal(t, r.Measurements[0].Key, run.Key{Phase: run.EndToEnd, Context: 1000, Concurrency: 4, OutputLength: 24})
	readtest.Equal(t, r.Method.Sustained, false)
	readtest.Equal(t, r.Method.Facts, []run.Fact{{Name: "Decode test", Value: "Fixed number of requests"}, {Name: "Requests per measurement", Value: "8"}})
}

func TestHardwareIsOnlyTheServers(t *testing.T) {
	for _, tt := range []struct {
		name, old, edit, gpu string
		power                bool
	}{
		{"loopback URL", "localhost:8000", "http://[::1]:8000/v1", "Acme X1", true},
		{"remote", "localhost:8000", "192.168.1.9:8000", "", false},
		{"name that starts like loopback", "localhost:8000", "localhost.example.com:8000", "", false},
		{"tunnel", `"gpu_util_max_pct": 100`, `"gpu_util_max_pct": 2`, "", false},
		{"spare GPU", `"gpu_util_avg_pct": 97`, `"gpu_util_avg_pct": 49`, "Acme X1", false},
		{"failed query", `"returncode": 0`, `"returncode": 9`, "", true},
		{"mixed cards", "1, Acme X1", "1, Acme X2", "Acme X1 + Acme X2", true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r := readtest.FirstRun(t, readtest.Fixture(t, "inference-bench.json", tt.old, tt.edit))
			readtest.Equal(t, r.Hardware.GPU, tt.gpu)
			readtest.Equal(t, r.Measurements[1].PowerW.Known(), tt.power)
		})
	}
}

func TestLilBenchCommand(t *testing.T) {
	readtest.Equal(t, readtest.FirstRun(t, readtest.Fixture(t, "lil-bench.json")).Launch.Command, `vllm serve acme/Tiny-8B --speculative-config '{"method": "mtp"}'`)
}
