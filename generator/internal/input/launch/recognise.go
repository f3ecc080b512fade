package launch

import (
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/mask"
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

// engine returns the engine that a call starts, and the arguments that go to it.
func (call invocation) engine() (*engine, []string) {
	if len(call.args) > 0 && slices.Contains(chores, program(call.args[0])) && !slices.Contains([]string{"docker", "podman", "conda"}, call.args[0]) {
		return unknownEngine, nil
	}
	for i, arg := range call.args {
		name := program(arg)
		for _, e := range engines {
			for _, start := range e.starts {
				if first, _, _ := strings.Cut(start, " "); first != name {
					continue
				}
				sub, rest := strings.Fields(start)[1:], call.args[i+1:]
				if len(rest) >= len(sub) && slices.Equal(rest[:len(sub)], sub) {
					return e, rest[len(sub):]
				}
			}
		}
	}
	args := call.args
	switch {
	case len(args) > 1 && isOpen(args[0]) && args[1] == "serve":
		return engineNamed(args[0]), args[2:]
	case call.image == "" && slices.ContainsFunc(args, func(arg string) bool { return arg == "-ngl" || arg == "--n-gpu-layers" }) && !isChore(args):
		return llamaCPP, args // under an old name, or that of a variable
	case call.image != "" && len(args) > 0 && args[0] == "serve":
		return imageEngine(call.image), args[1:]
	case call.image != "" && (len(args) == 0 || !isChore(args)):
		if len(args) > 0 && (strings.HasSuffix(args[0], ".sh") || !mask.IsFlag(args[0]) && !strings.Contains(args[0], "/")) {
			args = args[slices.IndexFunc(append(slices.Clip(args), "--end"), mask.IsFlag):] // from the first flag, if any
		}
		return imageEngine(call.image), args
	case len(args) > 2 && strings.HasPrefix(program(args[0]), "python") && args[1] == "-m":
		return unknownEngine, args[3:]
	}
	return unknownEngine, args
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
