package output

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// The names that this package keeps for itself in an output folder. Only the
// manifest outlasts a build.
const (
	// ManifestName is the file that lists what builds wrote to its folder.
	ManifestName = ".benchsite-files"
	lockName     = ".benchsite-lock"
	stageName    = ".benchsite-tmp"
)

// A plan is a list of files that can coexist on any file system.
type plan struct {
	files   []File
	folders []string         // every folder above a file, parents first
	entries map[string]entry // files and folders, by [fold]
}

type entry struct {
	path     string
	isFolder bool
}

// CheckFiles returns the error that [Write] would give for the paths of files.
func CheckFiles(files []File) error {
	_, err := newPlan(files)
	return err
}

func newPlan(files []File) (*plan, error) {
	p := &plan{files: files, folders: []string{"."}, entries: make(map[string]entry, len(files))}
	for _, file := range files {
		if !allowed(file.Path) {
			return nil, fmt.Errorf("a site cannot have a file named %q; rename or remove its source", file.Path)
		}
		if err := p.add(entry{path: file.Path}); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// add records an entry and the folders above it.
func (p *plan) add(e entry) error {
	key := fold(e.path)
	if other, taken := p.entries[key]; taken {
		if other == e && e.isFolder {
			return nil
		}
		return fmt.Errorf("the site's %q and %q cannot both exist on every system; rename the source of one", other.path, e.path)
	}
	p.entries[key] = e
	if parent := path.Dir(e.path); parent != "." {
		if err := p.add(entry{parent, true}); err != nil {
			return err
		}
	}
	if e.isFolder {
		p.folders = append(p.folders, e.path)
	}
	return nil
}

func (p *plan) hasFile(name string) bool { return p.entries[fold(name)] == entry{path: name} }

// blockedBy reports whether a file that is not planned would be in the way: it
// has the name of an entry, or lies below the name of a planned file.
func (p *plan) blockedBy(name string) bool {
	name = fold(name)
	if _, taken := p.entries[name]; taken {
		return true
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if e, taken := p.entries[dir]; taken {
			return !e.isFolder
		}
	}
	return false
}

// fold returns the same string for paths that macOS and Windows take as one.
func fold(name string) string { return strings.ToLower(name) }

// allowed reports whether a build may write and delete a path. An output folder
// is often a checkout, so git's own files are out of bounds too.
func allowed(name string) bool {
	if name == "." || !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.ContainsAny(name, "\\\r\n\x00") {
		return false
	}
	for part := range strings.SplitSeq(fold(name), "/") {
		switch part {
		case ManifestName, lockName, stageName, ".git":
			return false
		}
	}
	return true
}
