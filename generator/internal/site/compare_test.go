package site

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/browser"
)

// writeComparing writes a site that compares runs by some settings, and returns its folder.
func writeComparing(t *testing.T, runs []*run.Run, settings config.Compare) string {
	t.Helper()
	c := config.Default()
	c.Charts.Runtime, c.Compare = config.RuntimeNone, settings
	byID := func(a, b *run.Run) int { return strings.Compare(a.ID, b.ID) }
	s, err := New(Input{Config: c, Runs: slices.SortedFunc(slices.Values(runs), byID)})
	if err != nil || len(s.Problems()) > 0 {
		t.Fatal(err, s.Problems())
	}
	dir := t.TempDir()
	for _, file := range s.Files() {
		var buf bytes.Buffer
		path := filepath.Join(dir, file.Path)
		if err := file.Render(&buf); err != nil {
			t.Fatal(err)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, buf.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// matrixRun returns a run of one model with a launch flag, whose speeds are
// scaled and whose cells fit up to a number of requests.
func matrixRun(id, date, seqs string, scale float64, fits int) *run.Run {
	r := &run.Run{
		ID: id, Date: date, Model: run.Model{Name: "Small"}, Hardware: run.Hardware{GPU: "RTX 3090"}, Engine: run.Engine{Name: "vllm"},
		Launch: run.Launch{Settings: []run.Setting{{Name: "max-num-seqs", Value: seqs}}},
	}
	add := func(phase run.Phase, context, requests int, tps float64) {
		m := run.Measurement{Key: run.Key{Phase: phase, Context: context, Concurrency: requests}, Status: run.OverCapacity}
		if requests <= fits {
			m.Status, m.TTFTMs = run.Valid, run.Of(float64(30+context/8)/scale)
			m.TotalTPS, m.PerRequestTPS = run.Of(tps*scale), run.Of(tps*scale/float64(requests))
		}
		r.Measurements = append(r.Measurements, m)
	}
	for row := range 5 {
		add(run.Prefill, (row+1)<<13, 1, float64(9000-500*row))
		for column := range 7 {
			add(run.Decode, row<<14, 1<<column, float64((100-8*row)*(column+1)))
		}
	}
	run.Sort(r.Measurements)
	return r
}

func threeRuns() []*run.Run {
	return []*run.Run{
		matrixRun("first", "2026-01-01", "64", 1, 64),
		matrixRun("second", "2026-01-02", "16", 0.8, 16),
		matrixRun("third", "2026-01-03", "32", 1.3, 32),
	}
}

func TestChoosingTwoRunsFromDisk(t *testing.T) {
	tab := browser.New(t)
	dir := writeComparing(t, threeRuns(), config.Default().Compare)
	says := func(text string) {
		t.Helper()
		tab.Wait(`document.querySelector(".diff-lead")?.textContent.includes(` + browser.Quote(text) + `)`)
	}
	tab.Open(browser.FileURL(dir, comparePath))
	for field, words := range map[string]string{"a": "3090 THIRD", "b": "small fi_rs"} {
		tab.Click("#run-" + field)
		tab.Fill("#run-"+field, words)
		tab.Wait(`document.querySelectorAll("#runs-` + field + `:not([hidden]) [data-id]").length === 1`)
		tab.Click("#runs-" + field + " [data-id]")
	}
	const forwards = "In B, prefill is 23.1% slower; decode is 23.1% slower"
	says(forwards)

	tab.Reload()
	says(forwards)
	loaded := browser.Eval[[]string](tab, `[...document.scripts].map((s) => s.getAttribute("src")).filter((src) => src.includes("runs/")).sort()`)
	if want := []string{"../runs/first/compare.js", "../runs/third/compare.js"}; !slices.Equal(loaded, want) {
		t.Errorf("loaded %q, want %q", loaded, want)
	}

	tab.Click("#decode label:nth-of-type(3)")
	tab.Click(".swap")
	says("5 cells are lost")
	says("max-num-seqs 32")
	if text := tab.Text("#decode"); !strings.Contains(text, "TTFT in ms") || strings.Contains(text, "Total tok/s") {
		t.Errorf("the swap forgot the metric:\n%s", text)
	}
	if search := browser.Eval[string](tab, "location.search"); search != "?a=first&b=third" {
		t.Errorf("the address has %q", search)
	}
	browser.Eval[bool](tab, "history.back(), true")
	says(forwards)

	tab.Open(browser.FileURL(dir, comparePath) + "?a=first&b=gone")
	tab.Wait(`document.querySelector("#choose-status").textContent.includes("no run “gone”")`)
}

func TestTabTakesTheSuggestion(t *testing.T) {
	tab := browser.New(t)
	tab.Open(browser.FileURL(writeComparing(t, threeRuns(), config.Default().Compare), comparePath))
	tab.Click("#run-a")
	tab.Fill("#run-a", "seco")
	tab.Wait(`document.querySelector("#runs-a [aria-selected]")`)
	const pressTab = `document.querySelector("#run-a").dispatchEvent(new KeyboardEvent("keydown", {key: "Tab", cancelable: true}))`
	if movesOn := browser.Eval[bool](tab, pressTab); !movesOn {
		t.Error("Tab no longer moves the focus")
	}
	tab.Wait(`location.search === "?a=second" && document.querySelector("#run-a").value === "second"`)
}

func TestAMeanLeadsToItsCells(t *testing.T) {
	tab, runs := browser.New(t), threeRuns()
	for _, r := range runs {
		for i := range r.Measurements {
			r.Measurements[i].PowerW = run.Of(300)
		}
	}
	tab.Open(browser.FileURL(writeComparing(t, runs, config.Default().Compare), "compare/first-vs-second.html"))
	tab.Click("#decode label:last-of-type")
	tab.Click(`#decode a[href$="metric=power_w"]`)
	tab.Wait(`location.search.includes("power_w") && document.querySelector("#decode")?.innerText.includes("300 → 300")`)
}

func TestFromTheHomePageToADiff(t *testing.T) {
	tab := browser.New(t)
	tab.Open(browser.Serve(t, writeComparing(t, threeRuns(), config.Default().Compare)) + "index.html")
	tab.Wait(`document.querySelectorAll("#runs [type=checkbox]").length === 3`)
	tab.Click("[type=checkbox][value=first]")
	tab.Click("[type=checkbox][value=third]")
	tab.Click(`a[href^="compare/index.html?"]`)
	const shown = `document.querySelector(".diff-lead h1")?.textContent.includes("decode is 30.0% faster")`
	tab.Wait(shown)
	tab.Reload()
	tab.Wait(shown)
}

func TestComparisonPagesPassTheAudit(t *testing.T) {
	tab := browser.New(t)
	address := browser.Serve(t, writeComparing(t, threeRuns(), config.Default().Compare))
	tab.Open(address + "compare/first-vs-second.html")
	tab.Audit()
	tab.Open(address + comparePath + "?a=second&b=third")
	tab.Wait(`document.querySelector(".diff-lead")`)
	tab.Audit()
	tab.Open(address + comparePath)
	tab.Click("#run-a")
	tab.Wait(`document.querySelector("#runs-a [data-id]")`)
	tab.Audit()
}
