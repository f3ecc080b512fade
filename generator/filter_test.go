package generator_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"benchsite/generator"
	"benchsite/internal/browser"
)

// timeInput is a script that sets a field, and returns the milliseconds from
// its input event until the new rows in a part of the page are laid out.
const timeInput = `(async (part, selector, value) => {
	const frame = () => new Promise(requestAnimationFrame);
	await frame();
	await frame();
	const field = document.querySelector(selector);
	const listing = document.querySelector(part);
	const redrawn = new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect())).observe(listing, {childList: true}));
	if (field.options) field.selectedIndex = Number(value);
	else field.value = value;
	const start = performance.now();
	field.dispatchEvent(new Event("input", {bubbles: true}));
	await redrawn;
	if (!listing.querySelector("tbody tr")?.offsetHeight) throw new Error("no run is listed");
	return performance.now() - start;
})(%q, %q, %q)`

// BenchmarkFilter times the home page's search and filters, and the explore page's
// menus, at 10,000 runs in a browser. It also reports the size of that site's largest page.
func BenchmarkFilter(b *testing.B) {
	tab, out := browser.New(b), b.TempDir()
	if err := generator.Build(b.Context(), generator.BuildOptions{Site: inventedSite(b, 10_000), Output: out, Strict: true}); err != nil {
		b.Fatal(err)
	}
	debug.FreeOSMemory() // Or this process tidies up while the browser is timed.
	address := browser.Serve(b, out)
	pages := []struct {
		name, path, part string
		inputs           [][2]string
	}{
		{"list", "index.html", "#listing", [][2]string{
			{"[name=q]", "r"}, {"[name=q]", "run-0"}, {"[name=q]", "run-04"}, {"[name=q]", ""}, {"[name=model]", "1"},
			{"[name=load]", "1"}, {"[name=load]", "0"}, {"[name=model]", "0"}, {"[name=gpu]", "1"}, {"[name=gpu]", "0"},
		}},
		{"explore", "explore/index.html", "#answer", [][2]string{
			{"[data-filter=load]", "2"}, {"[data-filter=context]", "2"}, {"[name=metric]", "1"}, {"[name=keep]", "2"}, {"[name=relative]", "1"},
			{"[name=across2]", "0"}, {"[data-filter=model]", "1"}, {"[name=keep]", "0"}, {"[name=keep]", "1"}, {"[data-filter=model]", "0"},
		}},
	}
	times := map[string][]float64{}
	for b.Loop() {
		for _, page := range pages {
			tab.Open(address + page.path)
			tab.Wait(`document.querySelector("` + page.part + `").ariaBusy === "false"`)
			time.Sleep(2 * time.Second) // A reader looks first, and a new browser is still starting.
			for _, input := range page.inputs {
				times[page.name] = append(times[page.name], browser.Eval[float64](tab, fmt.Sprintf(timeInput, page.part, input[0], input[1])))
			}
		}
	}
	b.ReportMetric(0, "ns/op") // It would be mostly the wait between inputs.
	for name, all := range times {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2], name+"-median-ms")
		b.ReportMetric(all[len(all)-1], name+"-slowest-ms")
	}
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
