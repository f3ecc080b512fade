package generator_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator"
	"benchsite/internal/filetree"
	"benchsite/internal/synthetic"
)

// After any edits, a build over an old output and a server that has run all
// along both give what a clean build does.
func TestIncrementalEqualsClean(t *testing.T) {
	t.Parallel()
	limitRapidChecks(t, 12)
	scratch := t.TempDir()
	site, output, clean := filepath.Join(scratch, "site"), filepath.Join(scratch, "output"), filepath.Join(scratch, "clean")
	rapid.Check(t, func(t *rapid.T) {
		defer os.RemoveAll(scratch)
		synthetic.Site(t, site, 3)
		buildTree(t, generator.BuildOptions{Site: site, Output: output})
		server := startServing(t, site)
		defer server.stop()

		for round := range rapid.IntRange(1, 3).Draw(t, "rounds") {
			for range rapid.IntRange(1, 4).Draw(t, "edits") {
				editAtRandom(t, site)
			}
			want, warnings := buildTree(t, generator.BuildOptions{Site: site, Output: filepath.Join(clean, fmt.Sprint(round))})
			got, _ := buildTree(t, generator.BuildOptions{Site: site, Output: output})
			wantSameTree(t, got, want)

			delete(want, ".benchsite-files")
			for path, content := range want {
				server.await(path, content)
			}
			// While an input is broken, the server keeps the pages from before.
			for i := 0; i < 5 && warnings == ""; i++ {
				if want[runPagePath(i)] == "" {
					server.await(runPagePath(i), "404 Not Found")
				}
			}
		}
	})
}

// editAtRandom changes one thing. Run 0 stays, as a site needs one.
func editAtRandom(t *rapid.T, site string) {
	i, variant := rapid.IntRange(1, 4).Draw(t, "run"), rapid.IntRange(1, 9).Draw(t, "variant")
	folder := "results/" + synthetic.ID(i)
	edits := []struct{ name, content string }{ // No content removes.
		{synthetic.ResultPath(i), synthetic.Result(i, float64(variant))},
		{synthetic.ResultPath(i), synthetic.Result(i, 1)[:1000*variant]},
		{folder + "/repeat.json", synthetic.Result(i, 1.01)},
		{synthetic.MetadataPath(i), synthetic.Metadata(variant, 2)},
		{synthetic.MetadataPath(i), "draft = true"},
		{synthetic.MetadataPath(i), ""},
		{folder, ""},
		{"results/defaults.toml", fmt.Sprintf("hardware.cpu = 'CPU %d'", variant)},
		{"results/defaults.toml", ""},
		{"benchsite.toml", fmt.Sprintf("title = 'Site %d'\ntheme.accent = '#%[1]d%[1]d3399'", variant)},
		{fmt.Sprintf("content/notes/%d.md", i), fmt.Sprint("# Note ", variant)},
		{"content/notes", ""},
		{fmt.Sprintf("static/files/%d.txt", i), strings.Repeat("x", variant)},
		{"static", ""},
	}
	edit := edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]
	t.Logf("%s becomes %.40q", edit.name, edit.content)
	if edit.content != "" {
		filetree.Write(t, site, filetree.Tree{edit.name: edit.content})
	} else if err := os.RemoveAll(filepath.Join(site, edit.name)); err != nil {
		t.Fatal(err)
	}
}

// limitRapidChecks lowers the default number of cases for a test whose cases
// are slow. The flag -rapid.checks still decides when it is given.
func limitRapidChecks(t *testing.T, n int) {
	checks := flag.Lookup("rapid.checks")
	if checks.Value.String() != checks.DefValue {
		return
	}
	set := func(value string) {
		if err := checks.Value.Set(value); err != nil {
			t.Fatal(err)
		}
	}
	set(fmt.Sprint(n))
	t.Cleanup(func() { set(checks.DefValue) })
}
