package grouping

import (
	"cmp"
	"path"
	"strings"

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
	tellApart(parts)
	var drafts []*Draft
	for _, same := range lists.Grouped(parts, func(p *Part) string { return p.Setup }) {
		drafts = append(drafts, splitSeries(same, home)...)
	}
	return drafts
}

// splitSeries is [split] for parts of one setup, which only their names and run numbers can join.
func splitSeries(parts []*Part, home string) []*Draft {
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
