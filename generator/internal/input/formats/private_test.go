package formats_test

import (
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats/readtest"
)

func TestFixturesLeakNothing(t *testing.T) {
	for _, name := range readtest.FixtureNames(t) {
		published := readtest.Brief(readtest.MustRead(t, readtest.Fixture(t, name)).Records)
		for _, private := range []string{"hunter2", "attic", "/home", "/srv", "10.1.2.3", "localhost", "a reply"} {
			if strings.Contains(published, private) {
				t.Errorf("%s leaks %q: %s", name, private, published)
			}
		}
	}
}
