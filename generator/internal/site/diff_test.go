package site

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
)

func TestWhichDiffsAreBuiltAhead(t *testing.T) {
	c := config.Default()
	c.Compare.Pairs = []config.Pair{{A: "third", B: "first"}, {A: "first", B: "second"}, {A: "first", B: "fourth"}}
	article := &fstest.MapFile{Data: []byte("# Story\n\n{{< diff first third >}}\n")}
	s, err := New(Input{Config: c, Runs: threeRuns(), Files: fstest.MapFS{"content/index.md": article}})
	if err != nil {
		t.Fatal(err)
	}
	var diffs []string
	pages := map[string]string{}
	for _, file := range s.Files() {
		var buf bytes.Buffer
		if err := file.Render(&buf); err != nil {
			t.Fatal(err)
		}
		if pages[file.Path] = buf.String(); strings.Contains(file.Path, "-vs-") {
			diffs = append(diffs, file.Path)
		}
	}
	if want := []string{"compare/third-vs-first.html", "compare/first-vs-second.html", "compare/second-vs-third.html"}; !slices.Equal(diffs, want) {
		t.Errorf("built %q, want %q", diffs, want)
	}
	if problems := s.Problems(); len(problems) != 1 || !strings.Contains(problems[0].Error(), `benchsite.toml: compare.pairs: no run has the id "fourth"`) {
		t.Errorf("problems: %v", problems)
	}
	for path, texts := range map[string][]string{
		"runs/second/index.html":       {"../../compare/first-vs-second.html", "previous run, max-num-seqs 64: regression", "second-vs-third.html", "compare/index.html?b=second"},
		"compare/first-vs-second.html": {"decode is 20.0% slower over 25 cells; 10 cells are lost", "Lost: 32, 64 requests", "64 → 16 requests"},
		"index.html":                   {"decode is 30.0% faster", "compare/index.html?a=first&amp;b=third", "100.0 → 130.0"},
	} {
		for _, text := range texts {
			if !strings.Contains(pages[path], text) {
				t.Errorf("%s lacks %q", path, text)
			}
		}
	}
}

func TestPairsNeverShareAFileName(t *testing.T) {
	long := strings.Repeat("é", 100)
	var names []string
	for _, pair := range [][2]string{{"a-vs-b", "c"}, {"a", "b-vs-c"}, {"a-vs", "b"}, {"a", "vs-b"}, {long, "a"}, {long, "b"}} {
		name := pairName(pair[0], pair[1])
		if slices.Contains(names, name) || len(name) > 200 {
			t.Errorf("%q is named %q", pair, name)
		}
		names = append(names, name)
	}
}

func BenchmarkComparisonFiles(b *testing.B) {
	s, err := New(Input{Config: config.Default(), Runs: threeRuns()})
	if err != nil {
		b.Fatal(err)
	}
	for _, file := range s.Files() {
		if file.Path != "compare/first-vs-second.html" && file.Path != "runs/first/compare.js" {
			continue
		}
		b.Run(file.Path, func(b *testing.B) {
			var buf bytes.Buffer
			for b.Loop() {
				buf.Reset()
				if err := file.Render(&buf); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(buf.Len()), "bytes")
		})
	}
}

func TestAPairHasOneHeadingInHistoryAndInItsDiff(t *testing.T) {
	for nights, heading := range map[int]string{3: "The runs differ", 7: "Regression"} {
		runs := make([]*run.Run, nights)
		for i := range runs {
			runs[i] = matrixRun(fmt.Sprint("n", i), fmt.Sprint("2026-01-0", i+1), "64", 1-0.2*float64((i+1)/nights), 16)
		}
		s, err := New(Input{Config: config.Default(), Runs: runs, Files: fstest.MapFS{}})
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range []string{"history/index.html", fmt.Sprintf("compare/n%d-vs-n%d.html", nights-2, nights-1)} {
			var buf bytes.Buffer
			if err := s.Files()[slices.IndexFunc(s.Files(), func(f File) bool { return f.Path == path })].Render(&buf); err != nil {
				t.Fatal(err)
			}
			if page := buf.String(); !strings.Contains(page, heading) || strings.Contains(page, "Regression") && strings.Contains(page, "The runs differ") {
				t.Errorf("of %d nights, %s is not headed %q alone", nights, path, heading)
			} else if strings.Contains(page, "No regression in the history of 1 setup.") {
				t.Errorf("of %d nights, the history's sentence passes over the fall", nights)
			}
		}
	}
}
