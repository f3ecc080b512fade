package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

const benchHead = "| model | size | params | backend | test | t/s |\n|---|--:|--:|---|--:|--:|\n"

func sizedRow(model, params, test string, tps int) string {
	return fmt.Sprintf("| %s | 4.00 GiB | %s | CUDA | %s | %d.00 ± 0.10 |\n", model, params, test, tps)
}

func TestSizesTellModelsApart(t *testing.T) {
	table := func(a, sizeA, b, sizeB string) string {
		return benchHead + sizedRow(a, sizeA, "tg128", 47) + sizedRow(b, sizeB, "tg128", 33)
	}
	timings := func(size string, tps int) string {
		return "main: build = 1691 (7082d24)\nllama_model_loader: loaded meta data with 16 key-value pairs and 291 tensors from ./ggml-model-f16.gguf (version GGUF V2)\n" +
			"llm_load_print_meta: model params     = " + size + "\n" +
			"llama_print_timings: prompt eval time =     100.00 ms /    10 tokens (   10.00 ms per token,   100.00 tokens per second)\n" +
			fmt.Sprintf("llama_print_timings:        eval time =   %d.00 ms /   100 runs   (   %d.00 ms per token,    %d.00 tokens per second)\n", 100000/tps, 1000/tps, tps)
	}
	for want, log := range map[string]string{
		"oss 117B F16, oss 21B F16":                  table("oss ?B F16", "20.91 B", "oss ?B F16", "116.83 B"),
		"oss 117B Q8_0, oss 21B F16":                 table("oss ?B F16", "20.91 B", "oss ?B Q8_0", "116.83 B"),
		"llama 7B Q4_0 (6.7B), llama 7B Q4_0 (7.2B)": table("llama 7B Q4_0", "6.74 B", "llama 7B Q4_0", "7.24 B"),
		"llama 3B Q4_0, llama 3B Q8_0":               table("llama 3B Q4_0", "3.21 B", "llama 3B Q8_0", "3.61 B"),
		"ggml-model-f16 (13B), ggml-model-f16 (8B)":  timings("8.03 B", 50) + timings("13.02 B", 25),
		"ggml-model-f16 (33B), ggml-model-f16 (8B)":  strings.Split(timings("68.98 B", 5), "llama_print")[0] + timings("8.03 B", 50) + timings("32.53 B", 10),
	} {
		names := lists.Mapped(files{"a.txt": log}.load(t).Runs, func(r *run.Run) string { return r.Model.Name })
		if slices.Sort(names); strings.Join(names, ", ") != want {
			t.Errorf("got %q, want %s", names, want)
		}
	}
}

func TestNumberedMatricesAreRepeats(t *testing.T) {
	c := files{
		"x/fp8-run1.json": matrix(100), "x/fp8-run2.json": matrix(101), "x/fp8-run3.json": matrix(102),
		"x/fp8-run4.json":   matrix(103, `"settings": [{"name": "tp", "value": "2"}]`),
		"y/2026-01-01.json": matrix(50), "y/2026-01-02.json": matrix(51),
	}.load(t)
	if got, want := outline(c), "x-fp8: 0/1x3 0/2x3; x-fp8-run4: 0/1 0/2; y-2026-01-01: 0/1 0/2; y-2026-01-02: 0/1 0/2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := c.leadsTo("x-fp8-run2"); got != "x-fp8" {
		t.Errorf("the id of one repeat leads to %q", got)
	}
}

func TestACrashIsInTheTestsOfItsDepth(t *testing.T) {
	c := files{
		"defaults.toml": "[[match]]\nfiles = \"{backend}_d{context}.log\"\n",
		"a_d4096.log":   benchHead + sizedRow("tiny", "1.00 B", "pp512 @ d4096", 900) + sizedRow("tiny", "1.00 B", "tg32 @ d4096", 40),
		"b_d4096.log":   "main: error: failed to create context with model 'tiny.gguf'\n" + benchHead,
	}.load(t)
	if len(c.Runs) != 2 {
		t.Fatalf("got runs %q", c.IDs())
	}
	if !slices.EqualFunc(c.Runs[0].Measurements, c.Runs[1].Measurements, func(a, b run.Measurement) bool {
		return a.Slot() == b.Slot() && a.Status == run.Valid && b.Status == run.Error
	}) {
		t.Errorf("got %s", outline(c))
	}
}
