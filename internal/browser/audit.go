package browser

import (
	"os"

	"benchsite/internal/needs"
)

// runAxe spares axe the describing of each element that passes.
const runAxe = `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) => violations.flatMap((v) =>
	v.nodes.slice(0, 3).map((node) => v.id + ": " + node.html.slice(0, 160) + "\n" + node.failureSummary)))`

// Audit holds the open page to what every page promises: axe-core finds
// nothing in light or dark, nothing scrolls sideways on a phone, and the
// console shows no error.
func (t *Tab) Audit() {
	t.tb.Helper()
	axe, err := os.ReadFile(needs.NPMFile(t.tb, "axe-core/axe.min.js"))
	t.check("read axe-core", err)
	Eval[bool](t, string(axe)+"\n;true")
	address := Eval[string](t, "location.href")

	// The last is how the tab is left.
	for _, screen := range []struct {
		width  int64
		scheme string
	}{{390, "dark"}, {1280, "light"}} {
		t.Resize(screen.width, 900)
		t.SetScheme(screen.scheme)
		t.Settle()
		for _, violation := range Eval[[]string](t, runAxe) {
			t.tb.Errorf("%s at %d px, %s: %s", address, screen.width, screen.scheme, violation)
		}
		if spare := Eval[int](t, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); spare > 0 {
			t.tb.Errorf("%s scrolls sideways by %d px at %d px", address, spare, screen.width)
		}
	}
	for _, message := range t.Errors() {
		t.tb.Errorf("%s: console: %s", address, message)
	}
}
