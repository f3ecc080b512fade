package generator_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator"
	"benchsite/internal/browser"
	"benchsite/internal/filetree"
	"benchsite/internal/linkcheck"
	"benchsite/internal/needs"
	"benchsite/internal/s3test"
	"benchsite/internal/synthetic"
)

func siteToPublish(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	synthetic.Site(t, dir, 6)
	filetree.Write(t, dir, filetree.Tree{"benchsite.toml": "base_url = 'https://example.com/bench/'\npreview_cards = true\ncharts.runtime = 'none'"})
	return dir
}

func publishSite(t *testing.T, opts generator.PublishOptions) (stderr string) {
	t.Helper()
	var warnings bytes.Buffer
	opts.Stderr = &warnings
	if err := generator.Publish(t.Context(), opts); err != nil {
		t.Fatalf("%v\n%s", err, &warnings)
	}
	return warnings.String()
}

// visitPublished crawls a copy of what a host holds, and reads it under a sub-path.
func visitPublished(t *testing.T, dir string) *browser.Tab {
	t.Helper()
	report, err := linkcheck.Check(os.DirFS(dir))
	if err != nil || len(report.Broken) > 0 || report.Pages < 6 {
		t.Fatalf("%d pages, broken links %q, error %v", report.Pages, report.Broken, err)
	}
	tab := browser.New(t)
	tab.Open(browser.Serve(t, dir) + "index.html")
	tab.Click(`main a[href^="runs/"]`)
	tab.Wait(`document.querySelector("#measurements") && document.readyState === "complete"`)
	if errors := tab.Errors(); errors != nil {
		t.Error(errors)
	}
	return tab
}

func TestPublishedBranchWorks(t *testing.T) {
	t.Parallel()
	git := func(args ...string) {
		if output, err := exec.Command(needs.Program(t, "install git", "git"), args...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	remote, served := t.TempDir(), t.TempDir()
	git("init", "--bare", remote)
	publishSite(t, generator.PublishOptions{Site: siteToPublish(t), Git: remote})
	git("clone", "--branch", "gh-pages", remote, served)
	visitPublished(t, served).Audit()
}

func TestPublishedBucketWorks(t *testing.T) {
	t.Parallel()
	server, served := s3test.Start(t), t.TempDir()
	publishSite(t, generator.PublishOptions{Site: siteToPublish(t), S3: "s3://" + s3test.Bucket + "/bench", Endpoint: server.URL})
	filetree.Write(t, served, server.Files(t, "bench/"))
	visitPublished(t, served)
}

func TestPublishWarnsOfAHostsLimit(t *testing.T) {
	t.Parallel()
	site := siteToPublish(t)
	filetree.Write(t, site, filetree.Tree{"static/talk.mp4": strings.Repeat("x", 25<<20+1)})
	for _, dryRun := range []bool{true, false} {
		got := publishSite(t, generator.PublishOptions{Site: site, Dir: t.TempDir(), DryRun: dryRun})
		if want := "warning: Cloudflare Pages takes no file over 25 MiB: talk.mp4\n"; got != want {
			t.Errorf("dry run %v: got %q, want %q", dryRun, got, want)
		}
	}
}

func TestCopyAsMarkdownGivesTheExport(t *testing.T) {
	t.Parallel()
	site, served := siteToPublish(t), t.TempDir()
	filetree.Write(t, site, filetree.Tree{synthetic.MetadataPath(0): `title = "</pre><b>a & b"` + "\n" + synthetic.Metadata(0, 1)})
	publishSite(t, generator.PublishOptions{Site: site, Dir: served})
	var want bytes.Buffer
	if err := generator.Export(t.Context(), generator.ExportOptions{Streams: generator.Streams{Stdout: &want}, Site: site, Run: synthetic.ID(0), Format: "md"}); err != nil {
		t.Fatal(err)
	}
	tab := browser.New(t)
	tab.Open(browser.FileURL(served, "runs/"+synthetic.ID(0)+"/index.html"))
	browser.Eval[bool](tab, `Boolean(navigator.clipboard.writeText = async (text) => { window.copied = text })`)
	tab.Click(`[data-copy="#markdown"]`)
	tab.Wait("window.copied")
	if got := browser.Eval[string](tab, "window.copied"); got+"\n" != want.String() {
		t.Errorf("copied:\n%s\nexported:\n%s", got, &want)
	}
}

func TestExportedPageStandsAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	opts := generator.ExportOptions{Site: needs.Root(), Run: "nemotron-9b-rtx3090", Output: filepath.Join(dir, "run.html")}
	if err := generator.Export(t.Context(), opts); err != nil {
		t.Fatal(err)
	}
	if report, err := linkcheck.Check(os.DirFS(dir)); err != nil || len(report.Broken) > 0 {
		t.Errorf("broken links %q, error %v", report.Broken, err)
	}
	tab := browser.New(t)
	tab.Open(browser.FileURL(dir, "run.html"))
	if text := tab.Text("#decode"); !strings.Contains(text, "1,682.1") {
		t.Errorf("the matrix reads %q", text)
	}
	tab.Audit()
}
