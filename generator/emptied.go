package generator

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/slug"
)

// An emptiedFile holds no result, and lies where the run with the id would have
// its own. A build only skips such a file, but a full disk or a checkout without
// Git LFS leaves one too, and that must not take a live page down.
type emptiedFile struct {
	catalog.File
	id string
}

// emptiedFiles returns them by the path of the page that their run would have.
func (s *loadedSite) emptiedFiles() map[string]emptiedFile {
	emptied := map[string]emptiedFile{}
	for _, file := range s.Skipped {
		inner, err := filepath.Rel(s.Results, file.Path)
		if err != nil || !mayHaveBeenResult(file.Path) {
			continue
		}
		inner = strings.TrimSuffix(filepath.ToSlash(inner), ".gz")
		for _, place := range []string{strings.TrimSuffix(inner, path.Ext(inner)), path.Dir(inner)} {
			if id := slug.Of(place); id != "" && s.Find(id) == nil {
				emptied["runs/"+id+"/index.html"] = emptiedFile{file, id}
			}
		}
	}
	return emptied
}

func mayHaveBeenResult(file string) bool {
	if slices.Contains([]string{".json", ".jsonl", ".csv", ".gz"}, strings.ToLower(filepath.Ext(file))) {
		return true
	}
	info, err := os.Stat(file)
	return err == nil && info.Size() == 0
}

// refuseLoss fails if one of the removed paths is the page of an emptied file.
func refuseLoss(emptied map[string]emptiedFile, removed []string) error {
	for _, page := range removed {
		if file, ok := emptied[page]; ok {
			return &diag.Problem{
				File: file.Path,
				What: "this is " + file.What + ", so the published run " + file.id + " would be removed",
				Cure: "restore the file, or delete it to remove the run",
			}
		}
	}
	return nil
}
