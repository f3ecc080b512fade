package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestSweptSecretsAreMaskedBeforeNaming(t *testing.T) {
	const one, two = "Zq7wX2kd9", "plum/Kv83hd"
	tests := []struct {
		launch, name string
		values       []string
		want         string // each run's name and setting
	}{
		{"vllm serve m {x}", "x", []string{"--api-key " + one, "--api-key=" + two}, "a-x-api-key-redacted-1: --api-key REDACTED; a-x-api-key-redacted-2: --api-key=REDACTED"},
		{"vllm serve m {x}", "x", []string{"", "--api-key " + one + " --eager", "--api-key " + one}, "a-x-none: none; a-x-api-key-redacted-eager-1: --api-key REDACTED --eager; a-x-api-key-redacted-1: --api-key REDACTED"},
		{"vllm serve m --api-key {x}", "x", []string{one, two, "k"}, "a-x-redacted-1: REDACTED; a-x-redacted-2: REDACTED; a-x-redacted-3: REDACTED"},
		{"vllm serve m --api-key first0key {x}", "x", []string{one}, "a-x-redacted-1: REDACTED"},
		{"vllm serve m --api-key 'team-{x}'", "x", []string{one}, "a-x-redacted-1: REDACTED"},
		{"vllm serve m --api-key {x}", "x", []string{"'" + one + "'"}, "a-x-redacted-1: 'REDACTED'"},
		{"HF_TOKEN={x} vllm serve m", "x", []string{one, two}, "a-x-redacted-1: REDACTED; a-x-redacted-2: REDACTED"},
		{"{x} vllm serve m", "x", []string{"HF_TOKEN=" + two}, "a-x-hf-token-redacted-1: HF_TOKEN=REDACTED"},
		{"docker run -e HF_TOKEN={x} vllm/vllm-openai m", "x", []string{one}, "a-x-redacted-1: REDACTED"},
		{"K={x}; vllm serve m --api-key $K", "x", []string{one}, "a-x-redacted-1: REDACTED"},
		{"vllm serve m --otlp-traces-endpoint https://me:{x}@example.com", "x", []string{one}, "a-x-redacted-1: REDACTED"},
		{"./start.sh {HF_TOKEN}", "HF_TOKEN", []string{one, two}, "a-hf-token-redacted-1: REDACTED; a-hf-token-redacted-2: REDACTED"},
		{"./start.sh {secret}", "secret", []string{one}, "a-secret-redacted-1: REDACTED"},

		{"vllm serve m --api-key abc123 --max-num-seqs {x}", "x", []string{"1", "12"}, "a-x-1: 1; a-x-12: 12"},
		{"vllm serve {x} --api-key test", "x", []string{"/home/ada/test-7b"}, "a-x-test-7b: test-7b"},
		{"MY_MODE={x} vllm serve m", "x", []string{"fast", "Careful2"}, "a-x-fast: fast; a-x-careful2: Careful2"},
		{"vllm serve m {x}", "x", []string{"--api-key $FIRST"}, "a-x-api-key-first: --api-key $FIRST"},
		{"llama-server -ctk {key}", "key", []string{"q8_0", "f16"}, "a-key-q8-0: q8_0; a-key-f16: f16"},
	}
	for _, tt := range tests {
		text := "With {" + tt.name + "}"
		b := Benchmark{Name: "a", Title: text, Notes: text, Launch: tt.launch + " --port {port}", Sweep: map[string][]string{tt.name: tt.values}}
		var got []string
		for i, r := range b.Runs() {
			got = append(got, r.Name+": "+r.Swept()[tt.name])
			if !strings.Contains(r.Launch, tt.values[i]) {
				t.Errorf("%s: the server is started without its value: %s", tt.launch, r.Launch)
			}
			shown := strings.ToLower(fmt.Sprint(r.Title, r.Notes, r.Baseline, r.HideSecrets(r.Launch)))
			if strings.Contains(shown, "zq7w") || strings.Contains(shown, "kv83") {
				t.Errorf("%s: a secret is in %s", tt.launch, shown)
			}
		}
		if got := strings.Join(got, "; "); got != tt.want {
			t.Errorf("%s with %q\ngot  %s\nwant %s", tt.launch, tt.values, got, tt.want)
		}
	}
}
