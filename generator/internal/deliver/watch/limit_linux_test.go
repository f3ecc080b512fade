package watch

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"benchsite/internal/filetree"
)

// The test runs itself again in a user namespace, which has a limit of its own.
func TestPollingTakesOverAtTheWatchLimit(t *testing.T) {
	const inside, limit = "BENCHSITE_TEST_IN_NAMESPACE", "/proc/sys/user/max_inotify_watches"
	if os.Getenv(inside) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inside+"=1")
		child.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		out, err := child.CombinedOutput()
		if _, failed := errors.AsType[*exec.ExitError](err); failed {
			t.Fatalf("%s", out)
		}
		if err != nil || strings.Contains(string(out), "--- SKIP") {
			t.Skipf("needs a user namespace: %v %s", err, out)
		}
		return
	}
	if now, _ := os.ReadFile(limit); string(now) != "2147483647\n" {
		t.Skip("this is not a new namespace")
	}
	if err := os.WriteFile(limit, []byte("2"), 0); err != nil {
		t.Skip(err)
	}

	dir := t.TempDir()
	var reason error
	w := New(Options{Folders: []string{dir}, OnFallback: func(err error) { reason = err }})
	defer w.Close()
	for _, content := range []string{"new", "edited"} {
		expect(t, w, "a file past the limit", func() error {
			filetree.Write(t, dir, filetree.Tree{"a/b/c/result.json": content})
			return nil
		})
	}
	if reason == nil || !strings.Contains(reason.Error(), "max_user_watches") {
		t.Errorf("the reason for polling is %v", reason)
	}
}
