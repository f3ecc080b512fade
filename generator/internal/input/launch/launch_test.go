package launch

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"benchsite/generator/internal/model/run"
)

// brief writes settings on one line, with the incidental ones in brackets.
func brief(settings []run.Setting) string {
	var words []string
	for _, s := range settings {
		word := s.Name + "=" + s.Value
		if s.Incidental {
			word = "(" + word + ")"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestSpellingsOfOneLaunchAreEqual(t *testing.T) {
	const want = "env.NCCL_P2P_LEVEL=SYS gpu-memory-utilization=0.9 max-model-len=32768 tensor-parallel-size=2"
	for name, text := range map[string]string{
		"plain":        "NCCL_P2P_LEVEL=SYS vllm serve org/m --tensor-parallel-size 2 --max-model-len 32768 --gpu-memory-utilization 0.9",
		"short":        "env NCCL_P2P_LEVEL=SYS vllm serve org/m --gpu-memory-util=.90 --max_model_len 32K -tp 2",
		"module":       "export NCCL_P2P_LEVEL=SYS\npython3 -m vllm.entrypoints.openai.api_server --model org/m -tp=2 --max-model-len 32768 --gpu-memory-utilization 0.9 > log 2>&1 &",
		"model last":   "NCCL_P2P_LEVEL=SYS uv run vllm serve -tp 2 --max-model-len 32768 --gpu-memory-utilization 0.9 org/m",
		"given twice":  "NCCL_P2P_LEVEL=SYS vllm serve org/m -tp 4 --max-model-len 32768 --gpu-memory-utilization 0.9 --tensor-parallel-size 2",
		"continued":    "# it's tuned\r\nNCCL_P2P_LEVEL=SYS \\\r\n  vllm serve org/m \\  \r\n  -tp 2 \\ # both cards\r\n  # --enforce-eager \\\r\n  --max-model-len 32768 \\\r\n  --gpu-memory-utilization 0.9",
		"commented":    "NCCL_P2P_LEVEL=SYS vllm serve org/m \\\n  -tp 2 \\\n  # it's \"off\" --enforce-eager\n  --max-model-len 32768 # long\n  --gpu-memory-utilization 0.9",
		"pasted":       "```\n$ NCCL_P2P_LEVEL=SYS vllm serve “org/m”\n  –tensor-parallel-size 2\n  --max-model-len\u00a032768\n  --gpu-memory-utilization 0.9\n```",
		"PowerShell":   "$env:NCCL_P2P_LEVEL = \"SYS\"\nvllm.exe serve org/m `\n -tp 2 `\n --max-model-len 32768 `\n --gpu-memory-utilization 0.9",
		"open quote":   "NCCL_P2P_LEVEL=SYS vllm serve \"org/m -tp 2 --max-model-len 32768 --gpu-memory-utilization 0.9",
		"pinned":       "sudo -E NCCL_P2P_LEVEL=SYS nohup /opt/venv/bin/vllm serve org/m -tp 2 --max-model-len 32768 --gpu-memory-utilization 0.9 | tee log",
		"inner shell":  `bash -lc 'cd /w && NCCL_P2P_LEVEL=SYS exec vllm serve org/m -tp 2 --max-model-len 32768 --gpu-memory-utilization 0.9'`,
		"docker":       "docker run --rm -itd -e NCCL_P2P_LEVEL=SYS vllm/vllm-openai:latest --model org/m -tp 2 --max-model-len 32768 --gpu-memory-utilization 0.9",
		"docker shell": `export NCCL_P2P_LEVEL=SYS OUTSIDE=1; podman run -e NCCL_P2P_LEVEL --entrypoint bash my/image -c "pip install -U x && vllm serve org/m -tp 2 --max-model-len 32768 --gpu-memory-utilization 0.9"`,
		"script": `#!/bin/bash
set -euo pipefail
MODEL=org/m
TP="${TP:-2}"
export NCCL_P2P_LEVEL=SYS
args=(--max-model-len $((32768)))
args=(--max-model-len 32768)
args+=(-tp "$TP")
MORE="--gpu-memory-utilization 0.9"
echo "vllm serve starts" --now
exec vllm serve "$MODEL" "${args[@]}" $MORE "$@"
vllm bench serve --model "$MODEL" --a 1 --b 2 --c 3 --d 4`,
		"built up": `ARGS=(-tp 2); Q=""; : "${LEN:=32}"
CMD="vllm serve org/m ${ARGS[@]} --gpu-memory-utilization ${Q:-0.9}"
NCCL_P2P_LEVEL=SYS eval "$CMD" ${LEN:+--max-model-len $((LEN * 1024))} ${Q:+-q $Q}`,
		"variable program": `vllm serve --help; NCCL_P2P_LEVEL=SYS $VLLM_BIN serve org/m -tp 2 --max-model-len 32768 --gpu-memory-utilization 0.9`,
		"tmux":             `tmux send-keys -t a "NCCL_P2P_LEVEL=SYS vllm serve org/m -tp 2 --max-model-len 32768 --gpu-memory-utilization 0.9" C-m`,
		"systemd":          "[Unit]\nDescription=LLM (big)\n[Service]\nExecStart=/opt/vllm serve org/m -tp 2 \\\n --max-model-len 32768 --gpu-memory-utilization 0.9\nEnvironment=\"NCCL_P2P_LEVEL=SYS\"",
		"Dockerfile":       "# mine\nFROM vllm/vllm-openai\nENV NCCL_P2P_LEVEL=SYS\n" + `CMD ["--model=org/m", "-tp", "2", "--max-model-len=32768", "--gpu-memory-utilization=0.9"]`,
		"Kubernetes": `kind: Service
---
spec:
  containers:
  - image: vllm/vllm-openai
    args: [org/m, -tp, 2, --max-model-len=32768, --gpu-memory-utilization=0.9]
    env: [{name: NCCL_P2P_LEVEL, value: SYS}]`,
		"Compose shell": `services:
  embed: {image: vllm/vllm-openai, command: org/e --runner pooling --a --b --c --d}
  llm:
    environment: {NCCL_P2P_LEVEL: SYS}
    command: [sh, -c, "vllm serve org/m -tp $${TP:-2} --max-model-len ${A:-${B:-32768}} --gpu-memory-utilization 0.9"]`,
		"Compose string": `services:
  cache: {image: redis}
  llm:
    image: vllm/vllm-openai:latest
    environment: {NCCL_P2P_LEVEL: SYS}
    command: >
      --model org/m -tp ${TP:-2}
      --max-model-len 32768 --gpu-memory-utilization 0.90`,
		"Compose list": `x-env: &env [NCCL_P2P_LEVEL=SYS]
services:
  llm:
    image: my/image
    environment: *env
    entrypoint: [vllm, serve]
    command: [org/m, -tp, 2, --max-model-len=32768, --gpu-memory-utilization, 0.9]`,
	} {
		t.Run(name, func(t *testing.T) {
			c := Parse(text)
			if got := brief(c.Settings); got != want || c.Engine != "vllm" || c.Model != "org/m" {
				t.Errorf("got %s of %q with\n%s, want\n%s", c.Engine, c.Model, got, want)
			}
		})
	}
}

func TestSettings(t *testing.T) {
	tests := []struct{ command, want string }{
		{"vllm serve m", "(flags=none)"},
		{"vllm serve m --brand-new-flag 3 --switch --offset -1", "brand-new-flag=3 offset=-1 switch=true"},
		{"vllm serve m --no-enable-prefix-caching -O3 --max-model-len 32k", "enable-prefix-caching=false max-model-len=32000 optimization-level=3"},
		{"vllm serve --enforce-eager org/m", "enforce-eager=true"},
		{"vllm serve m --max-num 4", "max-num=4"},
		{`vllm serve m --speculative-config '{"method": "mtp", "num_speculative_tokens": 3, "x": {"y": [1, 2]}}'`, "speculative-config.method=mtp speculative-config.num_speculative_tokens=3 speculative-config.x.y=[1,2]"},
		{`vllm serve m --speculative-config.num-speculative-tokens 3`, "speculative-config.num_speculative_tokens=3"},
		{"vllm serve m --spec-method mtp", "speculative-config.method=mtp"},
		{"vllm serve m --port 8000 --host 0.0.0.0 --download-dir /d --served-model-name a b --api-key $KEY --max-tokens 8", "(api-key=$KEY) (download-dir=/d) (host=0.0.0.0) max-tokens=8 (port=8000) (served-model-name=a b)"},
		{"vllm serve m -tp $TP --seqs $(nproc)", "seqs=$(nproc) tensor-parallel-size=$TP"},
		{"TP=1\nif big; then TP=8; fi\nvllm serve m -tp $TP", "tensor-parallel-size=$TP"},
		{"TP=1\nbig && TP=8\nvllm serve m -tp $TP", "tensor-parallel-size=$TP"},
		{"A=(-tp 2)\nif x; then A+=(--y); fi\nvllm serve m --trust-remote-code \"${A[@]}\"", "arguments=$A… tensor-parallel-size=2 trust-remote-code=true"},
		{"C='vllm serve m -tp 2'\nx && C=\"$C --y\"\n$C", "arguments=$C… tensor-parallel-size=2"},
		{"vllm serve m --seqs 8 $X --enforce-eager $EXTRA_ARGS", "arguments=$X $EXTRA_ARGS enforce-eager=true seqs=8"},
		{"docker run $X -v a:b \"${M[@]}\" vllm/vllm-openai:latest m -tp 2", "(docker.arguments=$X ${M[@]}) (docker.volume=a:b) tensor-parallel-size=2"},
		{"if x; then vllm serve m -tp 4 --a 1 --b 2; else vllm serve m -tp 2 --a 1; fi", "a=1 b=2 or unset tensor-parallel-size=2 or 4"},
		{"LLAMA_ARG_CTX_SIZE=9 LLAMA_ARG_N_PARALLEL=2 llama-server -c 4096", "ctx-size=4096 parallel=2"},
		{`"$SERVER" -m m.gguf -ngl 99`, "n-gpu-layers=99"},
		{"ssh rig vllm serve m --x 'a b'", "x=a b"},
		{"vllm serve m --max-total-token 4096", "max-total-token=4096"},
		{"taskset -c 0-7 numactl --interleave=all llama-server -m m.gguf", "launcher=taskset -c 0-7 numactl --interleave=all"},
		{"python -m sglang.launch_server --model m --tp 2 --ep-size 2 --mem-frac 0.80 --cuda-graph-bs 1 2 4", "cuda-graph-bs=1 2 4 expert-parallel-size=2 mem-fraction-static=0.8 tensor-parallel-size=2"},
		{"./llama-server -m m.gguf -ngl 99 -fa -c 4096 -ctk q8_0 --no-mmap -ts 1.0,2 -ot a=CPU -ot b=CPU -md /d.gguf", "cache-type-k=q8_0 ctx-size=4096 flash-attn=on mmap=false model-draft=/d.gguf n-gpu-layers=99 override-tensor=a=CPU,b=CPU tensor-split=1,2"},
		{`.\llama-server.exe -m C:\models\m.gguf --gpu-layers 99 --flash-attn 1`, "flash-attn=on n-gpu-layers=99"},
		{"docker run --gpus all --name x -p 80:80 -v /a:/b --ipc=host lmsysorg/sglang python3 -m sglang.launch_server --model-path m", "docker.gpus=all docker.ipc=host (docker.name=x) (docker.publish=80:80) (docker.volume=/a:/b)"},
		{"OLLAMA_NUM_PARALLEL=4 OLLAMA_HOST=0.0.0.0 ollama serve", "(env.OLLAMA_HOST=0.0.0.0) env.OLLAMA_NUM_PARALLEL=4"},
		{"cd /srv && ./my-engine --threads 4", "threads=4"},
		{"docker compose up -d --build", ""},
		{"the usual (see the wiki", ""},
	}
	for _, test := range tests {
		if got := brief(Parse(test.command).Settings); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.command, got, test.want)
		}
	}
}

func TestFacts(t *testing.T) {
	for command, want := range map[string]Command{
		"docker run vllm/vllm-openai:v0.11.2-x86_64 org/m -q awq --revision 1.10": {Engine: "vllm", Version: "0.11.2", Image: "vllm/vllm-openai:v0.11.2-x86_64", Model: "org/m", Revision: "1.10", Quantization: "awq"},
		"docker run nvcr.io/nvidia/vllm:25.10.0 vllm serve m":                     {Engine: "vllm", Image: "nvcr.io/nvidia/vllm:25.10.0", Model: "m"},
		"docker run ghcr.io/ggml-org/llama.cpp:server-cuda-b7000 -m /m/a-Q8_0.gguf": {
			Engine: "llama.cpp", Version: "b7000", Image: "ghcr.io/ggml-org/llama.cpp:server-cuda-b7000", Model: "/m/a-Q8_0.gguf", Quantization: "Q8_0",
		},
		"llama-server -hf org/m-GGUF:UD-Q4_K_XL":                  {Engine: "llama.cpp", Model: "org/m-GGUF:UD-Q4_K_XL", Quantization: "UD-Q4_K_XL"},
		"docker run $IMAGE vllm serve m":                          {Engine: "vllm", Model: "m"},
		"vllm serve a -q awq & vllm serve b":                      {Engine: "vllm", Several: true},
		"vllm serve m --port 1 & vllm serve m --port 2":           {Engine: "vllm", Model: "m"},
		"docker exec -it box llama-server -m m.gguf":              {Engine: "llama.cpp", Model: "m.gguf"},
		"docker run vllm/vllm-openai:latest vllm bench serve --x": {},
	} {
		got := Parse(command)
		got.Settings = nil
		if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Command{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", command, diff)
		}
	}
}

func TestRecordedSettingsMeetParsedOnes(t *testing.T) {
	tests := []struct {
		engine, command string
		recorded        []run.Setting
	}{
		{"SGLang", "sglang serve m --tp 2 --mem-fraction-static 0.9", []run.Setting{{Name: "tp_size", Value: "2"}, {Name: "mem_fraction_static", Value: "0.90"}, {Name: "model_path", Value: "m"}}},
		{"llama.cpp", "llama-server -fa on -nkvo --no-mmap -b 512", []run.Setting{{Name: "flash_attn", Value: "1"}, {Name: "no_kv_offload", Value: "1"}, {Name: "use_mmap", Value: "false"}, {Name: "n_batch", Value: "512"}}},
	}
	for _, test := range tests {
		if got, want := brief(Canonical(test.engine, test.recorded)), brief(Parse(test.command).Settings); got != want {
			t.Errorf("%s: got %s, want %s", test.engine, got, want)
		}
	}
}

func TestOneChangedFlagIsOneDifference(t *testing.T) {
	spellings := [][]string{
		{"--tensor-parallel-size", "-tp", "--tensor_parallel_size"},
		{"--pipeline-parallel-size", "-pp"},
		{"--max-num-seqs", "--max_num_seqs", "--max-num-seq"},
		{"--speculative-config.k", "-sc.k"},
		{"--unheard-of"},
	}
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.IntRange(1, 64), len(spellings), len(spellings)).Draw(t, "values")
		write := func() []run.Setting {
			var flags []string
			for i, names := range spellings {
				flags = append(flags, rapid.SampledFrom(names).Draw(t, "name")+fmt.Sprintf(rapid.SampledFrom([]string{" %d", "=%d", " '%d'"}).Draw(t, "form"), values[i]))
			}
			return Parse("vllm serve org/m " + strings.Join(rapid.Permutation(flags).Draw(t, "order"), rapid.SampledFrom([]string{" ", " \\\n  "}).Draw(t, "gap"))).Settings
		}
		a, same := write(), write()
		values[rapid.IntRange(0, len(values)-1).Draw(t, "changed")]++
		b := write()
		if len(a) != len(spellings) || len(b) != len(a) || brief(a) != brief(same) {
			t.Fatalf("%s\n%s\n%s", brief(a), brief(same), brief(b))
		}
		differences := 0
		for i := range a {
			if a[i] != b[i] {
				differences++
			}
		}
		if differences != 1 {
			t.Fatalf("%d differences between %s and %s", differences, brief(a), brief(b))
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"A=1 vllm serve m -tp 2 --x '{\"a\":{\"b\":1}}'",
		"a=(1 2); for i in 1; do docker run -e A -p80:80 i bash -c \"llama-server ${a[@]} ${b:-c}\"; done",
		"services:\n  a: &a\n    image: vllm\n    command: [*a]\n    environment: {A: ~}",
		"services:\n  a:\n    command: \"$(\"",
		"containers: [{image: vllm, args: [a], env: [{name: A}]}]",
		"FROM vllm\nENV A=$((1/0))\nCMD [\"--a\"]",
		"Environment=A=1\nExecStart=ssh a \"eval ${b:=c}\"",
		"a=xx;" + strings.Repeat("a=$a$a$a$a;", 60) + "vllm serve $a",
		"vllm serve " + strings.Repeat("$(", 20000),
		strings.Repeat("if a; then ", 20000),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		settings := Parse(text).Settings
		for i := 1; i < len(settings); i++ {
			if settings[i-1].Name >= settings[i].Name {
				t.Fatalf("settings out of order: %s", brief(settings))
			}
		}
	})
}

