package mask

import "testing"

func TestPastedText(t *testing.T) {
	for text, want := range map[string]string{
		"Hostname: `rig2`":                       "Hostname: `HOST`",
		"| API key | 3f9a61c07be2 |":             "| API key | REDACTED |",
		"API key：3f9a61c07be2":                   "API key：REDACTED",
		"Add `ENV HF_TOKEN hunter` to it.":       "Add `ENV HF_TOKEN REDACTED` to it.",
		"Linux rig 6.8.0-45-generic #45 SMP":     "Linux HOST 6.8.0-45-generic #45 SMP",
		"Aug 28 16:17:13 rig ollama[29]: loaded": "Aug 28 16:17:13 HOST ollama[29]: loaded",
	} {
		if got := Text(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{"Key: ✅ good", "Prefill pass: pp512=2000t/s", "µs/token: 812.55555", "| Key | Value |", "Linux kernel 6.8.0 was used"} {
		if got := Text(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}
