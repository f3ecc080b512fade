package generator_test

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/filetree"
	"benchsite/internal/linkcheck"
	"benchsite/internal/synthetic"
)

// listedRun is a run.json with decode cells at 1 and 4 requests.
func listedRun(gpu, engine, status string, one, four float64) string {
	return fmt.Sprintf(`{"schema": 1, "tool": {"name": "rod"}, "model": {"name": "m"}, "hardware": {"gpu": %q}, "engine": {"name": %q}, "measurements": [
		{"phase": "prefill", "context": 8192, "concurrency": 1, "status": "valid", "total_tps": 5000},
		{"phase": "decode", "context": 0, "concurrency": 1, "status": %q, "reason": "x", "total_tps": %v, "per_request_tps": %[4]v},
		{"phase": "decode", "context": 0, "concurrency": 4, "status": "valid", "total_tps": %v, "per_request_tps": %v}]}`,
		gpu, engine, status, one, four, four/4)
}

func buildListedRuns(t *testing.T) string {
	dir := t.TempDir()
	filetree.Write(t, dir, filetree.Tree{
		"benchsite.toml":    "[charts]\nruntime = 'none'\n",
		"results/ant.json":  listedRun("NVIDIA GeForce RTX 3090", "vLLM", "valid", 100, 200),
		"results/bee.json":  listedRun("rtx 3090", "vllm", "valid", 104, 300),
		"results/cat.json":  listedRun("RTX 3090 Ti", "sglang", "valid", 80.25, 400),
		"results/dog.json":  listedRun("RTX 3090", "sglang", "suspect", 999, 100),
		"results/asp.json":  `{"schema": 1, "measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "status": "suspect", "reason": "x", "total_tps": 2}]}`,
		"results/eel.json":  `{"schema": 1, "tags": ["wet"], "tool": {"name": "net"}, "measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": 9}]}`,
		"results/frog.json": `{"schema": 1, "measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": 1}]}`,
	})
	return buildStrictly(t, dir)
}

// waitForRows waits until the home page lists these ids. Those that are folded away have a minus.
func waitForRows(tab *browser.Tab, want string) {
	tab.Wait(`[...document.querySelectorAll("#listing input")].map((box) => (box.closest("details") ? "-" : "") + box.value).join(" ") === ` + browser.Quote(want))
}

func TestHomePageFiltersAndOpensADiff(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	tab.Open(browser.FileURL(buildListedRuns(t), "index.html"))
	waitForRows(tab, "ant bee cat dog eel frog -asp")
	tab.Fill("[name=q]", "WET")
	waitForRows(tab, "eel")
	tab.Fill("[name=q]", "")
	tab.Fill("[name=gpu]", "rtx-3090")
	tab.Click("[data-sort=engine]")
	tab.Click("input[value=ant]")
	tab.Click("input[value=bee]")
	tab.Reload()
	waitForRows(tab, "dog ant bee")
	tab.Audit()

	tab.Click(".ticked a")
	const showsTheDiff = `location.search === "?a=ant&b=bee" && document.querySelector("main").innerText.includes("+50.0%")`
	tab.Wait(showsTheDiff)
	tab.Reload()
	tab.Wait(showsTheDiff)
	if errors := tab.Errors(); errors != nil {
		t.Error(errors)
	}
}

func TestHomePageListsTheSameWithAndWithoutScripts(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	address := browser.Serve(t, buildListedRuns(t)) + "index.html"
	tab.Open(address)
	tab.Wait(`document.querySelector("#listing input")`)
	drawn := strings.Fields(tab.Text("#listing"))
	tab.DisableScripts()
	tab.Open(address)
	if static := strings.Fields(tab.Text("#listing")); !slices.Equal(static, drawn) {
		t.Errorf("static %q\ndrawn  %q", static, drawn)
	}
}

