package generator_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/filetree"
	"benchsite/internal/synthetic"
)

// kindsOfPage returns each page that has a class, or loads a script, that no page before it has.
func kindsOfPage(site filetree.Tree) []string {
	feature := regexp.MustCompile(`class=("[^"]*"|[\w-]+)|assets/js/[\w-]+`)
	seen := map[string]bool{}
	var pages []string
	for _, name := range slices.Sorted(maps.Keys(site)) {
		if !strings.HasSuffix(name, ".html") || strings.Contains(site[name], "refresh") {
			continue
		}
		top, _, _ := strings.Cut(name, "/")
		known := len(seen)
		for _, found := range append(feature.FindAllString(site[name], -1), fmt.Sprint(top, strings.Count(name, "/"))) {
			for word := range strings.FieldsSeq(strings.Trim(strings.TrimPrefix(found, "class="), `"`)) {
				seen[word] = true
			}
		}
		if len(seen) > known {
			pages = append(pages, name)
		}
	}
	return pages
}

// unusualRuns returns results whose pages look like no other's.
func unusualRuns() filetree.Tree {
	var sparse, workloads []string
	for i := range 12 {
		sparse = append(sparse, fmt.Sprintf(`{"phase": "decode", "context": %d, "concurrency": %d, "status": "valid", "total_tps": %d}`, 1000+500*i, 1+i, 50+i))
		workloads = append(workloads, fmt.Sprintf(`{"phase": "decode", "context": 0, "concurrency": %d, "workload": %q, "status": "valid", "total_tps": %d,
			"accept_length": 2.5, "ttft_ms": 80, "ttft_p90_ms": 90, "ttft_p95_ms": 95, "ttft_p99_ms": 99}`, 1<<(i/3), []string{"prose", "code", "json"}[i%3], 90*(1+i)))
	}
	result := func(model string, cells []string, more string) string {
		return fmt.Sprintf(`{"schema": 1, "model": {"name": %q}, "measurements": [%s]%s}`, model, strings.Join(cells, ","), more)
	}
	return filetree.Tree{
		"results/sparse.json":    result("sparse", sparse, ""),
		"results/workloads.json": result("speculating", workloads, `, "failed_attempts": [{"reason": "out of memory"}]`),
	}
}

func TestNoTextOverlapsOnAPhone(t *testing.T) {
	t.Parallel()
	more := unusualRuns()
	for i := range 12 {
		more[synthetic.ResultPath(i)], more[synthetic.MetadataPath(i)] = synthetic.Result(i, 1), synthetic.Metadata(i, 1)
	}
	more["benchsite.toml"] = "title = 'Inference benchmarks of a small laboratory'\n[theme]\nlogo = 'logo.svg'\n[charts]\nruntime = 'none'\n"
	more["static/logo.svg"] = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 24"><rect width="120" height="24"/></svg>`
	more["content/embeds.md"] = "# Embeds\n- {{< matrix workloads >}}\n\n{{< chart nemotron-9b-rtx3090 prefill >}}\n{{< diff tiny-keys-f16 tiny-keys-q4-0 >}}"
	dir := buildExample(t, more)
	pages, address := kindsOfPage(filetree.Read(t, dir)), browser.Serve(t, dir)
	t.Log(pages)

	tab := browser.New(t)
	tab.Resize(390, 800)
	tab.Open(address + "index.html")
	if width := browser.Eval[float64](tab, `document.querySelector(".brand img").getBoundingClientRect().width`); width != 120 {
		t.Errorf("the logo is %v px wide, want 120", width)
	}
	browser.Eval[string](tab, `document.querySelector("h1").style.marginBottom = "-1em"`)
	if len(tab.Overlaps()) == 0 {
		t.Fatal("a heading that was moved over the next line is not found")
	}
	for _, scripts := range []string{"on", "off"} {
		if scripts == "off" {
			tab.DisableScripts()
		}
		for _, page := range pages {
			tab.Open(address + page)
			if found := tab.Overlaps(); len(found) > 0 {
				t.Errorf("%s with scripts %s: %q", page, scripts, found[:min(len(found), 5)])
			}
		}
	}
}

func TestUnusualRunsPassTheAudit(t *testing.T) {
	t.Parallel()
	tab, address := browser.New(t), browser.Serve(t, buildExample(t, unusualRuns()))
	for _, id := range []string{"sparse", "workloads"} {
		tab.Open(address + "runs/" + id + "/index.html")
		tab.Audit()
	}
}

func TestCapacityAndSortingFollowTheReader(t *testing.T) {
	t.Parallel()
	cell := `{"phase": "decode", "context": 0, "concurrency": %d, "status": "valid", "total_tps": 9000, "per_request_tps": %d, "total_tps_stddev": %s}`
	cells := fmt.Sprintf(cell, 1, 90, "1200") + "," + fmt.Sprintf(cell, 2, 10, "9.5") + "," + fmt.Sprintf(cell, 4, 5, "300")
	tab := browser.New(t)
	tab.Open(browser.FileURL(buildExample(t, filetree.Tree{"results/a.json": `{"schema": 1, "measurements": [` + cells + `]}`}), "runs/a/index.html"))
	for _, step := range [][2]string{{"0", "4"}, {"", "—"}, {"8", "2"}} {
		if tab.Fill("#capacity input", step[0]); tab.Text("#capacity td") != step[1] {
			t.Errorf("at %q tok/s the users are %s, want %s", step[0], tab.Text("#capacity td"), step[1])
		}
	}
	tab.Click("#measurements thead th:last-child button")
	if got := browser.Eval[string](tab, `[...document.querySelectorAll("#measurements td:last-child")].map((td) => td.innerText).join(" ")`); got != "± 9.5 ± 300.0 ± 1,200.0" {
		t.Errorf("the spreads sort as %s", got)
	}
}
