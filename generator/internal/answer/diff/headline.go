package diff

import (
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// Head is [Sentence] for the top of a page: a short headline, and the rest in lines.
// The headline tells of the speeds that moved, or else of the first other thing that did.
func Head(d *Difference) (headline string, lines []string) {
	if !d.Comparable() {
		return whyIncomparable(d), nil
	}
	var moved, speeds []string
	for i := range d.Totals {
		t := &d.Totals[i]
		is := func(how string) string { return Say("is", phrase.Phase(t.Phase), how) }
		told := []string{speedClause(d, t)}
		switch {
		case t.Mixed:
			how := "mixed"
			if ends := d.crossover(t); ends != nil {
				how, told = ends[0].text+", "+ends[1].text, []string{is(ends[0].withReach()), is(ends[1].withReach())}
			}
			moved = append(moved, is(how))
		case t.Verdict != match.Same:
			moved = append(moved, is(size(t.Percent)+"% "+string(t.Verdict)))
		}
		speeds = append(speeds, told...)
	}
	leading, others := moveClauses(d)
	counts := countClauses(d)
	lines = slices.Concat(leading, speeds, others, counts)
	if len(leading) > 0 || len(moved) == 0 {
		moved = slices.Concat(leading, counts, others)
		if moved = moved[:min(1, len(moved))]; len(moved) == 0 {
			moved = speeds
		}
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(moved, line) })
	if d.Settings.NamesDiffer && len(d.Settings.Changes) > 0 {
		lines = append(lines, Say("namesSayMore"))
	}
	_, b := sideNames(d)
	return Say("in", b, units.Join("; ", moved...)), lines
}

// Apart says what each run has of the first few settings that changed.
func Apart(d *Difference) (a, b string) {
	const most = 3
	changes := d.Settings.Changes
	for _, p := range changes[:min(most, len(changes))] {
		said := func(value string, has bool) string {
			if !has {
				return p.Label + " not set"
			}
			return units.Join(" ", p.Label, value)
		}
		a, b = units.Join(" · ", a, said(p.A, p.InA)), units.Join(" · ", b, said(p.B, p.InB))
	}
	more := phrase.UnlessZero(max(0, len(changes)-most), units.Int(len(changes)-most)+" more")
	return units.Join(" · ", a, more), units.Join(" · ", b, more)
}
