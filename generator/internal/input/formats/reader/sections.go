package reader

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A place is what was written above a record: as labels, and as the text since the last block.
type place struct {
	section pasted.Section
	above   []byte
}

// A sectioned is a record, its place, and the part of that which tells it from others.
type sectioned struct {
	*Record
	place
	// key is the name as it was written, with the addresses and paths that are not published.
	name, key string
}

// PartSections makes setups of the sections of a file, where these seem to be of
// one server and have different headings or measure the same cell. Their labels
// say what changed, so a median over them would be a number that nobody measured.
func (s *Source) PartSections() {
	if len(s.sections) == 0 || len(s.File.Records) == 1 {
		return
	}
	records := make([]*sectioned, len(s.File.Records))
	for i := range records {
		records[i] = &sectioned{Record: &s.File.Records[i], place: s.sections[i]}
		// A line above a label holds until the next, like a heading.
		for level := pasted.PlainLevel + 1; i > 0 && level < pasted.Levels; level++ {
			records[i].section[level] = cmp.Or(records[i].section[level], records[i-1].section[level])
		}
	}
	var parted []*sectioned
	logs := sync.OnceValue(func() logComparer { return newLogComparer(s.Text[s.Offset:]) })
	for _, same := range lists.Grouped(records, func(r *sectioned) string { return r.Setup }) {
		labelByLogs(same, logs)
		if nameBySection(same) || underOtherHeadings(same) {
			parted = append(parted, same...)
		}
	}
	for _, r := range parted {
		r.Setup += r.key
		r.Run.Extra = WithFact(slices.Clip(r.Run.Extra), "Section", pasted.Clip(r.name))
		if len(r.name) <= 2*pasted.ShortLabel {
			r.Run.Label = cmp.Or(r.Run.Label, r.name)
		}
	}
	// Setups that their own facts tell apart are still best known by their labels.
	var named []*sectioned
	for _, same := range lists.Grouped(records, func(r *sectioned) string { return r.Run.Model.Label() }) {
		if nameBySection(same) {
			named = append(named, same...)
		}
	}
	for _, same := range lists.Grouped(named, func(r *sectioned) string { return r.name }) {
		other := func(r *sectioned) bool { return r.Run.Label != "" || r.Setup != same[0].Setup }
		// Single requests have few other facts to be known by.
		if len(same[0].name) <= pasted.ShortLabel*(1+lists.OneIf(same[0].Timer >= Console)) && !slices.ContainsFunc(same, other) {
			for _, r := range same {
				r.Run.Label = r.name
			}
		}
	}
}

func underOtherHeadings(records []*sectioned) bool {
	for level := range pasted.SummaryLevel {
		if differ(titlesAt(records, level)) {
			return true
		}
	}
	return false
}

func differ(titles []string) bool {
	return slices.ContainsFunc(titles, func(title string) bool { return title != titles[0] })
}

// nameBySection names each of some records by the headings that not all are
// under, and by as many labels as it takes to tell the rest apart. It reports
// whether two sections measure one cell.
func nameBySection(records []*sectioned) bool {
	for _, r := range records {
		r.name, r.key = "", ""
	}
	for level := range pasted.Levels {
		isHeading := level < pasted.SummaryLevel || level == pasted.BoldLevel
		groups := [][]*sectioned{records}
		if !isHeading {
			groups = lists.Grouped(records, func(r *sectioned) string { return r.name })
		}
		for _, group := range groups {
			titles := titlesAt(group, level)
			if !differ(titles) || !isHeading && !collide(group, func(i int) string { return titles[i] }) {
				continue
			}
			shown := lists.Mapped(titles, func(title string) string { return pasted.WithoutPlaces(title) })
			tells := differ(shown)
			for i, r := range group {
				if r.key = units.Join(", ", r.key, titles[i]); tells {
					r.name = units.Join(", ", r.name, shown[i])
				}
			}
		}
	}
	return collide(records, func(i int) string { return records[i].key })
}

// collide reports whether two records with different names have a cell in common.
func collide(records []*sectioned, name func(i int) string) bool {
	for earlier, i := range collisions(records) {
		if name(earlier) != name(i) {
			return true
		}
	}
	return false
}

// collisions walks the pairs of records that have a cell in common, with the nearest earlier one first.
func collisions(records []*sectioned) iter.Seq2[int, int] {
	const most = 200 // cells that one is compared with
	type owned struct {
		*run.Measurement
		record int
	}
	return func(yield func(int, int) bool) {
		earlier := map[run.Slot][]owned{}
		for i, r := range records {
			for c := range r.Run.Measurements {
				m := &r.Run.Measurements[c]
				id := m.Slot()
				if m.MeanLengths { // which are matched loosely
					id.Context, id.CachedTokens, id.OutputLength = 0, 0, 0
				}
				for _, o := range slices.Backward(earlier[id][max(0, len(earlier[id])-most):]) {
					if o.record != i && o.Shape().SameRow(m.Shape()) && !yield(o.record, i) {
						return
					}
				}
				earlier[id] = append(earlier[id], owned{m, i})
			}
		}
	}
}

// titlesAt returns what some records have at one level of their sections.
func titlesAt(records []*sectioned, level int) []string {
	titles := make([]string, len(records))
	for n, r := range records {
		if title := r.section[level]; title != "" {
			titles[n] = pasted.PlainHeading(pasted.RepeatMark.ReplaceAllString(title, ""))
		}
	}
	return pasted.WithoutSharedArguments(titles)
}

// Rewind starts another pass over the blocks of the text.
func (s *Source) Rewind() { s.outline, s.blockEnd = pasted.Outline{}, 0 }

// EnterBlock says that the records that follow come from the block of console output
// between two offsets. What stands before the start on its line is a label.
// A reader enters its blocks in the order of the text.
func (s *Source) EnterBlock(start, end int) {
	s.Above = s.Text[min(s.blockEnd, start):start]
	for _, line := range pasted.Lines(s.Above) {
		s.outline.Note(line)
	}
	s.Offset, s.Section, s.blockEnd = start, s.outline.Block(), end
}
