package publish

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"benchsite/generator/internal/input/mask"
)

// files is a site or a target. A line "-> PATH" in a file is a link.
type files = map[string]string

// siteOf returns a small site whose style sheet has the given hash.
func siteOf(hash string, runs ...string) files {
	style := "assets/site." + strings.Repeat(hash, 10) + ".css"
	site := files{style: "/* " + hash + " */", ".nojekyll": "", "index.html": "-> " + style + "\n-> runs.json"}
	for _, id := range runs {
		page, data := "runs/"+id+"/index.html", "runs/"+id+"/run.json"
		site[page], site[data] = "-> "+style+"\n-> index.html\n-> "+data, `{"id": "`+id+`"}`
		site["index.html"] += "\n-> " + page
		site["runs.json"] += "-> " + page + "\n"
	}
	return site
}

func with(base files, more files) files {
	merged := maps.Clone(base)
	maps.Copy(merged, more)
	return merged
}

type publisher interface {
	Publish(context.Context, *Site, Options) (*Plan, error)
}

func tryPublish(t *testing.T, to publisher, content files, opts Options) (*Plan, error) {
	t.Helper()
	fsys := fstest.MapFS{}
	for path, text := range content {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	site, err := Read(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return to.Publish(t.Context(), site, opts)
}

func mustPublish(t *testing.T, to publisher, content files) *Plan {
	t.Helper()
	plan, err := tryPublish(t, to, content, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got error %v, want one with %q", err, part)
	}
}

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// A place is an empty target, with a way for others to read and write it.
type place struct {
	publisher
	read  func() files
	write func(path, content string)
}

func (p place) mustHold(t *testing.T, content files) {
	t.Helper()
	got := p.read()
	delete(got, ManifestName)
	want(t, "published files", got, content)
}

// guarantees hold for every kind of target.
var guarantees = map[string]func(*testing.T, place){
	"first publish, no-op, a run removed": func(t *testing.T, p place) {
		site := with(siteOf("a", "x", "y"), files{`odd/naïve "name" +%20#?.txt`: "line\r\n\x00"})
		want(t, "files added", len(mustPublish(t, p, site).Add), len(site))
		p.mustHold(t, site)
		want(t, "second plan", mustPublish(t, p, site), &Plan{Unchanged: len(site)})
		want(t, "third plan", mustPublish(t, p, siteOf("a", "x")), &Plan{
			Change:    []string{"index.html", "runs.json"},
			Remove:    []string{`odd/naïve "name" +%20#?.txt`, "runs/y/index.html", "runs/y/run.json"},
			Unchanged: 4,
		})
		p.mustHold(t, siteOf("a", "x"))
	},
	"a dry run changes nothing": func(t *testing.T, p place) {
		mustPublish(t, p, siteOf("a", "x"))
		before := p.read()
		planned, err := tryPublish(t, p, siteOf("b", "y"), Options{DryRun: true})
		if err != nil {
			t.Fatal(err)
		}
		want(t, "target", p.read(), before)
		want(t, "plan", mustPublish(t, p, siteOf("b", "y")), planned)
	},
	"progress reaches its total": func(t *testing.T, p place) {
		mustPublish(t, p, siteOf("a", "x"))
		var last [2]int
		plan, err := tryPublish(t, p, siteOf("b", "y"), Options{Progress: func(done, total int) { last = [2]int{done, total} }})
		if err != nil {
			t.Fatal(err)
		}
		want(t, "last progress", last, [2]int{plan.Changes(), plan.Changes()})
	},
	"foreign files are kept": func(t *testing.T, p place) {
		foreign := files{"CNAME": "bench.example.com", "runs/y/notes.txt": "mine", ".nojekyll": "\n"}
		for path, content := range foreign {
			p.write(path, content)
		}
		mustPublish(t, p, siteOf("a", "x", "y"))
		p.write("later.txt", "mine too")
		mustPublish(t, p, siteOf("b", "x"))
		p.mustHold(t, with(with(siteOf("b", "x"), foreign), files{"later.txt": "mine too"}))
	},
	"CNAME outlives its source": func(t *testing.T, p place) {
		site := with(siteOf("a", "x"), files{"CNAME": "bench.example.com"})
		mustPublish(t, p, site)
		mustPublish(t, p, siteOf("a", "x"))
		p.mustHold(t, site)
	},
	"a foreign file in the way needs consent": func(t *testing.T, p place) {
		p.write("index.html", "my blog")
		_, err := tryPublish(t, p, siteOf("a", "x"), Options{})
		wantError(t, err, "1 file that benchsite did not write (index.html)")
		want(t, "target", p.read(), files{"index.html": "my blog"})
		if _, err := tryPublish(t, p, siteOf("a", "x"), Options{Overwrite: true}); err != nil {
			t.Fatal(err)
		}
		p.mustHold(t, siteOf("a", "x"))
	},
	"a page that someone replaced is restored, but not deleted": func(t *testing.T, p place) {
		mustPublish(t, p, siteOf("a", "x", "y"))
		p.write("index.html", "edited")
		p.write("runs/y/index.html", "moved elsewhere")
		want(t, "spared", mustPublish(t, p, siteOf("a", "x")).Spared, []string{"runs/y/index.html"})
		p.mustHold(t, with(siteOf("a", "x"), files{"runs/y/index.html": "moved elsewhere"}))
	},
	"an edited manifest deletes nothing foreign": func(t *testing.T, p place) {
		p.write("thesis.pdf", "mine")
		mustPublish(t, p, siteOf("a", "x", "y"))
		p.write(ManifestName, strings.Replace(p.read()[ManifestName], "[", `["thesis.pdf", "../outside.txt", "/thesis.pdf", "", ".",`, 1))
		mustPublish(t, p, siteOf("a", "x"))
		p.mustHold(t, with(siteOf("a", "x"), files{"thesis.pdf": "mine"}))
		want(t, "manifest names it", strings.Contains(p.read()[ManifestName], "thesis"), false)
	},
	"a damaged manifest is rebuilt": func(t *testing.T, p place) {
		p.write("thesis.pdf", "mine")
		mustPublish(t, p, siteOf("a", "x", "y"))
		p.write(ManifestName, `{"schema": 1, "fil`)
		mustPublish(t, p, siteOf("b", "x"))
		p.mustHold(t, with(siteOf("b", "x"), files{"thesis.pdf": "mine"}))
	},
	"a newer manifest is refused": func(t *testing.T, p place) {
		p.write(ManifestName, `{"schema": 2, "files": {}}`)
		_, err := tryPublish(t, p, siteOf("a", "x"), Options{})
		wantError(t, err, "upgrade benchsite")
	},
}

func testGuarantees(t *testing.T, newPlace func(*testing.T) place) {
	for _, name := range slices.Sorted(maps.Keys(guarantees)) {
		t.Run(name, func(t *testing.T) { guarantees[name](t, newPlace(t)) })
	}
}

// Published sites hold this text, so every later release must read it.
func TestManifestFormat(t *testing.T) {
	const stored = "{\n \"schema\": 1,\n \"files\": [\n  \"a/b.html\",\n  \"index.html\"\n ]\n}\n"
	listed := manifest{"index.html": true, "a/b.html": true}
	want(t, "encoded", string(listed.encode()), stored)
	got, err := parseManifest([]byte(strings.Replace(stored, "[", `["../up", "a//b", ".git/config", "a\\b", "a\nb",`, 1)))
	if err != nil {
		t.Fatal(err)
	}
	want(t, "parsed", got, listed)
}

func TestRedact(t *testing.T) {
	for _, c := range []struct{ remote, text, want string }{
		{"https://me:hunter22@example.com/a.git", "unable to access 'https://me:hunter22@example.com/a.git/'", "unable to access 'https://example.com/a.git/'"},
		{"https://ghp_token@example.com/a", "Password for 'https://ghp_token@example.com'", "Password for 'https://example.com'"},
		{"https://me:p@ss/word@example.com/a", "https://me:p@ss/word@example.com/a", "https://example.com/a"},
		{"https://me:two words@example.com/a", "https://me:two words@example.com/a", "https://example.com/a"},
		{"https://me:hunter22@example.com/a", "bad password hunter22", "bad password ***"},
		{"https://example.com/a?token=abc", "'https://example.com/a?token=abc' failed", "'https://example.com/a' failed"},
		{"git@example.com:me/a.git", "git@example.com:me/a.git", "git@example.com:me/a.git"},
	} {
		want(t, c.text, mask.Credentials(c.remote, c.text), c.want)
	}
}

func TestHeaders(t *testing.T) {
	for path, headers := range map[string][2]string{
		"index.html":                 {"text/html; charset=utf-8", revalidate},
		"assets/site.0123456789.css": {"text/css; charset=utf-8", cacheForEver},
		"assets/logo.PNG":            {"image/png", revalidate},
		"runs/a.0123456789.json":     {"application/json", revalidate},
		"CNAME":                      {"application/octet-stream", revalidate},
	} {
		want(t, path, [2]string{contentType(path), cacheControl(path)}, headers)
	}
}

func TestLimits(t *testing.T) {
	many := func(n int, size int64) map[string]int64 {
		sizes := map[string]int64{}
		for i := range n {
			sizes["diffs/"+strconv.Itoa(i)] = size
		}
		return sizes
	}
	want(t, "at the limits", Limits(many(20_000, 50_000)), nil)
	want(t, "a file at the limit", Limits(many(1, 25<<20)), nil)
	want(t, "many files", Limits(many(54_001, 20_000)), []string{
		"the site has 54,001 files, and Cloudflare Pages takes 20,000 on its free plan",
		"diffs/ has 54,001 files, and Netlify takes 54,000 in one folder",
		"the site is 1,080 MB, and GitHub Pages and GitLab Pages take 1 GB",
	})
	want(t, "large files", Limits(map[string]int64{"a.mp4": 26 << 20, "b.mp4": 101 << 20}), []string{
		"Cloudflare Pages takes no file over 25 MiB: a.mp4, b.mp4",
		"a branch on GitHub takes no file over 100 MiB: b.mp4",
	})
}
