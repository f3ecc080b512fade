package diffview

import (
	"slices"
	"testing"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// diffOf compares a run of the given keys, all at 100 tok/s, with an edited copy.
func diffOf(keys []run.Key, edit func(b []run.Measurement)) *Page {
	a := &run.Run{}
	for _, key := range keys {
		a.Measurements = append(a.Measurements, run.Measurement{Key: key, Status: run.Valid, Figures: run.Figures{TotalTPS: run.Of(100)}})
	}
	b := &run.Run{Measurements: slices.Clone(a.Measurements)}
	edit(b.Measurements)
	return NewPage(diff.Rules{Threshold: 5}.Between(setup.Of(a), setup.Of(b)), "")
}

func TestASuspectCellSetsNoScaleInADiff(t *testing.T) {
	keys := []run.Key{{Phase: run.Prefill, Context: 512, Concurrency: 1}, {Phase: run.Prefill, Context: 1024, Concurrency: 1}}
	d := diffOf(keys, func(b []run.Measurement) { b[1].Status, b[1].TotalTPS = run.Suspect, run.Of(1384470) })
	if rows := d.Sections[0].Panels[0].Table.Rows(); rows[0][1].Pair != [2]float64{1, 1} || rows[1][1].Pair != [2]float64{1, 0} {
		t.Errorf("bars %v and %v", rows[0][1].Pair, rows[1][1].Pair)
	}
}

func TestASparseDiffIsAList(t *testing.T) {
	var keys []run.Key
	for i := range 100 {
		keys = append(keys, run.Key{Phase: run.Decode, Context: 1000 + 400*i, Concurrency: i + 1})
	}
	list := diffOf(keys, func([]run.Measurement) {}).Sections[0].Panels[0].Table
	if len(list.Rows()) != 100 || len(list.Head) != 5 || list.Rows()[1][0].Text != "2 requests at 1,400" {
		t.Errorf("%d rows of %d columns, the second %q", len(list.Rows()), len(list.Head), list.Rows()[1][0].Text)
	}
}

func TestADiffTellsOfThePhasesThatMoved(t *testing.T) {
	keys := []run.Key{{Phase: run.Prefill, Context: 512, Concurrency: 1}, {Phase: run.Decode, Concurrency: 1}}
	for tps, want := range map[float64]run.Phase{50: run.Prefill, 100: run.Decode} {
		if got := diffOf(keys, func(b []run.Measurement) { b[0].TotalTPS = run.Of(tps) }).MainSections(); len(got) != 1 || got[0].Phase != want {
			t.Errorf("with prefill at %v, got %d sections, the first %s", tps, len(got), got[0].Phase)
		}
	}
}
