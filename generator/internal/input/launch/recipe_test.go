package launch

import (
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/input/mask"
)

func TestEqualLaunches(t *testing.T) {
	for _, pair := range [][2]string{
		{"sglang serve m --dcp-size 8 --attn-cp-size 2 --cuda-graph-max-bs 64", "python -m sglang_router.launch_server --model-path m --decode-context-parallel-size 8 --attention-context-parallel-size 2 --cuda-graph-max-bs-decode 64"},
		{"LLAMA_ARG_BATCH=4096 LLAMA_ARG_THINK_BUDGET=0 llama serve -m m -lm mmap -cms 256", "llama-server -m m -b 4096 --reasoning-budget 0 --load-mode mmap --checkpoint-min-step 256"},
		{"llama bench -m m -fa 1", "llama-bench -m m -fa on"},
		{"vllm serve --model org/m --enable-new-thing /a,/b", "vllm serve org/m --enable-new-thing=/a,/b"},
		{"vllm serve --disable-access-log-for-endpoints /health org/m", "vllm serve org/m --disable-access-log-for-endpoints /health"},
		{`build\bin\Release\llama-server.exe -m models\m.gguf`, `llama-server -m 'models\m.gguf'`},
		{`llama-server -m \\nas\models\m.gguf`, `llama-server -m '\\nas\models\m.gguf'`},
		{"ada@rig:~/llm$ A=1 vllm serve m\n-tp\n2", "A=1 vllm serve m -tp 2"},
		{"ssh -t rig A=1 vllm serve m", "A=1 vllm serve m"},
		{"FROM vllm\nENV A 1\nCMD vllm serve m", "A=1 vllm serve m"},
		{`model: org/m
defaults: {tensor_parallel: 2, n: 3, spec: {k: 1}}
env: {A: "{config.n}"}
command: |
  vllm serve {model} \
    -tp {tensor_parallel} --x '{{"a": {{"b": {n}}}}}' --y '{spec}'`, "A=3 vllm serve org/m -tp 2 --x.a.b 3 --y.k 1"},
		{"defaults: {n: 3}\ncommand: vllm serve m --x '{\"a\":{\"b\":{n}}}'", "vllm serve m --x.a.b 3"},
		{"model: org/m\nruntime: sglang\ndefaults: {tensor_parallel: 2, max_model_len: 4096}", "sglang serve org/m --tp 2 --context-length 4096"},
		{"model: org/m\nruntime: llama-cpp\ndefaults: {n_gpu_layers: 99}", "llama-server -hf org/m -ngl 99"},
	} {
		a, b := Parse(pair[0]), Parse(pair[1])
		if a.Engine == "" || a.Engine != b.Engine || a.Model != b.Model || brief(a.Settings) != brief(b.Settings) {
			t.Errorf("%s\n got %s %s %s\nwant %s %s %s", pair[0], a.Engine, a.Model, brief(a.Settings), b.Engine, b.Model, brief(b.Settings))
		}
	}
}

func TestFurtherArguments(t *testing.T) {
	for _, test := range []struct{ command, engine, args, want string }{
		{"services: {a: {image: vllm, command: org/m -tp 2 --x 1}}", "vllm", "-tp 4", "org/m  tensor-parallel-size=4 x=1"},
		{"vllm serve m\necho done", "vllm", "-q awq --api-key one two", "m awq (api-key=REDACTED REDACTED) quantization=awq"},
		{"llama-server -m a-Q8_0.gguf -ot a=CPU", "llama.cpp", "-m b.gguf -ot b=CPU", "b.gguf  override-tensor=a=CPU,b=CPU"},
		{"", "ik_llama.cpp", "-fa 1", "  flash-attn=on"},
		{"", "", "--threads 4", "  threads=4"},
	} {
		_, args, _ := Masked(mask.Masker{}, ArgsCommand(test.engine, test.args))
		c := Parse(test.command).With(args)
		if got := c.Model + " " + c.Quantization + " " + brief(c.Settings); got != test.want {
			t.Errorf("%s with %s\n got %s\nwant %s", test.command, test.args, got, test.want)
		}
	}
}

