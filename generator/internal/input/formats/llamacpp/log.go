package llamacpp

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

const ikLlama = "ik_llama.cpp"

var (
	loadedModel = regexp.MustCompile(`(?:loaded meta data with .* tensors from |loading model ')(.+\.gguf)`)
	// hubModel matches what -hf names, which is a repository and no file.
	hubModel   = regexp.MustCompile(`loading model '(\w[\w.-]*/[\w.-]+(?::[\w.-]+)?)'`)
	fileType   = regexp.MustCompile(`(?:print_info: file type|print_meta: model ftype) +=(.+)`)
	ikLine     = regexp.MustCompile(`: (mla_attn|attn_max_b|fused_moe) += `)
	parameters = regexp.MustCompile(`: model (?:params|size) += ([\d.]+ [MBT])\b`)
	weights    = regexp.MustCompile(`: (?:model|file) size += ([\d.]+ [MG]iB)`)
)

// llamaEngine describes a build. Without git's history, a build calls itself number 0 or 1.
func llamaEngine(commit, number string) run.Engine {
	engine := run.Engine{Name: "llama.cpp", Build: reader.Unless("unknown")(commit)}
	if number = reader.PlainCount(number, 0); number != "" && number != "0" && number != "1" {
		engine.Version = "b" + number
	}
	return engine
}

// loggedEngine describes the build that a log names first.
func loggedEngine(log []byte) run.Engine {
	engine := llamaEngine("", "")
	if m := pasted.BuildLine.FindSubmatch(log); m != nil {
		engine = llamaEngine(string(slices.Concat(m[1], m[4], m[6])), pasted.Clip(string(slices.Concat(m[2], m[3], m[5]))))
	}
	if pasted.ContainsAny(log, "mla_attn", "attn_max_b", "fused_moe") && ikLine.Match(log) {
		engine.Name = ikLlama
	}
	return engine
}

// loggedRun returns what llama.cpp says while it loads a model. A draft model
// is loaded second.
func loggedRun(log []byte) run.Run {
	model := cmp.Or(pasted.FirstMatch(loadedModel, log), pasted.FirstMatch(hubModel, log))
	r := run.Run{Model: run.Model{Name: text.Model(model)}, Hardware: loggedHardware(log), Engine: loggedEngine(log)}
	r.Engine.Quantization = QuantizationOf(r.Model.Name, pasted.FirstMatch(fileType, log))
	setSize(&r, pasted.FirstMatch(parameters, log), pasted.FirstMatch(weights, log))
	return r
}

// setSize records a count of parameters, such as "6.74 B" or "6738415616", and
// the size of the weights, such as "3.56 GiB" or "3825065984".
func setSize(r *run.Run, count, size string) {
	params := inBillions(count)
	r.ModelSize = modelSize(params)
	r.Model.ParamsB = reader.Plausible(run.Of(math.Round(params*100) / 100))
	r.Model.SizeGB = reader.Plausible(run.Of(math.Round(inBillions(size)*100) / 100))
}

var billionsIn = map[string]float64{"": 1e-9, "M": 1e-3, "B": 1, "T": 1e3, "MiB": 1 << 20 / 1e9, "GiB": 1 << 30 / 1e9}

func inBillions(amount string) float64 {
	digits, unit, _ := strings.Cut(amount, " ")
	n, _ := strconv.ParseFloat(digits, 64) // What is no number is no size.
	return n * billionsIn[unit]
}

// modelSize rounds billions of parameters for a name, as in "6.7B".
func modelSize(billions float64) string {
	switch {
	case billions >= 10 && billions < 1e6:
		return fmt.Sprintf("%.0fB", billions)
	case billions >= 1e-3 && billions < 10:
		return fmt.Sprintf("%.2gB", math.Round(billions*1e3)/1e3)
	}
	return ""
}

var (
	quantizationName = regexp.MustCompile(`(?i)(?:^|[-_.: ])((?:UD-)?(?:[IT]?Q\d(?:_[0-9A-Z]{1,3})+|(?:MX|NV)FP4))(?:$|[-_. ])`)
	floatName        = regexp.MustCompile(`(?i)(?:^|[-_. ])(B?F16|F32)(?:$|[-_. ])`)
	sizeWords        = strings.NewReplacer("Q2_K - Medium", "Q2_K", "IQ3_S mix", "IQ3_M", " - Small", "_S", " - Medium", "_M", " - Large", "_L")
	// publishersMix matches a mixture of types for which llama.cpp has no name of its own.
	publishersMix = regexp.MustCompile(`^UD-|_X*L$`)
)

// QuantizationOf prefers llama.cpp's label for a model, such as "llama 7B Q4_K -
// Medium", to the model's name, unless the name is that of a mixture of the type.
func QuantizationOf(name, label string) string {
	find := func(text string) string {
		return strings.ToUpper(cmp.Or(pasted.FirstMatch(quantizationName, []byte(text)), pasted.FirstMatch(floatName, []byte(text))))
	}
	bits := func(quantization string) string { return strings.TrimLeft(quantization, "UD-ITQ")[:1] }
	named, recorded := find(name), find(sizeWords.Replace(label))
	if named != "" && (recorded == "" || name != label && strings.Contains(label, "guessed") || publishersMix.MatchString(named) && bits(named) == bits(recorded)) {
		return named
	}
	return recorded
}
