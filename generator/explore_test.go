package generator_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"benchsite/generator"
	"benchsite/generator/internal/answer/query/querytest"
	"benchsite/internal/browser"
	"benchsite/internal/filetree"
)

// variedSite writes a site of generated runs.
func variedSite(t *testing.T, more filetree.Tree) string {
	dir, tree := t.TempDir(), filetree.Tree{"benchsite.toml": "[charts]\nruntime = 'none'\n"}
	for _, r := range querytest.Runs(rand.New(rand.NewPCG(1, 2)), 24) {
		data, err := json.Marshal(r)
		if err != nil {
			t.Fatal(err)
		}
		tree["results/"+r.ID+"/run.json"] = string(data)
	}
	filetree.Write(t, dir, tree)
	filetree.Write(t, dir, more)
	return dir
}

func generatedQuery(random *rand.Rand) []string {
	rows, columns := querytest.Axes(random)
	return slices.Concat([]string{"rows=" + strings.Join(rows, ","), "columns=" + strings.Join(columns, ",")}, querytest.Filters(random), querytest.Options(random))
}

func tableAs(t *testing.T, site, format string, words []string) (string, error) {
	var out bytes.Buffer
	err := generator.Table(t.Context(), generator.TableOptions{Streams: generator.Streams{Stdout: &out}, Site: site, Words: words, Format: format})
	return out.String(), err
}

func addressOf(words []string) string {
	parts := make([]string, len(words))
	for i, word := range words {
		name, value, _ := strings.Cut(word, "=")
		parts[i] = url.QueryEscape(name) + "=" + url.QueryEscape(value)
	}
	return strings.Join(parts, "&")
}

const answered = `document.querySelector("#answer").ariaBusy === "false"`

// askExplore starts the page's script afresh at an address, which is much quicker
// than loading the page again, and returns what its button copies as Markdown.
const askExplore = `(async (address) => {
	window.blank ??= new DOMParser().parseFromString(await (await fetch("index.html")).text(), "text/html").querySelector("main");
	history.replaceState(null, "", address);
	siteData.clear();
	document.querySelector("main").replaceWith(blank.cloneNode(true));
	const answer = document.querySelector("#answer");
	const done = new Promise((resolve) => new MutationObserver(() => answer.ariaBusy === "false" && resolve()).observe(answer, {attributes: true}));
	await loadScript(document.querySelector("script[src*='/explore.']").src);
	await done;
	let copied = "";
	navigator.clipboard.writeText = async (text) => { copied = text; };
	document.querySelector("#copy-markdown").click();
	return copied;
})(%q)`

func TestExploreAndTheCommandAgree(t *testing.T) {
	t.Parallel()
	site, tab := variedSite(t, nil), browser.New(t)
	tab.Open(browser.Serve(t, buildStrictly(t, site)) + "explore/index.html")
	tab.Wait(answered)
	random, tables := rand.New(rand.NewPCG(3, 4)), 0
	for i := range 120 {
		words := generatedQuery(random)
		if i >= 80 {
			words = querytest.OwnWords(random)
		}
		want, err := tableAs(t, site, "md", words)
		got := browser.Eval[string](tab, fmt.Sprintf(askExplore, "?"+addressOf(words)))
		if got != want || (err != nil && !sameRefusal(err.Error(), tab.Text("#answer"))) {
			t.Errorf("%q: the command (%v) gives\n%s\nand the page\n%s%s", words, err, want, got, tab.Text("#answer"))
		}
		if err == nil {
			tables++
		}
	}
	if errors := tab.Errors(); tables < 85 || errors != nil {
		t.Errorf("%d of the answers were tables; %v", tables, errors)
	}
}

// sameRefusal reports whether the command and the page give the same reason for having no table.
func sameRefusal(command, page string) bool {
	for said, shown := range map[string]string{
		"no measurement fits": "No figure fits",
		"no single column":    "There is no column",
	} {
		if strings.Contains(command, said) {
			return strings.Contains(page, shown)
		}
	}
	return false
}

