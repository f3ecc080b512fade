package site

import (
	"strings"
	"testing"
)

func TestArticlesKeepWhatWasWritten(t *testing.T) {
	b := buildWith(map[string]string{
		"content/about.md":       "---\ntitle: Report\ndate: 2026-01-31T15:04:05+02:00\n---\n# Method\n[a](Loud.MD) [b](long.markdown)",
		"content/Loud.MD":        "+++\ndate = 2026-02-01T10:00:00Z\n+++\n# Serving <model>",
		"content/long.markdown":  "---\ndate: Spring 2026\n---\nAbove\n{{< matrix r >}}\nbelow\n\n- {{< chart r >}}",
		"content/plain/index.md": "{{< matrix r >}}",
	}, nil)
	if b.problems != "" {
		t.Error(b.problems)
	}
	b.has(t, "about.html", ">2026-01-31</p><h1>Report</h1>", "<h2 id=method>Method", "href=Loud.html", "href=long.html")
	b.has(t, "Loud.html", ">2026-02-01</p><h1>Serving &lt;model&gt;</h1>")
	b.has(t, "long.html", ">Spring 2026<", "<p>Above</p><div class=embed>", "<li><div class=embed>", "js/charts.")
	if strings.Contains(b.files["long.html"], "{{") || strings.Contains(b.files["plain/index.html"], "js/charts.") {
		t.Error("an embed shows as its source, or a page without a chart loads the charts' script")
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
