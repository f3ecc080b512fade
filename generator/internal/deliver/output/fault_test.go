package output

import (
	"bufio"
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"benchsite/internal/filetree"
	"benchsite/internal/needs"
)

// edition returns one of a series of sites. From each to the next, files change,
// come, go, and turn into folders.
func edition(n int) tree {
	page := strings.Repeat(fmt.Sprint(n), 5000)
	site := tree{"index.html": page, "same.css": "same", fmt.Sprintf("assets/%d.js", n): page}
	site["either"+strings.Repeat("/deeper", n%2*2)] = page
	for i := range 8 {
		site[fmt.Sprintf("runs/%d/index.html", i+3*n)] = page
	}
	return site
}

// wantWhole checks that every file in dir is whole: just as in one of trees.
func wantWhole(t *testing.T, dir string, trees ...tree) {
	t.Helper()
	for name, content := range filetree.Read(t, dir) {
		whole := strings.HasPrefix(name, ".benchsite-") || strings.HasSuffix(name, "/")
		for _, site := range trees {
			want, planned := site[name]
			whole = whole || planned && content == want
		}
		if !whole {
			t.Fatalf("%s has %d bytes that no build gave it", name, len(content))
		}
	}
}

const endlessEnv = "BENCHSITE_TEST_ENDLESS_BUILD"

// TestMain lets the test binary be the build that is killed.
func TestMain(m *testing.M) {
	dir := os.Getenv(endlessEnv)
	if dir == "" {
		os.Exit(m.Run())
	}
	for n := range 10_000 {
		if _, err := write(dir, edition(n%3)); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		fmt.Println("built")
	}
}

func TestABuildKilledAtAnyMomentIsPutRight(t *testing.T) {
	dir, foreign := t.TempDir(), tree{"CNAME": "example.org", "runs/notes.txt": "mine"}
	filetree.Write(t, dir, foreign)
	cutShort := 0
	for round := range 60 {
		var stderr bytes.Buffer
		child := exec.CommandContext(t.Context(), os.Args[0])
		child.Env, child.Stderr = append(os.Environ(), endlessEnv+"="+dir), &stderr
		stdout, _ := child.StdoutPipe()
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		bufio.NewScanner(stdout).Scan()
		time.Sleep(time.Duration(round) * 200 * time.Microsecond)
		_ = child.Process.Kill() // Whether it had already failed shows below.
		if err := child.Wait(); stderr.Len() > 0 {
			t.Fatalf("%v: %s", err, &stderr)
		}
		if _, err := os.Stat(filepath.Join(dir, stageName)); err == nil {
			cutShort++
		}

		wantWhole(t, dir, foreign, edition(0), edition(1), edition(2))
		next := edition(round % 5)
		mustWrite(t, dir, next)
		wantTree(t, dir, built(next, foreign))
	}
	if cutShort == 0 {
		t.Error("no build was killed while it wrote")
	}
}

func TestASecondBuildIsTurnedAway(t *testing.T) {
	dir := t.TempDir()
	var second error
	first := []File{{"index.html", func(buf *bytes.Buffer) error {
		buf.WriteString("first")
		_, second = write(dir, tree{"index.html": "second"})
		return nil
	}}}
	if _, err := Write(t.Context(), dir, first, nil); err != nil {
		t.Fatal(err)
	}
	wantError(t, second, "another build is writing to this folder")
	wantTree(t, dir, built(tree{"index.html": "first"}, nil))
}

func TestRacingBuildsLeaveOneWholeSite(t *testing.T) {
	dir := t.TempDir()
	var builds sync.WaitGroup
	for n := range 4 {
		builds.Go(func() {
			for range 50 {
				if _, err := write(dir, edition(n)); err != nil && !strings.Contains(err.Error(), "another build") {
					t.Error(err)
				}
			}
		})
	}
	builds.Wait()
	got := filetree.Read(t, dir)
	for n := range 4 {
		if maps.Equal(got, built(edition(n), nil)) {
			return
		}
	}
	t.Errorf("the folder is none of the sites; its manifest:\n%s", got[ManifestName])
}

func TestPermissions(t *testing.T) {
	needs.Permissions(t)
	dir := t.TempDir()
	chmod := func(name string, mode os.FileMode) {
		if err := os.Chmod(filepath.Join(dir, name), mode); err != nil {
			t.Fatal(err)
		}
	}
	mustWrite(t, dir, edition(0))

	chmod("same.css", 0) // An unreadable page is replaced.
	mustWrite(t, dir, edition(0))
	wantTree(t, dir, built(edition(0), nil))

	for n, folder := range []string{".", "runs"} {
		chmod(folder, 0o555)
		_, err := write(dir, edition(n+1))
		chmod(folder, 0o755)
		wantError(t, err, "permission denied; make it writable")
		wantWhole(t, dir, edition(n), edition(n+1))
		mustWrite(t, dir, edition(n+1))
		wantTree(t, dir, built(edition(n+1), nil))
	}
}
