//go:build unix

package catalog

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestPipesAreNotOpened(t *testing.T) {
	dir := matrices("a.json", "b/x.json").site(t)
	for _, name := range []string{"b/run.toml", "pipe.json"} {
		if err := unix.Mkfifo(filepath.Join(dir, name), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	c := mustLoad(t, Options{Site: dir})
	wantIDs(t, c, "a")
	wantProblems(t, c, "not an ordinary file", "it is a pipe")
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read every file")
	}
	dir := matrices("a.json", "b.json", "c/x.json").site(t)
	for _, name := range []string{"b.json", "c"} {
		name = filepath.Join(dir, name)
		if err := os.Chmod(name, 0); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = os.Chmod(name, 0o700) })
	}
	c := mustLoad(t, Options{Site: dir})
	wantIDs(t, c, "a")
	wantProblems(t, c, "b.json: cannot be read: permission denied", "c: cannot be read: permission denied")
}