func TestExploreDrawsThePlotsOfArticles(t *testing.T) {
	t.Parallel()
	queries := [][]string{
		{"x=context", "lines=engine", "phase=decode", "load=1", "keep=best"},
		{"x=load", "lines=model,engine", "phase=decode", "context=0", "keep=latest"},
		{"x=model", "lines=engine", "context=0", "load=1", "keep=best", "relative=vllm"},
		{"x=hardware", "lines=version", "context=0", "load=1", "keep=best", "title=Cards"},
		{"x=ttft_ms", "lines=run", "context=0"},
		{"x=gsm8k", "context=0", "load=1"},
		{"form=bars", "x=model", "show=engine,params_b", "phase=decode", "context=0", "load=1", "keep=best"},
		{"form=bars", "x=context", "lines=engine", "phase=decode", "load=1", "keep=best"},
		{"form=dots", "x=model,context", "lines=engine", "phase=decode", "load=1", "keep=best"},
		{"form=scatter", "x=ttft_ms", "phase=decode", "context=0", "load=1"},
		{"x=params_b", "lines=model,engine", "phase=decode", "keep=best"},
		{"x=date", "context=0", "load=1", "date=2026..", "keep=best", "metric=ttft_ms"},
	}
	articles := filetree.Tree{}
	for i, words := range queries {
		articles["content/p"+strconv.Itoa(i)+".md"] = "# A\n\n{{< plot " + strings.Join(words, " ") + " >}}\n"
	}
	out, tab := buildStrictly(t, variedSite(t, articles)), browser.New(t)
	const drawing = `[...document.querySelectorAll("figcaption, .chart :is(text, use, rect, circle, a), .ranks [role=row], .legend li, .across .footnote:not(.needs-js)")].map(
		(e) => [e.textContent, e.getAttribute("href")?.split("runs/").pop(), ...["x", "y", "cx", "cy", "width"].map((name) => e.getAttribute(name))].join(" "))`
	for i, words := range queries {
		pages, _ := filepath.Glob(filepath.Join(out, "p"+strconv.Itoa(i)+"*"))
		page, _ := filepath.Rel(out, pages[0])
		if !strings.HasSuffix(page, ".html") {
			page += "/index.html"
		}
		tab.Open(browser.FileURL(out, page))
		want := browser.Eval[[]string](tab, drawing)
		tab.Click(".across .needs-js a")
		tab.Wait(`document.querySelector("#answer")?.ariaBusy === "false"`)
		if got := browser.Eval[[]string](tab, drawing); len(want) < 5 || !slices.Equal(got, want) {
			t.Errorf("%q: the article has\n%q\nand explore\n%q", words, want, got)
		}
	}
	tab.Audit()
}

func TestRankedPlotsHaveTheFiguresOfTheirTables(t *testing.T) {
	t.Parallel()
	const cell = " phase=decode context=0 load=1 keep=best"
	site := variedSite(t, filetree.Tree{"content/p.md": "# A\n\n{{< plot form=bars x=model" + cell + " >}}\n\n{{< plot form=dots x=model lines=engine" + cell + " >}}\n"})
	var bars, dots struct {
		Cells   []struct{ Value float64 }
		Columns []struct {
			Mean float64 `json:"of_best_pct"`
		}
	}
	for words, into := range map[string]any{"rows=model": &bars, "rows=model columns=engine": &dots} {
		text, _ := tableAs(t, site, "json", strings.Fields(words+cell))
		if err := json.Unmarshal([]byte(text), into); err != nil {
			t.Fatal(err)
		}
	}
	want := make([][]float64, 2)
	for _, c := range bars.Cells {
		want[0] = append(want[0], c.Value)
	}
	for _, c := range dots.Columns {
		want[1] = append(want[1], c.Mean)
	}
	tab := browser.New(t)
	tab.Open(browser.FileURL(buildStrictly(t, site), "p.html"))
	got := browser.Eval[[][]float64](tab, `[...document.querySelectorAll(".ranks")].map((r) => [...r.querySelectorAll("b")].map((b) => parseFloat(b.textContent.replace(",", ""))).reverse())`)
	for i, figures := range want {
		slices.Sort(figures)
		if len(figures) < 2 || !slices.EqualFunc(got[i], figures, func(a, b float64) bool { return max(a-b, b-a) < 0.051 }) {
			t.Errorf("from the bottom, plot %d has %v, and its table %v", i, got[i], figures)
		}
	}
	tab.Audit()
	tab.Click(".strip circle")
	tab.Wait(`location.pathname.includes("/runs/")`)
}

func TestExploreMenusKeepTheirStateInTheAddress(t *testing.T) {
	t.Parallel()
	out, tab := buildStrictly(t, variedSite(t, nil)), browser.New(t)
	tab.Open(browser.FileURL(out, "explore/index.html") + "?rows=model&columns=engine&keep=best&phase=prefill&context=512")
	tab.Wait(answered)
	if got := browser.Eval[string](tab, `[...document.querySelectorAll("[data-filter=context] > option")].map((o) => o.text).join()`); got != "All,512,8,704" {
		t.Errorf("prefill offers the contexts %s", got)
	}
	if loaded := browser.Eval[[]string](tab, `[...siteData.keys()].sort()`); !slices.Equal(loaded, []string{"explore", "explore/cells-0", "explore/total_tps-0"}) {
		t.Errorf("it loaded %q", loaded)
	}
	tab.Fill("[name=across]", "hardware")
	tab.Fill("[data-filter=engine]", "vLLM")
	tab.Reload()
	tab.Wait(answered)
	if got := tab.Text("#as-command"); got != "benchsite table keep=best phase=prefill context=512 rows=model columns=hardware engine=vLLM" {
		t.Errorf("the command is %s", got)
	}
	tab.Audit()

	if err := os.Remove(filepath.Join(out, "data/explore/ttft_ms-0.js")); err != nil {
		t.Fatal(err)
	}
	tab.Fill("[name=metric]", "ttft_ms")
	tab.Wait(`document.querySelector("#answer").textContent.startsWith("The figures could not be loaded")`)
}

