package describe

import "testing"

func TestAGuessKeepsEveryFigure(t *testing.T) {
	t.Parallel()
	before := tally{valid: 10, suspect: 2}
	for name, c := range map[string]struct {
		after tally
		want  bool
	}{
		"the same":           {before, true},
		"one less suspect":   {tally{valid: 11, suspect: 1}, true},
		"one lost or folded": {tally{valid: 9, suspect: 2}, false},
		"one made suspect":   {tally{valid: 9, suspect: 3}, false},
		"one counted twice":  {tally{valid: 11, suspect: 2}, false},
		"a new error":        {tally{valid: 10, suspect: 2, errors: 1}, false},
	} {
		if got := c.after.keeps(before); got != c.want {
			t.Errorf("%s: keeps = %v, want %v", name, got, c.want)
		}
	}
}
