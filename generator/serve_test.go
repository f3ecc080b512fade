package generator_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"benchsite/generator"
	"benchsite/internal/browser"
	"benchsite/internal/filetree"
	"benchsite/internal/synthetic"
)

// A liveServer is a running [generator.Serve].
type liveServer struct {
	tb   filetree.TB
	url  string
	stop func()
}

func startServing(tb filetree.TB, site string) *liveServer {
	tb.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	said, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		defer stdout.Close()
		ended <- generator.Serve(ctx, generator.ServeOptions{Streams: generator.Streams{Stdout: stdout}, Site: site, Addr: "127.0.0.1:0"})
	}()
	stop := func() {
		cancel()
		if err := <-ended; err != nil {
			tb.Fatal("serve: ", err)
		}
	}
	line, _ := bufio.NewReader(said).ReadString('\n')
	url := regexp.MustCompile(`http://\S+/`).FindString(line)
	if url == "" {
		stop()
		tb.Fatal("serve gave no address: ", line)
	}
	return &liveServer{tb, url, stop}
}

// get returns a file without the script that the server adds, or the status if it is not 200.
func (s *liveServer) get(path string) string {
	s.tb.Helper()
	response, err := http.Get(s.url + path)
	if err != nil {
		s.tb.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		s.tb.Fatal(err)
	}
	if response.StatusCode != http.StatusOK {
		return response.Status
	}
	file, _, _ := strings.Cut(string(body), `<script src="/.benchsite/`)
	return file
}

// await waits until the server gives content for path.
func (s *liveServer) await(path, content string) {
	s.tb.Helper()
	for start := time.Now(); s.get(path) != content; time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			s.tb.Fatal("the server never gave the expected ", path)
		}
	}
}

func TestServeWritesNothing(t *testing.T) {
	t.Parallel()
	site := inventedSite(t, 1)
	before := filetree.Read(t, site)
	server := startServing(t, site)
	if page := server.get(runPagePath(0)); !strings.Contains(page, "invented-model-0") {
		t.Errorf("the run's page is %.200q", page)
	}
	server.stop()
	wantSameTree(t, filetree.Read(t, site), before)
}

func TestServeOnABusyPort(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	addr := taken.Addr().String()
	err = generator.Serve(t.Context(), generator.ServeOptions{Site: inventedSite(t, 1), Addr: addr})
	if err == nil || !strings.Contains(err.Error(), "cannot listen on "+addr) || !strings.Contains(err.Error(), "--addr") {
		t.Errorf("got error %v", err)
	}
}

func TestServeReloadsTheBrowserAndShowsErrors(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	site := inventedSite(t, 2)
	server := startServing(t, site)
	defer server.stop()
	edit := func(name, content string) { filetree.Write(t, site, filetree.Tree{name: content}) }
	const overlay = `document.getElementById("benchsite-errors")`
	wantTitle := func(title string) {
		t.Helper()
		tab.Wait(`document.querySelector("h1").innerText === ` + browser.Quote(title) + ` && document.readyState === "complete"`)
	}
	wantError := func(text string) {
		t.Helper()
		tab.Wait(overlay + `.innerText.includes(` + browser.Quote(text) + `) && getComputedStyle(` + overlay + `).position === "fixed"`)
	}
	retitle := func(title string) {
		t.Helper()
		edit(synthetic.MetadataPath(0), "title = '"+title+"'\n"+synthetic.Metadata(0, 1))
		wantTitle(title)
	}
	tab.Open(server.url + runPagePath(0))
	retitle("Edited")

	edit(synthetic.ResultPath(0), synthetic.Result(0, 1)[:2000])
	wantError("result.json:")
	wantTitle("Edited")
	tab.Audit()
	tab.Click("#benchsite-errors button")
	tab.Wait("!" + overlay)
	edit(synthetic.ResultPath(0), synthetic.Result(0, 1))
	retitle("Mended")

	for _, test := range []struct{ name, broken, place string }{
		{"themes/default/templates/run.html", "<h1>New</h1>\n{{.NoSuchField}}", "run.html:2"},
		{"benchsite.toml", "\ntitle = <b>", "benchsite.toml:2"},
	} {
		edit(test.name, test.broken)
		wantError(test.place)
		tab.Reload()
		wantError("last good")
		wantTitle("Mended")
		if err := os.Remove(filepath.Join(site, test.name)); err != nil {
			t.Fatal(err)
		}
		tab.Wait("!" + overlay)
	}
}

func TestServeWaitsForResultsAndShowsEachProblemOnce(t *testing.T) {
	t.Parallel()
	tab, site := browser.New(t), t.TempDir()
	server := startServing(t, site)
	defer server.stop()
	tab.Open(server.url)
	tab.Wait(`document.querySelector("h1").innerText === "Waiting for results"`)
	const said = `[...document.querySelectorAll("#benchsite-errors samp")].map((s) => s.textContent)`
	for _, step := range []struct {
		edit filetree.Tree
		want string
	}{
		{filetree.Tree{"results/ant.json": listedRun("RTX 3090", "vllm", "valid", 1, 2)}, `document.querySelector("#listing a")`},
		{filetree.Tree{"README.md": "First", "benchsite.toml": "intro = 'README.md'\ntitel = 'a'"}, said + `.join().includes("titel")`},
		{filetree.Tree{"README.md": "Second"}, `document.querySelector(".introduction")?.innerText === "Second"`},
		{filetree.Tree{"benchsite.toml": "title = 'a"}, said + `.length === 1 && ` + said + `[0].includes("not valid TOML")`},
	} {
		filetree.Write(t, site, step.edit)
		tab.Wait(step.want)
	}
}
