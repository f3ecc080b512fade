package diff

import "benchsite/generator/internal/render/phrase"

// Phrases is the wording of a diff, which the compare page gets as data.
// Outcomes, caveats and axes go by their own names.
var Phrases = phrase.Book{
	"regression": "Regression", "improvement": "Improvement", "noRegression": "No regression", "noChange": "No change",
	"behind": "A is ahead", "ahead": "B is ahead", "aboutLevel": "About level", "mixedOutcome": "Mixed",
	"longerWaits": "Higher latency", "shorterWaits": "Lower latency",
	"noisyOutcome": "Too noisy to judge", "quietOutcome": "Within noise", "notComparable": "Not comparable",
	"partlyComparable": "Partly comparable", "runsDiffer": "The runs differ",

	"incomparable": "These runs share no cell that can be compared.",
	"failed":       "{0} failed, so there is nothing to compare.",
	"from":         "From {0} to {1}",
	"with":         "With {0}",
	"perhapsMore":  "{0}, and perhaps more, from {1} to {2}",
	"changed":      "{0} changed",
	"changedFrom":  "{0} changed from {1} to {2}",
	"added":        "{0} added",
	"removed":      "{0} removed",

	"in":           "In {0}, {1}",
	"is":           "{0} is {1}",
	"namesSayMore": "the runs' names suggest that more changed than is recorded",
	"phaseIs":      "{0} is {1} over {2}",
	"level":        "level ({0})",
	"withinNoise":  "within noise ({0})",
	"tooNoisy":     "too noisy to judge ({0}, with noise up to {1}%)",
	"by":           "by {0}%",
	"byUpTo":       "by up to {0}%",
	"most":         "{0} ({1} for {2})",
	"mostUpTo":     "{0} (up to {1}, for {2})",
	"mostly":       "mostly {0}",
	"contextAt":    "at context {0}", "contextLow": "up to context {0}", "contextHigh": "from context {0}",
	"loadAt": "at {0}", "loadLow": "up to {0}", "loadHigh": "from {0}",
	"outputAt": "at {0 token} out", "outputLow": "up to {0 token} out", "outputHigh": "from {0 token} out",

	"unjudged":  "{0} could not be judged",
	"oneCellIs": "1 cell is {0}",
	"cellsAre":  "{1} cells are {0}",

	"paced":     "at a set request rate, {0}",
	"rises":     "{0} rises",
	"falls":     "{0} falls",
	"fromTo":    "{0} from {1} to {2}",
	"forCell":   "{0} for {1}",
	"onAverage": "{0} on average",
	"fold":      "{0}-fold",
	"bothSides": "better in {0} and worse in {1} of its cells",
	"fromZero":  "▲ from 0",
	"bothWays":  "changes by between {0} and {1}",

	"bFailed":       "B failed",
	"worseIn":       "worse in {0}",
	"pastThreshold": "{0} beyond the {1}% threshold",
	"pastTwice":     "{0} beyond twice the threshold",

	"noCell":      "No cell is valid in both runs. A has {0}. B has {1}.",
	"coverage":    "{0} in {1} ({2})",
	"noValidCell": "no valid cell",
	"attempts":    "Failed to run: {0}.",
	"unchecked":   "No cell has {0} in both runs, at zero or above, so it was not checked for a regression.",
	"phase":       "{0} was measured in {1} only, and phases are never compared with each other.",
	"models":      "The models differ: {0} in A, {1} in B.",
	"power":       "The power limits differ: {0} W in A, {1} W in B.",
	"unlisted":    "The servers' options also differ in ways that are not listed.",
	"tools":       "The tools differ: {0} in A, {1} in B. Each has its own prompts and its own way to count.",
	"outputs":     "The output lengths differ: {0 token} in A, {1} in B.",
	"workloads":   "The workloads differ: {0} in A, {1} in B.",
	"caches":      "The prompt cache was {0} in A and {1} in B, which changes TTFT most.",
	"suspects":    "Left out as suspect: {0} ({1}).",
	"mayBeNoise":  "Nothing that the runs record has changed, so the difference may be noise.",
	"noReason":    phrase.NoReason,

	"noNoise":    "Noise was not measured, as no cell was repeated. Values count as the same if the worse is within {0}% of the better.",
	"noise":      "Noise was measured from repeats in {0} of {1}, and reaches {2}%. Values count as the same within their noise, or if the worse is within {3}% of the better.",
	"rate":       "At a set request rate, total speed follows the rate until the server is saturated; the latencies show more.",
	"unmatched":  "Not compared: {0}.",
	"onlyIn":     "{0} measured in {1} only",
	"budget":     "The KV cache holds {0 token} in A and {1} in B.",
	"oneLaunch":  "Only {0} records how its engine was launched, so flags may differ unseen.",
	"noLaunch":   "Neither run records how its engine was launched, so flags may differ unseen.",
	"means":      "Means over the cells that both runs have · change from A to B",
	"noSetting":  "No recorded setting differs.",
	"oneSetting": "One recorded setting differs.",
	"settings":   "{0} recorded settings differ.",
}

// Say fills in one of [Phrases].
func Say(key string, values ...string) string { return Phrases.Say(key, values...) }

// sayOf fills in the phrase for one thing or that for many, as n has it.
func sayOf(n int, one, many string, values ...string) string {
	if n == 1 {
		return Say(one, values...)
	}
	return Say(many, values...)
}
