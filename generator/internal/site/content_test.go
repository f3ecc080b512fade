package site

import (
	"bytes"
	"crypto/sha512"
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/needs"
)

// built is a rendered site: its files by path, and its problems and errors as lines.
type built struct {
	files    map[string]string
	problems string
}

func buildWith(files map[string]string, change func(*config.Config)) built {
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	r := &run.Run{ID: "r", Notes: "# Why\nSee [this](/about.md)."}
	for _, n := range []int{1, 2} {
		r.Measurements = append(r.Measurements, run.Measurement{
			Key: run.Key{Phase: run.Decode, Concurrency: n}, Status: run.Valid, Figures: run.Figures{TotalTPS: run.Of(41.5 * float64(n))},
		})
	}
	input := Input{Config: config.Default(), Runs: []*run.Run{r}, Files: folder}
	if change != nil {
		change(&input.Config)
	}
	return buildInput(input)
}

func buildInput(input Input) built {
	s, err := New(input)
	if err != nil {
		return built{problems: err.Error()}
	}
	b := built{files: map[string]string{}}
	for _, problem := range s.Problems() {
		b.problems += problem.Error() + "\n"
	}
	for _, file := range s.Files() {
		var buf bytes.Buffer
		if err := file.Render(&buf); err != nil {
			b.problems += err.Error() + "\n"
		}
		b.files[file.Path] = buf.String()
	}
	return b
}

func (b built) has(t *testing.T, path string, fragments ...string) {
	t.Helper()
	for _, fragment := range fragments {
		if !strings.Contains(b.files[path], fragment) {
			t.Errorf("%s lacks %q; problems: %s", path, fragment, b.problems)
		}
	}
}

func (b built) stylesheet() string {
	for path, content := range b.files {
		if strings.HasPrefix(path, "assets/site.") {
			return content
		}
	}
	return ""
}

func TestContent(t *testing.T) {
	b := buildWith(map[string]string{
		"content/index.md":        "Welcome to [the story](posts/story.md).",
		"content/about.md":        "+++\ntitle = \"About us\"\nweight = 2\n+++\nText",
		"content/first.md":        "---\nnav_title: First\nweight: 1\n---\n# A long title",
		"content/hidden.md":       "+++\nnav = false\n+++\n",
		"content/draft.md":        "+++\ndraft = true\n+++\n![](unused.png)",
		"content/unused.png":      "private",
		"content/posts/story.md":  "![plot](plot.png) [run](/runs/r) [logo](/logo.svg)\n\n{{< matrix r >}}\n{{< chart r total >}}",
		"content/posts/plot.png":  "picture",
		"static/logo.svg":         "<svg/>",
		"static/.env":             "private",
		"static/.well-known/a.md": "public",
	}, nil)
	if b.problems != "" {
		t.Error(b.problems)
	}
	b.has(t, "index.html", `<a href=posts/story.html>the story</a>`, `<a href="first.html">First</a><a href="about.html">About us</a></nav>`)
	b.has(t, "first.html", "<h1>A long title</h1>")
	b.has(t, "posts/story.html", "<h1>story</h1>", "src=../posts/plot.png", "href=../runs/r/index.html", "href=../logo.svg", ">83.0", "data-options=", "assets/js/charts.")
	b.has(t, "posts/plot.png", "picture")
	b.has(t, "runs/r/index.html", "<h3 id=why>", "href=../../about.html")
	b.has(t, ".well-known/a.md", "public")
	for _, path := range []string{"draft.html", "unused.png", ".env"} {
		if _, ok := b.files[path]; ok {
			t.Errorf("%s was published", path)
		}
	}
}

func TestProblemsNameTheirPlace(t *testing.T) {
	tests := []struct{ file, content, want string }{
		{"content/a.md", "+++\n+++\n\n[x](nowhere.md)", "content/a.md:4: warning: the link to nowhere.md leads to nothing"},
		{"content/a.md", "\n{{< matrix lost >}}", `content/a.md:2: no run has the id "lost"`},
		{"content/a.md", "{{< chart r ttft >}}", `content/a.md:1: this run has no chart "ttft"; choose from total`},
		{"content/a.md", "{{< matrics r >}}", `content/a.md:1: there is no embed "matrics"; write {{< chart`},
		{"content/404.md", "mine", "content/404.md: the site has something else at 404.html"},
		{"static/Runs", "mine", "static/Runs: the site has something else at Runs"},
		{"static/index.html/x", "mine", "static/index.html/x: the site has something else"},
		{"themes/default/templates/run.html", "\n{{if}}", "themes/default/templates/run.html:2: missing value for if"},
		{"themes/default/templates/partials/footer.html", "\n\n {{.Nothing}}", "themes/default/templates/partials/footer.html:3:4: "},
		{"themes/default/assets/js/site.js", "\nlet = = 1", "themes/default/assets/js/site.js:2:"},
	}
	for _, tt := range tests {
		if got := buildWith(map[string]string{tt.file: tt.content}, nil).problems; !strings.Contains("\n"+got, "\n"+tt.want) {
			t.Errorf("%s: got %q, want %q", tt.file, got, tt.want)
		}
	}
}

func TestThemeOverridesSingleFiles(t *testing.T) {
	b := buildWith(map[string]string{
		"themes/mine/templates/partials/footer.html": "<footer>\n   Mine,   {{.Site.Title}} <img src=\"{{.Asset `img/a.svg`}}\"></footer>",
		"themes/mine/assets/css/0.css":               "h1 { color: red; }",
		"themes/mine/assets/img/a.svg":               "<svg>  </svg>",
		"static/logo.png":                            "picture",
	}, func(c *config.Config) {
		c.Theme = config.Theme{Name: "mine", Accent: "#aa3300", Logo: "logo.png"}
		c.Links = []config.Link{{Title: "Lab", URL: "https://example.com/"}}
	})
	b.has(t, "runs/r/index.html", "<footer>Mine, Benchmarks <img src=../../assets/img/a.", "<img src=../../logo.png", "<a href=https://example.com/>Lab</a>", "All measurements")
	if css := b.stylesheet(); !strings.HasSuffix(css, ":root{--brand:#aa3300}h1{color:red}") {
		t.Errorf("the stylesheet ends %q", css[max(0, len(css)-80):])
	}

	missing := buildWith(nil, func(c *config.Config) { c.Theme.Name = "lost" })
	if !strings.Contains(missing.problems, "there is no theme folder themes/lost") {
		t.Errorf("got %q", missing.problems)
	}
}

func TestRawHTMLIsOffUnlessAskedFor(t *testing.T) {
	files := map[string]string{"content/a.md": "<video src=a.mp4></video>"}
	buildWith(files, nil).has(t, "a.html", "&lt;video")
	buildWith(files, func(c *config.Config) { c.Markdown.RawHTML = true }).has(t, "a.html", "<video")
}

func TestDefaultChartRuntimeIsTheTestedOne(t *testing.T) {
	script, err := os.ReadFile(needs.NPMFile(t, "echarts/dist/echarts.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	sum := sha512.Sum384(script)
	if got := "sha384-" + base64.StdEncoding.EncodeToString(sum[:]); got != echartsIntegrity {
		t.Errorf("the tested script has the hash %s", got)
	}
	_, version, _ := strings.Cut(strings.Split(echartsCDN, "/dist/")[0], "@")
	if !bytes.Contains(script, fmt.Appendf(nil, "version=%q", version)) {
		t.Errorf("the tested script is not version %s", version)
	}
}
