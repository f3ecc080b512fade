package generator_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
		"results/eel.json":  `{"schema": 1, "tags": ["wet"], "tool": {"name": "net"}, "measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": 9}]}`,
		"results/frog.json": `{"schema": 1, "measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": 1}]}`,
	})
	return buildStrictly(t, dir)
}

// waitForRows waits until the home page lists these ranks and ids.
func waitForRows(tab *browser.Tab, want string) {
	tab.Wait(`[...document.querySelectorAll("#listing tbody tr")].map((row) =>
		(row.querySelector(".badge")?.textContent ?? "-") + row.querySelector("input").value).join(" ") === ` + browser.Quote(want))
}

func TestHomePageFiltersRanksAndOpensADiff(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	tab.Open(browser.FileURL(buildListedRuns(t), "index.html"))
	waitForRows(tab, "=1bee =1ant 3cat 4eel 5frog -dog")
	if got := tab.Text("#listing .notice"); !strings.Contains(got, "mixes 2 benchmark tools") {
		t.Errorf("the caveat reads %q", got)
	}

	tab.Fill("[name=q]", "WET")
	waitForRows(tab, "1eel")
	tab.Wait(`!document.querySelector("#listing .notice")`)
	tab.Fill("[name=q]", "")
	tab.Fill("[name=gpu]", "rtx-3090")
	tab.Fill("[name=load]", "4 requests")
	waitForRows(tab, "1bee 2ant 3dog")
	tab.Click("[data-sort=total]")
	waitForRows(tab, "3dog 2ant 1bee")
	tab.Click("input[value=ant]")
	tab.Click("input[value=bee]")

	tab.Reload()
	waitForRows(tab, "3dog 2ant 1bee")
	if got := browser.Eval[string](tab, `[...document.querySelectorAll("#finder > .fields select")].map((s) => s.value).join()`); got != ",rtx-3090,,,Decode,0,4 requests" {
		t.Errorf("after a reload the fields read %q", got)
	}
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
	tab.Wait(`document.querySelector("#listing").ariaBusy === "false"`)
	drawn := strings.Fields(tab.Text("#listing"))
	tab.DisableScripts()
	tab.Open(address)
	if static := strings.Fields(tab.Text("#listing")); !slices.Equal(static, slices.DeleteFunc(drawn, func(word string) bool { return word == "↓" })) {
		t.Errorf("static %q\ndrawn  %q", static, drawn)
	}
}

func TestTheOverviewAndTheListAgreeOnTies(t *testing.T) {
	t.Parallel()
	dir, files := t.TempDir(), filetree.Tree{"benchsite.toml": "[charts]\nruntime = 'none'\n"}
	for id, figures := range map[string]string{
		"ant": `"total_tps": 100`,
		"bee": `"repeats": [{"total_tps": 84}, {"total_tps": 90}, {"total_tps": 96}]`,
		"cat": `"total_tps": 70`,
	} {
		files["results/"+id+".json"] = fmt.Sprintf(`{"schema": 1, "model": {"name": "m"}, "engine": {"name": %q},
			"measurements": [{"phase": "decode", "context": 0, "concurrency": 1, %s}]}`, id, figures)
	}
	filetree.Write(t, dir, files)
	tab := browser.New(t)
	address := browser.Serve(t, buildStrictly(t, dir)) + "index.html"
	tab.Open(address)
	waitForRows(tab, "=1ant =1bee 3cat")
	tab.DisableScripts()
	tab.Open(address)
	const marks = `[...document.querySelectorAll(".overview td.best, #listing .badge")].map((mark) => mark.textContent.match(/=?[\d.]+/)).join(" ")`
	if got, want := browser.Eval[string](tab, marks), "100.0 90.0 =1 =1 3"; got != want {
		t.Errorf("the best of the overview and the ranks are %q, want %q", got, want)
	}
}

func TestModelsAreRankedOnlyWhenAskedAndAtCellsTheyHave(t *testing.T) {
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
	waitForRows(tab, "-ant -bee -cat")
	for address, want := range map[string]string{
		"?model=other": "1cat", "?model=other&at=decode-0-1": "1cat", "?pcie=x4": "1cat",
		"?model=m&sort=ttft": "1bee 2ant", "?at=decode-0-1": "1bee 2ant -cat",
	} {
		tab.Open(home + address)
		waitForRows(tab, want)
	}
	if head := tab.Text("#listing thead"); strings.Contains(head, "TTFT") {
		t.Errorf("an empty column is shown: %s", head)
	}
	tab.Open(home + "?model=gone")
	tab.Wait(`document.querySelector("[name=model]").selectedOptions[0]?.text === "gone (0)" && document.querySelector("#listing h2").textContent === "No run matches"`)

	tab.Open(browser.FileURL(out, "models/m/index.html"))
	tab.Click("#runs .actions a")
	tab.Wait(`location.search === "?at=decode-0-1&model=m"`)
	waitForRows(tab, "1bee 2ant")
	if err := os.Remove(filepath.Join(out, "data/rank/decode-0-4.js")); err != nil {
		t.Fatal(err)
	}
	tab.Fill("[name=load]", "4 requests")
	tab.Wait(`/^The figures for .* could not be loaded/.test(document.querySelector("#listing").textContent)`)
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
	if page := files["models/m/index.html"]; !strings.Contains(page, "Speed frontier") || strings.Contains(page, "999.0 tok/s") {
		t.Error("the model's page lacks the frontier, or charts a suspect cell")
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
