package filetree

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// TB is what testing.T, testing.B and rapid.T have in common.
type TB interface {
	Helper()
	Fatal(args ...any)
}

// A Tree maps slash-separated paths to contents. An empty folder has a path that
// ends in a slash, and a symbolic link has the content that [Link] gives.
type Tree map[string]string

const linkPrefix = "-> "

// Link returns the content that stands for a symbolic link.
func Link(target string) string { return linkPrefix + target }

// Write adds tree to dir.
func Write(tb TB, dir string, tree Tree) {
	tb.Helper()
	for name, content := range tree {
		folder, base := path.Split(name)
		err := os.MkdirAll(filepath.Join(dir, folder), 0o777)
		if target, isLink := strings.CutPrefix(content, linkPrefix); err == nil && isLink {
			err = os.Symlink(target, filepath.Join(dir, name))
		} else if err == nil && base != "" {
			err = os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
}

// Read returns all that is in dir.
func Read(tb TB, dir string) Tree {
	tb.Helper()
	tree, fsys := Tree{}, os.DirFS(dir)
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		delete(tree, path.Dir(name)+"/")
		switch {
		case entry.IsDir():
			tree[name+"/"] = ""
		case entry.Type() == fs.ModeSymlink:
			var target string
			target, err = fs.ReadLink(fsys, name)
			tree[name] = Link(target)
		default:
			var content []byte
			content, err = fs.ReadFile(fsys, name)
			tree[name] = string(content)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return tree
}
