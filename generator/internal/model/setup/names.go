package setup

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

// A Name is the identity of a model, a GPU, an engine or a machine. The zero
// Name is unknown.
type Name struct {
	// Key is the same for every spelling, and is safe in a URL and as a file name.
	Key string
	// Label is for people. It can vary between runs with the same Key.
	Label string
}

// Commonest maps each key among names to the spelling that was first to be used most.
func Commonest(names []Name) map[string]Name {
	uses, commonest := map[Name]int{}, map[string]Name{}
	for _, name := range names {
		uses[name]++
		if leader, ok := commonest[name.Key]; !ok || leader != name && uses[name] > uses[leader] {
			commonest[name.Key] = name
		}
	}
	return commonest
}

// Model returns the identity of a run's model: its name without owner, folder
// or file extension. Nothing else is dropped, so "-FP8" makes another model.
func Model(r *run.Run) Name {
	return modelNamed(r.Model.Label())
}

// A site has thousands of runs of a few models, on a few cards and engines.
var modelNamed, engineNamed, cardNamed = remembered(parseModel), remembered(parseEngine), remembered(parseCards)

// remembered returns parse with a memory of its answers.
func remembered[T any](parse func(string) T) func(string) T {
	var answers sync.Map
	return func(name string) T {
		answer, ok := answers.Load(name)
		if !ok {
			answer = parse(name)
			answers.Store(name, answer)
		}
		return answer.(T)
	}
}

func parseModel(name string) Name {
	label := strings.TrimSpace(name)
	if !strings.ContainsAny(label, " <>()") {
		label = strings.TrimRight(cmp.Or(text.Model(label), label), "/")
		label = label[strings.LastIndexByte(label, '/')+1:]
	}
	label = strings.TrimSuffix(label, ".gguf")
	return Name{slug(label), label}
}

// Engine returns the identity of a run's engine, whatever its version.
func Engine(r *run.Run) Name {
	return engineNamed(r.Engine.Name)
}

func parseEngine(name string) Name {
	label := strings.TrimSpace(name)
	key := slug(label)
	if known, ok := engineNames[strings.ReplaceAll(key, "-", "")]; ok {
		return Name{slug(known), known}
	}
	return Name{key, label}
}

// engineNames maps the letters of an engine's names to its makers' spelling.
var engineNames = map[string]string{
	"vllm": "vLLM", "sglang": "SGLang", "sgl": "SGLang", "ollama": "Ollama",
	"llamacpp": "llama.cpp", "llamaserver": "llama.cpp", "llamacppserver": "llama.cpp",
	"ikllamacpp": "ik_llama.cpp", "ikllama": "ik_llama.cpp", "koboldcpp": "KoboldCpp",
	"tensorrtllm": "TensorRT-LLM", "trtllm": "TensorRT-LLM",
	"tgi": "TGI", "textgenerationinference": "TGI",
	"lmstudio": "LM Studio", "lmdeploy": "LMDeploy", "tabbyapi": "TabbyAPI",
	"exllamav2": "ExLlamaV2", "exllamav3": "ExLlamaV3", "mlx": "MLX", "mlxlm": "MLX",
}

// Machine returns the identity of a run's hardware: its GPU and how many, or
// the CPU of a machine without any.
func Machine(r *run.Run) Name {
	gpu := GPU(r)
	if gpu.Key == "" {
		cpu := strings.TrimSpace(r.Hardware.CPU)
		return Name{slug(trademarks.Replace(strings.ToLower(cpu))), cpu}
	}
	if n := GPUCount(r); n > 1 && !cardNamed(r.Hardware.GPU).mixed {
		return Name{strconv.Itoa(n) + "x-" + gpu.Key, strconv.Itoa(n) + "× " + gpu.Label}
	}
	return gpu
}

var trademarks = strings.NewReplacer("(r)", " ", "(tm)", " ")

// Words splits text into its runs of letters and digits, in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
}

// slug joins the words of a name with hyphens. Where that would not make a file
// name on every system, a checksum stands in for the rest.
func slug(name string) string {
	const longest = 100
	key := strings.Join(Words(strings.ReplaceAll(name, "+", " plus ")), "-")
	if name == "" || key != "" && len(key) <= longest && !reservedOnWindows(key) {
		return key
	}
	sum := crc32.ChecksumIEEE([]byte(cmp.Or(key, name)))
	start := strings.ToValidUTF8(key[:min(len(key), longest)], "")
	return strings.TrimPrefix(fmt.Sprintf("%s-%08x", start, sum), "-")
}

func reservedOnWindows(key string) bool {
	if len(key) == 4 && unicode.IsDigit(rune(key[3])) {
		return key[:3] == "com" || key[:3] == "lpt"
	}
	return slices.Contains([]string{"con", "prn", "aux", "nul"}, key)
}
