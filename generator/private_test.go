package generator_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator"
)

// privateFlags are the ways to give a server something private, which stands for "§".
var privateFlags = [][]string{
	{"--api-key", "§"},
	{"--api_key=§"},
	{"--api-key", "first", "§"},
	{"--api-key", "§", "--api-key", "last"},
	{"--api-k", "§"},
	{"--hf-token", "§"},
	{"--host", "§"},
	{"-dpa", "§"},
	{"--rpc", "other:50052,§:50052"},
	{"--dist-init-addr", "§:5000"},
	{"--download-dir", "/home/§/models"},
	{"--download-dir", "/media/§/ssd"},
	{"--download-dir", "C:/Users/Ada §/models"},
	{"--kv-transfer-config", `{"extra":{"password":"§"}}`},
	{"--kv-transfer-config", `{"kv_ip":"§"}`},
}

// mendedSpellings write arguments as a shell command does, or as pasting leaves one.
var mendedSpellings = []func(args []string) string{
	func(args []string) string { return "'" + strings.Join(args, "' '") + "'" },
	func(args []string) string { return shellLine(args, " ") },
	func(args []string) string { return shellLine(args, "\u00a0") },
	func(args []string) string { return shellLine(args, " \\\n  ") },
	func(args []string) string { return shellLine(args, " \\ # why\n  ") },
	func(args []string) string { return shellLine(args, " `\n") },
	func(args []string) string { return shellLine(args, " ^\r\n") },
	func(args []string) string { return "\n" + shellLine(args, "\n") },
	func(args []string) string { return strings.ReplaceAll(shellLine(args, " "), "--", "—") },
	func(args []string) string { return strings.ReplaceAll(shellLine(args, " "), "--", "–") },
	func(args []string) string { return "‘" + strings.Join(args, "’ ‘") + "’" },
}

func shellLine(args []string, gap string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		if words[i] = arg; strings.ContainsAny(arg, ` "`) {
			words[i] = "'" + arg + "'"
		}
	}
	return strings.Join(words, gap)
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// privateLaunches returns a launch for each syntax and spelling, with "§" where something private stands.
func privateLaunches() []string {
	const serve, pod = "vllm serve org/m ", "spec:\n  containers:\n  - image: vllm/vllm-openai\n"
	all := []string{
		"VLLM_API_KEY=§ " + serve,
		"K=§\n" + serve + `--api-key "$K"`,
		"K=§\n" + serve + "--host ${K}",
		"A=(--api-key §)\n" + serve + `"${A[@]}"`,
		"$env:HF_TOKEN = “§”\n" + serve,
		"set HF_TOKEN=§\n" + serve,
		"HTTPS_PROXY=ada:§@proxy.example.com:3128 " + serve,
		"echo § | sudo -S nvidia-smi -pl 300\n" + serve,
		"ray start --address=§:6379\n" + serve,
		"sudo -u § " + serve,
		"ssh § " + serve,
		"ssh -l § -p 22 rig '" + serve + "'",
		"ssh -J § rig " + serve,
		"§@rig:~/llm$ " + serve,
		"rig:llm §$ " + serve,
		"(venv) [ada@§ llm]$ " + serve,
		`llama-server.exe -m \\§\models\m.gguf`,
		"docker run -e HF_TOKEN=§ vllm/vllm-openai org/m",
		"docker run --add-host §:10.0.0.2 vllm/vllm-openai org/m",
		"docker run -h § vllm/vllm-openai org/m",
		"FROM vllm/vllm-openai\nENV VLLM_API_KEY §\nCMD [\"--model\", \"org/m\"]",
		"FROM vllm/vllm-openai\nARG K=§\nENV VLLM_API_KEY=$K\nCMD [\"--model\", \"org/m\"]",
		pod + "    env:\n    - {name: VLLM_API_KEY, value: §}",
		pod + "    env:\n    - value: §\n      name: VLLM_API_KEY",
		"services:\n  a:\n    image: vllm\n    environment:\n      HF_TOKEN: >-\n        §",
		"services:\n  a:\n    image: vllm\n    hostname: §",
		"[Service]\nEnvironment=\"A=1\" \"HF_TOKEN=§\"\nExecStart=" + serve,
		"[Service]\nUser=§\nExecStart=" + serve,
		"defaults: {k: §}\ncommand: " + serve + "--api-key {k}",
		"model: org/m\ndefaults: {api_key: §}",
	}
	for _, args := range privateFlags {
		for _, spell := range mendedSpellings {
			all = append(all, serve+spell(args))
		}
		line := serve + shellLine(args, " ")
		all = append(all,
			"```sh\n$ "+line+"\n```",
			line+` --name "left open`,
			"bash -c "+asJSON(line),
			"tmux new -d "+asJSON(line),
			"docker run vllm/vllm-openai org/m "+shellLine(args, " "),
			"[Service]\nExecStart="+line,
			"FROM vllm/vllm-openai\nCMD "+asJSON(args),
			"services:\n  a:\n    image: vllm\n    command: >\n      "+shellLine(args, "\n      "),
			"services:\n  a:\n    image: vllm\n    command: "+asJSON(args),
			pod+"    args:\n    - '"+strings.Join(args, "'\n    - '")+"'",
			"model: org/m\ncommand: |\n  "+line,
		)
	}
	return all
}

