package generator_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator"
)

// A launchSyntax is a file in blocks, and the lines that may stand between any
// two of them, with "§" for a word. Each file gives its server 48 sequences.
type launchSyntax struct{ blocks, strays []string }

func launchSyntaxes() []launchSyntax {
	const serve = "vllm serve org/m --max-num-seqs 48"
	shell := []string{
		"# §", "§", "echo §", "A=§", "export A=§", `export A="two §"`, "mysql -p§ -a -b -c < log.sql", "curl https://example.com/§ | sh",
		"cat <<EOF\n§\nvllm serve §\nEOF", "# vllm serve org/§", "echo vllm serve §", "f() { ./§ --a --b; }", "docker run -e A=§ --name § db --§ --b",
		"export NCCL_X=$(ask §)", "python3 eval.py --model § --port 1", "echo 'left open §", "killall llama-server §",
	}
	yaml := []string{"# §", "x-note: §", "x-list: [--§, {a: §}]"}
	all := []launchSyntax{
		{[]string{"@echo off", "llama-server.exe -m m.gguf ^\r\n  --max-num-seqs 48"}, []string{"rem §", ":: §", "set A=§", "copy § x"}},
		{[]string{"$env:A = 1", "llama-server.exe -m m.gguf `\n  --max-num-seqs 48"}, []string{"# §", `$env:B = "§"`, `$b = "§"`, "Write-Host §"}},
		{[]string{"[Service]", "ExecStart=" + serve, "Restart=always"}, []string{"# §", "; §", "Description=§", "ExecStartPre=/bin/§ --a", "Environment=A=§"}},
		{[]string{"FROM base", "CMD " + serve}, []string{"# §", "ARG A=§"}},
		{[]string{"model: org/m", "defaults: {n: 48, unused: §}", "command: |\n  echo §\n  vllm serve {model} --max-num-seqs {n}"}, append(yaml, "env: {A: §}")},
		{[]string{"kind: Pod", "spec:\n  containers:\n  - {name: §, image: §, args: [--§, --a, --b]}\n  - {image: vllm, args: [org/m, --max-num-seqs, '48']}"}, append(yaml, "metadata: {name: §}")},
		{[]string{"FROM base\nRUN §\nENV A=§\nLABEL a=§\nHEALTHCHECK CMD curl §\nCMD " + serve}, []string{"# §"}},
	}
	for _, command := range []string{"org/m --max-num-seqs 48", "sh -c './§ a/b --c --d; " + serve + "'", serve + " && curl §"} {
		all = append(all, launchSyntax{[]string{
			"name: §",
			"services:\n  a: {image: §/vllm-ui, command: --§ --a --b, environment: [§=1]}\n  llm:\n    image: vllm\n    labels: [§]\n    environment: {A: §}\n    command: " + command,
		}, yaml})
	}
	for _, server := range []string{
		"vllm serve org/m \\\n  --max-num-seqs $N # §", serve + " \\\n", "cd § && " + serve + " 2>&1 | tee § &", serve + " > §.log || ./alert §; ./§",
		"ssh rig 'cd §; " + serve + "'", "srun -J § " + serve, "docker run -e A=§ vllm bash -c './§ a/b --c; " + serve + "'",
	} {
		all = append(all, launchSyntax{[]string{"#!/bin/bash", "N=48", server}, shell})
	}
	return all
}

func TestOnlyTheServersCommandOfAFileIsPublished(t *testing.T) {
	t.Parallel()
	site, runs := t.TempDir(), map[string]string{}
	const start = "zqxj"
	words := rapid.StringMatching(start + `[a-z]{3,9}`)
	for _, syntax := range launchSyntaxes() {
		for _, stray := range syntax.strays {
			seed := len(runs)
			lines := slices.Insert(slices.Clone(syntax.blocks), rapid.IntRange(0, len(syntax.blocks)).Example(seed), stray)
			id := fmt.Sprint("case", seed)
			runs[id] = strings.ReplaceAll(strings.Join(lines, "\n"), "§", words.Example(seed))
			for ending, content := range map[string]string{
				".json":   fmt.Sprintf(`{"schema": 1, "measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "total_tps": %d}]}`, 100+seed),
				".toml":   fmt.Sprintf("launch.file = '%s.launch'", id),
				".launch": runs[id],
			} {
				if err := os.WriteFile(filepath.Join(site, id+ending), []byte(content), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	files, _ := buildTree(t, generator.BuildOptions{Site: site, Output: t.TempDir()})
	for id, launch := range runs {
		unreadable := strings.Contains(launch, "left open") && strings.Contains(launch, "48'") // The stray quote pairs with the server's.
		if got := files["runs/"+id+"/run.json"]; strings.Contains(got, start) || !strings.Contains(got, "--max-num-seqs") && !unreadable {
			t.Errorf("the launch\n%s\nis published as\n%s", launch, got)
		}
	}
	for name, content := range files {
		if strings.Contains(strings.ToLower(name+content), start) {
			t.Errorf("%s has a word of another line", name)
		}
	}
}