func TestEveryFormatGivesTheSameFigures(t *testing.T) {
	t.Parallel()
	site, random := variedSite(t, nil), rand.New(rand.NewPCG(5, 6))
	for range 25 {
		rows, columns := querytest.Axes(random)
		words := append(querytest.Filters(random), "rows="+strings.Join(rows, ","), "columns="+strings.Join(columns, ","), "phase=decode")
		text := map[string]string{}
		for _, format := range []string{"json", "csv", "md", "text", "html"} {
			text[format], _ = tableAs(t, site, format, words)
		}
		if text["json"] == "" {
			continue
		}
		var doc struct{ Cells []struct{ Value *float64 } }
		records, err := csv.NewReader(strings.NewReader(text["csv"])).ReadAll()
		if err != nil || json.Unmarshal([]byte(text["json"]), &doc) != nil {
			t.Fatal(words, err)
		}
		rest := map[string]string{"md": text["md"], "text": text["text"], "html": text["html"]}
		fields := slices.Concat(records[1:]...)
		for _, c := range doc.Cells {
			if c.Value == nil {
				continue
			}
			full := strconv.FormatFloat(*c.Value, 'f', -1, 64)
			i := slices.IndexFunc(fields, func(field string) bool { return strings.TrimPrefix(field, "suspect ") == full })
			if i < 0 {
				t.Fatalf("%q: CSV lacks %s in its place", words, full)
			}
			fields = fields[i+1:]
			shown := strconv.FormatFloat(math.Mod(*c.Value, 1000), 'f', 1, 64)
			for format := range rest {
				var found bool
				if _, rest[format], found = strings.Cut(rest[format], shown); !found {
					t.Fatalf("%q: %s lacks %s in its place", words, format, shown)
				}
			}
		}
		if strings.Contains(text["html"]+text["md"], "<b>x") || slices.Contains(slices.Concat(records...), "=1+1") {
			t.Errorf("%q: a label became markup", words)
		}
	}
}

func TestExploreShadesAGridAsAPageDoes(t *testing.T) {
	t.Parallel()
	words := []string{"rows=model,context,load", "columns=engine,version,hardware", "phase=decode", "keep=best"}
	settings := "[[table]]\nquery = '" + strings.Join(words, " ") + "'\n"
	dir, tab := buildStrictly(t, variedSite(t, filetree.Tree{"benchsite.toml": settings})), browser.New(t)
	const cells = `[...document.querySelector(".grid.wide").querySelectorAll("th, td")].map((c) => [c.className, c.title, c.textContent.trim()].join("|"))`
	tab.Open(browser.FileURL(dir, "index.html"))
	want := browser.Eval[[]string](tab, cells)
	tab.Open(browser.FileURL(dir, "explore/index.html") + "?" + addressOf(words))
	tab.Wait(answered)
	if got := browser.Eval[[]string](tab, cells); !slices.Equal(got, want) {
		t.Errorf("the page has\n%q\nand Explore\n%q", want, got)
	}
	for _, class := range []string{"best winner first|", "behind|"} {
		if !slices.ContainsFunc(want, func(cell string) bool { return strings.HasPrefix(cell, class) }) {
			t.Errorf("no cell is %q", class)
		}
	}
}

func TestAGridCanBeSortedFilteredAndNarrowed(t *testing.T) {
	t.Parallel()
	settings := "[charts]\nruntime = 'none'\n[[table]]\ntitle = 'Mine'\nquery = 'rows=model,hardware columns=engine,version context=0 load=1 keep=best'\n"
	address, tab := browser.Serve(t, buildStrictly(t, variedSite(t, filetree.Tree{"benchsite.toml": settings})))+"index.html", browser.New(t)
	tab.Open(address)
	tab.Audit()
	tab.Click(".grid thead tr:last-child th:nth-child(2) button")
	figures := browser.Eval[[]float64](tab, `[...document.querySelectorAll(".grid tbody td:nth-child(2)")].map((c) => parseFloat(c.firstChild.textContent) || 0)`)
	if slices.Reverse(figures); !slices.IsSorted(figures) || slices.Max(figures) == 0 {
		t.Errorf("sorted, the column is %v", figures)
	}
	tab.Fill(".grid-tools [type=search]", "ant h100")
	tab.Click(".grid-tools summary")
	tab.Click(".grid-tools [type=checkbox]")
	if got := tab.Text(".grid"); strings.Contains(got, "Bee") || !strings.Contains(got, "Ant") || browser.Eval[int](tab, `document.querySelector(".groups th").colSpan`) != 2 {
		t.Errorf("filtered, it reads %s", got)
	}
	tab.DisableScripts()
	tab.Open(address)
	if got := tab.Text(".overview"); !strings.HasPrefix(got, "Mine") || !strings.Contains(got, "Bee_14B") {
		t.Errorf("without scripts it reads %s", got)
	}
	if got := tab.Text(`.grid tbody th a[href="models/bee-14b/index.html"]`); got != "Bee_14B" {
		t.Errorf("the link to a model's page reads %q", got)
	}
}
