package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/filetree"
)

func TestExploreAndTheCommandHaveOneLimit(t *testing.T) {
	t.Parallel()
	site, rows := t.TempDir(), "model,tps\n"
	for i := range 708 {
		rows += fmt.Sprintf("M%d,50\n", i)
	}
	filetree.Write(t, site, filetree.Tree{
		"benchsite.toml": "[charts]\nruntime = 'none'\n",
		"results/s.csv":  rows,
		"results/defaults.toml": `[[match]]
files = "s.csv"
model.name = "{model}"
cells = [{phase = "decode", context = 0, concurrency = 1, total_tps = "{tps}"}]`,
	})
	const want = "708 rows by 708 columns are more than the limit of 500,000 places"
	if _, err := tableAs(t, site, "md", []string{"rows=model", "columns=run"}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the command: %v", err)
	}
	page, tab := browser.FileURL(buildStrictly(t, site), "explore/index.html"), browser.New(t)
	for address, want := range map[string]string{"?rows=model&columns=run": want, "?lines=model&x=run": "708 lines by 708 values", "": "50.0"} {
		tab.Open(page + address)
		tab.Wait(answered)
		if got := tab.Text("#answer"); !strings.Contains(got, want) {
			t.Errorf("%q gives %.200s", address, got)
		}
	}
}
