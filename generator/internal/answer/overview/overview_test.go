package overview

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/model/run"
)

func TestOverviews(t *testing.T) {
	labelled := func(label, machine string) *run.Run {
		r := answertest.Measured(label+machine, "m", "", "decode 0 1 1")
		r.Label, r.Settings = label, []run.Setting{{Name: "machine", Value: machine}}
		return r
	}
	piece := func(variant, cell string) *run.Run {
		r := answertest.Measured(variant+cell, "m", "", cell)
		r.Variant = variant
		return r
	}
	lengths := answertest.Measured("a", "a", "", "end_to_end 128 1 1", "end_to_end 128 1 1", "end_to_end 512 1 1")
	for i, output := range []int{64, 256, 64} {
		lengths.Measurements[i].OutputLength = output
	}
	for want, runs := range map[string][]*run.Run{
		"rows=context columns=output phase=end_to_end":                    {lengths},
		"rows=cell columns=variant phase=decode":                          {piece("x", "decode 0 1 1"), piece("x", "decode 8192 1 1"), piece("y", "decode 0 1 1")},
		"rows=model columns=engine,version phase=decode context=0 load=1": answertest.Sample(),
		"rows=cell columns=run phase=decode":                              answertest.Sample()[:4],
		"rows=cell columns=load phase=decode":                             answertest.Sample()[:1],
		"rows=cell columns=label phase=decode machine=1":                  {labelled("x", "1"), labelled("x", "2"), labelled("y", "1"), labelled("y", "2")},
		"rows=cell columns=load title=a model=a phase=decode":             {answertest.Measured("a", "a", "", "decode 0 1 1"), answertest.Measured("b", "b", "", "decode 8192 1 1")},
	} {
		panels, err := Panels(query.NewData(runs, 5), query.Query{})
		if err != nil || strings.Join(panels[0].Query.Words(), " ") != want {
			t.Errorf("%v, %v; want %s", panels, err, want)
		}
	}
	if _, err := Panels(query.NewData(answertest.Sample()[5:6], 5), query.Query{}); !errors.Is(err, query.ErrNothing) {
		t.Errorf("a site of failures has an overview: %v", err)
	}
}

func TestAStudyTakesNoCellOfAnother(t *testing.T) {
	var runs []*run.Run
	for model, reply := range map[string]int{"a": 256, "b": 256, "c": 256, "x": 0, "y": 0} {
		r := answertest.Measured(model, model, "", "decode 0 1 1")
		r.Measurements[0].ReplyLength = reply
		runs = append(runs, r)
	}
	tables, err := Tables(query.NewData(runs, 5), query.Query{})
	if err != nil || len(tables) != 2 {
		t.Fatalf("%d tables, %v", len(tables), err)
	}
	if first, second := len(tables[0].Rows), len(tables[1].Rows); first != 3 || second != 2 {
		t.Errorf("the studies have %d and %d rows, want 3 and 2", first, second)
	}
}

func TestOverviewHasNoLimit(t *testing.T) {
	if _, err := Tables(query.NewData(answertest.ManyRuns(1000, 1), 5), query.Query{}); err != nil {
		t.Error(err)
	}
}

func BenchmarkOverview(b *testing.B) {
	for _, runs := range []int{1000, 4000, 16000} {
		data := query.NewData(answertest.ManyRuns(runs, runs/4), 5)
		b.Run(strconv.Itoa(runs), func(b *testing.B) {
			for b.Loop() {
				if _, err := Of(data, query.Query{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
