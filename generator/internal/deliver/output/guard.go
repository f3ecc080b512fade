package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"benchsite/generator/internal/base/diag"
)

// CheckFolder returns an error if a site must not be written to dir. The site
// is the folder that is being built, and inputs are the folders that a build
// reads, whether they exist yet or not.
//
// An input that holds the site itself, as when a bare folder of results is
// built, leaves nowhere else for the output. There dir may be a new or an empty
// folder, or one that a build wrote.
func CheckFolder(dir, site string, inputs ...string) error {
	dir = filepath.Clean(dir)
	refuse := func(what string) error {
		return &diag.Problem{File: dir, What: what, Cure: "give the output a folder of its own, such as public"}
	}
	info, err := os.Stat(dir)
	switch {
	case err == nil && !info.IsDir():
		return refuse("the output folder is a file")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fileProblem(dir, err)
	}

	target := RealPath(dir)
	if filepath.Dir(target) == target {
		return refuse("the output folder is the root of the file system")
	}
	if home, err := os.UserHomeDir(); err == nil && holds(target, RealPath(home)) {
		return refuse("the output folder is, or holds, your home folder")
	}
	site = RealPath(site)
	if holds(target, site) {
		return refuse("the output folder holds the site's inputs")
	}
	for _, input := range inputs {
		switch resolved := RealPath(input); {
		case holds(target, resolved):
			return refuse("the output folder holds the inputs in " + input)
		case holds(resolved, target) && (!holds(resolved, site) || inOtherUse(target)):
			return refuse("the output folder lies among the inputs in " + input)
		}
	}
	return nil
}

// inOtherUse reports whether a folder has content and is no build's output.
func inOtherUse(dir string) bool {
	entries, _ := os.ReadDir(dir) // One that cannot be read fails in Write.
	used := false
	for _, entry := range entries {
		if entry.Name() == ManifestName {
			return false
		}
		used = used || entry.Name()[0] != '.' // Hidden files are never inputs.
	}
	return used
}

// Holds reports whether a path is a folder or lies below it, under any of their names.
func Holds(folder, path string) bool { return holds(RealPath(folder), RealPath(path)) }

// RealPath returns the absolute form of a path, with the links resolved in as
// much of it as exists.
func RealPath(name string) string {
	if cwd, err := os.Getwd(); err == nil && strings.HasPrefix(filepath.Clean(name), "..") {
		// The system takes ".." from the real working folder, not from a link to it.
		name = filepath.Join(RealPath(cwd), name)
	} else if abs, err := filepath.Abs(name); err == nil {
		name = abs
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(RealPath(parent), filepath.Base(name))
	}
	return name
}

// holds reports whether inner is outer or lies below it; both are resolved.
// Folders are also compared by identity, as one may have several spellings.
func holds(outer, inner string) bool {
	outerInfo, outerErr := os.Stat(outer)
	for ; inner != outer; inner = filepath.Dir(inner) {
		if info, err := os.Stat(inner); err == nil && outerErr == nil && os.SameFile(outerInfo, info) {
			return true
		}
		if filepath.Dir(inner) == inner {
			return false
		}
	}
	return true
}
