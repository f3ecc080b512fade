package offline_test

import (
	"os"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/readtest"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestCells(t *testing.T) {
	for name, want := range map[string]string{
		"throughput.json": "end_to_end context=0 mean_lengths=true conditions={part=81,920 tokens in all together=64 unknown_prompt=true} status=valid completed_requests=64 duration_s=64 requests_per_s=1 combined_tps=1280",
		"throughput.txt":  "end_to_end context=1000 output_length=200 mean_lengths=true conditions={together=100} status=valid total_tps=400 completed_requests=100 output_tokens=20000 duration_s=50 prompt_tokens=1000 requests_per_s=2 combined_tps=2400",
		"latency.json":    "end_to_end context=0 mean_lengths=true conditions={unknown_prompt=true unknown_load=true} status=valid latency_ms=3000 latency_p90_ms=4000 latency_p99_ms=4225 latency_mean_ms=3250",
		"latency.txt":     "end_to_end context=512 concurrency=8 output_length=128 mean_lengths=true status=valid total_tps=320 latency_ms=3000 latency_p90_ms=4000 latency_p99_ms=4250 latency_mean_ms=3200",
		"trtllm.txt":      "end_to_end context=2048 output_length=128 mean_lengths=true conditions={unknown_load=true about=64} status=valid total_tps=5120 per_request_tps=100 ttft_ms=300 itl_ms=10 completed_requests=3000 duration_s=75 prompt_tokens=2048 requests_per_s=40 latency_p99_ms=2000 combined_tps=87040 ttft_mean_ms=320",
		"trtllm.json":     "end_to_end context=2048 output_length=128 mean_lengths=true conditions={unknown_load=true about=64} status=valid total_tps=5120 per_request_tps=100 ttft_ms=300 itl_ms=10 completed_requests=3000 duration_s=75 prompt_tokens=2048 requests_per_s=40 latency_p99_ms=2000 combined_tps=87040 ttft_mean_ms=320",
	} {
		t.Run(name, func(t *testing.T) {
			readtest.Equal(t, readtest.CellsOf(readtest.MustRead(t, sample(t, name))), []string{want})
		})
	}
}

func TestAppendedOutputsAreAllRead(t *testing.T) {
	for _, name := range []string{"throughput.txt", "latency.txt", "trtllm.txt"} {
		cells := readtest.CellsOf(readtest.MustRead(t, sample(t, name)))
		readtest.Equal(t, readtest.CellsOf(readtest.MustRead(t, strings.Repeat(sample(t, name), 2))), append(cells, cells...))
	}
}

func TestReportThatBreaksOffIsAnError(t *testing.T) {
	cut, _, _ := strings.Cut(sample(t, "trtllm.txt"), "Total Output")
	if _, err := formats.Read([]byte(cut)); err == nil || !strings.Contains(err.Error(), "ends before its speed") {
		t.Errorf("error %v", err)
	}
}

func TestDamagedJSONIsAnError(t *testing.T) {
	for _, name := range []string{"throughput.json", "latency.json", "trtllm.json"} {
		damaged := strings.Replace(sample(t, name), "}", ",}", 1)
		if _, err := formats.Read([]byte(damaged)); err == nil || !strings.Contains(err.Error(), "invalid JSON") {
			t.Errorf("%s: error %v", name, err)
		}
	}
}

func TestOtherSpellingsAreOneSetup(t *testing.T) {
	respell := strings.NewReplacer(`"tp_size": 2`, `"tp_size": 2.0`, "TensorRT-LLM Version", "TensorRT LLM Version")
	for _, name := range []string{"trtllm.json", "trtllm.txt"} {
		got, want := readtest.FirstRun(t, respell.Replace(sample(t, name))), readtest.FirstRun(t, sample(t, name))
		readtest.Equal(t, got.Engine, want.Engine)
		readtest.Equal(t, got.Settings, want.Settings)
	}
}
