package generator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/filetree"
)

func TestOnAPhoneEachRowFoldsToItsWinner(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	tab.DisableScripts()
	tab.Resize(390, 800)
	tab.Open(browser.FileURL(buildStrictly(t, crossingSite(t, nil)), "index.html"))
	if got := strings.Join(strings.Fields(tab.Text(".grid tbody tr")), " "); got != "1 request ant, leads by 25% 100.0" {
		t.Errorf("folded, the first row reads %q", got)
	}
	tab.Click(".unfold input")
	if got := tab.Text(".grid tbody tr"); !strings.Contains(got, "80.0") || !strings.Contains(got, "40.0") {
		t.Errorf("unfolded, it reads %q", got)
	}
}

// crossingSite has one model under three setups, whose lead changes with the load.
func crossingSite(t *testing.T, more filetree.Tree) string {
	dir, tree := t.TempDir(), filetree.Tree{"benchsite.toml": "[charts]\nruntime = 'none'\n"}
	for label, speeds := range map[string][]int{"ant": {100, 200, 300}, "bee": {80, 198, 900, 950}, "cat": {40, 50, 60}} {
		var cells []string
		for i, speed := range speeds {
			cells = append(cells, fmt.Sprintf(`{"phase": "decode", "context": 0, "concurrency": %d, "status": "valid", "total_tps": %d}`, 1<<i, speed))
		}
		tree["results/"+label+".json"] = fmt.Sprintf(`{"schema": 1, "label": %q, "model": {"name": "m"}, "hardware": {"gpu": "RTX 3090"}, "measurements": [%s]}`, label, strings.Join(cells, ","))
	}
	filetree.Write(t, dir, tree)
	filetree.Write(t, dir, more)
	return dir
}

func TestThePageOfOneModelSaysWhoLeadsWhere(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	tab.Open(browser.FileURL(buildStrictly(t, crossingSite(t, nil)), "models/m/index.html"))
	got := browser.Eval[[]string](tab, `[...document.querySelectorAll(".leading td")].map((c) => c.className + ": " + c.textContent)`)
	want := []string{"best s0: 100.0 ant leads by 25%", "s0: 200.0 ant tied with 1", "best s1: 900.0 bee leads by 3.0×", "s1: 950.0 bee alone"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := tab.Text(".brand"); got != "m on RTX 3090" {
		t.Errorf("without a title the site is named %q", got)
	}
	tab.Audit()
}

func TestBarsAndDotsGetTooltipsAndStillLeadToTheirRuns(t *testing.T) {
	t.Parallel()
	files := withLocalECharts(t)
	files["content/bars.md"] = "# A\n\n{{< plot form=bars x=load lines=label load=1 >}}\n"
	files["content/dots.md"] = "# A\n\n{{< plot form=dots x=load lines=label load=1 label=ant,cat >}}\n"
	out, tab := buildStrictly(t, crossingSite(t, files)), browser.New(t)
	for page, want := range map[string]string{"bars.html": "40.0 tok/s", "dots.html": "1 request · 40.0 tok/s · 40.0% of the best"} {
		tab.Open(browser.FileURL(out, page))
		tab.Wait(`document.querySelector(".ranks > :last-child .live canvas")`)
		const send = `(...types) => {
			const row = document.querySelector(".ranks > :last-child"), box = row.querySelector("rect, circle").getBoundingClientRect();
			for (const type of types) row.querySelector("canvas").dispatchEvent(new MouseEvent(type, {bubbles: true, clientX: box.x + box.width / 2, clientY: box.y + box.height / 2}));
			return true;
		}`
		tab.Audit()
		tab.Wait(`(` + send + `)("mousemove") && document.querySelector(".hint")`)
		if got := tab.Text(".hint"); got != want {
			t.Errorf("%s: the tooltip reads %q", page, got)
		}
		// A hovered mark is drawn anew in the next frame, and must then still take the click.
		tab.Settle()
		browser.Eval[bool](tab, `(`+send+`)("mousedown", "mouseup", "click")`)
		tab.Wait(`location.pathname.includes("/runs/cat/")`)
	}
}
