package generator_test

import (
	"encoding/xml"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/filetree"
	"benchsite/internal/linkcheck"
)

// launchedRun is a run.json with cells at 1 and 8 requests.
func launchedRun(model, version, date, flags string, one, eight float64) string {
	return fmt.Sprintf(`{"schema": 1, "date": %q, "model": {"name": %q}, "hardware": {"gpu": "RTX 3090"}, "engine": {"version": %q},
		"launch": {"command": %q}, "measurements": [
		{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": %v, "per_request_tps": %[5]v},
		{"phase": "decode", "context": 0, "concurrency": 8, "status": "valid", "total_tps": %v}]}`,
		date, model, version, "vllm serve m "+flags, one, eight)
}

// buildTunedSite builds a grid of two settings, an upgrade that hurt, and a
// run in which two flags changed at once.
func buildTunedSite(t *testing.T, files filetree.Tree) string {
	const model, speculate = `<img src=x>&"`, ` --speculative-config '{"method": "mtp", "num_speculative_tokens": 3}'`
	dir := t.TempDir()
	files["benchsite.toml"] = "base_url = 'https://example.org/b/'\n" + files["benchsite.toml"]
	filetree.Write(t, dir, files)
	filetree.Write(t, dir, filetree.Tree{
		"results/dcp1.json":     launchedRun(model, "0.9.0", "2026-01-01", "-dcp 1", 100, 400),
		"results/dcp2.json":     launchedRun(model, "0.9.0", "2026-01-02", "--decode-context-parallel-size=2 --port 1", 90, 360),
		"results/dcp1-mtp.json": launchedRun(model, "0.9.0", "2026-01-03", "-dcp 1"+speculate, 150, 440),
		"results/dcp2-mtp.json": launchedRun(model, "0.9.0", "2026-01-04", speculate+" -dcp 2", 135, 396),
		"results/upgrade.json":  launchedRun(model, "0.10.0", "2026-02-01", "-dcp 1", 80, 320),
		"results/tuned.json":    launchedRun(model, "0.10.0", "2026-03-01", "-dcp 1 --enforce-eager --block-size 32", 70, 300),
	})
	return buildStrictly(t, dir)
}

func wantText(t *testing.T, tab *browser.Tab, selector string, fragments ...string) {
	t.Helper()
	text := tab.Text(selector)
	for _, fragment := range fragments {
		if !strings.Contains(text, fragment) {
			t.Errorf("%s lacks %q:\n%s", selector, fragment, text)
		}
	}
}

func TestEffectsAndHistoryPages(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	out := buildTunedSite(t, withLocalECharts(t))
	if links, err := linkcheck.Check(os.DirFS(out)); err != nil || len(links.Broken) > 0 {
		t.Errorf("broken links: %v %q", err, links.Broken)
	}
	address := browser.Serve(t, out)

	tab.Open(address + "effects/index.html")
	wantText(t, tab, "main",
		"speculative-config", "as the mean of 2 pairs on one setup, all of which agree", "from +10.0% at 8 requests to +50.0% at 1 request.",
		"decode-context-parallel-size", "Decode is 10.0% slower with 2 than with 1", `<img src=x>&" on RTX 3090`)
	wantText(t, tab, "#together", "block-size not set → 32; enforce-eager not set → true", "cannot be pinned on one setting")
	tab.Audit()
	tab.Click(".effect summary")
	tab.Click(".pairs a")
	tab.Wait(`location.pathname.includes("/compare/") && document.querySelector("main").innerText.includes("+50.0%")`)

	tab.Open(address + "history/index.html")
	wantText(t, tab, "#regressions", "Decode −20.0% over 2 cells", "Engine version 0.9.0 → 0.10.0")
	wantText(t, tab, "#setup-1 table", "▼ Regression", "320.0")
	if rings := browser.Eval[int](tab, `document.querySelectorAll("#setup-1 .ring").length`); rings != 2 {
		t.Errorf("the chart rings %d points, want both of the regression", rings)
	}
	tab.Wait(`document.querySelector(".plot").scrollIntoView() ?? document.querySelector(".plot.live")`)
	tab.Audit()
}

func TestCostNamesItsDenominatorAndNeedsAMeasurement(t *testing.T) {
	t.Parallel()
	costed := func(hardware, power string) string {
		return `{"schema": 1, "hardware": {` + hardware + `}, "measurements": [
			{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": 250` + power + `}]}`
	}
	dir := t.TempDir()
	filetree.Write(t, dir, filetree.Tree{
		"results/metered.json": costed(`"price_per_hour": 1.8`, `, "power_w": 400`),
		"results/limited.json": costed(`"power_limit_w": 400`, ""),
	})
	files := filetree.Read(t, buildStrictly(t, dir))
	for _, text := range []string{">0.625", ">2.00", "over the energy that the GPUs were measured to draw", "price per hour over the millions of output tokens"} {
		if !strings.Contains(files["runs/metered/index.html"], text) || strings.Contains(files["runs/limited/index.html"], text) {
			t.Errorf("%q is not on the metered run's page alone", text)
		}
	}
}

func TestFeed(t *testing.T) {
	t.Parallel()
	files := filetree.Read(t, buildTunedSite(t, filetree.Tree{"results/undated.json": launchedRun("other", "1", "", "", 1, 1)}))
	var feed struct {
		Updated string `xml:"updated"`
		Entries []struct {
			ID    string `xml:"id"`
			Title string `xml:"title"`
		} `xml:"http://www.w3.org/2005/Atom entry"`
	}
	if err := xml.Unmarshal([]byte(files["feed.xml"]), &feed); err != nil {
		t.Fatal(err)
	}
	var ids []string
	for _, entry := range feed.Entries {
		ids = append(ids, strings.NewReplacer("https://example.org/b/runs/", "", "/index.html", "").Replace(entry.ID))
	}
	want := []string{"tuned", "upgrade#regression", "upgrade", "dcp2-mtp", "dcp1-mtp", "dcp2", "dcp1", "undated"}
	if !slices.Equal(ids, want) || feed.Updated != "2026-03-01T00:00:00Z" {
		t.Fatalf("the feed of %s lists %q, want %q", feed.Updated, ids, want)
	}
	if title := feed.Entries[1].Title; title != `Regression: <img src=x>&" on RTX 3090, vLLM, Engine version 0.9.0 → 0.10.0` {
		t.Errorf("the regression's title is %q", title)
	}
	if !strings.Contains(files["index.html"], `href="feed.xml"`) {
		t.Error("the home page does not link the feed")
	}
	if _, ok := filetree.Read(t, buildListedRuns(t))["feed.xml"]; ok {
		t.Error("a site without a base URL has a feed")
	}
}
