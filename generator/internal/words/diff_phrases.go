package words

import "strings"

// DiffPhrases is the wording of a diff, which the compare page gets as data.
// Each {} takes a value. Outcomes, caveats and axes go by their own names.
var DiffPhrases = map[string]string{
	"regression": "Regression", "improvement": "Improvement", "noRegression": "No regression", "noChange": "No change",
	"behind": "A is ahead", "ahead": "B is ahead", "aboutLevel": "About level", "mixedOutcome": "Mixed",
	"longerWaits": "Higher latency", "shorterWaits": "Lower latency",
	"noisyOutcome": "Too noisy to judge", "quietOutcome": "Within noise", "notComparable": "Not comparable",

	"incomparable": "These runs share no cell that can be compared.",
	"failed":       "{} failed, so there is nothing to compare.",
	"from":         "From {} to {}",
	"with":         "With {}",
	"perhapsMore":  "{}, and perhaps more, from {} to {}",
	"changed":      "{} changed",
	"changedFrom":  "{} changed from {} to {}",
	"added":        "{} added",
	"removed":      "{} removed",

	"phaseIs":     "{} is {} over {}",
	"level":       "level ({})",
	"withinNoise": "within noise ({})",
	"tooNoisy":    "too noisy to judge ({}, with noise up to {}%)",
	"by":          "by {}%",
	"byUpTo":      "by up to {}%",
	"most":        "{} ({} for {})",
	"mostUpTo":    "{} (up to {}, for {})",
	"contextAt":   "at context {}", "contextLow": "up to context {}", "contextHigh": "from context {}",
	"loadAt": "at {}", "loadLow": "up to {}", "loadHigh": "from {}",
	"outputAt": "at {} tokens out", "outputLow": "up to {} tokens out", "outputHigh": "from {} tokens out",

	"paced":     "at a set request rate, {}",
	"fromTo":    "{} from {} to {}",
	"forCell":   "{} for {}",
	"onAverage": "{} on average",
	"fold":      "{}-fold",
	"bothWays":  "changes by between {} and {}",

	"pastThreshold": "{} beyond the {}% threshold",
	"pastTwice":     "{} beyond twice the threshold",

	"noCell":    "No cell is valid in both runs. A has {}. B has {}.",
	"attempts":  "Failed to run: {}.",
	"unchecked": "No cell has {} in both runs, so it was not checked for a regression.",
	"phase":     "{} was measured in {} only, and phases are never compared with each other.",
	"models":    "The models differ: {} in A, {} in B.",
	"power":     "The power limits differ: {} W in A, {} W in B.",
	"unlisted":  "The servers' options also differ in ways that are not listed.",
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
	"means":      "Means over the cells that both runs have · change from A to B",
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
