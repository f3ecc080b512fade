package effects_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/effects"
	"benchsite/generator/internal/answer/history"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/table"
)

var number = regexp.MustCompile(`\d+(\.\d+)?%?`)

func textOf(tables ...*table.Table) (text string) {
	for _, t := range tables {
		for _, c := range slices.Concat(t.Head, slices.Concat(t.Body...)) {
			text += " " + c.Text + " " + c.Note + " " + c.Detail
		}
	}
	return text
}

func wantNumbers(t *testing.T, sentence, page string) {
	t.Helper()
	shown := number.FindAllString(page, -1)
	for _, n := range number.FindAllString(sentence, -1) {
		if !slices.Contains(shown, n) {
			t.Fatalf("%s of %q is not in %q", n, sentence, page)
		}
	}
}

func TestSetupsThatDisagreeGetARangeAndADotEach(t *testing.T) {
	f := effects.Find([]*run.Run{
		tuned("A", "model.name=m a=x", 100), tuned("B", "model.name=m a=y", 300),
		tuned("C", "model.name=n a=x", 100), tuned("D", "model.name=n a=y", 80),
	}, threshold)
	if got := effects.Headline(f); !strings.HasSuffix(got, "x → y moves decode by −20.0% to +200.0%, depending on the setup") {
		t.Errorf("the headline is %q", got)
	}
	links := panel.Links{Diff: func(_, _ *run.Run) string { return "" }}
	page := string(effects.Sections(f.Settings, threshold, links)[0].Rankings[0].Table.HTML())
	if strings.Count(page, `<circle class="faster"`) != 1 || strings.Count(page, `<circle class="slower"`) != 1 {
		t.Errorf("want a faster dot and a slower in %s", page)
	}
}

// A count in a sentence is that of the rows of pairs with one verdict.
func TestEffectsSayOnlyWhatTheyShow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var runs []*run.Run
		models, values := 1+random.IntN(6), 2+random.IntN(3)
		for i := range models * values {
			speed := 50 + 100*random.Float64()
			runs = append(runs, tuned(string(rune('A'+i)), fmt.Sprintf("model.name=%c a=%c", 'm'+i/values, 'a'+i%values), speed))
		}
		v := effects.NewSettingView(effects.Find(runs, threshold).Settings[0], effects.Options{Threshold: threshold})
		for i, e := range v.Effects {
			page := textOf(e.Tables...) + " " + e.Setup + " " + e.Parts[0].Text
			counts := map[match.Verdict]int{}
			for _, row := range e.Tables[len(e.Tables)-1].Body {
				a, b, _ := strings.Cut(row[0].Text, " → ")
				counts[diff.Rules{Threshold: threshold}.Between(setup.Of(runs[a[0]-'A']), setup.Of(runs[b[0]-'A'])).Totals[0].Verdict]++
			}
			page += fmt.Sprint(" ", counts[match.Slower], counts[match.Same], counts[match.Faster])
			wantNumbers(t, strings.Join(e.Sentences, " "), page)
			if i == 0 {
				wantNumbers(t, strings.Join(v.Rankings[0].Sentences, " "), page)
			}
		}
	}
}

// A figure that spans several rows is the change between the speeds of the two that it names.
func TestHistoriesSayOnlyWhatTheyShow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	links := panel.Links{Run: func(*run.Run) string { return "" }, Diff: func(_, _ *run.Run) string { return "" }}
	rules, seen := diff.Rules{Threshold: threshold}, 0
	for range 300 {
		var runs []*run.Run
		for i, speed := 0, 200; i < 2 || random.IntN(6) > 0 && i < 9; i, speed = i+1, speed+random.IntN(40)-22 {
			runs = append(runs, tuned(fmt.Sprint(i), fmt.Sprintf("a=1 engine.version=0.%d", i), float64(speed)))
		}
		h := history.Find(runs, rules)[0]
		v := history.NewView(h, 0, len(h.Entries), "", links)
		for _, r := range h.Regressions() {
			seen++
			page := textOf(v.Table)
			if r.Latest != nil {
				speed := func(r *run.Run) float64 { return history.Speed(r, h.Tracked[0]).Or(0) }
				page += " " + units.Change(100*speed(r.Latest.B)/speed(r.A)-100)
			}
			item := history.NewRegression(h, r, links)
			wantNumbers(t, item.Headline+" "+item.Detail, page)
			if got := diff.Label(rules.Between(setup.Of(r.A), setup.Of(r.B))); got != "Regression" {
				t.Fatalf("the diff of a regression is headed %q", got)
			}
		}
	}
	if seen == 0 {
		t.Error("no history had a regression")
	}
}

func TestSetupsThatDisagreeGiveTheirRange(t *testing.T) {
	var runs []*run.Run
	for i, speed := range []float64{45, 100, 100, 101, 662} {
		model := fmt.Sprintf("model.name=%c", 'm'+i)
		runs = append(runs, tuned(model+"1", model+" a=1", 100), tuned(model+"2", model+" a=2", speed))
	}
	runs[0].Warnings = []string{"The GPU throttled."}
	f := effects.Find(runs, threshold)
	if got, want := effects.Sentence(f), "ranging from −55.0% for m to +562.0% for q."; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
	if got := effects.NewSettingView(f.Settings[0], effects.Options{}).Caveats; !slices.Equal(got, []string{runs[0].ID + ": The GPU throttled."}) {
		t.Errorf("the caveats are %q", got)
	}
}

func TestNothingIsFastestWithinNoise(t *testing.T) {
	runs := []*run.Run{tuned("x", "a=1", 50), tuned("y", "a=2", 100), tuned("z", "a=3", 108)}
	for _, noisy := range []bool{false, true} {
		if noisy {
			runs[2].Measurements[0].TotalTPSStddev = run.Of(10)
		}
		v := effects.NewSettingView(effects.Find(runs, threshold).Settings[0], effects.Options{Threshold: threshold})
		if badge := v.Rankings[0].Table.Body[0][1].Badge; (badge == "") != noisy {
			t.Errorf("noisy %v: the badge is %q", noisy, badge)
		}
	}
}
