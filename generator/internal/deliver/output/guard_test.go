package output

import (
	"path/filepath"
	"testing"

	"benchsite/internal/filetree"
)

func TestCheckFolder(t *testing.T) {
	top := t.TempDir()
	filetree.Write(t, top, tree{
		"users/me/.profile":        "",
		"work/site/results/a.json": "",
		"work/bare/run-1/a.json":   "",
		"work/bare/empty/.gitkeep": "",
		"work/bare/out/index.html": "", "work/bare/out/" + ManifestName: "",
		"work/data/a.json": "",
		"work/file":        "",
		"work/alias":       filetree.Link("site/results"),
		"work/loop":        filetree.Link("loop"),
		"shortcut":         filetree.Link("work/bare"),
	})
	t.Setenv("HOME", filepath.Join(top, "users", "me"))
	t.Setenv("USERPROFILE", filepath.Join(top, "users", "me"))

	for _, test := range []struct{ cwd, dir, site, input, want string }{
		{"work", "site/public", "site", "site/results", ""},
		{"work", "elsewhere/deep/public", "site", "site/results", ""},
		{"work", "../users/me/www", "site", "site/results", ""},
		{"work", "site/results-old", "site", "site/results", ""},
		{"work", "/", "site", "site/results", "root of the file system"},
		{"work", "../users/me", "site", "site/results", "your home folder"},
		{"work", "../users", "site", "site/results", "your home folder"},
		{"work", "site", "site", "site/results", "holds the site's inputs"},
		{"work", ".", "site", "site/results", "holds the site's inputs"},
		{"work", "site/results", "site", "site/results", "holds the inputs in site/results"},
		{"work", "site/static", "site", "site/static", "holds the inputs in site/static"},
		{"work", "data", "site", "data", "holds the inputs in data"},
		{"work", "site/results/out", "site", "site/results", "lies among the inputs"},
		{"work", "alias/new/out", "site", "site/results", "lies among the inputs"},
		{"work", "file", "site", "site/results", "is a file"},
		{"work", "loop", "site", "site/results", "loop: cannot write the site"},
		{"work", "bare/public", "bare", "bare", ""},
		{"work", "bare/empty", "bare", "bare", ""},
		{"work", "bare/out", "bare", "bare", ""},
		{"work", "bare/run-1", "bare", "bare", "lies among the inputs"},
		{"shortcut", "../data", ".", filepath.Join(top, "work", "data"), "holds the inputs"},
	} {
		t.Run(test.dir, func(t *testing.T) {
			t.Chdir(filepath.Join(top, test.cwd))
			err := CheckFolder(test.dir, test.site, test.input)
			if test.want != "" {
				wantError(t, err, test.want)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}
