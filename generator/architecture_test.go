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

// mayImport says which way data flows: each package under generator/internal
// may import the packages beneath its own folder, the shared vocabulary, and these.
var mayImport = map[string][]string{
	"run": nil, "lists": nil, "diag": nil, "units": nil, "slug": nil, "text": nil, "metric": nil, "setup": nil, "mask": nil,
	"table":    nil,
	"query":    nil,
	"tomlfile": nil,
	"config":   {"tomlfile", "query", "launch"},
	"formats":  nil,
	"launch":   nil,
	"catalog":  {"config", "formats", "launch", "tomlfile"},
	"compare":  nil,
	"chart":    nil,
	"words":    {"compare"},
	"view":     {"compare", "query", "words", "chart"},
	"report":   {"catalog", "compare", "query", "words", "view"},
	"export":   {"view", "report"},
	"card":     {"view", "chart", "words"},
	"markup":   {"tomlfile"},
	"theme":    {"benchsite/themes"},
	"site":     {"config", "compare", "query", "words", "chart", "view", "export", "card", "markup", "theme"},
	"output":   nil,
	"preview":  {"output"},
	"watch":    {"output"},
	"publish":  {"output"},
	"readme":   nil,
	"starter":  nil,
	// The runner meets the stages above only through the file that it writes.
	"runner": {"config", "launch"},
}

var vocabulary = []string{"run", "lists", "units", "diag", "slug", "text", "metric", "setup", "mask", "table"}

func TestImportsFollowTheData(t *testing.T) {
	t.Parallel()
	const internal = "benchsite/generator/internal/"
	for dir, pkg := range packages(t) {
		stage, isStage := strings.CutPrefix("benchsite/"+dir, internal)
		stage, _, _ = strings.Cut(stage, "/")
		allowed, listed := mayImport[stage]
		if isStage && !listed {
			t.Errorf("%s has no place in mayImport", dir)
		}
		for _, imported := range pkg.Imports {
			if !strings.HasPrefix(imported, "benchsite/") {
				continue
			}
			target, _, _ := strings.Cut(strings.TrimPrefix(imported, internal), "/")
			var ok bool
			switch {
			case dir == "generator/internal/model/run":
			case isStage:
				ok = target == stage || slices.Contains(vocabulary, target) || slices.Contains(allowed, target) || slices.Contains(allowed, imported)
			case dir == "cmd/benchsite":
				ok = imported == "benchsite/generator"
			default: // Only tests and their helpers use the helpers under internal/.
				ok = strings.HasPrefix(imported, "benchsite/internal/") == strings.HasPrefix(dir, "internal/")
			}
			if !ok {
				t.Errorf("%s may not import %s", dir, imported)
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
	for dir, pkg := range packages(t) {
		if pkg.Doc == "" || (pkg.Name != "main" && !slices.Contains(pkg.GoFiles, "doc.go")) {
			t.Errorf("%s needs a doc.go with a package comment", dir)
		}
		if path.Dir(dir) == "generator/internal" && !strings.Contains(string(manual), "| `"+path.Base(dir)+"` |") {
			t.Errorf("docs/architecture.md does not list %s", dir)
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
	if len(found) < len(mayImport) {
		t.Fatalf("found only %d packages", len(found))
	}
	return found
}
