package formats_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/readtest"
)

func benchmarkRead(b *testing.B, data []byte) {
	b.Helper()
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if file, err := formats.Read(data); err != nil || len(file.Records) == 0 {
			b.Fatal(err, file.Skipped)
		}
	}
}

// BenchmarkMatrix reads a file of the size and shape of a real matrix: about
// 130 KB, most of it fields and samples that are not used.
func BenchmarkMatrix(b *testing.B) {
	sample := "{" + numbered(`"sample_field_%d": 0.012345678901234567`, ",", 10) + "}"
	cell := `{"concurrency": %d, "context_tokens": 0, "aggregate_tps": 304.6011890704341, "ttft_p50": 0.029111473821103573, ` +
		numbered(`"unused_cell_field_%d": 0.012345678901234567`, ",", 65) + `, "request_samples": [` + strings.Repeat(sample+",", 7) + sample + "]}"
	var indented bytes.Buffer
	text := readtest.Fixture(b, "inference-bench.json", `"burst_results": [`, `"burst_results": [`+numbered(cell, ",", 17)+",")
	if err := json.Indent(&indented, []byte(text), "", "  "); err != nil {
		b.Fatal(err)
	}
	benchmarkRead(b, indented.Bytes())
}

const detailedSize = 200_000_000

func BenchmarkDetailedVLLM(b *testing.B) {
	gaps := "[" + strings.Repeat("0.032214742000178376, ", 999) + "0.03],"
	benchmarkRead(b, []byte(readtest.Fixture(b, "vllm.jsonl", `"errors"`, `"itls": [`+strings.Repeat(gaps, detailedSize/len(gaps))+`[]], "errors"`)))
}

func BenchmarkDetailedGuideLLM(b *testing.B) {
	request := `{"prompt": "` + strings.Repeat(`some words, and \"more\".\n `, 100) + `", ` + numbered(`"field_%d": 1754063908.3101`, ", ", 40) + "},"
	benchmarkRead(b, []byte(readtest.Fixture(b, "guidellm.json", `{"output"`, strings.Repeat(request, detailedSize/len(request))+`{"output"`)))
}
