package formats

import (
	"strings"
	"testing"
)

func TestFixturesLeakNothing(t *testing.T) {
	for _, name := range fixtureNames(t) {
		published := brief(mustRead(t, fixture(t, name)).Records)
		for _, private := range []string{"hunter2", "attic", "/home", "/srv", "10.1.2.3", "localhost", "a reply"} {
			if strings.Contains(published, private) {
				t.Errorf("%s leaks %q: %s", name, private, published)
			}
		}
	}
}

func TestClipKeepsWholeWords(t *testing.T) {
	equal(t, clip("key "+strings.Repeat("x", maxText)), "key …")
	equal(t, clip(" 模型\x00\t\xff "), "模型 \ufffd")
}
