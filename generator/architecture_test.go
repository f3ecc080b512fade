package generator_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"benchsite/internal/needs"
)

// stages are the folders under generator/internal. Each may import those before it.
var stages = []string{"base", "model", "input", "render", "answer", "site", "deliver", "runner"}

func stageOf(dir string) int {
	below, _ := strings.CutPrefix(dir, "generator/internal/")
	stage, _, _ := strings.Cut(below, "/")
	return slices.Index(stages, stage)
}

func TestImportsFollowTheStages(t *testing.T) {
	t.Parallel()
	for dir, pkg := range packages(t) {
		isStage := strings.HasPrefix(dir, "generator/internal/")
		if isStage && stageOf(dir) < 0 {
			t.Errorf("%s is in none of the stages %v", dir, stages)
		}
		for _, imported := range pkg.Imports {
			target, isOurs := strings.CutPrefix(imported, "benchsite/")
			isForTests := func(dir string) bool { return strings.HasPrefix(dir, "internal/") || strings.HasSuffix(dir, "test") }
			if isOurs && (isStage && stageOf(target) > stageOf(dir) || isForTests(target) && !isForTests(dir)) {
				t.Errorf("%s may not import %s", dir, target)
			}
		}
	}
}

func TestEveryPackageSaysWhatItIsFor(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile(filepath.Join(needs.Root(), "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	layout := strings.Fields(strings.Split(string(manual), "```")[1])
	for dir, pkg := range packages(t) {
		if pkg.Doc == "" || (pkg.Name != "main" && !slices.Contains(pkg.GoFiles, "doc.go")) {
			t.Errorf("%s needs a doc.go with a package comment", dir)
		}
		if path.Dir(path.Dir(dir)) == "generator/internal" && !strings.HasSuffix(dir, "test") && !slices.Contains(layout, path.Base(dir)) {
			t.Errorf("the layout in docs/architecture.md lacks %s", dir)
		}
	}
}

// packages returns the module's packages by folder.
func packages(t *testing.T) map[string]*build.Package {
	t.Helper()
	found := map[string]*build.Package{}
	for _, top := range []string{"cmd", "generator", "internal", "themes"} {
		err := fs.WalkDir(os.DirFS(needs.Root()), top, func(dir string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			if pkg, err := build.ImportDir(filepath.Join(needs.Root(), dir), 0); err == nil {
				found[dir] = pkg
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(found) < len(stages) {
		t.Fatalf("found only %d packages", len(found))
	}
	return found
}
