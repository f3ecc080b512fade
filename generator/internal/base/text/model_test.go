package text

import "testing"

func TestModelName(t *testing.T) {
	for model, want := range map[string][2]string{
		"Qwen/Qwen3-8B":                        {"Qwen/Qwen3-8B", "Qwen3-8B"},
		"https://huggingface.co/Qwen/Qwen3-8B": {"Qwen/Qwen3-8B", "Qwen3-8B"},
		"org/m-GGUF:Q4_K_M":                    {"org/m-GGUF", "m-GGUF"},
		"/hub/models--org--m-1.5B/snapshots/1": {"org/m-1.5B", "m-1.5B"},
		"/data/Qwen--Qwen2.5-14B-Instruct":     {"Qwen/Qwen2.5-14B-Instruct", "Qwen2.5-14B-Instruct"},
		"deepseek-ai--DeepSeek-R1":             {"deepseek-ai/DeepSeek-R1", "DeepSeek-R1"},
		"llama--fp8-tp8":                       {"", "llama--fp8-tp8"},
		"qwen3-8b--run-2":                      {"", "qwen3-8b--run-2"},
		"models/llama-3.1":                     {"", "llama-3.1"},
		"/srv/glm-5/weights/":                  {"", "glm-5"},
		`C:\m\a-Q4_0-00001-of-00002.gguf`:      {"", "a-Q4_0"},
		"a-Q4_0-00001-of-00002":                {"", "a-Q4_0"},
		"{model}":                              {},
		"qwen3:8b":                             {"", "qwen3:8b"},
		"/model":                               {},
		"/srv/$MODEL":                          {},
		"<model>":                              {},
		"":                                     {},
	} {
		if repo, name := ModelName(model); [2]string{repo, name} != want {
			t.Errorf("%s: got %q and %q, want %q", model, repo, name, want)
		}
	}
}

func TestModel(t *testing.T) {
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
		if got := Model(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestShellWord(t *testing.T) {
	for value, want := range map[string]string{"--tp=2": "--tp=2", "模型/a.gguf": "模型/a.gguf", "": "''", "a b": "'a b'", "$HOME": "'$HOME'", "it's": `'it'\''s'`} {
		if got := ShellWord(value); got != want {
			t.Errorf("%q: got %s, want %s", value, got, want)
		}
	}
}
