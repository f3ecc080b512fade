package formats

import (
	"regexp"
	"slices"
	"strings"
)

// boldLevel is the place in a section of a line in bold, which people use as a heading.
const boldLevel = 6

// A section is the Markdown headings that a table is under, outermost first.
type section [boldLevel + 1]string

// repeatMark matches what differs between the headings of repeats.
var repeatMark = regexp.MustCompile(`(?i)\b(run|rep|repeat|trial|iteration|attempt|round|pass|take)[-_ #]*\d+\b|\b20\d\d-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?Z?)?`)

// partSections makes setups of the sections of a file, where these measure the
// same cell on what seems to be one server. Their headings say what changed, so
// a median over them would be a number that nobody measured.
func (s *source) partSections() {
	if len(s.sections) == 0 {
		return
	}
	bySetup := map[string][]int{}
	for i, record := range s.file.Records {
		bySetup[record.Setup] = append(bySetup[record.Setup], i)
	}
	for _, same := range bySetup {
		if len(same) == 1 {
			continue
		}
		names := s.sectionNames(same)
		if !s.collide(same, names) {
			continue
		}
		for n, i := range same {
			record := &s.file.Records[i]
			record.Setup += names[n]
			record.Run.Extra = withFact(slices.Clip(record.Run.Extra), "Section", withoutPlaces(names[n]))
		}
	}
}

// sectionNames names each of some records by the headings that not all are under.
func (s *source) sectionNames(records []int) []string {
	names := make([]string, len(records))
	for level := range len(section{}) {
		titles := make([]string, len(records))
		for n, i := range records {
			titles[n] = plainHeading(repeatMark.ReplaceAllString(s.sections[i][level], ""))
		}
		if common(titles) == "" {
			for n := range names {
				names[n] = joinKnown([]string{names[n], titles[n]})
			}
		}
	}
	return names
}

// collide reports whether two records with different names have a cell in common.
func (s *source) collide(records []int, names []string) bool {
	owners := map[cellID]string{}
	for n, i := range records {
		cells := s.file.Records[i].Run.Measurements
		for c := range cells {
			if owner, taken := owners[idOf(&cells[c])]; taken && owner != names[n] {
				return true
			}
			owners[idOf(&cells[c])] = names[n]
		}
	}
	return false
}

var (
	markdownLink   = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
	genericHeading = regexp.MustCompile(`(?i)^(|(llama-)?(batched[- ]bench|benchy)?( ?(results?|benchmarks?|output|performance))*)$`)
)

func plainHeading(heading string) string {
	return strings.Trim(markdownLink.ReplaceAllString(heading, "$1"), " *`#:,-")
}

// headingModel names the model of a table that does not: by the nearest
// heading, for choice one with a digit in it.
func headingModel(t *table) string {
	nearest := ""
	for _, heading := range slices.Backward(t.headings) {
		heading = plainHeading(repeatMark.ReplaceAllString(heading, ""))
		if strings.ContainsAny(heading, "0123456789") {
			return withoutPlaces(modelName(heading))
		}
		if nearest == "" && !genericHeading.MatchString(heading) {
			nearest = heading
		}
	}
	return withoutPlaces(modelName(nearest))
}
