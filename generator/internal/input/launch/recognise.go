package launch

import (
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/input/mask"
)

// engine returns the engine that a call starts, and the arguments that go to it.
func (call invocation) engine() (*engines.Engine, []string) {
	if len(call.args) > 0 && slices.Contains(chores, engines.Program(call.args[0])) && !slices.Contains([]string{"docker", "podman", "conda"}, call.args[0]) {
		return engines.Unknown, nil
	}
	for i, arg := range call.args {
		name := engines.Program(arg)
		for _, e := range engines.All {
			for _, start := range e.Starts {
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
	case len(args) > 1 && engines.IsOpen(args[0]) && args[1] == "serve":
		return engines.Named(args[0]), args[2:]
	case call.image == "" && slices.ContainsFunc(args, func(arg string) bool { return arg == "-ngl" || arg == "--n-gpu-layers" }) && !isChore(args):
		return engines.LlamaCPP, args // under an old name, or that of a variable
	case call.image != "" && len(args) > 0 && args[0] == "serve":
		return engines.OfImage(call.image), args[1:]
	case call.image != "" && (len(args) == 0 || !isChore(args)):
		if call.replacesImageProgram() {
			args = args[slices.IndexFunc(append(slices.Clip(args), "--end"), mask.IsFlag):] // from the first flag, if any
		}
		return engines.OfImage(call.image), args
	case len(args) > 2 && isPython(args[0]) && args[1] == "-m":
		return engines.Unknown, args[3:]
	}
	return engines.Unknown, args
}

// replacesImageProgram reports whether a container's first argument is a program, and not a flag or a model.
func (call invocation) replacesImageProgram() bool {
	if len(call.args) == 0 || mask.IsFlag(call.args[0]) {
		return false
	}
	first := call.args[0]
	return len(call.options["entrypoint"]) > 0 || !strings.Contains(first, "/") || slices.Contains([]string{".sh", ".py"}, path.Ext(first)) ||
		slices.Contains(shells, engines.Program(first)) || isPython(first)
}

func isPython(arg string) bool { return strings.HasPrefix(engines.Program(arg), "python") }
