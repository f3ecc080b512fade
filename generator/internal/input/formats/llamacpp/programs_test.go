package llamacpp_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/internal/needs"
	"benchsite/internal/tinymodel"
)

// The real programs write each format, with their log mixed in.
func TestRealLlamaCPP(t *testing.T) {
	const (
		bench      = "-p 16 -n 4 -d 32 -r 1 -t 1 -v -o "
		benchCells = "prefill 1 request at 48 (32 cached) valid; decode 1 request at 32 valid"
		// On a busy machine the tool exits before its last lines are written, so those are spare.
		batched      = "-c 512 -npp 16,400,8,4 -ntg 4 -npl 1,2 -t 1 -kvu --output-format "
		batchedCells = "decode 2 requests at 16 valid; decode 1 request at 400 valid; decode 2 requests at 400 over_capacity"
	)
	model := filepath.Join(t.TempDir(), "tiny.gguf")
	if err := tinymodel.Write(model); err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct{ program, args, want string }{
		{"llama-bench", bench + "json", benchCells},
		{"llama-bench", bench + "jsonl", benchCells},
		{"llama-bench", bench + "csv", benchCells},
		{"llama-bench", bench + "md", benchCells},
		{"llama-batched-bench", batched + "md", batchedCells},
		{"llama-batched-bench", batched + "jsonl", batchedCells},
	} {
		program := needs.Program(t, "install llama.cpp", tt.program)
		output, err := exec.CommandContext(t.Context(), program, append(strings.Fields(tt.args), "-m", model)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s %s: %v\n%s", tt.program, tt.args, err, output)
		}
		file := readtest.MustRead(t, string(output))
		if got := readtest.ShapeOf(file.Records[0].Run); len(file.Records) != 1 || file.Problems != nil || !strings.HasSuffix(got, tt.want) {
			t.Errorf("%s %s: %d records with warnings %v and the cells %s", tt.program, tt.args, len(file.Records), file.Problems, got)
		}
	}
}

func TestRealLlamaBenchFailure(t *testing.T) {
	program := needs.Program(t, "install llama.cpp", "llama-bench")
	for _, format := range []string{"md", "csv", "json", "jsonl"} {
		output, _ := exec.CommandContext(t.Context(), program, "-m", filepath.Join(t.TempDir(), "absent.gguf"), "-o", format).CombinedOutput()
		readtest.Equal(t, readtest.Outcomes(readtest.MustRead(t, string(output))), "absent; attempt: failed to load model")
	}
}
