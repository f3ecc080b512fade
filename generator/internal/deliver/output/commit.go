package output

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
)

// commit moves the staged files into place and removes the stale ones. It takes
// no context: it is short, and best not left half done.
func (u *update) commit() (Stats, error) {
	var stats Stats
	var current []string
	for i, file := range u.plan.files {
		if u.outcomes[i] == changed {
			stats.Written++
		} else {
			stats.Unchanged++
		}
		if u.outcomes[i] != borrowed {
			current = append(current, file.Path)
		}
	}
	// Old pages may still refer to stale files, so those go last if they can.
	var blocking, stale []string
	for _, name := range slices.Sorted(maps.Keys(u.owned)) {
		switch {
		case u.plan.hasFile(name):
		case u.plan.blockedBy(name):
			blocking = append(blocking, name)
		default:
			stale = append(stale, name)
		}
	}

	if err := u.writeManifest(slices.Concat(current, blocking, stale)); err != nil {
		return stats, err
	}
	if err := u.remove(blocking, &stats); err != nil {
		return stats, err
	}
	if stats.Written > 0 {
		if err := u.merge("."); err != nil {
			return stats, err
		}
	}
	if err := u.remove(stale, &stats); err != nil {
		return stats, err
	}
	return stats, u.writeManifest(current)
}

// merge moves what is staged in a folder to its place: folders first, so that
// assets arrive before the pages above them.
func (u *update) merge(dir string) error {
	entries, err := os.ReadDir(u.staged(dir))
	if err != nil {
		return u.problem(dir, err)
	}
	for _, folders := range []bool{true, false} {
		for _, entry := range entries {
			if entry.IsDir() != folders {
				continue
			}
			if err := u.move(path.Join(dir, entry.Name()), folders); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *update) move(name string, isFolder bool) error {
	if info, err := os.Lstat(u.final(name)); err == nil && info.IsDir() {
		if isFolder {
			return u.merge(name)
		}
		if err := u.removeEmptyTree(name); err != nil {
			return u.problem(name, err)
		}
	}
	return u.problem(name, u.root.Rename(path.Join(stageName, name), name))
}

// removeEmptyTree removes a folder that holds nothing but folders.
func (u *update) removeEmptyTree(dir string) error {
	entries, err := fs.ReadDir(u.root.FS(), dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := u.removeEmptyTree(path.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	return u.root.Remove(dir)
}

// remove deletes files of the manifest, and the folders that this empties. It
// passes over anything that is not a regular file reached without a link, since
// no build can have written that.
func (u *update) remove(names []string, stats *Stats) error {
	for _, name := range names {
		dir := u.realFolder(path.Dir(name))
		if dir == path.Dir(name) {
			info, err := u.root.Lstat(name)
			if err == nil && info.Mode().IsRegular() {
				err = u.root.Remove(name)
				stats.Removed++
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return u.problem(name, err)
			}
		}
		// The file may be gone and its folders not, after a killed build.
		for dir != "." && u.root.Remove(dir) == nil {
			dir = path.Dir(dir)
		}
	}
	return nil
}

// realFolder returns the longest leading part of dir that is all folders, not links.
func (u *update) realFolder(dir string) string {
	if dir == "." {
		return dir
	}
	parent := u.realFolder(path.Dir(dir))
	if parent != path.Dir(dir) {
		return parent
	}
	if info, err := os.Lstat(u.final(dir)); err != nil || !info.IsDir() {
		return parent
	}
	return dir
}
