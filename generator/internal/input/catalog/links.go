package catalog

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/disk"
)

// follow returns the kind of a link's target, and whether to read it.
func (w *walker) follow(link string) (fs.FileMode, bool) {
	target, problem := w.resolve(link)
	if problem != nil {
		problem.Warning = true
		w.report(problem)
		w.account(File{Path: link, Fate: NoResult, What: "a link that is not followed"})
		return 0, false
	}
	info, err := os.Stat(target)
	if err != nil {
		return 0, true // Reading it reports the fault.
	}
	covers := func(dir string) bool { return disk.Contains(dir, target) }
	switch {
	case info.IsDir() && (disk.Contains(target, disk.RealPath(filepath.Dir(link))) || disk.Contains(target, w.realResults)):
		w.warn(link, "not followed, as this link makes a loop", "remove it")
	case w.whole && covers(w.realResults) && (info.IsDir() || !disk.IsHidden(disk.Relative(w.realResults, target))), slices.ContainsFunc(w.linked, covers):
		w.account(File{Path: link, Fate: LeftOut, What: "a link to what is read under its own name"})
	default:
		if info.IsDir() {
			w.linked = append(w.linked, target)
		}
		return info.Mode().Type(), true
	}
	return 0, false
}

// resolve returns where a path really is, if that is inside the site.
func (p place) resolve(name string) (string, *diag.Problem) {
	target, err := filepath.EvalSymlinks(disk.Absolute(name))
	switch {
	case os.IsNotExist(err):
		return "", &diag.Problem{File: name, What: "this link leads nowhere", Cure: "mend or remove it"}
	case os.IsPermission(err):
		return "", unreadable(name, err)
	case err != nil:
		return "", &diag.Problem{File: name, What: "not followed, as this link makes a loop", Cure: "remove it"}
	case !p.inside(target):
		return "", &diag.Problem{File: name, What: "not followed, as this link leads out of the site", Cure: "copy its target here instead"}
	}
	return target, nil
}
