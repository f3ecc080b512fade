package output

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"benchsite/internal/filetree"
)

// The disk gets one more free block each time, so that it fills up at every
// step of a build in turn.
func TestAFullDisk(t *testing.T) {
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=16m"); err != nil {
		t.Skipf("needs the right to mount a small tmpfs: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(disk, syscall.MNT_DETACH) })
	resize := func(bytes int64) {
		if err := syscall.Mount("", disk, "", syscall.MS_REMOUNT, fmt.Sprint("size=", bytes)); err != nil {
			t.Fatal(err)
		}
	}
	dir, foreign := filepath.Join(disk, "public"), tree{"CNAME": "example.org"}
	filetree.Write(t, dir, foreign)

	for free := int64(0); ; free += int64(os.Getpagesize()) {
		mustWrite(t, dir, edition(0))
		var usage syscall.Statfs_t
		if err := syscall.Statfs(disk, &usage); err != nil {
			t.Fatal(err)
		}
		resize(int64(usage.Blocks-usage.Bfree)*int64(os.Getpagesize()) + free)
		_, err := write(dir, edition(1))
		resize(16 << 20)
		if err == nil && free > 0 {
			wantTree(t, dir, built(edition(1), foreign))
			return
		}
		wantError(t, err, "no space left on device; free some space")
		wantTree(t, dir, built(edition(0), foreign))
	}
}
