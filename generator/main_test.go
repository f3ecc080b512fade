package generator_test

import (
	"log"
	"os"
	"path/filepath"
	"testing"

	"benchsite/internal/browser"
	"benchsite/internal/s3test"
)

// TestMain sets the environment once, so that the tests that publish can run beside others.
func TestMain(m *testing.M) {
	setenv := func(name, value string) {
		if err := os.Setenv(name, value); err != nil {
			log.Fatal(err)
		}
	}
	s3test.UseKeys(setenv)
	setenv("GIT_CONFIG_GLOBAL", filepath.Join(os.DevNull, "absent"))
	browser.Main(m)
}
