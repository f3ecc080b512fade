package diff

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/run"
)

func TestARunEqualsItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := answertest.Runs().Draw(t, "run")
		d := New(r, r, rapid.Float64Range(0, 50).Draw(t, "threshold"))
		if d.Regression || len(d.Settings.Changed)+len(d.Settings.Unknown) > 0 {
			t.Fatalf("regression %t, settings %+v", d.Regression, d.Settings)
		}
		for _, c := range d.Cells {
			if c.A != c.B || c.Percent.Or(0) != 0 || (c.Verdict == match.Same) != (c.A.Status == run.Valid) {
				t.Fatalf("cell %+v", c)
			}
		}
	})
}

func TestSwappingMirrorsTheDiff(t *testing.T) {
	mirror := map[match.Verdict]match.Verdict{match.Faster: match.Slower, match.Slower: match.Faster, match.Gained: match.Lost, match.Lost: match.Gained, match.Same: match.Same, match.Incomparable: match.Incomparable}
	rapid.Check(t, func(t *rapid.T) {
		a, b := answertest.Runs().Draw(t, "a"), answertest.Runs().Draw(t, "b")
		there, back := New(a, b, 5), New(b, a, 5)
		verdicts := map[[2]*run.Measurement]match.Verdict{}
		for _, c := range back.Cells {
			verdicts[[2]*run.Measurement{c.B, c.A}] = c.Verdict
		}
		for _, c := range there.Cells {
			if got := verdicts[[2]*run.Measurement{c.A, c.B}]; got != mirror[c.Verdict] {
				t.Fatalf("%+v is %s one way and %q the other", c.Key, c.Verdict, got)
			}
		}
		if len(there.Totals) != len(back.Totals) {
			t.Fatalf("%+v one way and %+v the other", there.Totals, back.Totals)
		}
		for i, s := range there.Totals {
			other := back.Totals[i]
			undone := 1e4/(100+max(s.Percent, other.Percent)) - 100
			if other.Verdict != mirror[s.Verdict] || other.Cells != s.Cells || math.Abs(undone-min(s.Percent, other.Percent)) > 1e-6 {
				t.Fatalf("%+v one way and %+v the other", s, other)
			}
		}
		if len(there.Cells) != len(back.Cells) || len(there.Settings.Changed) != len(back.Settings.Changed) {
			t.Fatalf("the diffs differ in size")
		}
	})
}

func TestEveryCellIsAccountedFor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := answertest.Runs().Draw(t, "a"), answertest.Runs().Draw(t, "b")
		d := New(a, b, 5)
		uses, shown := map[*run.Measurement]int{}, map[*match.Cell]int{}
		for _, grid := range d.Grids() {
			for _, row := range grid.Rows {
				for _, c := range row.Cells {
					shown[c]++
				}
			}
		}
		for i, c := range d.Cells {
			uses[c.A]++
			uses[c.B]++
			if n := shown[&d.Cells[i]]; n > 1 || n == 0 && c.Verdict != match.Incomparable {
				t.Fatalf("%+v is in the grids %d times", c, n)
			}
		}
		for _, r := range []*run.Run{a, b} {
			for i := range r.Measurements {
				if n := uses[&r.Measurements[i]]; n != 1 {
					t.Fatalf("%+v is in the diff %d times", r.Measurements[i].Key, n)
				}
			}
		}
	})
}
