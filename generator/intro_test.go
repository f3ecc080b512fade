package generator_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator"
	"benchsite/internal/filetree"
	"benchsite/internal/linkcheck"
)

func TestAReadmeIntroducesTheSite(t *testing.T) {
	t.Parallel()
	outer := t.TempDir()
	filetree.Write(t, outer, filetree.Tree{
		"outside.png":           "private",
		"site/linked.png":       filetree.Link("../outside.png"),
		"site/results/ant.json": listedRun("RTX 3090", "vllm", "valid", 123, 200),
		"site/img/a b.png":      "one",
		"site/.github/two.svg":  "two",
		"site/img/unused.png":   "private",
		"site/notes.txt":        "private",
		"site/content/how.md":   "# How\n",
		"site/README.md": "# My rig\n\nIt makes <!-- benchsite value phase=decode load=1 -->777<!-- /benchsite --> with <model>.\n\n" +
			"<!-- benchsite table rows=engine phase=decode load=4 -->\n\nstale\n\n<!-- /benchsite -->\n\n" +
			"![one](img/a%20b.png) ![](../outside.png) ![](linked.png) ![](notes.txt)\n\n" +
			"<p align=center><img src='.github/two.svg' onerror=x></p>\n\n[my notes](notes.txt), [unused](img/unused.png), [how](content/how.md)\n",
	})
	dir := filepath.Join(outer, "site")
	if err := generator.Init(t.Context(), generator.InitOptions{Site: dir}); err != nil {
		t.Fatal(err)
	}
	out, said := t.TempDir(), &strings.Builder{}
	err := generator.Build(t.Context(), generator.BuildOptions{Streams: generator.Streams{Stderr: said}, Site: dir, Output: out})
	if err != nil || strings.Count(said.String(), "README.md:11: warning") != 3 {
		t.Fatalf("%v; want a warning for each of three pictures in\n%s", err, said)
	}
	files := filetree.Read(t, out)
	home := files["index.html"]
	for text, want := range map[string]bool{
		"My rig": true, ">123.0": true, "my notes": true, "how.html": true, "&lt;model": true,
		"777<": false, "stale": false, "onerror": false, "notes.txt": false,
	} {
		if strings.Contains(home, text) != want {
			t.Errorf("%q is on the home page: %v", text, !want)
		}
	}
	if files["intro/img/a b.png"] != "one" || files["intro/_github/two.svg"] != "two" {
		t.Error("a picture is missing")
	}
	for name, content := range files {
		if content == "private" {
			t.Errorf("%s was published", name)
		}
	}
	if report, err := linkcheck.Check(os.DirFS(out)); err != nil || len(report.Broken) > 0 {
		t.Errorf("%v; broken %q", err, report.Broken)
	}
	if strings.Index(home, "It makes") < strings.Index(home, "overview") {
		t.Error("a long introduction stands above the overview")
	}
	filetree.Write(t, dir, filetree.Tree{"README.md": "It makes text.\n"})
	above, _, found := strings.Cut(filetree.Read(t, buildStrictly(t, dir))["index.html"], "overview")
	if !found || !strings.Contains(above, "It makes") {
		t.Error("a short introduction does not stand above the overview")
	}
}
