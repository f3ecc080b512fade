//go:build unix

package main

import (
	"testing"

	"benchsite/internal/filetree"
	"benchsite/internal/synthetic"
)

func TestPullRequestChecksTheReadmesTables(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	filetree.Write(t, term.dir, filetree.Tree{"benchsite.toml": `results = "data"`, "data/a.json": synthetic.Result(0, 1)})
	term.run("benchsite init --ci github")
	step := term.step("benchsite.yml", "check", "Check the README's tables")
	term.run(step) // There is no README.

	filetree.Write(t, term.dir, filetree.Tree{"README.md": "<!-- benchsite table -->\n<!-- /benchsite -->\n"})
	if output, err := term.try("bash", step); err == nil {
		t.Errorf("a stale table passed:\n%s", output)
	}
	term.run("benchsite readme README.md\n" + step)
}
