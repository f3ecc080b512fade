package catalog

import (
	"cmp"
	"path"
	"strings"
	"time"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/model/units"
)

// A claim is a slot, for one run number if the records state theirs.
type claim struct {
	slot
	runNumber string
}

// split makes as few runs of parts that are named alike as leaves no collision
// without evidence of a repeat.
func split(parts []*part, home string) []*draft {
	if len(parts) == 1 {
		return []*draft{{parts: parts}}
	}
	unnumbered := map[slot]bool{}
	for _, p := range parts {
		for i := range p.cells {
			unnumbered[slotOf(&p.cells[i])] = unnumbered[slotOf(&p.cells[i])] || p.RunNumber == ""
		}
	}
	var drafts []*draft
	// owners holds, for each claim, the first file that made it and how many runs have it now.
	type owners struct {
		first *source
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
			drafts = append(drafts, &draft{})
		}
		if n > 0 && len(drafts[n].parts) == 0 {
			drafts[n].notef("Kept apart from %s, which also measures %s with %s. If they are repeats, put a %s beside them or number them like -run1 and -run2.",
				nameBeside(claimed[most].first, series[0].source), strings.ToLower(most.Phase.Label()), units.Cell(most.Key), runName)
		}
		drafts[n].parts = append(drafts[n].parts, series...)
		for _, c := range claims {
			claimed[c] = owners{cmp.Or(claimed[c].first, series[0].source), n + 1}
		}
	}
	return drafts
}

// seriesOf groups the parts whose file names differ only by a run number or a
// timestamp. Where their cells collide, they are repeats.
func seriesOf(parts []*part, home string) [][]*part {
	var all [][]*part
	index := map[string]int{}
	unmarked := map[string]bool{}
	for _, file := range lists.Grouped(parts, func(p *part) *source { return p.source }) {
		name := nameIn(home, file[0].source)
		bare := withoutRepeatMarks(name)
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

func claimsOf(series []*part, unnumbered map[slot]bool) []claim {
	var claims []claim
	for _, p := range series {
		for i := range p.cells {
			c := claim{slot: slotOf(&p.cells[i])}
			if !unnumbered[c.slot] {
				c.runNumber = p.RunNumber
			}
			claims = append(claims, c)
		}
	}
	return claims
}

// nameBeside returns the name of a file as one would say it from another.
func nameBeside(s, from *source) string {
	if s.dir != from.dir {
		return path.Join(path.Base(s.dir), path.Base(s.rel))
	}
	return path.Base(s.rel)
}

// noteNamesakes explains why runs of one setup are apart.
func noteNamesakes(drafts []*draft, names map[*part][]word) {
	first := drafts[0].parts[0]
	for _, d := range drafts[1:] {
		if p := d.parts[0]; keyOf(names[p]) != keyOf(names[first]) {
			d.notef("Kept apart from %s, as their names differ in more than their cells. If they are one setup, put a %s beside them, or say merge = true in a rule.",
				nameBeside(first.source, p.source), runName)
		}
	}
}

// inferred reports whether several parts were joined without anyone saying that they are one run.
func (d *draft) inferred() bool {
	first := d.parts[0].source
	return len(d.parts) > 1 && first.run == nil && !d.merged && !first.hasOwnFormat()
}

// distantRepeats returns the first and last day of the inferred repeats that lie
// furthest apart, if that is over a week: time enough for a new engine or driver.
func (d *draft) distantRepeats() (first, last string) {
	if !d.inferred() {
		return "", ""
	}
	type days struct{ first, last time.Time }
	measured := map[slot]days{}
	longest := 7 * 24 * time.Hour
	for _, p := range d.parts {
		date, _, _ := strings.Cut(p.Run.Date, "T")
		day, err := time.Parse(time.DateOnly, date)
		for i := 0; err == nil && i < len(p.cells); i++ {
			span, seen := measured[slotOf(&p.cells[i])]
			if !seen || day.Before(span.first) {
				span.first = day
			}
			if day.After(span.last) {
				span.last = day
			}
			measured[slotOf(&p.cells[i])] = span
			if length := span.last.Sub(span.first); length > longest {
				first, last, longest = span.first.Format(time.DateOnly), span.last.Format(time.DateOnly), length
			}
		}
	}
	return first, last
}

// repeatsWithinAFile reports whether cells collide where no file can be split
// off, and nothing says that they are repeats.
func (d *draft) repeatsWithinAFile() bool {
	if !d.inferred() {
		return false
	}
	for _, same := range lists.Grouped(d.parts, func(p *part) *source { return p.source }) {
		seen := map[slot]bool{}
		for _, p := range same {
			for i := range p.cells {
				if seen[slotOf(&p.cells[i])] && p.RunNumber == "" {
					return true
				}
				seen[slotOf(&p.cells[i])] = true
			}
		}
	}
	return false
}
