package formats

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/text"
	"benchsite/generator/internal/units"
)

// repeatMark matches what differs between the labels of repeats.
var repeatMark = regexp.MustCompile(`(?i)\b(run|rep|repeat|trial|iteration|attempt|round|pass|take)[-_ #]*\d+( ?(/|of) ?\d+)?\b|\b20\d\d-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?Z?)?` +
	`|\b(mon|tue|wed|thu|fri|sat|sun) .{6,12} \d\d:\d\d:\d\d( [ap]m)?( [a-z]{3,4})?( 20\d\d)?|\b\d\d:\d\d:\d\d\b|\b(first|second|third|1st|2nd|3rd) (run|try|attempt)\b`)

// partSections makes setups of the sections of a file, where these measure the
// same cell on what seems to be one server. Their labels say what changed, so
// a median over them would be a number that nobody measured.
func (s *source) partSections() {
	if len(s.sections) == 0 || len(s.file.Records) == 1 {
		return
	}
	s.eachCollision(func(r *Record) string { return r.Setup }, func(r *Record, name string) {
		r.Setup += name
		r.Run.Extra = withFact(slices.Clip(r.Run.Extra), "Section", withoutPlaces(name))
		if len(name) <= 2*shortLabel {
			r.Run.Label = cmp.Or(r.Run.Label, withoutPlaces(name))
		}
	})
	// Setups that their own facts tell apart are still best known by their labels.
	named := map[string][]*Record{}
	s.eachCollision(func(r *Record) string { return r.Run.Model.Label() }, func(r *Record, name string) {
		named[name] = append(named[name], r)
	})
	for name, records := range named {
		other := func(r *Record) bool { return r.Run.Label != "" || r.Setup != records[0].Setup }
		if len(name) <= shortLabel && !slices.ContainsFunc(records, other) {
			for _, r := range records {
				r.Run.Label = withoutPlaces(name)
			}
		}
	}
}

// shortLabel is the length up to which a label is fit for a legend. One that
// is a run's only distinction may be twice as long.
const shortLabel = 40

// eachCollision names the records of each group in which two sections measure one cell.
func (s *source) eachCollision(key func(*Record) string, name func(*Record, string)) {
	groups := map[string][]int{}
	for i := range s.file.Records {
		k := key(&s.file.Records[i])
		groups[k] = append(groups[k], i)
	}
	for _, k := range slices.Sorted(maps.Keys(groups)) {
		same := groups[k]
		if names := s.sectionNames(same); s.collide(same, names) {
			for n, i := range same {
				name(&s.file.Records[i], names[n])
			}
		}
	}
}

// sectionNames names each of some records by the headings that not all are
// under, and by as many labels as it takes to tell the rest apart.
func (s *source) sectionNames(records []int) []string {
	names := make([]string, len(records))
	for level := range levels {
		isHeading := level < summaryLevel || level == boldLevel
		alike := map[string][]int{} // places in records
		for n, name := range names {
			if isHeading {
				name = ""
			}
			alike[name] = append(alike[name], n)
		}
		for _, places := range alike {
			group := make([]int, len(places))
			for i, n := range places {
				group[i] = records[n]
			}
			titles := s.titles(group, level)
			if common(titles) != "" || !isHeading && !s.collide(group, titles) {
				continue
			}
			for i, n := range places {
				names[n] = units.Join(", ", names[n], titles[i])
			}
		}
	}
	return names
}

// titles returns what some records have at one level of their sections.
func (s *source) titles(records []int, level int) []string {
	titles := make([]string, len(records))
	for n, i := range records {
		title := s.sections[i][level]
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
func (s *source) collide(records []int, names []string) bool {
	const most = 200 // cells that one is compared with
	type owned struct {
		*run.Measurement
		name string
	}
	earlier := map[cellID][]owned{}
	for n, i := range records {
		cells := s.file.Records[i].Run.Measurements
		for c := range cells {
			m, id := &cells[c], idOf(&cells[c])
			if m.MeanLengths { // which are matched loosely
				id.Context, id.CachedTokens, id.OutputLength = 0, 0, 0
			}
			if slices.ContainsFunc(earlier[id][max(0, len(earlier[id])-most):], func(o owned) bool {
				return o.name != names[n] && run.SameLength(o.Context, m.Context, true) && run.SameLength(o.OutputLength, m.OutputLength, true)
			}) {
				return true
			}
			earlier[id] = append(earlier[id], owned{m, names[n]})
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
