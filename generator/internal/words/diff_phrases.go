package words

import (
	"strings"

	"benchsite/generator/internal/setup"
)

// DiffPhrases is the wording of a diff, which the compare page gets as data.
// Each {} takes a value. Caveats go by their kinds, and settings by their names.
var DiffPhrases = map[string]string{
	"incomparable": "These runs share no cell that can be compared.",
	"from":         "From {} to {}",
	"with":         "With {}",
	"changed":      "{} changed",
	"changedFrom":  "{} changed from {} to {}",
	"added":        "{} added",
	"removed":      "{} removed",
	"phaseIs":      "{} is {} over {}",
	"level":        "level ({})",
	"withinNoise":  "within noise ({})",
	"tooNoisy":     "too noisy to judge ({}, with noise up to {}%)",

	setup.SettingModel: "the model", setup.SettingGPU: "the GPU", setup.SettingGPUCount: "the GPU count",
	setup.SettingDriver: "the driver", setup.SettingPowerLimit: "the power limit", setup.SettingEngine: "the engine",
	setup.SettingVersion: "the engine version", setup.SettingQuantization: "the quantization",

	"pastThreshold": "{} beyond the {}% threshold",
	"pastTwice":     "{} beyond twice the threshold",

	"noCell":    "No cell is valid in both runs. A has {}. B has {}.",
	"phase":     "{} was measured in {} only, and phases are never compared with each other.",
	"models":    "The models differ: {} in A, {} in B.",
	"power":     "The power limits differ: {} W in A, {} W in B.",
	"tools":     "The tools differ: {} in A, {} in B. Each has its own prompts and its own way to count.",
	"outputs":   "The output lengths differ: {} tokens in A, {} in B.",
	"workloads": "The workloads differ: {} in A, {} in B.",
	"caches":    "The prompt cache was {} in A and {} in B, which changes TTFT most.",
	"suspects":  "Left out as suspect: {} ({}).",
	"noReason":  "no reason given",

	"noNoise":    "Noise was not measured, as no cell was repeated. Values within {}% of each other count as the same.",
	"noise":      "Noise was measured from repeats in {} of {}, and reaches {}%. Values within their noise or {}% of each other count as the same.",
	"rate":       "At a set request rate, total speed follows the rate until the server is saturated; the latencies show more.",
	"unmatched":  "Not compared: {}.",
	"onlyIn":     "{} measured in {} only",
	"budget":     "The KV cache holds {} tokens in A and {} in B.",
	"oneLaunch":  "Only {} records how its engine was launched, so flags may differ unseen.",
	"noLaunch":   "Neither run records how its engine was launched, so flags may differ unseen.",
	"noSetting":  "No recorded setting differs.",
	"oneSetting": "One recorded setting differs.",
	"settings":   "{} recorded settings differ.",
}

// say fills in one of [DiffPhrases].
func say(key string, values ...string) string {
	var b strings.Builder
	rest := DiffPhrases[key]
	for _, value := range values {
		var before string
		before, rest, _ = strings.Cut(rest, "{}")
		b.WriteString(before)
		b.WriteString(value)
	}
	return b.String() + rest
}
