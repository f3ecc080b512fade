package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/filetree"
)

// Labels lose the parts that all runs share, and wide tables group them by their
// first part. Neither may cut into a name that holds the separator itself.
func TestANameWithTheSeparatorStaysWhole(t *testing.T) {
	t.Parallel()
	site, tree := t.TempDir(), filetree.Tree{"benchsite.toml": "[charts]\nruntime = 'none'\n"}
	var labels []string
	for i := range 7 {
		labels = append(labels, fmt.Sprint("RTX 3090 · try ", i))
		tree[fmt.Sprintf("results/r%d/run.json", i)] = fmt.Sprintf(`{"schema": 1, "id": "r%d", "label": %q, "model": {"name": "m"}, "hardware": {"gpu": "RTX 3090"},
			"measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": %d}]}`, i, labels[i], 100+10*i)
	}
	filetree.Write(t, site, tree)
	words, built, tab := []string{"rows=cell", "columns=run"}, buildStrictly(t, site), browser.New(t)
	command, err := tableAs(t, site, "md", words)
	if err != nil {
		t.Fatal(err)
	}
	tab.Open(browser.FileURL(built, "index.html"))
	list := browser.Eval[string](tab, `document.querySelector("table.runs").textContent`)
	tab.Open(browser.FileURL(built, "explore/index.html") + "?" + addressOf(words))
	tab.Wait(answered)
	explore := browser.Eval[string](tab, `document.querySelector("#answer thead").textContent`)
	for where, text := range map[string]string{"the command": command, "the list of runs": list, "explore": explore} {
		for _, label := range labels {
			if !strings.Contains(text, label) {
				t.Errorf("%s lacks %q:\n%s", where, label, text)
			}
		}
	}
}
