package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var shownFile = regexp.MustCompile("(?ms)^`([\\w/.]+)`:\n\n```\\w+\n(.*?)^```$")

// recipeResult is a file of the two that docs/recipes.md starts from.
func recipeResult(folder, quant string, gib, prefill, decode float64) string {
	row := func(test string, speed float64) string {
		return fmt.Sprintf("| llama 8B %s | %.2f GiB | 8.03 B | CUDA | 99 | %s | %.2f ± 0.10 |\n", quant, gib, test, speed)
	}
	return "-- results/" + folder + "/bench.md --\n| model | size | params | backend | ngl | test | t/s |\n|-|-|-|-|-|-|-|\n" +
		row("pp512", prefill) + row("tg128", decode)
}

// TestRecipes gives each recipe the files that it shows, and holds its first command to the output that it shows.
func TestRecipes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for i, recipe := range strings.Split(manual(t)["docs/recipes.md"], "\n## ")[1:] {
		var script strings.Builder
		for j, args := range commandLines(t, blocks(recipe, "sh"), "..") {
			script.WriteString("exec benchsite '" + strings.Join(args, "' '") + "'\n! stderr warning\n")
			if j == 0 {
				script.WriteString("cmp stdout shown.txt\n")
			}
		}
		script.WriteString("exec benchsite build --strict\n-- shown.txt --\n" + blocks(recipe, "text"))
		if !strings.Contains(recipe, "cells = ") {
			script.WriteString(recipeResult("q4", "Q4_K_M", 4.58, 2048, 100) + recipeResult("q8", "Q8_0", 7.95, 1024, 60))
		}
		for _, file := range shownFile.FindAllStringSubmatch(recipe, -1) {
			script.WriteString("-- " + file[1] + " --\n" + file[2])
		}
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("recipe%d.txtar", i+1)), []byte(script.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runScripts(t, dir, func(*testscript.Env) error { return nil })
}
