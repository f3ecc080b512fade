package overview

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
)

// planted returns a run for each model and engine, whose cells are written by cell.
func planted(models, engines, cells int, cell func(model, engine, n int) string) (runs []*run.Run) {
	for m := range models {
		for e := range engines {
			var texts []string
			for n := range cells {
				texts = append(texts, cell(m, e, n))
			}
			r := answertest.Measured(fmt.Sprint("m", m, "e", e), fmt.Sprint("m", m), fmt.Sprint("e", e), texts...)
			r.Label = fmt.Sprint("e", e)
			runs = append(runs, r)
		}
	}
	return runs
}

func TestFindingSaysWhatWasPlanted(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		models, engines, cells := 1+random.IntN(5), 2+random.IntN(3), 4+random.IntN(3)
		winner, turn := random.IntN(engines), 2+random.IntN(cells-2)
		other := (winner + 1) % engines
		// Speeds scatter by less than a tie, and a winner is 30% ahead.
		cell := func(context, n, scale int, wins bool) string {
			speed := float64(100*scale*(n+1)) * (1 + 0.002*random.Float64())
			if wins {
				speed *= 1.3
			}
			return fmt.Sprintf("decode %d %d %.2f", context, 1<<n, speed)
		}
		for want, runs := range map[string][]*run.Run{
			fmt.Sprintf("e%d leads decode by 30%% on average", winner):     planted(models, engines, cells, func(m, e, n int) string { return cell(0, n, m+1, e == winner) }),
			fmt.Sprintf("The %d setups tie in every decode test", engines): planted(models, engines, cells, func(m, _, n int) string { return cell(0, n, m+1, false) }),
			fmt.Sprintf("e%d leads decode up to %d requests, e%d from %d requests", winner, 1<<(turn-1), other, 1<<turn): planted(1, engines, cells, func(_, e, n int) string {
				return cell(0, n, 1, n < turn && e == winner || n >= turn && e == other)
			}),
			fmt.Sprintf("m%d has the fastest decode of 5 models: 130.0 tok/s with 1 request", winner): planted(5, 1, 1, func(m, _, _ int) string {
				if m == winner {
					return "decode 0 1 130"
				}
				return cell(0, 0, 1, false)
			}),
			"": planted(models, engines, cells, func(m, e, n int) string { return cell(64<<(m*engines+e), n, 1, e == winner) }),
		} {
			got, err := Of(query.NewData(runs, 5), query.Query{})
			if err != nil {
				t.Fatalf("seed %d, %q: %v", seed, want, err)
			}
			upset := len(got.Figures) > 1 && !strings.Contains(want, " from ")
			if got.Sentence != want || upset || want == "" && len(got.Figures) > 0 {
				t.Fatalf("seed %d: %+v; want %q", seed, got.Finding, want)
			}
		}
	}
}

func TestOverviewLeadsWithTheUsualTest(t *testing.T) {
	runs := planted(2, 2, 2, func(_, e, n int) string { return fmt.Sprint("decode 0 1 ", [2][2]int{{80, 60}, {72, 71}}[e][n]) })
	for _, r := range runs {
		r.Measurements[0].ReplyLength, r.Measurements[1].ReplyLength = 1, 128
	}
	got, err := Of(query.NewData(runs, 5), query.Query{})
	if err != nil {
		t.Fatal(err)
	}
	if first := got.Tables()[0]; got.Sentence != "e1 leads decode by 18% on average" || len(first.Rows) != 2 || !strings.Contains(first.Shared, "tg128") {
		t.Errorf("%q over %d rows of %s", got.Sentence, len(first.Rows), first.Shared)
	}
}

func TestOverviewNeverSetsBestContextsSideBySide(t *testing.T) {
	runs := planted(3, 1, 14, func(m, _, n int) string {
		if m == 1 && n == 4 {
			return "decode 16384 1 75"
		}
		return fmt.Sprint("decode ", 4096*n, " 1 ", 70-10*m)
	})
	got, err := Of(query.NewData(runs, 5), query.Query{})
	if err != nil {
		t.Fatal(err)
	}
	if want := "m0 has the fastest decode of 3 models: 70.0 tok/s with 1 request"; got.Sentence != want {
		t.Errorf("%q; want %q", got.Sentence, want)
	}
	for _, table := range got.Tables() {
		for _, row := range table.Rows {
			if own, first := row.Places[0].Cell.Key, table.Rows[0].Places[0].Cell.Key; own != first {
				t.Errorf("%v stands beside %v", own, first)
			}
		}
	}
}