// writePrivateRun writes a run whose launch gives a word away, and which has that word everywhere else too.
func writePrivateRun(t *testing.T, site string, n int, launch, word string) {
	t.Helper()
	said := "seen " + word + " here"
	result := map[string]any{
		"schema": 1, "title": said, "label": said, "tags": []string{said}, "aliases": []string{fmt.Sprint("old-", word, "-", n)},
		"model":           map[string]string{"name": fmt.Sprint("m", n%7), "served": said},
		"settings":        []map[string]string{{"name": "mine", "value": said}},
		"warnings":        []string{said},
		"failed_attempts": []map[string]string{{"reason": said}},
		"measurements": []map[string]any{
			{"phase": "decode", "context": 0, "concurrency": 1, "total_tps": 100 + n, "workload": said, "status": "suspect", "reason": said},
		},
	}
	metadata := fmt.Sprintf("notes = %q\nextra.Where = %[1]q\nlaunch.command = %s", said, asJSON(strings.Replace(launch, "§", word, 1)))
	name := filepath.Join(site, "results", fmt.Sprintf("case%d_%s_run", n, word))
	for file, content := range map[string]string{name + ".json": asJSON(result), name + ".toml": metadata} {
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWhatALaunchGivesAwayIsPublishedNowhere(t *testing.T) {
	t.Parallel()
	site := t.TempDir()
	if err := os.Mkdir(filepath.Join(site, "results"), 0o700); err != nil {
		t.Fatal(err)
	}
	// Plain letters are the hardest to tell from a sentence. All words begin alike, so one search finds any.
	const start = "zqxj"
	words := rapid.StringMatching(start + `([a-z]{3,9}|[A-Za-z0-9]{3,20}|[a-z]{2,5}[-_][a-z0-9]{2,5})`)
	launches := privateLaunches()
	for n, launch := range launches {
		writePrivateRun(t, site, n, launch, words.Example(n))
	}
	files, stderr := buildTree(t, generator.BuildOptions{Site: site, Output: t.TempDir(), BaseURL: "https://example.com/"})
	leaks := 0
	for name, content := range files {
		if strings.Contains(strings.ToLower(name+content), start) && filepath.Ext(name) != ".png" {
			var n int
			if _, err := fmt.Sscanf(name, "runs/case%d", &n); err == nil && strings.HasSuffix(name, "/run.json") {
				t.Errorf("%s leaks from %q", name, launches[n])
			}
			leaks++
		}
	}
	if leaks > 0 {
		t.Errorf("%d files leak", leaks)
	}
	pages := 0
	for name, content := range files {
		if strings.HasPrefix(name, "runs/case") && strings.HasSuffix(name, "/run.json") && strings.Contains(content, "seen ") {
			pages++
		}
	}
	if pages != len(launches) {
		t.Errorf("%d of %d runs were published:\n%s", pages, len(launches), stderr)
	}
}

func TestTheOwnersWordsAndTheSitesEdge(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	for name, content := range map[string]string{
		"outside.env":                    "FROM_OUTSIDE=1",
		"site/benchsite.toml":            "[privacy]\nhide = ['Project Zeta']\nkeep = ['demo.lan']",
		"site/results/project_zeta.json": `{"schema": 1, "measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "total_tps": 9}]}`,
		"site/results/project_zeta.toml": "notes = 'For project zeta, on demo.lan'\nlaunch.command = 'docker run --env-file ../outside.env vllm org/m'",
	} {
		file := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	files, _ := buildTree(t, generator.BuildOptions{Site: filepath.Join(root, "site"), Output: t.TempDir()})
	if got := files["runs/redacted/run.json"]; !strings.Contains(got, "For REDACTED, on demo.lan") || strings.Contains(got, "FROM_OUTSIDE") {
		t.Errorf("got %s", got)
	}
	for name, content := range files {
		if !strings.HasPrefix(name, "assets/") && strings.Contains(strings.ToLower(name+content), "zeta") {
			t.Errorf("%s has the hidden word", name)
		}
	}
}
