//go:build unix

package needs

import (
	"os"
	"syscall"
	"testing"
)

// Permissions makes file permissions bind for the rest of a test, by acting as
// the user nobody if the process is root's. That affects the whole process, so
// the test must not be parallel. Call it before making any file.
func Permissions(tb testing.TB) {
	tb.Helper()
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	tb.Setenv("TMPDIR", "/tmp") // Also panics in a parallel test.
	if err := syscall.Seteuid(nobody); err != nil {
		tb.Skipf("cannot act as an ordinary user: %v", err)
	}
	tb.Cleanup(func() {
		if err := syscall.Seteuid(0); err != nil {
			tb.Fatal(err)
		}
	})
}
