package launch

import (
	"strings"
	"testing"

	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

func TestExcerpt(t *testing.T) {
	for _, c := range []struct {
		file, want string
		leftOut    int
	}{
		{"#!/bin/sh\nexport NCCL_ALGO=Ring HOOK=x\nSEQS=48\n\necho starting vllm\nvllm serve m --max-num-seqs $SEQS", "HOOK=REDACTED NCCL_ALGO=Ring vllm serve m --max-num-seqs 48", 2},
		{"cd x && nohup vllm serve m -tp $TP >x.log 2>&1 | tee x & # x", `vllm serve m -tp "$TP"`, 0},
		{"vllm serve m && curl x; echo 'open", "vllm serve m", 0},
		{"vllm serve m >x # x\necho 'open", "vllm serve m", 1},
		{"srun -J x python3 -m sglang.launch_server --model ~/m", "python3 -m sglang.launch_server --model ~/m", 0},
		{"ssh rig cd x '&&' numactl -N 0 llama-server -m m.gguf '|' tee x", "numactl -N 0 llama-server -m m.gguf", 0},
		{"vllm serve m \\\n  -tp 2 \\\n\ncleanup x", "vllm serve m -tp 2", 1},
		{"docker run \\\n\n  --gpus all \\\n\n  vllm/vllm-openai a/m", "docker run --gpus all vllm/vllm-openai a/m", 0},
		{"llama-server -m m.gguf \\\n  --jinja\ncleanup", "llama-server -m m.gguf --jinja", 1},
		{"N=$(curl x)\nvllm serve m -tp $N", `vllm serve m -tp "$(…)"`, 0},
		{"docker run -e D=/m vllm bash -c '/bin/x a/b --c --d; vllm serve $D'", "docker run -e D=/m vllm vllm serve /m", 0},
		{"services:\n  a:\n    image: ui:ollama\n    command: --x --y\n  b:\n    image: vllm\n    command: --model m && curl x", "docker run vllm --model m", 5},
		{"containers:\n- image: img\n  command: [vllm, serve, m]", "docker run --entrypoint vllm img serve m", 1},
		{"if a; then\n  vllm serve m -tp 1\nelse\n  vllm serve m -tp 2\nfi", "vllm serve m -tp 1\n\nvllm serve m -tp 2", 3},
		{"ssh rig <<EOF\necho x\nvllm serve m \\\n  -tp 2\nEOF", "vllm serve m -tp 2", 3},
		{"N=2\ncat >run.sh <<EOF\nvllm serve m -tp $N\nEOF", "vllm serve m -tp 2", 2},
		{"docker run -i img bash -s <<'EOF'\nvllm serve m\nEOF", "docker run img vllm serve m", 1},
		{"cat >notes <<EOF\nvllm serve x --x\nEOF\nvllm serve m -tp 2", "vllm serve m -tp 2", 3},
		{"cat <<EOF\nvllm serve x --x\nEOF", "", 0},
		{"log starting vllm serve x --x --y\nsrun vllm serve m -tp 2", "vllm serve m -tp 2", 1},
		{"REM vllm serve x --x --y\n<#\nvllm serve x\n#>\nrun vllm serve m -tp 2", "vllm serve m -tp 2", 4},
		{"about: vllm serve x\ncmd: vllm serve m -tp 2", "vllm serve m -tp 2", 1},
		{"We run vllm serve for x.", "", 0},
		{"M=${1:?ask x}\nvllm serve $M --seed $(curl x) -t $(nproc)", `vllm serve "${1}" --seed "$(…)" -t "$(nproc)"`, 0},
		{"docker run --entrypoint python vllm -c 'print(1)'", "", 0},
		{"docker run --entrypoint bash vllm /notify.sh x", "", 0},
		{"docker run --entrypoint /bin/notify vllm x", "", 0},
		{"docker run vllm /notify.py x", "", 0},
		{"docker run lmsysorg/sglang mysql -px", "", 0},
		{"docker run lmsysorg/sglang /bin/bash /notify x", "", 0},
		{"docker run vllm /start.sh --model m", "docker run vllm /start.sh --model m", 0},
		{"docker run vllm $MODEL -tp 2", `docker run vllm "$MODEL" -tp 2`, 0},
		{"docker run -l owner=x --health-cmd 'curl x' vllm --model m", "docker run vllm --model m", 0},
		{"mysql -px\n./start --fast", "", 0},
	} {
		if got, leftOut := Excerpt(mask.Masker{}, c.file); got != c.want || leftOut != c.leftOut {
			t.Errorf("%s\n got %s, leaving out %d\nwant %s, leaving out %d", c.file, got, leftOut, c.want, c.leftOut)
		}
	}
}

func TestWithhold(t *testing.T) {
	// Each § stands where a value is withheld.
	for _, pattern := range []string{
		"A=§ B=1 C=off NCCL_ALGO=Ring KEPT=x vllm serve m",
		"M=org/m\nA='§'\nvllm serve $M",
		"F='--a b'\nif x; then F=\"$F --c d\"; fi\nexport A=§\nvllm serve m $F",
		"docker run -e A=§ --env=B=§ -e C vllm m",
		"A=§ curl x\nssh rig 'B=§ vllm serve m'",
		"$env:A = \"§\"\nset B=§\nllama-server -m m.gguf",
		"services:\n  db:\n    image: db\n    environment:\n      A: §\n  llm:\n    image: vllm\n    environment:\n    - B=§",
		"containers: [{image: vllm, env: [{value: §, name: A}]}]",
		"FROM vllm\nARG A=§\nENV B §\nCMD vllm serve m",
		"[Service]\nEnvironment=\"A=§\"\nExecStart=vllm serve m",
		"env: {A: §}\ncommand: vllm serve m",
	} {
		for _, value := range []string{"hunter", "https://example.com/hook/hunter"} {
			text := strings.ReplaceAll(pattern, "§", value)
			c := Parse(text)
			l := run.Launch{Command: text, Settings: c.Settings}
			c.Withhold(mask.Words{Keep: []string{"KEPT"}}, &l)
			if want := strings.ReplaceAll(pattern, "§", mask.Hidden); l.Command != want {
				t.Errorf("got %s\nwant %s", l.Command, want)
			}
			for _, s := range l.Settings {
				if strings.Contains(s.Value, "hunter") || s.Value == mask.Hidden && !s.Open {
					t.Errorf("%s has the setting %v", text, s)
				}
			}
		}
	}
}

func TestAValueOfSeveralWordsIsWithheldWhole(t *testing.T) {
	for _, text := range []string{
		"services:\n  a:\n    image: vllm\n    environment:\n      A: big hunter",
		"[Service]\nEnvironment=\"A=big hunter\"\nExecStart=vllm serve m",
		"A=big' hunter' vllm serve m",
		"A=(big hunter)\nvllm serve m",
	} {
		l := run.Launch{Command: text}
		if Parse(text).Withhold(mask.Words{}, &l); strings.Contains(l.Command, "big") || strings.Contains(l.Command, "hunter") {
			t.Errorf("got %s", l.Command)
		}
	}
}
