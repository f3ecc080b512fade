package generator_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"benchsite/generator"
	"benchsite/internal/browser"
	"benchsite/internal/filetree"
	"benchsite/internal/needs"
)

const referencePage = "runs/nemotron-9b-rtx3090/index.html"

// buildExample builds the example site's results and content, with further
// files laid over them, and returns the output folder.
func buildExample(t *testing.T, more filetree.Tree) string {
	t.Helper()
	dir := t.TempDir()
	for _, folder := range []string{"results", "content"} {
		if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(needs.Root(), folder))); err != nil {
			t.Fatal(err)
		}
	}
	filetree.Write(t, dir, filetree.Tree{"benchsite.toml": "[charts]\nruntime = 'none'\n"})
	filetree.Write(t, dir, more)
	return buildStrictly(t, dir)
}

func buildStrictly(t *testing.T, dir string) string {
	t.Helper()
	var stderr strings.Builder
	err := generator.Build(t.Context(), generator.BuildOptions{Site: dir, Strict: true, Streams: generator.Streams{Stderr: &stderr}})
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("build: %v\n%s", err, &stderr)
	}
	return filepath.Join(dir, "public")
}

func withLocalECharts(t *testing.T) filetree.Tree {
	t.Helper()
	script, err := os.ReadFile(needs.NPMFile(t, "echarts/dist/echarts.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	return filetree.Tree{"benchsite.toml": "[charts]\nruntime = 'echarts.js'\n", "echarts.js": string(script)}
}

func TestRunPageReadsWithoutScriptsFromDisk(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	tab.DisableScripts()
	tab.Open(browser.FileURL(buildExample(t, nil), referencePage))

	if text := tab.Text("#decode"); !strings.Contains(text, "1,682.1") || strings.Contains(text, "26.2") {
		t.Errorf("the matrix at first reads %q", text)
	}
	tab.Click("#decode .switch label:nth-of-type(2)")
	if text := tab.Text("#decode"); strings.Contains(text, "1,682.1") || !strings.Contains(text, "26.2") {
		t.Errorf("the matrix per request reads %q", text)
	}
	if drawn := browser.Eval[int](tab, `[...document.querySelectorAll(".plot .line")].filter((l) => l.getBoundingClientRect().width > 20).length`); drawn != 4*5 {
		t.Errorf("%d lines are drawn, want 5 in each of 4 charts", drawn)
	}
	if buttons := browser.Eval[int](tab, `[...document.querySelectorAll("button")].filter((b) => b.checkVisibility()).length`); buttons > 0 {
		t.Errorf("%d buttons show that cannot work", buttons)
	}
	if errors := tab.Errors(); errors != nil {
		t.Error(errors)
	}
}

func TestChartsBecomeInteractive(t *testing.T) {
	t.Parallel()
	files := withLocalECharts(t)
	tab := browser.New(t)
	out := buildExample(t, files)
	for _, address := range []string{browser.FileURL(out, referencePage), browser.Serve(t, out) + referencePage} {
		tab.Open(address)
		if browser.Eval[bool](tab, `"echarts" in window`) {
			t.Error("ECharts was loaded before any chart was in view")
		}
		browser.Eval[bool](tab, `document.querySelector("#charts").scrollIntoView(); true`)
		tab.Wait(`document.querySelectorAll(".plot.live canvas").length === 4`)

		tab.Click(".plot.live canvas") // The middle of the first chart is 8 requests.
		tab.Wait(`document.querySelector(".tooltip")`)
		if got := strings.Join(strings.Fields(tab.Text(".tooltip")), " "); got != "Requests at once: 8 ● 0 context 543.5 tok/s ● 16K context 489.5 tok/s ● 32K context 442.1 tok/s" {
			t.Errorf("the tooltip reads %q", got)
		}
		tab.Click(".legend button")
		tab.Wait(`echarts.getInstanceByDom(document.querySelector(".plot > div")).getOption().series[0].data.length === 0`)
	}
	tab.Audit() // It also has the console of both visits.
}

func TestChartsStayWhenEChartsCannotLoad(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	out := buildExample(t, withLocalECharts(t))
	scripts, _ := filepath.Glob(filepath.Join(out, "assets", "echarts.*"))
	if len(scripts) != 1 || os.Remove(scripts[0]) != nil {
		t.Fatalf("cannot remove %q", scripts)
	}
	tab.Open(browser.Serve(t, out) + referencePage)
	browser.Eval[bool](tab, `document.querySelector("#charts").scrollIntoView(); true`)
	tab.Wait(`performance.getEntriesByType("resource").some(({name}) => name.includes("echarts"))`)
	tab.Click(".legend button")
	if shown := browser.Eval[int](tab, `[...document.querySelector(".plot:not(.live)").querySelectorAll("g.series")].filter((g) => getComputedStyle(g).display !== "none").length`); shown != 4 {
		t.Errorf("%d lines show, want the 4 that were not turned off", shown)
	}
}

func TestRunPageControls(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	tab.Open(browser.Serve(t, buildExample(t, nil)) + referencePage)

	const column = `[...document.querySelectorAll("#measurements tbody tr")].map((row) => row.cells[4].textContent)`
	tab.Click("#measurements th:nth-child(5) button")
	if totals := browser.Eval[[]string](tab, column); totals[0] != "70.7" || totals[26] != "5,757.0" || totals[27] != "—" {
		t.Errorf("rising: %q", totals)
	}
	tab.Click("#measurements th:nth-child(5) button")
	if totals := browser.Eval[[]string](tab, column); totals[0] != "5,757.0" || totals[44] != "—" {
		t.Errorf("falling: %q", totals)
	}

	browser.Eval[bool](tab, `navigator.clipboard.writeText = async (text) => { window.copied = text }; true`)
	tab.Click("#launch button")
	if copied := browser.Eval[string](tab, "copied"); !strings.Contains(copied, "595.99.02\nvllm serve RedHatAI/") || !strings.HasSuffix(copied, " --trust-remote-code") {
		t.Errorf("copied %q", copied)
	}

	tab.SetScheme("light")
	tab.Click(".scheme")
	tab.Reload()
	if colour := browser.Eval[string](tab, "getComputedStyle(document.documentElement).backgroundColor"); colour != "rgb(14, 17, 22)" {
		t.Errorf("after choosing dark the page is %s", colour)
	}
}

// layoutShift is the sum of the shifts that the open page has had.
const layoutShift = `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => {
	const observer = new PerformanceObserver(() => {});
	observer.observe({type: "layout-shift", buffered: true});
	done(observer.takeRecords().reduce((sum, {value}) => sum + value, 0));
})))`

func TestRunPageIsLightAndStill(t *testing.T) {
	t.Parallel()
	out := buildExample(t, nil)
	files := filetree.Read(t, out)
	size := gzipSize(files[referencePage])
	assets := regexp.MustCompile(`assets/[^"]+`).FindAllString(files[referencePage], -1)
	for _, asset := range assets {
		size += gzipSize(files[asset])
	}
	if t.Logf("%d bytes gzipped with %d assets", size, len(assets)); size > 50_000 || len(assets) < 3 {
		t.Error("want a stylesheet, scripts and under 50 KB")
	}

	tab := browser.New(t)
	address := browser.Serve(t, buildExample(t, withLocalECharts(t))) + referencePage
	for _, width := range []int64{390, 1280} {
		tab.Resize(width, 8000) // All of the page is in view.
		tab.Open(address)
		tab.Wait(`document.querySelectorAll(".plot.live").length === 4`)
		if shift := browser.Eval[float64](tab, layoutShift); shift > 1e-5 { // Above a rounding of pixels.
			t.Errorf("at %d px the layout shifts by %v", width, shift)
		}
	}
}

func gzipSize(content string) int {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = w.Write([]byte(content)) // A buffer takes everything.
	_ = w.Close()
	return buf.Len()
}

func TestEveryKindOfPagePassesTheAudit(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	address := browser.Serve(t, buildExample(t, filetree.Tree{
		"results/bare.json": `{"schema": 1, "measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": 50}]}`,
		"results/rough.json": `{"schema": 1, "title": "` + strings.Repeat("Unbroken", 12) + `", "tags": ["a"], "warnings": ["It rained."],
			"model": {"name": "NVIDIA-Nemotron-Nano-9B-v2-FP8-dynamic"}, "hardware": {"gpu": "rtx 3090", "detected": ["gpu"]},
			"launch": {"settings": [{"name": "threads", "value": "8"}]}, "measurements": [
			{"phase": "prefill", "context": 1024, "cached_tokens": 512, "concurrency": 1, "status": "suspect", "reason": "short prompt", "total_tps": 900},
			{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": 50, "per_request_tps": 50},
			{"phase": "decode", "context": 0, "concurrency": 2, "status": "suspect", "reason": "queued", "total_tps": 70},
			{"phase": "decode", "context": 0, "concurrency": 4, "status": "error", "reason": "HTTP 500"},
			{"phase": "decode", "context": 0, "concurrency": 8, "status": "not_run"},
			{"phase": "end_to_end", "context": 99, "output_length": 9, "request_rate": 1, "status": "valid", "total_tps": 9, "ttft_ms": 20},
			{"phase": "end_to_end", "context": 99, "output_length": 9, "request_rate": 2, "status": "valid", "total_tps": 18, "ttft_ms": 9000}]}`,
	}))
	for _, page := range []string{
		"index.html", "runs/bare/index.html", "runs/rough/index.html", "reading-the-numbers.html",
		"models/index.html", "hardware/rtx-3090/index.html", "404.html",
	} {
		tab.Open(address + page)
		tab.Wait(`!document.querySelector("[aria-busy=true]")`)
		tab.Audit()
	}
}
