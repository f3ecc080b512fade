package site

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/compare/comparetest"
	"benchsite/generator/internal/config"
	"benchsite/generator/internal/run"
	"benchsite/internal/browser"
)

// writeComparing writes a site that has the diffs of pairs, and returns its folder.
func writeComparing(t *testing.T, runs []*run.Run, pairs ...config.Pair) string {
	t.Helper()
	c := config.Default()
	c.Charts.Runtime, c.Compare.Pairs = config.RuntimeNone, pairs
	s, err := New(Input{Config: c, Runs: runs})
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

// outlines is a script that lists every element, attribute and text of a diff,
// once from its prebuilt page and once as the browser makes it.
const outlines = `(async (page, a, b) => {
	const outline = (node) => {
		if (node instanceof Text) return node.data.trim() ? [node.data.trim()] : [];
		const attributes = [...node.attributes].map(({name, value}) => {
			if (name === "data-options") value = JSON.stringify(JSON.parse(value).series.map((s) => s.data.map((d) => d.name)));
			return name + "=" + (node.matches(".swap") ? "" : value);
		});
		return ["<" + [node.localName, ...attributes.sort()].join(" ") + ">", ...[...node.childNodes].flatMap(outline), "</>"];
	};
	const prebuilt = new DOMParser().parseFromString(await (await fetch(page)).text(), "text/html");
	for (const id of [a, b]) if (!diffSources.has(id)) await loadScript("../runs/" + id + "/compare.js");
	const made = diffElements(diffing.diff(diffSources.get(a), diffSources.get(b), 5), "../");
	return [[...prebuilt.querySelector("main").children].flatMap(outline), made.flatMap(outline)];
})(%q, %q, %q)`

func TestTheBrowserMakesTheSameDiffAsGo(t *testing.T) {
	tab := browser.New(t)
	runs := threeRuns()
	for seed := range 100 {
		r := comparetest.Runs().Example(seed)
		r.ID = fmt.Sprintf("z%03d", seed)
		runs = append(runs, r)
	}
	var pairs []config.Pair
	for i, r := range runs {
		for _, step := range []int{1, 2, 7, len(runs) - 1} {
			pairs = append(pairs, config.Pair{A: r.ID, B: runs[(i+step)%len(runs)].ID})
		}
	}
	tab.Open(browser.Serve(t, writeComparing(t, runs, pairs...)) + comparePath)

	var all strings.Builder
	for _, pair := range pairs {
		both := browser.Eval[[2][]string](tab, fmt.Sprintf(outlines, pairName(pair.A, pair.B)+".html", pair.A, pair.B))
		if want, got := both[0], both[1]; !slices.Equal(got, want) {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			near := func(list []string) []string { return list[max(0, at-6):min(len(list), at+6)] }
			t.Fatalf("%v:\nGo      %q\nbrowser %q", pair, near(want), near(got))
		}
		all.WriteString(strings.Join(both[1], ""))
	}
	for _, sign := range []string{
		"Regression", "Improvement", "No regression", "No change", "Within noise", "Too noisy to judge", "Not comparable",
		"Lost: ", "Gained: ", "Suspect", "noise ", "req/s",
		"models differ", "power limits differ", "tools differ", "output lengths differ", "workloads differ", "prompt cache was",
		"against Context", "against Requests", "KV cache holds", "Ports, paths", "one run only", " added, ", " removed, ", "<b>Large</b>",
	} {
		if !strings.Contains(all.String(), sign) {
			t.Errorf("no pair shows %q, so the test does not cover it", sign)
		}
	}
}

func TestChoosingTwoRunsFromDisk(t *testing.T) {
	tab := browser.New(t)
	dir := writeComparing(t, threeRuns())
	says := func(text string) {
		t.Helper()
		tab.Wait(`document.querySelector(".diff-lead h1")?.textContent.includes(` + browser.Quote(text) + `)`)
	}
	tab.Open(browser.FileURL(dir, comparePath))
	for field, words := range map[string]string{"a": "3090 THIRD", "b": "small firs"} {
		tab.Click("#run-" + field)
		tab.Fill("#run-"+field, words)
		tab.Wait(`document.querySelectorAll("#runs-` + field + `:not([hidden]) [data-id]").length === 1`)
		tab.Click("#runs-" + field + " [data-id]")
	}
	const forwards = "With max-num-seqs changed from 32 to 64, prefill is 23.1% slower over 5 cells and decode is 23.1% slower over 30 cells; 5 cells are gained."
	says(forwards)

	tab.Reload()
	says(forwards)
	loaded := browser.Eval[[]string](tab, `[...document.scripts].map((s) => s.getAttribute("src")).filter((src) => !src.includes("assets/")).sort()`)
	if want := []string{"../runs/first/compare.js", "../runs/third/compare.js"}; !slices.Equal(loaded, want) {
		t.Errorf("loaded %q, want %q", loaded, want)
	}

	tab.Click("#decode label:nth-of-type(3)")
	tab.Click(".swap")
	says("decode is 30.0% faster over 30 cells; 5 cells are lost.")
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

func TestFromTheHomePageToADiff(t *testing.T) {
	tab := browser.New(t)
	tab.Open(browser.Serve(t, writeComparing(t, threeRuns())) + "index.html")
	tab.Fill("[name=q]", "ir") // first and third
	tab.Wait(`document.querySelectorAll("#runs [type=checkbox]").length === 2`)
	tab.Click("[type=checkbox][value=first]")
	tab.Click("[type=checkbox][value=third]")
	tab.Click(`a[href^="compare/index.html?"]`)
	const shown = `document.querySelector(".diff-lead h1")?.textContent.includes("decode is 30.0% faster over 30 cells; 5 cells are lost")`
	tab.Wait(shown)
	tab.Reload()
	tab.Wait(shown)
}

func TestComparisonPagesPassTheAudit(t *testing.T) {
	tab := browser.New(t)
	address := browser.Serve(t, writeComparing(t, threeRuns()))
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
