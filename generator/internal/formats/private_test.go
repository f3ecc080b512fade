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

func TestModelName(t *testing.T) {
	for path, want := range map[string]string{
		"bench":                                "bench",
		"acme/Tiny-8B":                         "acme/Tiny-8B",
		"/models/Tiny-8B/":                     "Tiny-8B",
		"~/Tiny-8B":                            "Tiny-8B",
		"models/Tiny-00001-of-00003.gguf":      "Tiny",
		`C:\Users\pat\Tiny.Q4_0.gguf`:          "Tiny.Q4_0",
		"s3://bucket/team/Tiny":                "Tiny",
		"/hub/models--acme--Tiny/snapshots/f0": "acme/Tiny",
		"/home/pat":                            "",
		"http://attic:8000":                    "",
	} {
		equal(t, modelName(path), want)
	}
}

func TestWithoutPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"HTTP 500 from https://pat:pw@gpu.example.com/v1 after 3.5 s": "HTTP 500 from [address] after 3.5 s",
		"cannot reach 192.168.0.7:8000 or [fe80::1]:80":               "cannot reach [address] or [address]",
		"Pool(host='box', port=80), box2:8000, nas.local":             "Pool([address], port=80), [address], [address]",
		`File "/home/pat/a.py", line 3`:                               `File "[path]", line 3`,
		`open C:\Users\pat\a.gguf`:                                    "open [path]",
		"ATTIC is down":                                               "[address] is down",
		"running_reqs=3/4 at 12 tok/s\nin vLLM 0.30.1":                "running_reqs=3/4 at 12 tok/s in vLLM 0.30.1",
	} {
		equal(t, withoutPlaces(text, "attic"), want)
	}
}

func TestClipKeepsWholeWords(t *testing.T) {
	equal(t, clip("key "+strings.Repeat("x", maxText)), "key …")
	equal(t, clip(" 模型\x00\t\xff "), "模型 \ufffd")
}
