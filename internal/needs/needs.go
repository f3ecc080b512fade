package needs

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Program returns the path of the first of names that is on PATH.
func Program(tb testing.TB, install string, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	absent(tb, names[0], install)
	return ""
}

// NPMFile returns the path of a file of the npm test packages, such as
// "echarts/dist/echarts.min.js".
func NPMFile(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(), ".ci", "node_modules", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		absent(tb, name, "run: npm ci --prefix .ci")
	}
	return path
}

// Root returns the folder of the repository, which is also the example site.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// All reports whether every test is to run in full, as in CI.
func All() bool { return os.Getenv("BENCHSITE_TEST_ALL") != "" }

func absent(tb testing.TB, what, install string) {
	tb.Helper()
	if All() {
		tb.Fatalf("%s is missing; %s", what, install)
	}
	tb.Skipf("%s is missing; %s", what, install)
}
