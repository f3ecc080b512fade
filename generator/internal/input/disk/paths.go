package disk

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Exists reports whether there is anything at a path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Absolute returns the absolute path, or path if there is none.
func Absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// RealPath is [Absolute] without links.
func RealPath(path string) string {
	path = Absolute(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Relative returns path as seen from base, or unchanged if it cannot be.
func Relative(base, path string) string {
	if rel, err := filepath.Rel(base, path); err == nil {
		return rel
	}
	return path
}

// Contains reports whether an absolute path is dir or lies under it.
func Contains(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator)))
	return ok && (rest == "" || rest[0] == filepath.Separator)
}

// IsHidden reports whether a file, or a folder on the way to it, has a name that begins with a dot.
func IsHidden(rel string) bool {
	return slices.ContainsFunc(strings.Split(rel, string(filepath.Separator)), func(name string) bool {
		return strings.HasPrefix(name, ".") && name != ".." && name != "."
	})
}

// ParentOf returns the folder of a path with slashes, which is "" at the top.
func ParentOf(rel string) string { return rel[:max(0, strings.LastIndexByte(rel, '/'))] }

// Stem returns a file's path without its extension. The "5" of "rate-0.5" is none.
func Stem(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	if ext := path.Ext(name); len(ext) > 1 && len(ext) <= len(".markdown") && ext[1] > '9' && !strings.ContainsAny(ext, "-_ ") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// IsAbove reports whether a path with slashes lies under dir.
func IsAbove(dir, below string) bool { return dir == "" || strings.HasPrefix(below, dir+"/") }
