package setup

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

func TestSpellingsOfACardMeetAndCardsNeverDo(t *testing.T) {
	spellings := map[string][]string{
		"RTX 3090":                 {"NVIDIA GeForce RTX 3090", "rtx 3090", "RTX3090", "3090", "RTX 3090 24GB", "2x RTX 3090", "RTX 3090 (24 GB)"},
		"RTX 3090 Ti":              {"NVIDIA GeForce RTX 3090 Ti", "rtx3090ti"},
		"RTX 4090":                 {"GeForce RTX 4090"},
		"RTX 4090 48GB":            {"RTX 4090 48G"},
		"RTX 4090 D":               {"NVIDIA GeForce RTX 4090 D"},
		"RTX 4090 Laptop":          {"NVIDIA GeForce RTX 4090 Laptop GPU", "RTX 4090 Mobile"},
		"RTX 4060 Ti 8GB":          {"RTX 4060 Ti 8GB"},
		"RTX 4060 Ti 16GB":         {"4060Ti 16 GB"},
		"A100":                     {"NVIDIA A100"},
		"A100 SXM 40GB":            {"NVIDIA A100-SXM4-40GB"},
		"A100 SXM 80GB":            {"NVIDIA A100-SXM4-80GB", "A100 80GB SXM"},
		"A100 PCIe 80GB":           {"NVIDIA A100 80GB PCIe", "A100-PCIE-80GB"},
		"H100 SXM":                 {"NVIDIA H100 80GB HBM3", "H100 SXM5"},
		"H100 PCIe":                {"NVIDIA H100 PCIe"},
		"H100 NVL":                 {"NVIDIA H100 NVL 94GB"},
		"RTX A6000":                {"NVIDIA RTX A6000", "A6000"},
		"RTX 6000 Ada":             {"NVIDIA RTX 6000 Ada Generation"},
		"Quadro RTX 6000":          {"Quadro RTX 6000"},
		"RTX PRO 6000 Workstation": {"NVIDIA RTX PRO 6000 Blackwell Workstation Edition"},
		"RTX PRO 6000 Max-Q":       {"NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition", "RTX Pro 6000 MaxQ"},
		"RTX PRO 6000 Server":      {"NVIDIA RTX PRO 6000 Blackwell Server Edition"},
		"RX 7900 XTX":              {"AMD Radeon RX 7900 XTX", "7900XTX", "Radeon 7900 XTX"},
		"RX 7900 XT":               {"Radeon RX 7900 XT"},
		"Radeon 8060S":             {"Radeon 8060S Graphics", "AMD Radeon 8060S Graphics (RADV GFX1151)"},
		"MI50 32GB":                {"AMD Instinct MI50 32GB"},
		"Arc A770":                 {"Intel(R) Arc(TM) A770 Graphics"},
		"Apple M4 Pro":             {"Apple M4 Pro", "M4 Pro"},
		"Homemade GPU 2":           {"Homemade GPU 2"},
	}
	owners := map[string]string{}
	for label, names := range spellings {
		key := GPU(&run.Run{Hardware: run.Hardware{GPU: names[0]}}).Key
		if other, taken := owners[key]; taken {
			t.Errorf("%s and %s share the key %q", label, other, key)
		}
		owners[key] = label
		for _, name := range names {
			if got := GPU(&run.Run{Hardware: run.Hardware{GPU: name}}); got != (Name{key, label}) {
				t.Errorf("%q is %v, want {%s %s}", name, got, key, label)
			}
		}
	}
}

func TestMachine(t *testing.T) {
	tests := []struct {
		hardware run.Hardware
		want     Name
	}{
		{run.Hardware{GPU: "A100", VRAMGB: run.Of(79.2)}, Name{"a100-80gb", "A100 80GB"}},
		{run.Hardware{GPU: "A100", VRAMGB: run.Of(40), GPUCount: 8}, Name{"8x-a100-40gb", "8× A100 40GB"}},
		{run.Hardware{GPU: "RTX 3090", VRAMGB: run.Of(23.6), GPUCount: 1}, Name{"rtx-3090", "RTX 3090"}},
		{run.Hardware{GPU: "RTX 3090 x2"}, Name{"2x-rtx-3090", "2× RTX 3090"}},
		{run.Hardware{GPU: "2× NVIDIA RTX 3090 + NVIDIA RTX 4090", GPUCount: 3}, Name{"2x-rtx-3090-plus-rtx-4090", "2× RTX 3090 + RTX 4090"}},
		{run.Hardware{CPU: "Intel(R) Xeon(R) 6"}, Name{"intel-xeon-6", "Intel(R) Xeon(R) 6"}},
		{run.Hardware{VRAMGB: run.Of(24)}, Name{}},
	}
	for _, tt := range tests {
		if got := Machine(&run.Run{Hardware: tt.hardware}); got != tt.want {
			t.Errorf("%+v is %v, want %v", tt.hardware, got, tt.want)
		}
	}
}

