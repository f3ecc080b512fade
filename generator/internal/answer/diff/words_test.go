package diff_test

import (
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

var (
	decodeAt    = answertest.DecodeAt
	edited      = answertest.Edited
	inStatus    = answertest.InStatus
	repeatsOf   = answertest.RepeatsOf
	runWith     = answertest.RunWith
	runAtSpeeds = answertest.RunAtSpeeds
	launchOf    = answertest.LaunchOf
)

func TestRegression(t *testing.T) {
	base := runAtSpeeds(100, 100, 100, 100)
	lost := runAtSpeeds(200, 200, 200, 200)
	lost.Measurements[3] = inStatus(lost.Measurements[3], run.OverCapacity)
	tests := []struct {
		name    string
		a, b    *run.Run
		reasons string
	}{
		{"one cell a little slower", base, runAtSpeeds(100, 93, 100, 100), ""},
		{"one cell much slower", base, runAtSpeeds(110, 89, 110, 110), "1 cell slower beyond twice the threshold"},
		{"all a little slower", base, runAtSpeeds(93, 93, 93, 93), "decode slower beyond the 5% threshold"},
		{"faster, with a cell lost", base, lost, "1 cell lost"},
		{"a cell not measured again", base, runAtSpeeds(100, 100), ""},
		{"slower within the noise", runWith(repeatsOf(80, 100, 100, 100, 120)), runAtSpeeds(85), ""},
	}
	for _, tt := range tests {
		d := diff.New(tt.a, tt.b, 5)
		if got := strings.Join(diff.Reasons(d), "; "); got != tt.reasons || d.Regression != (got != "") {
			t.Errorf("%s: regression is %t for %q, want %q", tt.name, d.Regression, got, tt.reasons)
		}
	}
}

func TestMatching(t *testing.T) {
	served := func(in, out int) run.Measurement {
		return edited(decodeAt(in, 1, 100), func(m *run.Measurement) { m.Phase, m.OutputLength = run.EndToEnd, out })
	}
	mean := func(m *run.Measurement) { m.MeanLengths = true }
	workload := func(name string) run.Measurement {
		return edited(decodeAt(0, 1, 100), func(m *run.Measurement) { m.Workload = name })
	}
	cache := func(state run.Cache) *run.Run {
		return runWith(edited(decodeAt(0, 1, 100), func(m *run.Measurement) { m.Cache = state }))
	}
	stated := func(m *run.Measurement) { m.MeanLengths, m.Workload, m.StatedWorkload = true, "ShareGPT", true }
	ofRunner := func(cells ...run.Measurement) *run.Run {
		r := runWith(cells...)
		r.Tool.Name = "benchsite"
		return r
	}
	otherTool := runAtSpeeds(100)
	otherTool.Tool.Name = "other"
	tests := []struct {
		name    string
		a, b    *run.Run
		pairs   int
		warning string
	}{
		{"stated within 1%", runWith(decodeAt(8192, 1, 1)), runWith(decodeAt(8150, 1, 1)), 1, ""},
		{"stated 2% apart", runWith(decodeAt(8192, 1, 1)), runWith(decodeAt(8000, 1, 1)), 0, "No cell is valid in both"},
		{"means within 5%", runWith(served(1024, 128)), runWith(edited(served(990, 125), mean)), 1, ""},
		{"phases never mix", runWith(decodeAt(1024, 1, 1)), runWith(served(1024, 0)), 0, "B has end to end in 1 cell (1 request at 1K)"},
		{"only the output differs", runWith(served(1024, 128)), runWith(served(1024, 256)), 1, "128 tokens in A, 256 in B"},
		{"two outputs to choose from", runWith(served(1024, 128)), runWith(served(1024, 256), served(1024, 512)), 0, "No cell is valid in both"},
		{"the same output wins", runWith(served(1024, 256)), runWith(served(1024, 128), served(1024, 256)), 1, ""},
		{"the same workload wins", runWith(workload("tg32")), runWith(workload("tg128"), workload("tg32")), 1, ""},
		{"other workload", runWith(workload("tg32")), runWith(workload("tg128")), 1, "tg32 in A, tg128 in B"},
		{"a stated workload", runWith(edited(served(206, 215), stated)), runWith(edited(served(260, 190), stated)), 1, ""},
		{"the runner's own workload", ofRunner(workload("")), ofRunner(workload("code"), workload("prose")), 1, ""},
		{"other tool", runAtSpeeds(100), otherTool, 1, "bench in A, other in B"},
		{"other cache state", cache(run.Warm), cache(run.Cold), 1, "warm in A and cold in B"},
		{"unknown cache state", cache(run.Warm), cache(""), 1, ""},
		{"a phase on one side", runAtSpeeds(1), runWith(decodeAt(0, 1, 1), served(1, 1)), 1, "End to end was measured in B only"},
	}
	for _, tt := range tests {
		d := diff.New(tt.a, tt.b, 5)
		warnings := strings.Join(diff.Warnings(d), "\n")
		if pairs := d.Count(match.Same); pairs != tt.pairs || !strings.Contains(warnings, tt.warning) || tt.warning == "" && warnings != "" {
			t.Errorf("%s: %d pairs and warnings %q; want %d and %q", tt.name, pairs, warnings, tt.pairs, tt.warning)
		}
	}
}

func TestSentence(t *testing.T) {
	launched := func(r *run.Run, flags ...string) *run.Run {
		r.Launch = launchOf(flags...).Launch
		return r
	}
	lost := runAtSpeeds(100, 130, 1)
	lost.Measurements[2] = inStatus(lost.Measurements[2], run.Error)
	tests := map[string]*diff.Difference{
		"With seqs changed from 8 to 4, decode is 20.0% slower over 2 cells.": diff.New(
			launched(runAtSpeeds(100, 100), "seqs=8"), launched(runAtSpeeds(80, 80), "seqs=4"), 5),
		"With eager added, decode is mixed over 2 cells: slower at 1 request (by 30.0%) and faster at 2 requests (by 40.0%).": diff.New(
			launched(runAtSpeeds(100, 100), "seqs=8"), launched(runAtSpeeds(70, 140), "eager=true", "seqs=8"), 5),
		"From A to B, decode is 14.0% faster over 2 cells; 1 cell is lost.": diff.New(runAtSpeeds(100, 100, 100), lost, 5),
		"From A to B, decode is within noise (−8.0%) over 1 cell.":          diff.New(runWith(repeatsOf(80, 100, 100, 100, 120)), runAtSpeeds(92), 5),
		"These runs share no cell that can be compared.":                    diff.New(runAtSpeeds(1), runWith(), 5),
	}
	for want, d := range tests {
		if got := diff.Sentence(d); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAFallHiddenByNoiseIsNoImprovement(t *testing.T) {
	withPrefill := func(decode float64, prefill ...float64) *run.Run {
		r, cell := runAtSpeeds(decode), repeatsOf(prefill...)
		cell.Phase = run.Prefill
		r.Measurements = append([]run.Measurement{cell}, r.Measurements...)
		return r
	}
	a := withPrefill(100, 100, 600, 600, 600, 1000)
	fell := diff.New(a, withPrefill(130, 150, 150), 5)
	const want = "From A to B, prefill is too noisy to judge (−75.0%, with noise up to 900.0%) over 1 cell and decode is 30.0% faster over 1 cell."
	if diff.Label(fell) != "Too noisy to judge" || fell.Regression || diff.Sentence(fell) != want {
		t.Errorf("%s: %s", diff.Label(fell), diff.Sentence(fell))
	}
	if rose := diff.New(a, withPrefill(130, 900, 900), 5); diff.Label(rose) != "Improvement" {
		t.Errorf("%s: %s", diff.Label(rose), diff.Sentence(rose))
	}
}

func TestModelAndPowerLimitWarn(t *testing.T) {
	a, b := runAtSpeeds(1), runAtSpeeds(1)
	a.Model.Name, a.Hardware.PowerLimitW = "small", run.Of(350)
	b.Model.Name, b.Hardware.PowerLimitW = "large", run.Of(250)
	want := []string{"The models differ: small in A, large in B.", "The power limits differ: 350 W in A, 250 W in B."}
	if got := diff.Warnings(diff.New(a, b, 5)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOneTokenIsSingular(t *testing.T) {
	replies := func(short, long float64) *run.Run {
		r := answertest.RunWith(answertest.DecodeAt(512, 1, short), answertest.DecodeAt(512, 1, long))
		for i, length := range []int{1, 128} {
			r.Measurements[i].Phase, r.Measurements[i].OutputLength = run.EndToEnd, length
		}
		return r
	}
	if got := diff.Sentence(diff.New(replies(100, 100), replies(150, 60), 5)); !strings.Contains(got, "at 1 token out") || !strings.Contains(got, "at 128 tokens out") {
		t.Error(got)
	}
	for key, text := range diff.Phrases {
		if strings.Contains(text, "} tokens") {
			t.Errorf("%s can say 1 tokens", key)
		}
	}
}

func TestRunsWithoutSpeedsCompareByWhatTheyHave(t *testing.T) {
	waiting := func(ms float64) *setup.Setup {
		m := answertest.DecodeAt(0, 1, 0)
		m.Figures = run.Figures{LatencyMs: run.Of(ms)}
		return setup.Of(answertest.RunWith(m))
	}
	d := diff.Rules{Threshold: 5}.Between(waiting(900), waiting(1200))
	if got, want := answer(d), "Higher latency"; !strings.HasPrefix(got, want) || !strings.Contains(got, "rises from 900 to 1,200 ms") {
		t.Errorf("got %q", got)
	}
	d = diff.Rules{Threshold: 5, Metrics: []metric.Metric{metric.Latency}}.Between(waiting(900), waiting(1200))
	if reasons := diff.Reasons(d); d.Outcome() != diff.OutcomeRegression || len(reasons) != 2 || !strings.HasPrefix(reasons[0], "decode worse in") {
		t.Errorf("%s: %q", d.Outcome(), reasons)
	}
}
