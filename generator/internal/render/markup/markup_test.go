package markup

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// render fills each embed with its line and words. All but "value" are blocks.
func render(t testing.TB, source string, options Options) string {
	t.Helper()
	options.LocalLink = func(path string, line int) string { return fmt.Sprintf("line%d/%s", line, path) }
	d := Parse([]byte(source), false)
	for _, e := range d.Embeds() {
		if e.Room != NoRoom {
			e.HTML, e.Block = html.EscapeString(fmt.Sprintf("[%d:%s]", e.Line, strings.Join(e.Words, "|"))), e.Name != "value"
		}
	}
	output, err := d.Render(options)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func TestRender(t *testing.T) {
	tests := []struct{ source, want string }{
		{"| a |\n|--:|\n| 1 |", `<td align="right">1</td>`},
		{"a[^n]\n\n[^n]: note", `<li id="fn:1">`},
		{"# Größe & more\n# Größe & more", `<h3 id="größe--more-1">`},
		{"# Notes", `<h3 id="notes-1">`},
		{"\n\n[a](my%20page.md#top)", `href="line3/my%20page.md#top"`},
		{"![plot](plot.png)", `<img src="line1/plot.png" alt="plot">`},
		{"[a](#top) https://example.com/x", `<a href="#top">a</a> <a href="https://example.com/x">`},
		{"[a *b*](ftp://example.com)", `<p>a <em>b</em></p>`},
		{"serve <model> <!-- private --> now", `<p>serve &lt;model&gt;  now</p>`},
		{"x\n\n{{< matrix a >}}\n{{< diff \"a\" b >}}", "</p>\n[3:a][4:a|b]"},
		{"above\n{{< matrix a >}}\nbelow", "<p>above\n</p>\n[2:a]<p>\nbelow</p>"},
		{"- {{< matrix a >}}\n- at {{<value m=a*b*c>}} tok/s", "<li>[1:a]</li>\n<li>at [2:m=a*b*c] tok/s</li>"},
		{"| a |\n|--|\n| **{{< value gpu=\"RTX 3090\",'A 1' t=it's >}}** |", "<td><strong>[3:gpu=RTX 3090,A 1|t=it&#39;s]</strong></td>"},
		{"{{< table rows=a\n  columns=b >}} after", "[1:rows=a|columns=b]<p> after</p>"},
		{"{{< table\n  rows=a\n>}}\nafter", "[1:rows=a]<p>\nafter</p>"},
		{"{{< table\r\n  rows=a\r\n  >}}\r\n", "[1:rows=a]"},
		{"- {{< table\n  rows=a\n  >}}", "<li>[1:rows=a]</li>"},
		{"> {{< table\n> rows=a\n> >}}", "<blockquote>\n[1:rows=a]</blockquote>"},
		{"> {{< table\n> rows=a\n>}}", "<blockquote>\n[1:rows=a]</blockquote>"},
		{"<details>\n{{< table\nrows=a\n>}}\n{{< matrix b >}}\n</details>", "<p>&lt;details&gt;\n</p>\n[2:rows=a][5:b]<p>\n&lt;/details&gt;"},
		{"> <div>é\n> at {{< value a >}} or {{< value b >}}</div>", "at [2:a] or [2:b]&lt;/div&gt;"},
		{"<!-- {{< value a >}}\n--> {{< value b >}}", "<p> [2:b]"},
		{"<div><code>{{< value a >}}</code> `{{< value b >}}`", "{{&lt; value a &gt;}}&lt;/code&gt; `{{&lt; value b &gt;}}`"},
		{"[{{< value a >}}](#top)", ">{{&lt; value a &gt;}}</a>"},
		{"{{< matrix a\nb", "<p>{{&lt; matrix a\nb</p>"},
		{"\\{{< matrix a >}}", "<p>{{&lt; matrix a &gt;}}</p>"},
		{"`{{< matrix a >}}`", `<code>{{&lt; matrix a &gt;}}</code>`},
	}
	for _, tt := range tests {
		if got := render(t, tt.source, Options{TopHeading: 3, ReservedIDs: []string{"notes"}}); !strings.Contains(got, tt.want) {
			t.Errorf("%q gives %q, without %q", tt.source, got, tt.want)
		}
	}
}

func TestAnEmbedInRawHTML(t *testing.T) {
	d := Parse([]byte("<details open>\n{{< matrix a >}}\n</details>\n"), true)
	for _, e := range d.Embeds() {
		e.HTML, e.Block = "<hr>", true
	}
	if got, err := d.Render(Options{}); err != nil || !strings.HasSuffix(got, "\n<hr>\n</details>\n") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTitle(t *testing.T) {
	tests := []struct {
		source, stated string
		rawHTML        bool
		title, body    string
	}{
		{"# A <i>fine</i> `day`\n\n<b>bold</b>", "", true, "A fine day", "<p><b>bold</b></p>\n"},
		{"# Serving <model> <!-- private -->", "", false, "Serving <model>", ""},
		{"# Same", "Same", false, "Same", ""},
		{"# Method", "Report", false, "Report", `<h2 id="method">Method<a class="anchor" href="#method" aria-label="Link to Method"></a></h2>` + "\n"},
	}
	for _, tt := range tests {
		d := Parse([]byte(tt.source), tt.rawHTML)
		title := d.TakeTitle(tt.stated)
		if body, err := d.Render(Options{TopHeading: 2}); title != tt.title || body != tt.body || err != nil {
			t.Errorf("%q gives %q over %q, %v", tt.source, title, body, err)
		}
	}
}

func TestSplit(t *testing.T) {
	tests := []struct{ source, title, problem string }{
		{"+++\ntitle = \"T\"\n+++\nbody", "T", ""},
		{"\ufeff---\r\ntitle: T\r\n---\r\nbody", "T", ""},
		{"\n\n\nbody", "", ""},
		{"+++\ntitle = T\n+++\nbody", "", "a.md:2:"},
		{"---\nweight: heavy\n---\nbody", "", "line 2"},
		{"---\ntitle: T\nbody", "", "a.md:1:1: the front matter never ends"},
	}
	for _, tt := range tests {
		front, body, problems := Split("a.md", []byte(tt.source))
		switch {
		case tt.problem != "" && (len(problems) == 0 || !strings.Contains(problems[0].Error(), tt.problem)):
			t.Errorf("%q: got problems %v, want %q", tt.source, problems, tt.problem)
		case tt.problem == "" && (len(problems) > 0 || front.Title != tt.title || string(body) != "\n\n\nbody"):
			t.Errorf("%q: got %q, %q, %v", tt.source, front.Title, body, problems)
		}
	}
}

// FuzzRender holds that no text yields a script, a handler or a live address.
func FuzzRender(f *testing.F) {
	for _, seed := range []string{
		"<script>alert(1)</script>", "a <img src=x onerror=alert(1)>", "[a](javascript:alert(1))", "<javascript:alert(1)>",
		"[a](&#106;avascript:alert(1))", "[a](JaVaScRiPt&colon;x)", "![a](data:text/html,x)", "[a][r]\n\n[r]: vbscript:x",
		"# \"><script>x</script>", "[![a](javascript:x)](javascript:y)", "---\ntitle: [\n---\n",
		"<div onclick=x>{{< value a >}}<script>x</script>", "-\t<div>\n\t{{< a\n\t>}}{{<",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		_, body, _ := Split("a.md", []byte(source))
		output := render(t, string(body), Options{})
		root, err := html.Parse(strings.NewReader(output))
		if err != nil {
			t.Skip("nested beyond what a parser takes")
		}
		for node := range root.Descendants() {
			if node.Type == html.ElementNode && node.Data == "script" {
				t.Errorf("a script in %q", output)
			}
			for _, a := range node.Attr {
				value := strings.ToLower(strings.TrimSpace(a.Val))
				live := strings.HasPrefix(value, "javascript:") || strings.HasPrefix(value, "vbscript:") || strings.HasPrefix(value, "data:")
				if strings.HasPrefix(a.Key, "on") || (live && (a.Key == "href" || a.Key == "src")) {
					t.Errorf("%s=%q in %q", a.Key, a.Val, output)
				}
			}
		}
	})
}