func TestOpenValues(t *testing.T) {
	for text, want := range map[string]bool{
		"vllm serve m -tp $TP":                    true,
		"vllm serve m -tp $(nproc)":               true,
		"vllm serve m -tp <gpus>":                 true,
		"vllm serve m $EXTRA_ARGS":                true,
		"command: vllm serve m -tp {n}":           true,
		"docker run --gpus $G vllm m":             true,
		"docker run -e NCCL_ALGO vllm m":          true,
		"vllm serve m -tp 2 & vllm serve m -tp 4": true,
		"llama-server -c %CTX%":                   true,
		"TP=2; vllm serve m -tp $TP":              false,
		"llama-server -ot 'exps$=CPU'":            false,
		"llama-server -md $HOME/draft.gguf":       false,
		"vllm serve m --x 'this or that'":         false,
	} {
		if settings := Parse(text).Settings; len(settings) != 1 || settings[0].Open != want {
			t.Errorf("%s: got %v", text, settings)
		}
	}
}

func TestNamedFiles(t *testing.T) {
	files := map[string]string{
		"conf/a.yaml": "model: org/m\ntensor_parallel_size: 2\nmax-model-len: 8k\nenforce-eager: true\nspeculative-config: {method: mtp}",
		"a.env":       "# mine\nA=1\nexport B=\"2\"\n",
		".env":        "NCCL_ALGO=Ring\nFAMILY_ALBUM=private\n",
	}
	const config = "enforce-eager=true max-model-len=8000 speculative-config.method=mtp tensor-parallel-size=4"
	for _, test := range []struct{ command, file, want string }{
		{"vllm serve --config ./conf/a.yaml -tp 4", "conf/a.yaml", "(config=./conf/a.yaml) " + config},
		{"docker run -v $PWD/conf:/c:ro vllm --config /c/a.yaml -tp 4", "conf/a.yaml", "(config=/c/a.yaml) (docker.volume=$PWD/conf:/c:ro) " + config},
		{"vllm serve m --config b.yaml", "b.yaml", "config=b.yaml"},
		{"docker run --env-file a.env -e A=3 vllm m", "a.env", "(docker.env-file=a.env) env.A=3 env.B=2"},
		{"services: {a: {image: vllm, env_file: .env}}", ".env", "env.NCCL_ALGO=Ring"},
		{"EnvironmentFile=-a.env\nExecStart=vllm serve m", "a.env", "env.A=1 env.B=2"},
	} {
		if got := Parse(test.command).Files; !slices.Equal(got, []string{test.file}) {
			t.Errorf("%s names %q", test.command, got)
		}
		if got := brief(ParseWith(test.command, files).Settings); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.command, got, test.want)
		}
	}
	if got := ParseWith("vllm serve --config conf/a.yaml", files).Model; got != "org/m" {
		t.Errorf("the model is %q", got)
	}
}

func TestComposeAliasesAndNulls(t *testing.T) {
	c := Parse("x-serve: &serve org/m -tp 2\nx-shm: &shm 8g\nservices: {a: {image: vllm, entrypoint: null, command: *serve, shm_size: *shm}}")
	if got, want := c.Model+" "+brief(c.Settings), "org/m docker.shm-size=8g tensor-parallel-size=2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSecretBehindAnAliasIsMasked(t *testing.T) {
	if masked, _, _ := Masked(mask.Masker{}, "shared: &a tulip-7-river\nlogin:\n  password: *a\n"); strings.Contains(masked, "tulip") {
		t.Errorf("got %s", masked)
	}
}

func TestEmptyEntrypointIsKept(t *testing.T) {
	for _, empty := range []string{`""`, "[]"} {
		got, _ := Excerpt(mask.Masker{}, "services: {a: {image: vllm/vllm-openai, entrypoint: "+empty+", command: vllm serve m}}")
		if want := "docker run --entrypoint vllm vllm/vllm-openai serve m"; got != want {
			t.Errorf("%s: got %s, want %s", empty, got, want)
		}
	}
}