func TestAShortListHasFiltersOnlyWhenItIsFiltered(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	filetree.Write(t, dir, filetree.Tree{
		"benchsite.toml":   "[charts]\nruntime = 'none'\n",
		"results/ant.json": listedRun("RTX 3090", "vllm", "valid", 100, 200),
		"results/bee.json": listedRun("RTX 3090", "vllm", "valid", 150, 300),
		"results/cat.json": `{"schema": 1, "model": {"name": "other"}, "settings": [{"name": "pcie", "value": "x4"}],
			"measurements": [{"phase": "decode", "context": 4096, "concurrency": 2, "total_tps": 9}]}`,
	})
	out, tab := buildStrictly(t, dir), browser.New(t)
	home := browser.FileURL(out, "index.html")
	tab.Open(home)
	waitForRows(tab, "ant bee cat")
	tab.Wait(`!document.querySelector("#finder").checkVisibility()`)
	tab.Open(home + "?pcie=x4")
	waitForRows(tab, "cat")
	tab.Open(home + "?model=gone")
	tab.Wait(`document.querySelector("[name=model]").selectedOptions[0]?.text === "gone (0)" && document.querySelector("#listing").textContent.startsWith("No run matches")`)

	tab.Open(browser.FileURL(out, "models/m/index.html"))
	tab.Click("#runs .actions a")
	waitForRows(tab, "ant bee")
	tab.Wait(`document.querySelector("#finder").checkVisibility()`)
}

func TestBackReturnsToTheRowThatWasOpened(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	synthetic.Site(t, dir, 230)
	tab := browser.New(t)
	tab.Open(browser.Serve(t, buildStrictly(t, dir)) + "index.html")
	tab.Click("#listing .more")
	const row = `#listing tbody tr:nth-child(225) a`
	tab.Click(row)
	tab.Wait(`location.pathname.includes("/runs/")`)
	browser.Eval[bool](tab, `(history.back(), true)`)
	tab.Wait(`(({top} = {top: -1}) => top >= 0 && top < innerHeight)(document.querySelector("` + row + `")?.getBoundingClientRect())`)
}

func TestSpellingsShareAPageAndCardsDoNot(t *testing.T) {
	t.Parallel()
	files := filetree.Read(t, buildListedRuns(t))
	for page, want := range map[string]string{"hardware/rtx-3090": "ant bee dog", "hardware/rtx-3090-ti": "cat", "engines/vllm": "ant bee"} {
		listed := slices.DeleteFunc([]string{"ant", "bee", "cat", "dog", "eel"}, func(id string) bool {
			return !strings.Contains(files[page+"/index.html"], "runs/"+id+"/")
		})
		if got := strings.Join(listed, " "); got != want {
			t.Errorf("%s lists %q, want %q", page, got, want)
		}
	}
}

func TestLongListsArePagedAndReachEveryRun(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	synthetic.Site(t, dir, 210)
	site := os.DirFS(buildStrictly(t, dir))
	report, err := linkcheck.Check(site)
	if err != nil || len(report.Broken) > 0 || slices.ContainsFunc(report.Orphans, func(page string) bool { return page != "404.html" }) {
		t.Errorf("%v; broken %q; unreachable %q", err, report.Broken, report.Orphans)
	}
	for page, want := range map[string]int{"index.html": 200, "page-2.html": 10} {
		content, _ := fs.ReadFile(site, page)
		_, listing, _ := strings.Cut(string(content), "listing")
		if got := strings.Count(listing, `href="runs/`); got != want {
			t.Errorf("%s lists %d runs, want %d", page, got, want)
		}
	}
}

func TestANewRunLeavesThePagesOfUnrelatedRunsAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	results := filetree.Tree{}
	build := func(ids ...string) string {
		for _, id := range ids {
			results["results/"+id+".json"] = listedRun("RTX 3090", "vllm", "valid", float64(100+len(results)), 200)
		}
		filetree.Write(t, dir, results)
		return filetree.Read(t, buildStrictly(t, dir))["runs/ant/index.html"]
	}
	if before, after := build("ant", "bee"), build("cat"); before != after || !strings.Contains(after, "hardware/rtx-3090/") {
		t.Error("a third run changed the first one's page, or that page lacks the link to its GPU")
	}
}
