package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/filetree"
	"benchsite/internal/simulator"
)

// expectWorkloads takes each decode cell's workload, total and tokens a step.
func (l *lab) expectWorkloads(want string) {
	l.Helper()
	var got []string
	for _, cell := range l.saved().Measurements {
		if cell.Phase == run.Decode {
			got = append(got, fmt.Sprintf("%s %.0f %.1f", cell.Workload, cell.TotalTPS.Or(0), cell.AcceptLength.Or(0)))
		} else if cell.Workload != "" {
			l.Errorf("prefill has the workload %q", cell.Workload)
		}
	}
	if strings.Join(got, ", ") != want {
		l.Errorf("got  %s\nwant %s\n%s", strings.Join(got, ", "), want, &l.printed)
	}
}

func (l *lab) writePrompts(path string, prompts ...string) string {
	l.Helper()
	var lines strings.Builder
	for _, text := range prompts {
		fmt.Fprintf(&lines, "{\"prompt\": %q}\n", text)
	}
	path = filepath.Join(l.Site, path)
	if err := os.WriteFile(path, []byte(lines.String()), 0o644); err != nil {
		l.Fatal(err)
	}
	return path
}

func TestKindsAreWorkloadsOfOneRun(t *testing.T) {
	sim := &simulator.Server{Engine: "vllm", Rate: 20, Accepts: func(prompt string) int {
		switch {
		case strings.Contains(prompt, "def ") && strings.HasSuffix(prompt, "code only."):
			return 2
		case strings.Contains(prompt, `"vessel": `) && strings.HasSuffix(prompt, "JSON only."):
			return 3
		}
		return 0
	}}
	inLab(t, sim, func(l *lab) {
		l.Contexts, l.Concurrency = []config.Tokens{1024}, []int{2}
		l.mustRun()
		l.expectWorkloads(" 40 1.0")

		l.Benchmark, l.Mode = config.Benchmark{Name: "a", URL: l.URL, Prompts: []string{"json", "code"}}, Resume
		l.mustRun()
		l.expectWorkloads("code 120 3.0, json 160 4.0, prose 40 1.0")
		const matrix = "  context  prompts  prefill     ×2\n" +
			"       1K     code   10,000  120.0\n" +
			"       1K     json           160.0\n" +
			"       1K    prose            40.0\n"
		if !strings.Contains(l.printed.String(), matrix) {
			l.Errorf("printed:\n%s", &l.printed)
		}

		l.Prompts, l.Concurrency = nil, []int{1}
		l.mustRun()
		l.expectWorkloads("code 60 3.0, json 80 4.0, prose 20 1.0, code 120 3.0, json 160 4.0, prose 40 1.0")
	})
}

func TestOwnPromptsAreAllSentAndNeverSaved(t *testing.T) {
	var decoded sync.Map
	sim := &simulator.Server{Engine: "vllm", Rate: 20, Accepts: func(prompt string) int {
		_, last, _ := strings.Cut(prompt, "merger ")
		n, _ := decoded.LoadOrStore(last, 0)
		decoded.Store(last, n.(int)+1)
		return 0
	}}
	var failing atomic.Bool
	sim.Fault = func(_, sent int) string {
		if sent == 10 && failing.Load() {
			return `data: {"error":"cannot parse: merger one"}` + "\n\n"
		}
		return ""
	}
	inLab(t, sim, func(l *lab) {
		l.Prompts = []string{l.writePrompts("mine.jsonl", "merger one", "merger two", "merger three")}
		l.Contexts, l.Concurrency, l.MaxTokens = []config.Tokens{0}, []int{1}, 20
		l.mustRun()
		l.expectWorkloads("mine 20 1.0")
		for _, last := range []string{"two", "three"} {
			if n, _ := decoded.LoadOrStore(last, 0); n.(int) < 2 {
				l.Errorf("the prompt %q was sent %d times", last, n)
			}
		}

		l.Mode, l.Concurrency, l.MaxTokens = Resume, []int{2}, 0
		time.AfterFunc(8*time.Second, func() { failing.Store(true) }) // once the saved cell is checked
		l.mustRun()
		l.expectCells("ve")
		saved := l.read(resultName) + l.read(metadataName)
		if strings.Contains(saved, "merger") || strings.Contains(saved, l.Site) || !strings.Contains(l.printed.String(), "cannot parse: merger one") {
			l.Errorf("saved:\n%s\nprinted:\n%s", saved, &l.printed)
		}
	})
}

func TestResumeNeedsTheSameOwnPrompts(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm", Rate: 20}, func(l *lab) {
		file := l.writePrompts("mine.jsonl", "first")
		l.Prompts, l.Contexts = []string{file, "prose"}, []config.Tokens{0}
		l.interrupt(12 * time.Second)
		l.expectCells("vnnn")

		l.Mode, l.Prompts = Resume, nil
		l.mustRun()
		l.expectCells("vvnv")
		if !strings.Contains(l.printed.String(), "warning: the cells of mine are left as they are") {
			l.Errorf("printed:\n%s", &l.printed)
		}
		l.Prompts = []string{l.writePrompts("mine.jsonl", "second")}
		l.mustFail("prompts of mine was 1 private prompt, fingerprint")
		l.writePrompts("mine.jsonl", "first")
		l.mustRun()
		l.expectCells("vvvv")
	})
}

func TestOwnPromptsMayNotLieWhereTheSiteCopiesThem(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm"}, func(l *lab) {
		l.Prompts = []string{filepath.Join(l.Site, "static", "mine.jsonl")}
		l.mustFail("would be published with the site")

		elsewhere := t.TempDir()
		filetree.Write(t, l.Site, filetree.Tree{"static/mine.jsonl": `{"prompt": "private"}`})
		filetree.Write(t, elsewhere, filetree.Tree{"site": filetree.Link(l.Site)})
		l.Prompts = []string{filepath.Join(elsewhere, "site", "static", "mine.jsonl")}
		l.mustFail("would be published with the site")
	})
}
