package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"benchsite/generator/internal/input/disk"
	"benchsite/internal/needs"
)

func TestACachedLoadEqualsAFreshOne(t *testing.T) {
	results := []string{matrix(1), matrix(2), matrix(3, `"id": "x"`), cell(1000, 1, 10), cell(1020, 1, 20), cell(1040, 2, 40), matrix(1)[:70]}
	metadata := []string{"title = 'a'", "title = 'b'", "draft = true", "exclude = 'x*'", "id = 'x'", "baseline = 'a'", "launch.file = 's.sh'", "tags = 't'\nextra.a = 1", "="}
	contents := map[string][]string{
		"a/x.json": results, "a/y.json": results, "a/b/x-run2.json": results, "c/x.json": results,
		"a/run.toml": metadata, "a/x.toml": metadata, "defaults.toml": metadata,
		"a/s.sh": {"vllm serve m -tp 1", "vllm serve m -tp 2"},
	}
	names := []string{"a/x.json", "a/y.json", "a/b/x-run2.json", "c/x.json", "a/run.toml", "a/x.toml", "defaults.toml", "a/s.sh"}
	rapid.Check(t, func(rt *rapid.T) {
		dir, cache := t.TempDir(), &disk.Cache{}
		for range rapid.IntRange(1, 15).Draw(rt, "edits") {
			name := rapid.SampledFrom(names).Draw(rt, "name")
			if rapid.IntRange(0, 4).Draw(rt, "remove") == 4 {
				_ = os.Remove(filepath.Join(dir, name)) // It may not be there yet.
			} else {
				files{name: rapid.SampledFrom(contents[name]).Draw(rt, "content")}.write(rt, dir)
			}
			fresh, cached := mustLoad(t, Options{Site: dir}), mustLoad(t, Options{Site: dir, Cache: cache})
			if !reflect.DeepEqual(fresh, cached) {
				rt.Fatal(cmp.Diff(fresh, cached))
			}
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	example := func(name string) string {
		data, err := os.ReadFile(filepath.Join(needs.Root(), "results", "nemotron-9b-rtx3090", name))
		if err != nil {
			b.Fatal(err)
		}
		return string(data)
	}
	result, metadata := example("result.json"), example("run.toml")
	shapes := map[string]func(i int) files{
		"matrices": func(i int) files {
			return files{fmt.Sprintf("%d/result.json", i): result, fmt.Sprintf("%d/run.toml", i): metadata}
		},
		"collisions": func(i int) files { return files{fmt.Sprintf("a/try-%d.json", i): cell(100, 1, float64(i+1))} },
		"one-run": func(i int) files {
			return files{fmt.Sprintf("a/c%d-run%d.json", i%500, i): cell(100, 1+i%500, float64(i+1))}
		},
	}
	for name, shape := range shapes {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				dir := b.TempDir()
				for i := range n {
					shape(i).write(b, dir)
				}
				b.Run("fresh", func(b *testing.B) { benchmarkLoad(b, Options{Site: dir}) })
				b.Run("cached", func(b *testing.B) { benchmarkLoad(b, Options{Site: dir, Cache: &disk.Cache{}}) })
			})
		}
	}
}

func benchmarkLoad(b *testing.B, opts Options) {
	load := func() {
		if c, err := Load(b.Context(), opts); err != nil || len(c.Runs) == 0 {
			b.Fatal("no runs: ", err)
		}
	}
	if opts.Cache != nil {
		load()
	}
	b.ReportAllocs()
	for b.Loop() {
		load()
	}
}
