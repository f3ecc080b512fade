package generator_test

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/filetree"
)

// openExplore returns the page's address without its query.
func openExplore(t *testing.T, site, query string) (*browser.Tab, string) {
	tab := browser.New(t)
	page := browser.FileURL(buildStrictly(t, site), "explore/index.html")
	tab.Open(page + query)
	tab.Wait(answered)
	return tab, page
}

func TestExploreMenusLoosenOnlyWhatIsInTheWay(t *testing.T) {
	t.Parallel()
	tab, _ := openExplore(t, variedSite(t, nil), "?rows=model&columns=engine&keep=best&model=Ant-8B&phase=decode&context=0&load=1")
	for _, step := range []struct{ menu, value, has, lacks, said string }{
		{"[name=across]", "hardware", "model=Ant-8B", "engine", ""},
		{"[name=across]", "metric", "metric=total_tps,", "hardware", ""},
		{"[name=across]", "engine", "metric=total_tps", "total_tps,", ""},
		{"[data-filter=phase]", "prefill", "model=Ant-8B phase=prefill load=1", "context", "Cleared Context (0) to show this."},
		{"[name=across]", "load", "model=Ant-8B", "load=1", "Cleared Load (1 request) to show this."},
	} {
		tab.Fill(step.menu, step.value)
		tab.Wait(answered)
		command, said := tab.Text("#as-command"), tab.Text("#cleared")
		if !strings.Contains(command, step.has) || strings.Contains(command, step.lacks) || said != step.said || browser.Eval[bool](tab, `!document.querySelector("#answer td a")`) {
			t.Errorf("%s: %s\n%s\n%s", step.value, command, said, tab.Text("#answer"))
		}
	}
	tab.Audit()
}

func TestExploreIgnoresTrackingButNotMisspellings(t *testing.T) {
	t.Parallel()
	tab, page := openExplore(t, variedSite(t, nil), "")
	for query, want := range map[string]string{
		"?fbclid=x":                  tab.Text("#answer"),
		"?utm_source=x&rows=model":   "Ant-8B",
		"?utm_source=x&colums=model": "There is no dimension “colums”",
	} {
		tab.Open(page + query)
		tab.Wait(answered)
		if got := tab.Text("#answer"); !strings.Contains(got, want) || strings.Contains(tab.Text("#as-link"), "=x") {
			t.Errorf("%s gives %s", query, got)
		}
	}
}

// saved clicks a button, and applies a JavaScript function to the file that it saves.
func saved(tab *browser.Tab, button, read string) string {
	return browser.Eval[string](tab, `new Promise((resolve) => {
		HTMLAnchorElement.prototype.click = () => {};
		URL.createObjectURL = resolve;
		document.querySelector("`+button+`").click();
	}).then(`+read+`)`)
}

func TestExploreSearchesRowsThatAreNotShownYet(t *testing.T) {
	t.Parallel()
	dir, tree := t.TempDir(), filetree.Tree{"benchsite.toml": "[charts]\nruntime = 'none'\n"}
	for i := range 20 {
		tree["results/r"+strconv.Itoa(10+i)+".json"] = listedRun("GPU n"+strconv.Itoa(10+i), "vllm", "valid", float64(100+i), 200)
	}
	filetree.Write(t, dir, tree)
	tab, _ := openExplore(t, dir, "?rows=hardware,load&columns=run")
	if got := tab.Text("#answer tbody"); strings.Contains(got, "n29") {
		t.Fatalf("the last row is shown at first: %s", got)
	}
	tab.Fill(".grid-tools [type=search]", "n29")
	if got := tab.Text("#answer tbody"); !strings.Contains(got, "119") || strings.Contains(got, "n10") || strings.Contains(tab.Text("#answer"), "Show all") {
		t.Errorf("filtered, it reads %s", tab.Text("#answer"))
	}
}

func TestWhatExploreShowsIsInItsLinkAndItsFiles(t *testing.T) {
	t.Parallel()
	tab, page := openExplore(t, variedSite(t, nil), "?rows=label,model,hardware&columns=engine,version&context=0&load=1&keep=best")
	tab.Click(".grid thead tr:last-child th:nth-child(3) button")
	tab.Fill(".grid-tools [type=search]", "=1+1")
	tab.Click(".grid-tools summary")
	tab.Click(".grid-tools [type=checkbox]")
	want := tab.Text(".grid")
	tab.Open(tab.Text("#as-link"))
	tab.Wait(answered)
	if got := tab.Text(".grid"); got != want {
		t.Errorf("the link gives\n%s\nand not\n%s", got, want)
	}
	shown := browser.Eval[[][]string](tab, `[...document.querySelectorAll(".grid tbody tr")].map((r) => [...r.querySelectorAll("td:not([hidden])")].map((c) => c.querySelector("a")?.textContent ?? ""))`)
	records, err := csv.NewReader(strings.NewReader(saved(tab, "#save-csv", "(file) => file.text()"))).ReadAll()
	if err != nil || len(shown) < 2 || len(records) != len(shown)+1 {
		t.Fatalf("the page has %q, and the CSV %q: %v", shown, records, err)
	}
	markdown := browser.Eval[string](tab, `new Promise((resolve) => { navigator.clipboard.writeText = resolve; document.querySelector("#copy-markdown").click(); })`)
	lines := slices.DeleteFunc(strings.Split(markdown, "\n"), func(line string) bool { return !strings.HasPrefix(line, "|") })[2:]
	if len(lines) != len(shown) {
		t.Fatalf("the page has %q, and the Markdown\n%s", shown, markdown)
	}
	for i, row := range shown {
		cells := strings.Split(lines[i], " | ")[1:]
		if !strings.HasPrefix(records[i+1][0], "'=1+1") || len(records[i+1]) != len(row)+1 || len(cells) != len(row) {
			t.Fatalf("%q is saved as %q and %s", row, records[i+1], lines[i])
		}
		for j, text := range row {
			field := strings.TrimPrefix(records[i+1][j+1], "suspect ")
			if value, err := strconv.ParseFloat(field, 64); err == nil {
				field = strconv.FormatFloat(value, 'f', 1, 64)
			}
			if field != strings.ReplaceAll(text, ",", "") || !strings.Contains(cells[j], text) {
				t.Errorf("%q is saved as %q and %q", text, field, cells[j])
			}
		}
	}

	const colours = `async (file) => {
		const image = await createImageBitmap(file);
		const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
		pen.drawImage(image, 0, 0);
		return file.type + " " + (new Set(new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer)).size > 50);
	}`
	for _, query := range []string{"?rows=model&columns=engine&keep=best", "?x=context&lines=engine&phase=decode&load=1&keep=best"} {
		tab.Open(page + query)
		tab.Wait(answered)
		if got := saved(tab, "#save-picture", colours); got != "image/png true" {
			t.Errorf("%s: the picture is blank: %s", query, got)
		}
	}
	tab.Audit()
}
