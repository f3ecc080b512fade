package launch

import (
	"regexp"
	"slices"
	"strings"
)

func engineNamed(name string) *engine {
	name = strings.ToLower(name)
	for _, e := range engines {
		if strings.Contains(name, e.name) {
			return e
		}
	}
	return imageEngine(name)
}

func imageEngine(image string) *engine {
	for _, e := range engines {
		if slices.ContainsFunc(e.images, func(part string) bool { return strings.Contains(strings.ToLower(image), part) }) {
			return e
		}
	}
	return unknownEngine
}

var officialTag = regexp.MustCompile(`(?:^|/)(?:vllm/vllm-openai[\w-]*|lmsysorg/sglang|ollama/ollama):v?(\d+\.\d+\.\d+(?:\.post\d+|rc\d+)?)(?:$|[-@])|ggml-org/llama\.cpp:[\w.-]*-(b\d+)$`)

// imageVersion reads the tag of an engine's own image. Others number theirs as they like.
func imageVersion(image string) string {
	if match := officialTag.FindStringSubmatch(image); match != nil {
		return match[1] + match[2]
	}
	return ""
}

// startsWith reports whether an argument is the engine's program or module.
func (e *engine) startsWith(arg string) bool {
	return slices.ContainsFunc(e.starts, func(start string) bool { return strings.HasPrefix(start+" ", program(arg)+" ") })
}

var ggufType = regexp.MustCompile(`(?i)[-._:]((?:UD-)?(?:I?Q|TQ)\d(?:_[A-Z0-9]{1,3})*|BF16|F16|F32|MXFP4)(?:-\d{5}-of-\d{5})?(?:\.gguf)?$`)

// fileQuantization returns the type that a GGUF file or tag is named after.
func fileQuantization(model string) string {
	if !strings.Contains(strings.ToLower(model), "gguf") {
		return ""
	}
	if match := ggufType.FindStringSubmatch(model); match != nil {
		return strings.ToUpper(match[1])
	}
	return ""
}

// program returns the name of an executable without its folder and extension,
// or the version that uvx is given.
func program(arg string) string {
	name, _, _ := strings.Cut(arg[strings.LastIndexAny(arg, `/\`)+1:], "@")
	return strings.TrimSuffix(strings.ToLower(name), ".exe")
}
