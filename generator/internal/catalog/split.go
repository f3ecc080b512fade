package catalog

import (
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/slug"
	"benchsite/generator/internal/units"
)

// A series is the parts whose file names differ only by a run number or a
// timestamp. Where their cells collide, they are repeats.
type series struct {
	parts []*part
	words []string
	// moved is set once the series has left the pile that is being sorted.
	moved bool
}

// A claim is a slot, for one run number if the records state theirs.
type claim struct {
	slot
	runNumber string
}

// A pile is series that may still collide, and what to tell the user about them.
type pile struct {
	series []*series
	note   string
}

// split makes as few runs of one setup's parts as leaves no collision without
// evidence of a repeat.
func split(parts []*part, home string) []*draft {
	if len(parts) == 1 {
		return []*draft{{parts: parts}}
	}
	var drafts []*draft
	for piles := []pile{{series: seriesOf(parts, home)}}; len(piles) > 0; piles = piles[1:] {
		kept, moved := newSorter(piles[0].series).sort()
		d := &draft{}
		for _, s := range kept {
			d.parts = append(d.parts, s.parts...)
		}
		if piles[0].note != "" {
			d.notef("%s", piles[0].note)
		}
		drafts, piles = append(drafts, d), append(piles, moved...)
	}
	return drafts
}

func seriesOf(parts []*part, home string) []*series {
	var all []*series
	byName := map[string]*series{}
	unmarked := map[string]bool{}
	for _, file := range groupBy(parts, func(p *part) *source { return p.source }) {
		name := nameIn(home, file[0].source)
		bare := withoutRepeatMarks(name)
		key := slug.Words(bare)
		// Two names without a mark differ by something else, if only by punctuation.
		if byName[key] == nil || bare == name && unmarked[key] {
			byName[key] = &series{words: appendNew(nil, words(stem(bare))...)}
			all = append(all, byName[key])
		}
		unmarked[key] = unmarked[key] || bare == name
		byName[key].parts = append(byName[key].parts, file...)
	}
	return all
}

// A sorter takes colliding series out of a pile.
type sorter struct {
	series []*series
	having map[string][]*series
	// count is how many series with a word are still in the pile.
	count      map[string]int
	unnumbered map[slot]bool
	owner      map[claim]*series
}

func newSorter(pile []*series) *sorter {
	t := &sorter{series: pile, having: map[string][]*series{}, count: map[string]int{}, unnumbered: map[slot]bool{}, owner: map[claim]*series{}}
	for _, s := range pile {
		s.moved = false
		for _, word := range s.words {
			t.having[word] = append(t.having[word], s)
			t.count[word]++
		}
		for _, p := range s.parts {
			for i := range p.cells {
				if p.RunNumber == "" {
					t.unnumbered[slotOf(&p.cells[i])] = true
				}
			}
		}
	}
	return t
}

func (t *sorter) sort() (kept []*series, moved []pile) {
	for _, s := range t.series {
		for !s.moved {
			other, key := t.enter(s)
			if other == nil {
				break
			}
			moved = append(moved, t.separate(other, s, key))
		}
	}
	return slices.DeleteFunc(slices.Clone(t.series), func(s *series) bool { return s.moved }), moved
}

// enter claims the slots of a series, until it meets one that another holds.
func (t *sorter) enter(s *series) (other *series, key run.Key) {
	for _, p := range s.parts {
		for i := range p.cells {
			c := claim{slot: slotOf(&p.cells[i])}
			if !t.unnumbered[c.slot] {
				c.runNumber = p.RunNumber
			}
			if owner := t.owner[c]; owner != nil && owner != s && !owner.moved {
				return owner, c.Key
			}
			t.owner[c] = s
		}
	}
	return nil, run.Key{}
}

// separate moves one of two colliding series out of the pile, with all that are
// named like it. Of the two families, the smaller one goes.
func (t *sorter) separate(stays, goes *series, key run.Key) pile {
	word, otherWord := t.familyWord(goes, stays), t.familyWord(stays, goes)
	if otherWord != "" && (word == "" || t.count[otherWord] < t.count[word]) {
		stays, goes, word = goes, stays, otherWord
	}
	family := []*series{goes}
	if word != "" {
		family = slices.DeleteFunc(t.having[word], func(s *series) bool { return s.moved })
		delete(t.having, word)
	}
	for _, s := range family {
		s.moved = true
		for _, w := range s.words {
			t.count[w]--
		}
	}
	a, b := goes.parts[0].source, stays.parts[0].source
	other := path.Base(b.rel)
	if a.dir != b.dir {
		other = path.Join(path.Base(b.dir), other)
	}
	return pile{family, "Kept apart from " + other + ", which also measures " + strings.ToLower(key.Phase.Label()) + " with " + units.Cell(key) +
		". If they are repeats, put a " + runName + " beside them or number them like -run1 and -run2."}
}

// familyWord returns the most widespread word of one name that another lacks, or "".
func (t *sorter) familyWord(s, other *series) string {
	best := ""
	for _, word := range s.words {
		if t.count[word] > t.count[best] && !slices.Contains(other.words, word) {
			best = word
		}
	}
	return best
}

// repeatsWithinAFile reports whether cells collide where no file can be split
// off, and nothing says that they are repeats.
func (d *draft) repeatsWithinAFile() bool {
	if len(d.parts) == 1 || d.parts[0].source.run != nil {
		return false
	}
	for _, same := range groupBy(d.parts, func(p *part) *source { return p.source }) {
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