func TestBackslashesAreReadAsAShellDoes(t *testing.T) {
	for word, want := range map[string]string{
		`a\ b\"c`: `a b"c`, `"a\"b\\c\d\$e"`: `a"b\c\d$e`, `'a\ b'`: `a\ b`,
	} {
		if got := splitWords(word); !slices.Equal(got, []string{want}) {
			t.Errorf("%s is read as %q, want %q", word, got, want)
		}
	}
}

func TestSizesAndForkFlags(t *testing.T) {
	for command, want := range map[string]string{
		"sglang serve org/m --context-length 128Ki --max-total-tokens 1M":             "context-length=131072 max-total-tokens=1000000",
		"vllm serve org/m --max-num-queued-tokens 1M --max-num-scheduled-tokens 2.5k": "max-num-queued-tokens=1048576 max-num-scheduled-tokens=2500",
		`vllm serve org/m --kv-transfer-config '{"cpu_bytes": 80m, "tier": "8k"}'`:    "kv-transfer-config.cpu_bytes=80000000 kv-transfer-config.tier=8k",
		"llama-server -m m.gguf -mla 3 -amb 512 -rtr -no-fmoe":                        "attention-max-batch=512 fused-moe=false mla-use=3 run-time-repack=true",
		"llama-bench -m m.gguf -rtr 1 -no-fug 1":                                      "fused-up-gate=false run-time-repack=true",
	} {
		if got := brief(Parse(command).Settings); got != want {
			t.Errorf("%s gives %s, want %s", command, got, want)
		}
	}
}
