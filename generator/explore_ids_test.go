package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/filetree"
)

func TestExploreTakesIDsAsCommandsDo(t *testing.T) {
	t.Parallel()
	const result = `{"schema": 1, "tool": {"name": "script"}, "measurements": [
{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": %d},
{"phase": "decode", "context": 0, "concurrency": 2, "status": "valid", "total_tps": 100}]}`
	site, tab := t.TempDir(), browser.New(t)
	filetree.Write(t, site, filetree.Tree{
		"benchsite.toml":        "[charts]\nruntime = 'none'\n",
		"results/qwen/fp8.json": fmt.Sprintf(result, 50),
		"results/qwen-fp8.json": fmt.Sprintf(result, 90),
		"results/new.json":      fmt.Sprintf(result, 70),
		"results/new.toml":      "aliases = ['old-1.5']",
	})
	page := browser.FileURL(buildStrictly(t, site), "explore/index.html")
	for id, want := range map[string]string{"old-1.5": "70.0", "Old/1.5": "70.0", "qwen-fp8": "2 runs claim the id", "qwen*": "90.0"} {
		tab.Open(page + "?" + addressOf([]string{"rows=run", "load=1", "run=" + id}))
		tab.Wait(answered)
		if got := tab.Text("#answer"); !strings.Contains(got, want) {
			t.Errorf("run=%s gives %q, without %q", id, got, want)
		}
	}
}