func TestModelAndEngine(t *testing.T) {
	for name, want := range map[string]string{
		"Qwen/Qwen3-32B": "qwen3-32b", "/models/qwen3_32b.gguf": "qwen3-32b", "Qwen3-32B-FP8": "qwen3-32b-fp8",
		"hub/models--Qwen--Qwen3-32B/snapshots/9216db": "qwen3-32b", "Command R+": "command-r-plus", "Llama w/ LoRA": "llama-w-lora",
		"<b>Large</b>": "b-large-b", "Qwen3(Q4/Q8)": "qwen3-q4-q8",
	} {
		if got := Model(&run.Run{Model: run.Model{Served: name}}).Key; got != want {
			t.Errorf("model %q is %q, want %q", name, got, want)
		}
	}
	for name, want := range map[string]Name{
		"vllm": {"vllm", "vLLM"}, "VLLM": {"vllm", "vLLM"}, "llama-server": {"llama-cpp", "llama.cpp"},
		"ik_llama.cpp": {"ik-llama-cpp", "ik_llama.cpp"}, "My Engine": {"my-engine", "My Engine"}, "": {},
	} {
		if got := Engine(&run.Run{Engine: run.Engine{Name: name}}); got != want {
			t.Errorf("engine %q is %v, want %v", name, got, want)
		}
	}
}

func TestKeysAreFileNames(t *testing.T) {
	safe := regexp.MustCompile(`^[\pL\d][\pL\d-]{3,120}$`)
	var keys []string
	for _, name := range []string{"..", "???", "nul", "通义千问", strings.Repeat("é", 300), strings.Repeat("é", 301)} {
		key := slug(name)
		if !safe.MatchString(key) || len(key) > 120 || slices.Contains(keys, key) {
			t.Errorf("%q has the key %q", name, key)
		}
		keys = append(keys, key)
	}
}

func TestLabels(t *testing.T) {
	setup := func(id, engine, version string, flags ...string) *run.Run {
		r := launchOf(flags...)
		r.ID, r.Model.Name, r.Engine = id, "m", run.Engine{Name: engine, Version: version}
		return r
	}
	titled := setup("g", "ollama", "1")
	titled.Title = "Mine"
	got := Labels([]*run.Run{
		setup("a", "vllm", "0.9", "seqs=8"), setup("b", "vLLM", "0.9", "eager=true", "seqs=8"), setup("c", "vllm", "0.10", "seqs=4"),
		setup("d", "sglang", "1", "tp=1"), setup("e", "sglang", "1", "tp=2"), setup("f", "sglang", "1", "tp=2"), titled,
		setup("tgi-m-run1", "tgi", "1"), setup("tgi-m-run2", "tgi", "1"), setup("mlx-run-1", "mlx", "1"), setup("mlx-run-2", "mlx", "1"),
	})
	want := []string{
		"vLLM 0.9 · no eager", "vLLM 0.9 · eager", "vLLM 0.10", "SGLang · tp 1", "SGLang · tp 2 · e", "SGLang · tp 2 · f", "Mine",
		"TGI · run1", "TGI · run2", "MLX · run-1", "MLX · run-2",
	}
	if !slices.Equal(lists.Mapped(got, Label.String), want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestARunThatRecordsLessIsNamedByASetting(t *testing.T) {
	known, bare := launchOf("seqs=8"), launchOf("seqs=4")
	known.ID, known.Engine.Name, bare.ID = "a", "vllm", "b"
	if got := lists.Mapped(Labels([]*run.Run{known, bare}), Label.String); !slices.Equal(got, []string{"vLLM", "seqs 4"}) {
		t.Errorf("got %q", got)
	}
}

func TestLongIDsAreCutToWhatTellsThemApart(t *testing.T) {
	got := tellingWords([]string{"my-deep-folder-of-runs-first-try-decode-matrix", "my-deep-folder-of-runs-second-try-decode-matrix", "a-b-c-d"})
	if want := []string{"…first-try-decode-matrix", "…second-try-decode-matrix", "a-b-c-d"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
