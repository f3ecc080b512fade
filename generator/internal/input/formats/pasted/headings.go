package pasted

import (
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
)

// RepeatMark matches what differs between the labels of repeats.
var RepeatMark = regexp.MustCompile(`(?i)\b(run|rep|repeat|trial|iteration|attempt|round|pass|take|request)[-_ #]*\d+( ?(/|of) ?\d+)?\b|\b20\d\d-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?Z?)?` +
	`|\b(mon|tue|wed|thu|fri|sat|sun) .{6,12} \d\d:\d\d:\d\d( [ap]m)?( [a-z]{3,4})?( 20\d\d)?|\b\d\d:\d\d:\d\d\b|\b(first|second|third|1st|2nd|3rd) (run|try|attempt)\b`)

// ShortLabel is the length up to which a label is fit for a legend. One that
// is a run's only distinction may be twice as long.
const ShortLabel = 40

var (
	markdownLink   = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
	genericHeading = regexp.MustCompile(`(?i)^(|(llama-)?(batched[- ]bench|benchy)?( ?(results?|benchmarks?|output|performance))*)$`)
)

// decoration is what people put round a heading or a label.
const decoration = " *`#:,-=_>"

// PlainHeading removes links and decoration.
func PlainHeading(heading string) string {
	return strings.Trim(WithoutLinks(heading), decoration)
}

// WithoutLinks leaves the text of each Markdown link.
func WithoutLinks(text string) string {
	if !strings.Contains(text, "](") {
		return text
	}
	return markdownLink.ReplaceAllString(text, "$1")
}

// Heading returns the nearest Markdown heading above a block, or "".
func (s Section) Heading() string {
	for _, title := range slices.Backward(s[:SummaryLevel]) {
		if title != "" {
			return PlainHeading(title)
		}
	}
	return ""
}

// HeadingModel names the model of a table that does not: by the nearest
// heading, for choice one with a digit in it.
func (s Section) HeadingModel() string {
	nearest := ""
	for _, heading := range slices.Backward(s[:SummaryLevel]) {
		heading = PlainHeading(RepeatMark.ReplaceAllString(heading, ""))
		if strings.ContainsAny(heading, "0123456789") {
			return WithoutPlaces(text.Model(heading))
		}
		if nearest == "" && !genericHeading.MatchString(heading) {
			nearest = heading
		}
	}
	return WithoutPlaces(text.Model(nearest))
}

// sizedName matches a model's name by its size, as one word or as a short heading.
var sizedName = regexp.MustCompile(`(?i)(\pL[\w./-]*[-_]\d+(?:\.\d+)?B\b[\w.-]*|^\pL\S*(?: [\d.]+)? [\d.]+B$)`)

// SizedHeading returns the nearest name of a model that the headings surely have, or "".
func (s Section) SizedHeading() string {
	for _, heading := range slices.Backward(s[:SummaryLevel]) {
		if name := FirstMatch(sizedName, []byte(PlainHeading(heading))); name != "" {
			return WithoutPlaces(text.Model(name))
		}
	}
	return ""
}

var commandLine = regexp.MustCompile(`(?:bench|mlx_lm|serve|llama-|ollama)\S* (?:\S+ )?-|(llama-[a-z-]+|ollama (run|serve))$`)

// WithoutSharedArguments shortens labels that are all commands to where they differ.
func WithoutSharedArguments(titles []string) []string {
	arguments := make([][]string, len(titles))
	count := map[string]int{}
	for i, title := range titles {
		if !commandLine.MatchString(title) {
			return titles
		}
		arguments[i] = Command(strings.Fields(title)).options()
		for _, argument := range slices.Compact(slices.Sorted(slices.Values(arguments[i]))) {
			count[argument]++
		}
	}
	short := make([]string, len(titles))
	for i := range titles {
		short[i] = strings.Join(slices.DeleteFunc(arguments[i], func(a string) bool { return count[a] == len(titles) || repeatArgument.MatchString(a) }), " ")
	}
	return short
}

// repeatArgument matches what repeats differ in: their seed, and where their output went.
var repeatArgument = regexp.MustCompile(`^--(result-|output-|seed )|\.(log|txt|md|jsonl?|csv)$`)
