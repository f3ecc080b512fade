package launch

import "testing"

func TestValuesThatAreSetOrLeftOpen(t *testing.T) {
	for text, want := range map[string]string{
		"$n = 4096\n.\\llama-server.exe -c $n":         "4096",
		"$env:N = '4096'\nllama-server -c $env:N":      "4096",
		"set N=4096\nllama-server.exe -c %n%":          "4096",
		"$n = Get-Size\nllama-server -c $n":            "open",
		"llama-server.exe -c %N%":                      "open",
		"llama-server -c '{{ .Values.context }}'":      "open",
		"llama-server -c ...":                          "open",
		"uvx llama-server@latest -c 4096 --threads 16": "4096",
	} {
		got := "not set"
		for _, s := range Parse(text).Settings {
			if s.Name == "ctx-size" && s.Open {
				got = "open"
			} else if s.Name == "ctx-size" {
				got = s.Value
			}
		}
		if got != want {
			t.Errorf("%s: the context is %s, want %s", text, got, want)
		}
	}
}
