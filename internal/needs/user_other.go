//go:build !unix

package needs

import "testing"

// Permissions skips the test: this system has no Unix file permissions.
func Permissions(tb testing.TB) {
	tb.Helper()
	tb.Skip("needs Unix file permissions")
}
