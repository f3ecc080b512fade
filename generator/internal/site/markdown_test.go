package site

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
)

func TestArticlesKeepWhatWasWritten(t *testing.T) {
	b := buildWith(map[string]string{
		"content/about.md":      "---\ntitle: Report\ndate: 2026-01-31T15:04:05+02:00\n---\n# Method\n[a](Loud.MD) [b](long.markdown)",
		"content/Loud.MD":       "+++\ndate = 2026-02-01T10:00:00Z\n+++\n# Serving <model>",
		"content/long.markdown": "---\ndate: Spring 2026\n---\nAbove\n{{< matrix r >}}\nbelow\n\n- {{< chart r >}}",
	}, nil)
	if b.problems != "" {
		t.Error(b.problems)
	}
	b.has(t, "about.html", ">2026-01-31</p><h1>Report</h1>", "<h2 id=method>Method", "href=Loud.html", "href=long.html")
	b.has(t, "Loud.html", ">2026-02-01</p><h1>Serving &lt;model&gt;</h1>")
	b.has(t, "long.html", ">Spring 2026<", "<p>Above<div class=embed>", "<li><div class=embed>", "js/charts.")
	if strings.Contains(b.files["long.html"], "{{") {
		t.Error("an embed shows as its source")
	}
}

func TestAnArticleWithABrokenEmbedIsLeftOut(t *testing.T) {
	for source, want := range map[string]string{
		"text {{< matrix lost >}}":       `a.md:1: no run has the id "lost"`,
		"\n- {{< matrix r":               "a.md:2: this embed never ends; close it",
		"{{< diff r >}}":                 "a.md:1: this embed has the wrong words; write {{< diff A B >}}\n",
		"## Speed {{< matrix r >}}":      "a.md:1: a matrix cannot be part of a heading",
		"[{{< matrix r >}}](index.html)": "a.md:1: an embed cannot be part of a title, a link",
	} {
		b := buildWith(map[string]string{"content/a.md": source}, nil)
		if _, published := b.files["a.html"]; published || !strings.Contains(b.problems, want) {
			t.Errorf("%q: published is %t, with the problems %q; want %q", source, published, b.problems, want)
		}
	}
}

func TestManyArticlesAreListedOnce(t *testing.T) {
	files := map[string]string{"content/about.md": "+++\nweight = -1\n+++\n# About", "content/all-pages.md": "Mine"}
	for i := range 30 {
		files[fmt.Sprintf("content/p %d.md", i)] = fmt.Sprintf("# Page %d", i)
	}
	b := buildWith(files, nil)
	b.has(t, "index.html", `<a href="about.html">About</a>`, `<a href="all-all-pages.html">All pages</a></nav>`)
	b.has(t, "all-all-pages.html", `<li><a href="p%2029.html">Page 29</a>`)
	if strings.Contains(b.files["index.html"], "Page 29") {
		t.Error("the navigation lists every article")
	}
}

func TestNotesHaveEmbedsAndAreChecked(t *testing.T) {
	r := &run.Run{ID: "r", Notes: "See ![it](/plot.png):\n{{< matrix r >}}\n[lost](/lost.md) {{< matrix lost >}}"}
	r.Measurements = []run.Measurement{{Key: run.Key{Phase: run.Decode}, Status: run.Valid, Figures: run.Figures{TotalTPS: run.Of(5)}}}
	b := buildInput(Input{Config: config.Default(), Runs: []*run.Run{r}, Files: fstest.MapFS{"content/plot.png": {Data: []byte("picture")}}})
	b.has(t, "runs/r/index.html", "<div class=embed>", "(This matrix embed cannot be shown here.)")
	b.has(t, "plot.png", "picture")
	for _, want := range []string{"warning: line 3 of the notes of r: no run has the id", "warning: line 3 of the notes of r: the link to /lost.md"} {
		if !strings.Contains(b.problems, want) {
			t.Errorf("the problems %q lack %q", b.problems, want)
		}
	}
}

func TestDraftArticlesShowOnRequest(t *testing.T) {
	files := fstest.MapFS{"content/a.md": {Data: []byte("+++\ndraft = true\n+++\n# Soon")}}
	buildInput(Input{Config: config.Default(), Files: files, Drafts: true}).has(t, "a.html", "<h1>Soon</h1>")
}

func TestAddressesForSearchEnginesNameTheFolder(t *testing.T) {
	b := buildWith(map[string]string{"content/reindex.md": ""}, func(c *config.Config) { c.BaseURL = "https://example.com/b/" })
	b.has(t, "runs/r/index.html", `rel="canonical" href="https://example.com/b/runs/r/"`)
	b.has(t, "sitemap.xml", "<loc>https://example.com/b/</loc>", "<loc>https://example.com/b/reindex.html</loc>")
	buildWith(nil, nil).has(t, "404.html", `href="/">See all runs`)
}
