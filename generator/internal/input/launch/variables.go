package launch

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// No rule can tell whether the value of an unknown variable is private. So a
// value is withheld unless there is a reason to show it.

// A variable is one value that a launch gives to a name.
type variable struct{ name, value string }

var (
	// tuning matches the variables of an engine or of a GPU stack.
	tuning = regexp.MustCompile(`^_*(?:` + strings.Join(strings.Fields(`VLLM SGLANG SGL LLAMA GGML OLLAMA TRTLLM TLLM LMDEPLOY LMCACHE MLX
		CUDA CUBLAS CUDNN CUTE NVIDIA NCCL NVSHMEM UCX GLOO RCCL HIP HIPBLASLT HSA ROCM ROCR ROCBLAS MIOPEN AITER AMD RADV VK GPU SYCL ONEAPI ZE ZES
		PYTORCH TORCH TORCHINDUCTOR TRITON FLASHINFER OMP KMP MKL`), "|") + `)_`)
	// numberOrSwitch also matches a size, and a list of numbers such as that of devices.
	numberOrSwitch = regexp.MustCompile(`(?i)^(?:-?\d{0,15}\.?\d{1,3}(?:[kmgt]i?b?)?(?:[,-]\d{1,3})*|true|false|yes|no|on|off|enabled|disabled|auto|all|none)$`)
	unquoted       = strings.NewReplacer(`"`, "", "'", "", `\`, "")
)

// isHarmless reports whether a value may be shown in any launch. That of a secret's name is masked by now.
func (v variable) isHarmless() bool {
	return tuning.MatchString(v.name) || numberOrSwitch.MatchString(v.value) || mask.VariableIn(v.value) != "" ||
		slices.Contains([]string{"", mask.Hidden, mask.HiddenHost, mask.HiddenUser}, v.value)
}

// plainWords returns text without its quotes, and with single spaces.
func plainWords(text string) string { return strings.Join(strings.Fields(unquoted.Replace(text)), " ") }

// uses reports whether the server's own words have a variable, by value or by name.
func (c Command) uses(v variable) bool {
	return mask.HasWord(c.words, plainWords(v.value)) ||
		slices.ContainsFunc([]string{"$", "${", "$(", "$env:", "%"}, func(mark string) bool { return mask.HasWord(c.words, mark+v.name) })
}

func (c Command) shows(words mask.Words, v variable) bool {
	return v.isHarmless() || words.Keeps(v.name) || words.Keeps(v.value) || c.uses(v)
}

// Withhold takes out of a masked launch the values of the variables that are not
// shown, and returns their names. It replaces the launch's lists, which may be shared.
func (c Command) Withhold(words mask.Words, l *run.Launch) (names []string) {
	withholds := func(v variable) bool {
		if c.shows(words, v) {
			return false
		}
		names = append(names, v.name)
		return true
	}
	l.Env, l.Settings = maps.Clone(l.Env), slices.Clone(l.Settings)
	for name, value := range l.Env {
		if withholds(variable{name, value}) {
			l.Env[name] = mask.Hidden
		}
	}
	for i, s := range l.Settings {
		name, isVariable := strings.CutPrefix(s.Name, "env.")
		if isVariable && (withholds(variable{name, s.Value}) || s.Value == mask.Hidden) {
			l.Settings[i].Value, l.Settings[i].Open = mask.Hidden, !s.Incidental // Two such values may differ.
		}
	}
	l.Command = c.withholdIn(l.Command, mask.Masker{Words: words}, withholds)
	slices.Sort(names)
	return slices.Compact(names)
}

// withholdIn hides values where they follow their names, and then any that the parser still finds.
func (c Command) withholdIn(text string, masker mask.Masker, withholds func(variable) bool) string {
	unknown := map[string]bool{}
	for _, v := range c.variables {
		if !c.shows(masker.Words, v) {
			unknown[v.name] = true
		}
	}
	for _, v := range c.variables { // A list of flags may be built in steps, of which only some are taken.
		if unknown[v.name] && strings.HasPrefix(v.value, "-") && c.uses(v) {
			delete(unknown, v.name)
		}
	}
	if len(unknown) == 0 {
		return text
	}
	hides := func(name, value string) bool { return unknown[name] && withholds(variable{name, value}) }
	text = masker.Values(text, hides)
	var missed []mask.Finding
	for _, v := range Parse(text).variables {
		if hides(v.name, v.value) {
			missed = append(missed, mask.Finding{Text: v.value, With: mask.Hidden})
		}
	}
	text, _ = masker.Known(text, missed)
	return text
}

// Unknown returns the settings of variables that may change the speed, and whose values may be withheld.
func Unknown(settings ...[]run.Setting) []run.Setting {
	return Merge(slices.DeleteFunc(slices.Concat(settings...), func(s run.Setting) bool {
		name, isVariable := strings.CutPrefix(s.Name, "env.")
		return !isVariable || s.Incidental || variable{name, s.Value}.isHarmless()
	}))
}
