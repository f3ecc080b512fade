package markup

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func render(t testing.TB, source string, options Options) Result {
	t.Helper()
	options.LocalLink = func(path string, line int) string { return fmt.Sprintf("line%d/%s", line, path) }
	options.Embed = func(words []string, line int) string { return fmt.Sprintf("[%d:%d]", line, len(words)) }
	result, err := Render([]byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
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
		{"x\n\n{{< matrix a >}}\n{{< diff \"a\" b >}}", `[3:2][4:3]`},
		{"`{{< matrix a >}}`", `<code>{{&lt; matrix a &gt;}}</code>`},
	}
	for _, tt := range tests {
		if got := render(t, tt.source, Options{TopHeading: 3, ReservedIDs: []string{"notes"}}).HTML; !strings.Contains(got, tt.want) {
			t.Errorf("%q gives %q, without %q", tt.source, got, tt.want)
		}
	}
}

func TestTitleAndRawHTML(t *testing.T) {
	got := render(t, "# A *fine* `day`\n\n<b>bold</b>", Options{TakeTitle: true, RawHTML: true})
	if got.Title != "A fine day" || got.HTML != "<p><b>bold</b></p>\n" {
		t.Errorf("got %+v", got)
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
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		_, body, _ := Split("a.md", []byte(source))
		output := render(t, string(body), Options{}).HTML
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
