package catalog

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// files maps paths in a site to contents. A content of "-> TARGET" is a link.
type files map[string]string

// A tester is a test, a benchmark or a property.
type tester interface {
	Helper()
	Fatal(...any)
}

func (f files) write(t tester, dir string) {
	t.Helper()
	for name, content := range f {
		file := filepath.Join(dir, filepath.FromSlash(name))
		err := os.MkdirAll(filepath.Dir(file), 0o777)
		if target, ok := strings.CutPrefix(content, "-> "); ok && err == nil {
			err = os.Symlink(target, file)
		} else if err == nil {
			err = os.WriteFile(file, []byte(content), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func (f files) site(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	f.write(t, dir)
	return dir
}

func (f files) load(t *testing.T) *Catalog {
	t.Helper()
	return mustLoad(t, Options{Site: f.site(t)})
}

func mustLoad(t *testing.T, opts Options) *Catalog {
	t.Helper()
	c, err := Load(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// only returns the one run of files that have no problem.
func (f files) only(t *testing.T) *run.Run {
	t.Helper()
	c := f.load(t)
	if len(c.Runs) != 1 || len(c.Problems) > 0 {
		t.Fatalf("runs %q, problems %q", c.IDs(), c.Problems)
	}
	return c.Runs[0]
}

// cell returns a one-cell result of vllm bench serve, with further JSON members if given.
func cell(input, concurrency int, tps float64, more ...string) string {
	return fmt.Sprintf(`{"model_id": "org/tiny", "backend": "vllm", "completed": 10, "num_prompts": 10, "request_rate": "inf",
"max_concurrency": %d, "total_input_tokens": %d, "total_output_tokens": 1280, "output_throughput": %v, "duration": %v,
"request_throughput": 1, "median_ttft_ms": 50, "median_tpot_ms": 10%s}`,
		concurrency, 10*input, tps, 1280/tps, strings.Join(append([]string{""}, more...), ", "))
}

// matrix returns a run.json of two decode cells, with further JSON members if given.
func matrix(tps float64, more ...string) string {
	return fmt.Sprintf(`{"schema": 1, "tool": {"name": "script"}%s, "measurements": [
{"phase": "decode", "context": 0, "concurrency": 2, "status": "valid", "total_tps": %v},
{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": %v}]}`,
		strings.Join(append([]string{""}, more...), ", "), 2*tps, tps)
}

// matrices returns a different matrix under each name.
func matrices(names ...string) files {
	f := files{}
	for _, name := range names {
		f[name] = matrix(float64(1 + crc32.ChecksumIEEE([]byte(name))%100000))
	}
	return f
}

// outline writes each run as "id: context/concurrency ...", with "xN" for repeats.
func outline(c *Catalog) string {
	var lines []string
	for _, r := range c.Runs {
		var cells strings.Builder
		for _, m := range r.Measurements {
			fmt.Fprintf(&cells, " %d/%d", m.Context, m.Concurrency)
			if label := units.Join(", ", m.Tool, units.Test(m.Test)); label != "" {
				fmt.Fprintf(&cells, "[%s]", label)
			}
			if len(m.Repeats) > 0 {
				fmt.Fprintf(&cells, "x%d", len(m.Repeats))
			}
		}
		lines = append(lines, r.ID+":"+cells.String())
	}
	return strings.Join(lines, "; ")
}

// wantProblems checks that the problems are one for each fragment, in order.
func wantProblems(t *testing.T, c *Catalog, fragments ...string) {
	t.Helper()
	if len(c.Problems) != len(fragments) {
		t.Fatalf("got problems %q, want %q", c.Problems, fragments)
	}
	for i, fragment := range fragments {
		if got := filepath.ToSlash(c.Problems[i].Error()); !strings.Contains(got, fragment) {
			t.Errorf("got problem %q, want %q in it", got, fragment)
		}
	}
}

func wantIDs(t *testing.T, c *Catalog, want string) {
	t.Helper()
	if got := strings.Join(c.IDs(), " "); got != want {
		t.Errorf("got runs %q, want %q", got, want)
	}
}