func TestTakingPartIsNoWin(t *testing.T) {
	runs := planted(6, 3, 1, func(_, _, _ int) string { return "decode 0 1 100" })
	// e0 is in every row, and each of the others in half.
	runs = slices.DeleteFunc(runs, func(r *run.Run) bool { return r.Label == fmt.Sprint("e", 1+r.ID[1]%2) })
	if got, err := Of(query.NewData(runs, 5), query.Query{}); err != nil || !strings.HasPrefix(got.Sentence, "All 6 models tie") {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestOwnEntryMayBeAPlot(t *testing.T) {
	settings := config.Config{Tables: []config.Table{{Query: "x=model lines=engine phase=decode context=0 keep=best"}}}
	got, err := Configured(query.NewData(answertest.Sample(), 5), settings)
	if err != nil || got.Sentence != "" || len(got.Sections) != 1 || got.Sections[0].Plot == nil || len(got.Tables()) != 1 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestSubject(t *testing.T) {
	for want, runs := range map[string][]*run.Run{
		"RTX 3090":               answertest.Sample(),
		"m with tgi on RTX 3090": {answertest.Measured("a", "m", "tgi")},
		"":                       nil,
	} {
		if got := Subject(runs); !strings.EqualFold(got, want) {
			t.Errorf("%q; want %q", got, want)
		}
	}
}

func TestASetupIsNamedByWhatVariesInItsPhase(t *testing.T) {
	runs := planted(3, 2, 1, func(_, e, _ int) string { return fmt.Sprint("decode 0 1 ", 100+30*e) })
	for m := range 3 {
		for _, batch := range []string{"512", "1024"} {
			r := answertest.Measured(fmt.Sprint("m", m, "b", batch), fmt.Sprint("m", m), "e1", "prefill 512 1 900")
			r.Label, r.Settings = "e1", []run.Setting{{Name: "batch", Value: batch}}
			runs = append(runs, r)
		}
	}
	panels, err := Panels(query.NewData(runs, 5), query.Query{})
	if err != nil || len(panels) != 2 || len(panels[0].Query.Columns) != 1 || !slices.Equal(panels[1].Query.Columns, []string{"batch"}) {
		t.Errorf("got %+v, %v; want one column for decode, and batch for prefill", panels, err)
	}
}

func TestScoresAreSetAgainstTheSpeedsOfSetups(t *testing.T) {
	for models, setups := range map[int]int{3: 2, 1: 4} {
		runs := planted(models, setups, 1, func(m, _, _ int) string { return fmt.Sprint("decode 0 1 ", 100+30*m) })
		for i, r := range runs {
			r.Scores = map[string]float64{"gsm8k": 0.5 + float64(i)/20}
			r.OwnMetrics = []run.OwnMetric{{Name: "gsm8k", IsScore: true, Better: "higher"}}
		}
		got, err := Of(query.NewData(runs, 5), query.Query{})
		if last := got.Sections[len(got.Sections)-1].Plot; err != nil || last == nil || last.X != "gsm8k" {
			t.Errorf("the last plot of %d models is %+v, %v", models, last, err)
		}
	}
}

func TestNoiseEarnsAModelNoTie(t *testing.T) {
	runs := planted(3, 1, 1, func(m, _, _ int) string { return fmt.Sprint("decode 0 1 ", []int{100, 75, 40}[m]) })
	runs[1].Measurements[0].TotalTPSStddev = run.Of(20)
	got, err := Of(query.NewData(runs, 5), query.Query{})
	if err != nil || got.Sentence != "The fastest decode of 3 models is 100.0 tok/s with 1 request" || got.Figures[0].Detail != "m0; too noisy to tell from m1" {
		t.Errorf("%+v, %v", got.Finding, err)
	}
}

func TestOneTestHasNoAverage(t *testing.T) {
	for setups, want := range map[int]string{
		4:               "e0 leads decode by 30%",
		mostColumns + 6: "e0 has the fastest decode of 30 setups: 130.0 tok/s with 1 request",
	} {
		runs := planted(1, setups, 1, func(_, e, _ int) string { return fmt.Sprint("decode 0 1 ", max(101-e, 130-30*e)) })
		got, err := Of(query.NewData(runs, 5), query.Query{})
		if figure := (Figure{got.Figures[0].Label, "130.0", "tok/s", "e0, +30% over e1"}); err != nil || got.Sentence != want || got.Figures[0] != figure {
			t.Errorf("%+v, %v; want %q", got.Finding, err, want)
		}
	}
}

func TestALaterStudyHoldsOnlyItsOwnModels(t *testing.T) {
	runs := planted(7, 1, 1, func(_, _, _ int) string { return "end_to_end 512 1 100" })
	for _, r := range runs[:5] {
		r.Measurements[0].OutputLength = 256
	}
	runs[6].Model.Name = "m6, tuned"
	got, err := Of(query.NewData(runs, 5), query.Query{})
	if err != nil {
		t.Fatal(err)
	}
	if last := got.Tables()[1]; last.Title != "2 more models, in other tests" || len(last.Rows) != 2 {
		t.Errorf("%q has %d rows", last.Title, len(last.Rows))
	}
}
