package serving_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/readtest"
)

// bareBlock is vLLM's block with nothing above it.
func bareBlock(t *testing.T) string {
	t.Helper()
	text := readtest.Fixture(t, "serving-console.txt")
	return text[strings.Index(text, "====="):strings.Index(text, "$ python3")]
}

func TestServingBlockAsItIsPasted(t *testing.T) {
	text := readtest.Fixture(t, "serving-console.txt")
	for _, prefix := range []string{"    ", "# ", "> ", "2026-03-04T05:06:07Z ", "bench-1  | "} {
		pasted := prefix + strings.ReplaceAll(strings.ReplaceAll(text, "\\\n", ""), "\n", "\n"+prefix)
		readtest.Equal(t, readtest.CellsOf(readtest.MustRead(t, pasted)), readtest.CellsOf(readtest.MustRead(t, text)))
	}
	first, _, _ := strings.Cut(text, "$ python3")
	inJSON, _ := json.Marshal(map[string]string{"raw_output": first})
	readtest.Equal(t, readtest.MustRead(t, string(inJSON)).Records, readtest.MustRead(t, text).Records[:1])
}

func TestServingBlockAndItsJSONAreOneSetup(t *testing.T) {
	asJSON, _, _ := strings.Cut(readtest.Fixture(t, "vllm.jsonl", `"vllm_version": "0.30.1", "tp": "2", `, ""), "\n")
	console := readtest.MustRead(t, readtest.Fixture(t, "serving-console.txt"))
	readtest.Equal(t, console.Records[0].Setup, readtest.MustRead(t, asJSON).Records[0].Setup)
	readtest.Equal(t, len(readtest.MustRead(t, bareBlock(t)+asJSON).Records), 1)
}

func TestServingBlockTakesItsArguments(t *testing.T) {
	for above, want := range map[string]string{
		"": "mean_lengths=true conditions={unknown_load=true about=4} status=valid",
		"vllm bench serve --num-prompts 45 --max-concurrency=4\n":                      "concurrency=4 output_length=100 mean_lengths=true status=suspect reason=5 of 45 requests failed",
		"vllm bench serve --num-prompts 40\n":                                          "conditions={together=40}",
		"vllm bench serve --max-concurrency $c\n":                                      "unknown_load=true",
		"vllm bench serve --max-concurrency 2\nvllm bench serve --max-concurrency 4\n": "unknown_load=true",
		"Traffic request rate: 0.125\nBurstiness factor: 0.5 (Gamma distribution)\n":   "request_rate=0.125 output_length=100 mean_lengths=true conditions={burstiness=0.5}",
	} {
		if got := readtest.CellsOf(readtest.MustRead(t, above+bareBlock(t)))[0]; !strings.Contains(got, want) {
			t.Errorf("after %q: %s, want %s", above, got, want)
		}
	}
}

func TestServingBlocksWithoutASpeed(t *testing.T) {
	block := bareBlock(t)
	for text, want := range map[string]string{
		block[:strings.Index(block, "160.00")+2]:                            "this block of results ends before it is complete",
		strings.Replace(block, "Output token", "Other", 1):                  "without output tokens",
		"\n\n" + strings.Replace(block, " 40   ", " many ", 1):              `:3:14: in this block, "completed" is not a whole number`,
		`print("{s:{c}^{n}}".format(s=" Serving Benchmark Result ", n=50))`: "not a benchmark result",
	} {
		file, err := formats.Read([]byte(text))
		if got := fmt.Sprint(err, file.Skipped); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestServingBlockReportsItsCache(t *testing.T) {
	const block = `===== Serving Benchmark Result =====
Max request concurrency: 1
Successful requests: 10
Total input tokens: 1000
Total generated tokens: 10
Total generated tokens (retokenized): 10
Output token throughput (tok/s): 16.67
Median TTFT (ms): 60.00
Total prompt tokens: 1000
Total cached tokens: 900
====================
`
	readtest.Equal(t, readtest.StatusOf(firstCell(t, block)), "suspect: 90% of the prompt was served from the cache")
}
