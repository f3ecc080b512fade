package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// declare loads one [[benchmark]], and returns a line for each run or problem.
func declare(t *testing.T, keys string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, FileName), []byte("[[benchmark]]\n"+keys), 0o644); err != nil {
		t.Fatal(err)
	}
	c, problems := Check(dir, anyQuery)
	var lines []string
	for _, p := range problems {
		lines = append(lines, fmt.Sprintf("%d: %s", p.Line, p.What))
	}
	for _, declared := range c.Benchmarks {
		for _, b := range declared.Runs() {
			lines = append(lines, fmt.Sprint(b.Name, "|", b.Baseline, "|", b.Title, "|", b.Launch, "|", b.Contexts))
		}
	}
	return strings.Join(lines, "\n")
}

func TestSweepMakesARunOfEachCombination(t *testing.T) {
	got := declare(t, `name = "Qwen3.5"
title = "{share}"
launch = "serve --port {port} --share {share} {eager} ${share} '{\"a\": 1}' '{{x}}'"
contexts = [0, "16k", 1_000]
sweep.share = [0.80, 0.9]
sweep.eager = ["", "--eager"]`)
	const rest = ` ${share} '{"a": 1}' '{{x}}'|[0 16384 1000]`
	want := "Qwen3.5-eager-none-share-0.80||0.80|serve --port {port} --share 0.80 " + rest +
		"\nQwen3.5-eager-none-share-0.9|qwen3.5-eager-none-share-0.80|0.9|serve --port {port} --share 0.9 " + rest +
		"\nQwen3.5-eager-eager-share-0.80|qwen3.5-eager-none-share-0.80|0.80|serve --port {port} --share 0.80 --eager" + rest +
		"\nQwen3.5-eager-eager-share-0.9|qwen3.5-eager-none-share-0.80|0.9|serve --port {port} --share 0.9 --eager" + rest
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWrongBenchmarks(t *testing.T) {
	const sound = "name = 'a'\nurl = 'localhost:8000'\n"
	for keys, want := range map[string]string{
		"url = 'x'":                                        "1: benchmark.name is missing",
		"name = '../a'\nurl = 'x'":                         `2: benchmark.name "../a" cannot name a folder`,
		"name = 'a'\nlaunch = 'serve'":                     "1: benchmark.url is missing",
		"name = 'a'\nurl = 'localhost:{port}'":             "3: benchmark.url has {port}",
		sound + "concurrency = [1, 0]":                     "4: benchmark.concurrency takes",
		sound + "contexts = ['big']":                       `4: benchmark.contexts: "big" is not a token count`,
		sound + "duration = 30":                            `4: benchmark.duration: "30" is not a duration`,
		sound + "engine = 'tgi'":                           `4: benchmark.engine "tgi" is unknown`,
		sound + "api_key_env = 'sk-123'":                   "4: benchmark.api_key_env takes the name",
		sound + "prompts = ['poetry']":                     `4: benchmark.prompts "poetry" is unknown`,
		sound + "prompts = ['my/code.jsonl']":              `4: benchmark.prompts "my/code.jsonl" needs a name of its own`,
		sound + "prompts = ['a/x.jsonl', 'b/x.jsonl']":     `4: benchmark.prompts names "x" twice`,
		sound + "swept.n = 1":                              `4: unknown key`,
		sound + "sweep.n = [1]":                            "4: benchmark.sweep.n is not used",
		sound + "launch = '{n}'\nsweep.n = []":             "5: benchmark.sweep.n has no values",
		sound + "launch = 'serve {n}'":                     "1: benchmark.sweep has no values for {n}",
		sound + "launch = '{n}'\nsweep.n = ['a b', 'A-b']": "2: benchmark.name gives two runs the name",
		sound + "[[benchmark]]\n" + sound:                  "5: benchmark.name gives two runs the name",
	} {
		if got := declare(t, keys); !strings.HasPrefix(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", keys, got, want)
		}
	}
}
