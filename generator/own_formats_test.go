package generator_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"benchsite/generator/internal/input/catalog"
	"benchsite/internal/needs"
)

func TestManualsRulesReadItsOwnFormats(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile(filepath.Join(needs.Root(), "docs", "own-formats.md"))
	if err != nil {
		t.Fatal(err)
	}
	shownFile := regexp.MustCompile("(?s)`(results/[\\w.]+)`[^`]*:\\s+```\\w+\\s+(.*?)```")
	for title, want := range map[string][]string{
		"A CSV": {
			"Tiny-8B Q4 decode 1024 1 valid 78.4 ",
			"Tiny-8B Q4 decode 8192 1 valid 49.1 ",
			"Tiny-8B Q4 prefill 1024 1 valid 1200.5 850",
			"Tiny-8B Q4 prefill 8192 1 valid 1004 8160",
			"Tiny-8B Q8 decode 1024 1 valid 45 ",
			"Tiny-8B Q8 decode 8192 1 error  ",
			"Tiny-8B Q8 prefill 1024 1 valid 1190 860",
		},
		"LLMPerf": {"Tiny-8B  end_to_end 552 4 valid 212.5 250"},
	} {
		_, section, _ := strings.Cut(string(manual), "\n## "+title)
		section, _, _ = strings.Cut(section, "\n## ")
		site := t.TempDir()
		if err := os.Mkdir(filepath.Join(site, "results"), 0o755); err != nil {
			t.Fatal(err)
		}
		for _, file := range shownFile.FindAllStringSubmatch(section, -1) {
			if err := os.WriteFile(filepath.Join(site, file[1]), []byte(file[2]), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		loaded, err := catalog.Load(t.Context(), catalog.Options{Site: site})
		if err != nil || len(loaded.Problems) > 0 {
			t.Fatalf("%s: %v %v", title, err, loaded)
		}
		var got []string
		for _, r := range loaded.Runs {
			for _, m := range r.Measurements {
				got = append(got, fmt.Sprintf("%s %s %s %d %d %s %v %v", r.Model.Name, r.Engine.Quantization, m.Phase, m.Context, m.Concurrency, m.Status, m.TotalTPS, m.TTFTMs))
			}
		}
		slices.Sort(got)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", title, diff)
		}
	}
}
