package formats

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// repeatMark matches what differs between the labels of repeats.
var repeatMark = regexp.MustCompile(`(?i)\b(run|rep|repeat|trial|iteration|attempt|round|pass|take)[-_ #]*\d+( ?(/|of) ?\d+)?\b|\b20\d\d-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?Z?)?` +
	`|\b(mon|tue|wed|thu|fri|sat|sun) .{6,12} \d\d:\d\d:\d\d( [ap]m)?( [a-z]{3,4})?( 20\d\d)?|\b\d\d:\d\d:\d\d\b|\b(first|second|third|1st|2nd|3rd) (run|try|attempt)\b`)

// A sectioned is a record, what was written above it, and the part of that which tells it from others.
type sectioned struct {
	*Record
	section section
	name    string
}

// partSections makes setups of the sections of a file, where these measure the
// same cell on what seems to be one server. Their labels say what changed, so
// a median over them would be a number that nobody measured.
func (s *source) partSections() {
	if len(s.sections) == 0 || len(s.file.Records) == 1 {
		return
	}
	records := make([]*sectioned, len(s.file.Records))
	for i := range records {
		records[i] = &sectioned{Record: &s.file.Records[i], section: s.sections[i]}
	}
	for _, r := range colliding(records, func(r *sectioned) string { return r.Setup }) {
		r.Setup += r.name
		r.Run.Extra = withFact(slices.Clip(r.Run.Extra), "Section", withoutPlaces(r.name))
		if len(r.name) <= 2*shortLabel {
			r.Run.Label = cmp.Or(r.Run.Label, withoutPlaces(r.name))
		}
	}
	// Setups that their own facts tell apart are still best known by their labels.
	named := colliding(records, func(r *sectioned) string { return r.Run.Model.Label() })
	for _, same := range lists.Grouped(named, func(r *sectioned) string { return r.name }) {
		other := func(r *sectioned) bool { return r.Run.Label != "" || r.Setup != same[0].Setup }
		if len(same[0].name) <= shortLabel && !slices.ContainsFunc(same, other) {
			for _, r := range same {
				r.Run.Label = withoutPlaces(r.name)
			}
		}
	}
}

// shortLabel is the length up to which a label is fit for a legend. One that
// is a run's only distinction may be twice as long.
const shortLabel = 40

// colliding names and returns the records of each group in which two sections measure one cell.
func colliding(records []*sectioned, key func(*sectioned) string) (found []*sectioned) {
	for _, same := range lists.Grouped(records, key) {
		nameBySection(same)
		if collide(same, func(i int) string { return same[i].name }) {
			found = append(found, same...)
		}
	}
	return found
}

// nameBySection names each of some records by the headings that not all are
// under, and by as many labels as it takes to tell the rest apart.
func nameBySection(records []*sectioned) {
	for _, r := range records {
		r.name = ""
	}
	for level := range levels {
		isHeading := level < summaryLevel || level == boldLevel
		groups := [][]*sectioned{records}
		if !isHeading {
			groups = lists.Grouped(records, func(r *sectioned) string { return r.name })
		}
		for _, group := range groups {
			titles := titlesAt(group, level)
			if common(titles) != "" || !isHeading && !collide(group, func(i int) string { return titles[i] }) {
				continue
			}
			for i, r := range group {
				r.name = units.Join(", ", r.name, titles[i])
			}
		}
	}
}

// titlesAt returns what some records have at one level of their sections.
func titlesAt(records []*sectioned, level int) []string {
	titles := make([]string, len(records))
	for n, r := range records {
		title := r.section[level]
		if title == "" && level > plainLevel {
			// A line above a label holds until the next, like a heading.
			if n == 0 {
				return titles
			}
			titles[n] = titles[n-1]
		} else if title != "" {
			titles[n] = plainHeading(repeatMark.ReplaceAllString(title, ""))
		}
	}
	return withoutSharedArguments(titles)
}

var commandLine = regexp.MustCompile(`(?:bench|mlx_lm|serve)\S* (?:\S+ )?-`)

// withoutSharedArguments shortens labels that are all commands to where they differ.
func withoutSharedArguments(titles []string) []string {
	arguments := make([][]string, len(titles))
	count := map[string]int{}
	for i, title := range titles {
		if !commandLine.MatchString(title) {
			return titles
		}
		arguments[i] = echo(strings.Fields(title)).options()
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

// collide reports whether two records with different names have a cell in common.
func collide(records []*sectioned, name func(i int) string) bool {
	const most = 200 // cells that one is compared with
	type owned struct {
		*run.Measurement
		name string
	}
	earlier := map[cellID][]owned{}
	for i, r := range records {
		cells := r.Run.Measurements
		for c := range cells {
			m, id := &cells[c], idOf(&cells[c])
			if m.MeanLengths { // which are matched loosely
				id.Context, id.CachedTokens, id.OutputLength = 0, 0, 0
			}
			if slices.ContainsFunc(earlier[id][max(0, len(earlier[id])-most):], func(o owned) bool {
				return o.name != name(i) && run.SameLength(o.Context, m.Context, true) && run.SameLength(o.OutputLength, m.OutputLength, true)
			}) {
				return true
			}
			earlier[id] = append(earlier[id], owned{m, name(i)})
		}
	}
	return false
}

var (
	markdownLink   = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
	genericHeading = regexp.MustCompile(`(?i)^(|(llama-)?(batched[- ]bench|benchy)?( ?(results?|benchmarks?|output|performance))*)$`)
)

// decoration is what people put round a heading or a label.
const decoration = " *`#:,-=_>"

func plainHeading(heading string) string {
	return strings.Trim(markdownLink.ReplaceAllString(heading, "$1"), decoration)
}

// headingModel names the model of a table that does not: by the nearest
// heading, for choice one with a digit in it.
func headingModel(t *table) string {
	nearest := ""
	for _, heading := range slices.Backward(t.headings) {
		heading = plainHeading(repeatMark.ReplaceAllString(heading, ""))
		if strings.ContainsAny(heading, "0123456789") {
			return withoutPlaces(text.Model(heading))
		}
		if nearest == "" && !genericHeading.MatchString(heading) {
			nearest = heading
		}
	}
	return withoutPlaces(text.Model(nearest))
}

// sizedName matches a model's name by its size, as one word or as a short heading.
var sizedName = regexp.MustCompile(`(?i)(\pL[\w./-]*[-_]\d+(?:\.\d+)?B\b[\w.-]*|^\pL\S*(?: [\d.]+)? [\d.]+B$)`)

// sizedHeading returns the nearest name of a model that the headings surely have, or "".
func sizedHeading(headings []string) string {
	for _, heading := range slices.Backward(headings) {
		if name := firstMatch(sizedName, []byte(plainHeading(heading))); name != "" {
			return withoutPlaces(text.Model(name))
		}
	}
	return ""
}
