package site

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
)

// answerFiles plans only the answers of n runs that vary as setup says.
func answerFiles(tb testing.TB, n int, setup func(i int, r *run.Run)) func() []File {
	runs := make([]*run.Run, n)
	for i := range runs {
		date := time.Date(2026, 1, 1, i, 0, 0, 0, time.UTC).Format(time.RFC3339)
		runs[i] = matrixRun(fmt.Sprintf("a-folder-with-a-rather-long-name-%05d", i), date, "64", 1+float64(i%7)/10, 16)
		setup(i, runs[i])
	}
	return func() []File {
		s, err := Empty(Input{Config: config.Default(), Runs: runs})
		if err != nil {
			tb.Fatal(err)
		}
		s.planAnswers(startAnswers(s.Input))
		return s.Files()
	}
}

func TestAnswerPagesStaySmall(t *testing.T) {
	const runs = 10_000
	for name, setup := range map[string]func(int, *run.Run){
		"two settings, repeated": func(i int, r *run.Run) { r.Launch.Settings[0].Value = strconv.Itoa(i % 2) },
		"one long sweep":         func(i int, r *run.Run) { r.Launch.Settings[0].Value = strconv.Itoa(i) },
		"everything changes": func(i int, r *run.Run) {
			r.Launch.Settings[0].Value, r.Engine.Version = strconv.Itoa(i), strconv.Itoa(i)
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := answerFiles(t, runs, setup)()
			if len(files) > runs/20 {
				t.Errorf("%d runs make %d files", runs, len(files))
			}
			var buf bytes.Buffer
			for i, file := range files {
				// The first pages of a list have the most on them, and the rest are alike.
				if !strings.HasSuffix(file.Path, "index.html") && i%25 != 2 {
					continue
				}
				buf.Reset()
				if err := file.Render(&buf); err != nil || buf.Len() > 1e6 {
					t.Errorf("%s has %d bytes: %v", file.Path, buf.Len(), err)
				}
			}
		})
	}
}

func BenchmarkAnswerFiles(b *testing.B) {
	plan := answerFiles(b, 1000, func(i int, r *run.Run) {
		r.Model.Name, r.Engine.Version, r.Launch.Settings[0].Value = strconv.Itoa(i/20), strconv.Itoa(i%5), strconv.Itoa(i%20/4)
	})
	var buf bytes.Buffer
	b.ReportAllocs()
	for b.Loop() {
		for _, file := range plan() {
			buf.Reset()
			if err := file.Render(&buf); err != nil {
				b.Fatal(err)
			}
		}
	}
}
