package engines

import (
	"regexp"
	"slices"
	"strings"
)

// Named returns the engine of that name, or [Unknown].
func Named(name string) *Engine {
	name = strings.ToLower(name)
	for _, e := range All {
		if strings.Contains(name, e.Name) {
			return e
		}
	}
	return OfImage(name)
}

// OfImage returns the engine that a container image runs, or [Unknown].
func OfImage(image string) *Engine {
	for _, e := range All {
		if slices.ContainsFunc(e.images, func(part string) bool { return strings.Contains(strings.ToLower(image), part) }) {
			return e
		}
	}
	return Unknown
}

var officialTag = regexp.MustCompile(`(?:^|/)(?:vllm/vllm-openai[\w-]*|lmsysorg/sglang|ollama/ollama):v?(\d+\.\d+\.\d+(?:\.post\d+|rc\d+)?)(?:$|[-@])|ggml-org/llama\.cpp:[\w.-]*-(b\d+)$`)

// ImageVersion reads the tag of an engine's own image. Others number theirs as they like.
func ImageVersion(image string) string {
	if match := officialTag.FindStringSubmatch(image); match != nil {
		return match[1] + match[2]
	}
	return ""
}

// StartsWith reports whether an argument is the engine's program or module.
func (e *Engine) StartsWith(arg string) bool {
	return slices.ContainsFunc(e.Starts, func(start string) bool { return strings.HasPrefix(start+" ", Program(arg)+" ") })
}

var ggufType = regexp.MustCompile(`(?i)[-._:]((?:UD-)?(?:I?Q|TQ)\d(?:_[A-Z0-9]{1,3})*|BF16|F16|F32|MXFP4)(?:-\d{5}-of-\d{5})?(?:\.gguf)?$`)

// FileQuantization returns the type that a GGUF file or tag is named after.
func FileQuantization(model string) string {
	if !strings.Contains(strings.ToLower(model), "gguf") {
		return ""
	}
	if match := ggufType.FindStringSubmatch(model); match != nil {
		return strings.ToUpper(match[1])
	}
	return ""
}

// Program returns the name of an executable without its folder and extension,
// or the version that uvx is given.
func Program(arg string) string {
	name, _, _ := strings.Cut(arg[strings.LastIndexAny(arg, `/\`)+1:], "@")
	return strings.TrimSuffix(strings.ToLower(name), ".exe")
}
