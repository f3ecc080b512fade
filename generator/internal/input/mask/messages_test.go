package mask

import "testing"

func TestPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"HTTP 500 from https://pat:pw@gpu.example.com/v1 after 3.5 s": "HTTP 500 from [address] after 3.5 s",
		"cannot reach 192.168.0.7:8000 or [fe80::1]:80":               "cannot reach [address] or [address]",
		"Pool(host='box', port=80), box2:8000, nas.local":             "Pool([address], port=80), [address], [address]",
		`File "/home/pat/a.py", line 3`:                               `File "[path]", line 3`,
		`open C:\Users\pat\a.gguf`:                                    "open [path]",
		"ATTIC is down":                                               "[address] is down",
		"running_reqs=3/4 at 12 tok/s in vLLM 0.30.1":                 "running_reqs=3/4 at 12 tok/s in vLLM 0.30.1",
	} {
		if got := Places(text, "attic"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
