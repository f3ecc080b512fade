package grouping

import (
	"cmp"
	"path"
	"strings"
	"time"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A claim is a slot, for one run number if the records state theirs.
type claim struct {
	run.Slot
	runNumber string
}

// split makes as few runs of parts that are named alike as leaves no collision
// without evidence of a repeat.
func split(parts []*Part, home string) []*Draft {
	if len(parts) == 1 {
		return []*Draft{{Parts: parts}}
	}
	unnumbered := map[run.Slot]bool{}
	for _, p := range parts {
		for i := range p.Cells {
			unnumbered[p.Cells[i].Slot()] = unnumbered[p.Cells[i].Slot()] || p.RunNumber == ""
		}
	}
	var drafts []*Draft
	// owners holds, for each claim, the first file that made it and how many runs have it now.
	type owners struct {
		first *Source
		runs  int
	}
	claimed := map[claim]owners{}
	for _, series := range seriesOf(parts, home) {
		claims := claimsOf(series, unnumbered)
		var most claim
		for _, c := range claims {
			if claimed[c].runs > claimed[most].runs {
				most = c
			}
		}
		n := claimed[most].runs
		if n == len(drafts) {
			drafts = append(drafts, &Draft{})
		}
		if n > 0 && len(drafts[n].Parts) == 0 {
			drafts[n].Notef("Kept apart from %s, which also measures %s with %s. If they are repeats, put a %s beside them or number them like -run1 and -run2.",
				nameBeside(claimed[most].first, series[0].Source), strings.ToLower(most.Phase.Label()), units.Cell(most.Key), metadata.RunFile)
		}
		drafts[n].Parts = append(drafts[n].Parts, series...)
		for _, c := range claims {
			claimed[c] = owners{cmp.Or(claimed[c].first, series[0].Source), n + 1}
		}
	}
	return drafts
}

// seriesOf groups the parts whose file names differ only by a run number or a
// timestamp. Where their cells collide, they are repeats.
func seriesOf(parts []*Part, home string) [][]*Part {
	var all [][]*Part
	index := map[string]int{}
	unmarked := map[string]bool{}
	for _, file := range lists.Grouped(parts, func(p *Part) *Source { return p.Source }) {
		name := NameIn(home, file[0].Source)
		bare := WithoutRepeatMarks(name)
		key := slug.Words(bare)
		// Two names without a mark differ by something else, if only by punctuation.
		if _, seen := index[key]; !seen || bare == name && unmarked[key] {
			index[key], all = len(all), append(all, nil)
		}
		unmarked[key] = unmarked[key] || bare == name
		all[index[key]] = append(all[index[key]], file...)
	}
	return all
}

func claimsOf(series []*Part, unnumbered map[run.Slot]bool) []claim {
	var claims []claim
	for _, p := range series {
		for i := range p.Cells {
			c := claim{Slot: p.Cells[i].Slot()}
			if !unnumbered[c.Slot] {
				c.runNumber = p.RunNumber
			}
			claims = append(claims, c)
		}
	}
	return claims
}

// nameBeside returns the name of a file as one would say it from another.
func nameBeside(s, from *Source) string {
	if s.Dir != from.Dir {
		return path.Join(path.Base(s.Dir), path.Base(s.Rel))
	}
	return path.Base(s.Rel)
}

// noteNamesakes explains why runs of one setup are apart.
func noteNamesakes(drafts []*Draft, names map[*Part][]word) {
	first := drafts[0].Parts[0]
	for _, d := range drafts[1:] {
		if p := d.Parts[0]; keyOf(names[p]) != keyOf(names[first]) {
			d.Notef("Kept apart from %s, as their names differ in more than their cells. If they are one setup, put a %s beside them, or say merge = true in a rule.",
				nameBeside(first.Source, p.Source), metadata.RunFile)
		}
	}
}

// inferred reports whether several parts were joined without anyone saying that they are one run.
func (d *Draft) inferred() bool {
	first := d.Parts[0].Source
	return len(d.Parts) > 1 && first.RunFile == nil && !d.Merged && !first.hasOwnFormat()
}

// DistantRepeats returns the first and last day of the inferred repeats that lie
// furthest apart, if that is over a week: time enough for a new engine or driver.
func (d *Draft) DistantRepeats() (first, last string) {
	if !d.inferred() {
		return "", ""
	}
	type days struct{ first, last time.Time }
	measured := map[run.Slot]days{}
	longest := 7 * 24 * time.Hour
	for _, p := range d.Parts {
		date, _, _ := strings.Cut(p.Run.Date, "T")
		day, err := time.Parse(time.DateOnly, date)
		for i := 0; err == nil && i < len(p.Cells); i++ {
			span, seen := measured[p.Cells[i].Slot()]
			if !seen || day.Before(span.first) {
				span.first = day
			}
			if day.After(span.last) {
				span.last = day
			}
			measured[p.Cells[i].Slot()] = span
			if length := span.last.Sub(span.first); length > longest {
				first, last, longest = span.first.Format(time.DateOnly), span.last.Format(time.DateOnly), length
			}
		}
	}
	return first, last
}

// RepeatsWithinAFile reports whether cells collide where no file can be split
// off, and nothing says that they are repeats.
func (d *Draft) RepeatsWithinAFile() bool {
	if !d.inferred() {
		return false
	}
	for _, same := range lists.Grouped(d.Parts, func(p *Part) *Source { return p.Source }) {
		seen := map[run.Slot]bool{}
		for _, p := range same {
			for i := range p.Cells {
				if seen[p.Cells[i].Slot()] && p.RunNumber == "" {
					return true
				}
				seen[p.Cells[i].Slot()] = true
			}
		}
	}
	return false
}
