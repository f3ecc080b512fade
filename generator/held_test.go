package generator_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/filetree"
	"benchsite/internal/synthetic"
)

func TestServeHoldsOnlyThePagesOfBrokenFiles(t *testing.T) {
	t.Parallel()
	site := inventedSite(t, 3)
	filetree.Write(t, site, filetree.Tree{"content/edited.md": "# Edited", "content/deleted.md": "# Deleted"})
	server := startServing(t, site)
	defer server.stop()
	const gone = "404 Not Found"

	filetree.Write(t, site, filetree.Tree{synthetic.ResultPath(0): synthetic.Result(0, 1)[:2000], "content/edited.md": "{{< matrix"})
	for _, step := range []struct{ source, page string }{
		{filepath.Dir(synthetic.ResultPath(1)), runPagePath(1)},
		{"content/deleted.md", "deleted.html"},
	} {
		if err := os.RemoveAll(filepath.Join(site, step.source)); err != nil {
			t.Fatal(err)
		}
		server.await(step.page, gone)
	}
	for _, page := range []string{runPagePath(0), "edited.html"} {
		if got := server.get(page); !strings.Contains(got, "<h1>") {
			t.Errorf("%s, whose source is broken, is %.100q", page, got)
		}
	}
}

func TestServeKeepsTheChosenMetricOverAReload(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	site := inventedSite(t, 1)
	server := startServing(t, site)
	defer server.stop()
	tab.Open(server.url + runPagePath(0))
	tab.Click("#decode .switch label:nth-of-type(3)")
	filetree.Write(t, site, filetree.Tree{synthetic.MetadataPath(0): "title = 'Edited'\n" + synthetic.Metadata(0, 1)})
	tab.Wait(`document.querySelector("h1").innerText === "Edited" && document.querySelector("#decode .switch label:nth-of-type(3) input").checked`)
}
