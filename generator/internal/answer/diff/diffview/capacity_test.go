package diffview

import (
	"slices"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/model/run"
)

func TestShiftsNameTheLoadsThatWereLost(t *testing.T) {
	b := answertest.RunAtSpeeds(1, 1, 1)
	b.Measurements[1] = answertest.InStatus(b.Measurements[1], run.OverCapacity)
	b.Measurements[2] = answertest.InStatus(b.Measurements[2], run.Error)
	b.Measurements[2].Reason = "out of memory"
	var got []string
	for _, row := range capacityShifts(diff.Rules{Threshold: 5}.Diff(answertest.RunAtSpeeds(1, 1, 1), b).Grids()).Body {
		got = append(got, row[1].Text, row[2].Text, row[2].Note)
	}
	want := []string{"3 → 1 request", "Lost: 2, 3 requests", "over capacity in B; error in B: out of memory"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
