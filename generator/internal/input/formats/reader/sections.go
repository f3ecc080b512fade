package reader

import (
	"bytes"
	"cmp"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A sectioned is a record, what was written above it, and the part of that which tells it from others.
type sectioned struct {
	*Record
	section pasted.Section
	name    string
}

// PartSections makes setups of the sections of a file, where these measure the
// same cell on what seems to be one server. Their labels say what changed, so
// a median over them would be a number that nobody measured.
func (s *Source) PartSections() {
	if len(s.sections) == 0 || len(s.File.Records) == 1 {
		return
	}
	records := make([]*sectioned, len(s.File.Records))
	for i := range records {
		records[i] = &sectioned{Record: &s.File.Records[i], section: s.sections[i]}
	}
	for _, r := range colliding(records, func(r *sectioned) string { return r.Setup }) {
		r.Setup += r.name
		r.Run.Extra = WithFact(slices.Clip(r.Run.Extra), "Section", pasted.WithoutPlaces(r.name))
		if len(r.name) <= 2*pasted.ShortLabel {
			r.Run.Label = cmp.Or(r.Run.Label, pasted.WithoutPlaces(r.name))
		}
	}
	// Setups that their own facts tell apart are still best known by their labels.
	named := colliding(records, func(r *sectioned) string { return r.Run.Model.Label() })
	for _, same := range lists.Grouped(named, func(r *sectioned) string { return r.name }) {
		other := func(r *sectioned) bool { return r.Run.Label != "" || r.Setup != same[0].Setup }
		if len(same[0].name) <= pasted.ShortLabel && !slices.ContainsFunc(same, other) {
			for _, r := range same {
				r.Run.Label = pasted.WithoutPlaces(r.name)
			}
		}
	}
}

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
	for level := range pasted.Levels {
		isHeading := level < pasted.SummaryLevel || level == pasted.BoldLevel
		groups := [][]*sectioned{records}
		if !isHeading {
			groups = lists.Grouped(records, func(r *sectioned) string { return r.name })
		}
		for _, group := range groups {
			titles := titlesAt(group, level)
			if Common(titles) != "" || !isHeading && !collide(group, func(i int) string { return titles[i] }) {
				continue
			}
			for i, r := range group {
				r.name = units.Join(", ", r.name, titles[i])
			}
		}
	}
}

// collide reports whether two records with different names have a cell in common.
func collide(records []*sectioned, name func(i int) string) bool {
	const most = 200 // cells that one is compared with
	type owned struct {
		*run.Measurement
		name string
	}
	earlier := map[run.Slot][]owned{}
	for i, r := range records {
		cells := r.Run.Measurements
		for c := range cells {
			m, id := &cells[c], cells[c].Slot()
			if m.MeanLengths { // which are matched loosely
				id.Context, id.CachedTokens, id.OutputLength = 0, 0, 0
			}
			if slices.ContainsFunc(earlier[id][max(0, len(earlier[id])-most):], func(o owned) bool {
				return o.name != name(i) && o.Shape().SameRow(m.Shape())
			}) {
				return true
			}
			earlier[id] = append(earlier[id], owned{m, name(i)})
		}
	}
	return false
}

// titlesAt returns what some records have at one level of their sections.
func titlesAt(records []*sectioned, level int) []string {
	titles := make([]string, len(records))
	for n, r := range records {
		title := r.section[level]
		if title == "" && level > pasted.PlainLevel {
			// A line above a label holds until the next, like a heading.
			if n == 0 {
				return titles
			}
			titles[n] = titles[n-1]
		} else if title != "" {
			titles[n] = pasted.PlainHeading(pasted.RepeatMark.ReplaceAllString(title, ""))
		}
	}
	return pasted.WithoutSharedArguments(titles)
}

// Rewind starts another pass over the blocks of the text.
func (s *Source) Rewind() { s.outline, s.blockEnd = pasted.Outline{}, 0 }

// EnterBlock says that the records that follow come from the block of console output
// between two offsets. A reader enters its blocks in the order of the text.
func (s *Source) EnterBlock(start, end int) {
	lineStart := bytes.LastIndexByte(s.Text[:start], '\n') + 1
	for _, line := range pasted.Lines(s.Text[min(s.blockEnd, lineStart):lineStart]) {
		s.outline.Note(line)
	}
	s.Offset, s.Section, s.blockEnd = start, s.outline.Block(), end
}
