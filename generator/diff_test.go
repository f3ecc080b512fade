package generator_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"benchsite/generator"
	"benchsite/internal/browser"
	"benchsite/internal/needs"
)

var diffReference = filepath.Join(needs.Root(), "results", "nemotron-9b-rtx3090")

// editedReference returns the folder of a copy of the reference run with one file changed.
func editedReference(t *testing.T, name string, edit func([]byte) []byte) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "edited")
	if err := os.CopyFS(dir, os.DirFS(diffReference)); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	edited := edit(data)
	if bytes.Equal(edited, data) {
		t.Fatalf("the edit left %s as it was", name)
	}
	if err := os.WriteFile(filepath.Join(dir, name), edited, 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

// withHalfTheCache halves a result's KV budget and removes the cells that then do not fit.
func withHalfTheCache(t *testing.T) string {
	t.Helper()
	return editedReference(t, "result.json", func(data []byte) []byte {
		var doc map[string]any
		if err := json.Unmarshal(data, &doc); err != nil {
			t.Fatal(err)
		}
		const budget, output = 262144, 8192
		doc["metadata"].(map[string]any)["max_total_tokens"] = budget
		doc["results"] = slices.DeleteFunc(doc["results"].([]any), func(item any) bool {
			cell := item.(map[string]any)
			return cell["concurrency"].(float64)*(cell["context_tokens"].(float64)+output) > budget
		})
		data, err := json.Marshal(doc)
		if err != nil {
			t.Fatal(err)
		}
		return data
	})
}

type diffDocument struct {
	Cells []struct {
		Context, Concurrency int
		Verdict              string
	}
	Settings []struct{ Name, A, B string }
}

// diffWithReference returns the diff from the reference run, and whether the gate said no.
func diffWithReference(t *testing.T, b string) (doc diffDocument, refused bool) {
	t.Helper()
	var out bytes.Buffer
	err := generator.Diff(t.Context(), generator.DiffOptions{
		Streams: generator.Streams{Stdout: &out}, A: diffReference, B: b, Format: "json", FailOnRegression: true,
	})
	if err != nil && !errors.Is(err, generator.ErrGate) {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &doc); err != nil {
		t.Fatal(err)
	}
	return doc, err != nil
}

func TestHalfTheCacheLosesCells(t *testing.T) {
	t.Parallel()
	doc, refused := diffWithReference(t, withHalfTheCache(t))
	var lost [][2]int
	for _, c := range doc.Cells {
		if c.Verdict == "lost" {
			lost = append(lost, [2]int{c.Context, c.Concurrency})
		}
	}
	if want := [][2]int{{0, 64}, {16384, 16}, {32768, 8}, {65536, 4}, {122880, 4}}; !slices.Equal(lost, want) || !refused {
		t.Errorf("lost %v with the gate closed: %t; want %v", lost, refused, want)
	}
}

func TestOnlyRealChangesOfFlagsDiffer(t *testing.T) {
	t.Parallel()
	const flags = "--max-model-len 131072 --gpu-memory-utilization 0.94 --max-num-seqs 128 --enable-prefix-caching --trust-remote-code"
	launched := func(with string) string {
		return editedReference(t, "run.toml", func(data []byte) []byte { return bytes.Replace(data, []byte(flags), []byte(with), 1) })
	}
	for with, want := range map[string]string{
		"--trust-remote-code --max_num_seqs=128 \\\n  --enable-prefix-caching --max-model-len=131072 --gpu-memory-utilization 0.94": "",
		flags + " --port 9000":                 "",
		strings.Replace(flags, "128", "64", 1): "max-num-seqs 128 64",
		flags + " -tp 2":                       "tensor-parallel-size  2",
		flags + " -q fp8":                      "quantization  fp8",
	} {
		doc, refused := diffWithReference(t, launched(with))
		var got []string
		for _, s := range doc.Settings {
			got = append(got, s.Name, s.A, s.B)
		}
		if strings.Join(got, " ") != want || refused {
			t.Errorf("%s: got %q, want %q", with, got, want)
		}
	}

	var out bytes.Buffer
	opts := generator.DiffOptions{Streams: generator.Streams{Stdout: &out}, A: launched(flags + " -tp 2"), B: launched("--tensor-parallel-size=2 " + flags)}
	if err := generator.Diff(t.Context(), opts); err != nil || !strings.Contains(out.String(), " 0 changed") {
		t.Errorf("an abbreviated flag differs from its long form (%v):\n%s", err, &out)
	}
}

func TestTheDiffFileStandsAlone(t *testing.T) {
	t.Parallel()
	tab, dir := browser.New(t), t.TempDir()
	opts := generator.DiffOptions{A: diffReference, B: withHalfTheCache(t), Output: filepath.Join(dir, "diff.html")}
	if err := generator.Diff(t.Context(), opts); err != nil {
		t.Fatal(err)
	}
	tab.Open(browser.FileURL(dir, "diff.html"))
	tab.Audit()
	tab.Click("#decode label:nth-of-type(3)")
	text := tab.Text("main")
	for _, want := range []string{"5 cells are lost", "524,288 tokens in A and 262,144 in B", "64 → 32 requests", "TTFT in ms"} {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %q:\n%s", want, text)
		}
	}
}
