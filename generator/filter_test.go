package generator_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime/debug"
	"slices"
	"testing"

	"benchsite/generator"
	"benchsite/internal/browser"
)

// timeInput is a script that sets a field of the home page, and returns the
// milliseconds from its input event until the new list is laid out.
const timeInput = `(async (name, value) => {
	const frame = () => new Promise(requestAnimationFrame);
	await frame();
	await frame();
	const field = document.querySelector("#finder").elements[name];
	const listing = document.querySelector("#listing");
	const redrawn = new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect())).observe(listing, {childList: true}));
	if (field.options) field.selectedIndex = Number(value);
	else field.value = value;
	const start = performance.now();
	field.dispatchEvent(new Event("input", {bubbles: true}));
	await redrawn;
	if (!listing.querySelector("tbody tr")?.offsetHeight) throw new Error("no run is listed");
	return performance.now() - start;
})(%q, %q)`

// BenchmarkFilter times the home page's search and filters at 10,000 runs, in a
// browser. It also reports the size of that site's largest page.
func BenchmarkFilter(b *testing.B) {
	tab, out := browser.New(b), b.TempDir()
	if err := generator.Build(b.Context(), generator.BuildOptions{Site: inventedSite(b, 10_000), Output: out, Strict: true}); err != nil {
		b.Fatal(err)
	}
	debug.FreeOSMemory() // Or this process tidies up while the browser is timed.
	tab.Open(browser.Serve(b, out) + "index.html")
	tab.Wait(`document.querySelector("#listing").ariaBusy === "false"`)

	var times []float64
	for b.Loop() {
		for _, input := range [][2]string{
			{"q", "r"}, {"q", "run-0"}, {"q", "run-04"}, {"q", ""},
			{"model", "1"}, {"model", "0"}, {"gpu", "1"}, {"gpu", "0"}, {"load", "1"}, {"load", "0"},
		} {
			times = append(times, browser.Eval[float64](tab, fmt.Sprintf(timeInput, input[0], input[1])))
		}
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op") // It would be mostly the wait between inputs.
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)-1], "slowest-ms")
	b.ReportMetric(float64(largestPage(b, os.DirFS(out)))/1000, "largest-page-kB")
}

func largestPage(b *testing.B, site fs.FS) (size int64) {
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".html" {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size = max(size, info.Size())
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return size
}
