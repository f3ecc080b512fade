package ranking

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

var (
	decodeAt    = answertest.DecodeAt
	edited      = answertest.Edited
	inStatus    = answertest.InStatus
	launchOf    = answertest.LaunchOf
	runAtSpeeds = answertest.RunAtSpeeds
	runWith     = answertest.RunWith
)

// lettered gives runs the ids a, b, c...
func lettered(runs ...*run.Run) []*run.Run {
	for i, r := range runs {
		r.ID = string(rune('a' + i))
	}
	return runs
}

func TestRank(t *testing.T) {
	prefill := edited(decodeAt(0, 1, 9000), func(m *run.Measurement) { m.Phase = run.Prefill })
	runs := lettered(runAtSpeeds(93), runAtSpeeds(100), runAtSpeeds(96), runWith(inStatus(decodeAt(0, 1, 500), run.Suspect)), runWith(prefill))
	ranking := Rank(runs, decodeAt(0, 1, 0).Key, metric.Total, 5)
	var got []string
	for _, p := range slices.Concat(ranking.Ranked, ranking.Apart) {
		got = append(got, fmt.Sprint(p.Run.ID, p.Rank, p.Tied))
	}
	if want := []string{"b1 true", "c1 true", "a3 false", "d0 false", "e0 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSharedCellsCountWhatRankRanks(t *testing.T) {
	runs := lettered(
		runWith(decodeAt(8192, 1, 1), decodeAt(0, 1, 1)), runWith(decodeAt(8192, 1, 1)), runWith(decodeAt(8150, 1, 1)),
		runWith(inStatus(decodeAt(0, 1, 1), run.Suspect)),
	)
	want := []SharedCell{{decodeAt(8192, 1, 0).Key, []int{0, 1, 2}}, {decodeAt(0, 1, 0).Key, []int{0}}}
	if got := SharedCells(runs); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, cell := range want {
		if n := len(Rank(runs, cell.Key, metric.Total, 5).Ranked); n != len(cell.Runs) {
			t.Errorf("%v ranks %d runs", cell, n)
		}
	}
}

func TestFrontier(t *testing.T) {
	runs := lettered(runAtSpeeds(100, 120, 130), runAtSpeeds(90, 160, 150), runWith(decodeAt(8192, 1, 900)))
	var got []string
	for _, p := range Frontier(runs, run.Key{Phase: run.Decode}) {
		got = append(got, p.Run.ID+strconv.Itoa(p.Cell.Concurrency))
	}
	if want := []string{"a1", "b2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkTenThousandRuns(b *testing.B) {
	runs := make([]*run.Run, 10_000)
	for i := range runs {
		r := runAtSpeeds(float64(i+1), 2, 3, 4, 5, 6, 7, 8)
		r.ID, r.Date, r.Model.Name = strconv.Itoa(i), "2026-01-01", strconv.Itoa(i%100)
		r.Launch = launchOf("a="+strconv.Itoa(i%7), "b="+strconv.Itoa(i%11)).Launch
		runs[i] = r
	}
	key := decodeAt(0, 1, 0).Key
	for name, f := range map[string]func(){
		"Predecessors": func() { diff.Predecessors(runs) }, "Labels": func() { setup.Labels(runs) }, "SharedCells": func() { SharedCells(runs) },
		"Rank": func() { Rank(runs, key, metric.Total, 5) }, "Frontier": func() { Frontier(runs, key) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f()
			}
		})
	}
}
