package comparison_test

import (
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/effects"
	"benchsite/generator/internal/answer/pick"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

var (
	decodeAt = answertest.DecodeAt
	launchOf = answertest.LaunchOf
	runWith  = answertest.RunWith
)

func TestUnknownLengthsAreNoContext(t *testing.T) {
	if got := pick.LoadLabel(run.Key{Phase: run.EndToEnd, Concurrency: 8}); got != "8 users at unknown lengths (end to end)" {
		t.Errorf("a load is %q", got)
	}
	served := func(flag string, unknown, known float64) *run.Run {
		r := runWith(decodeAt(0, 1, unknown), decodeAt(1024, 1, known))
		r.Measurements[0].Phase, r.Measurements[1].Phase = run.EndToEnd, run.EndToEnd
		r.Model.Name, r.Launch = "m", launchOf(flag).Launch
		return r
	}
	findings := effects.Find([]*run.Run{served("seqs=1", 100, 100), served("seqs=2", 110, 150)}, 5)
	got := strings.Join(effects.RankingSentences(findings.Settings[0].Rankings[0], 5), " ")
	if want := "from +10.0% at unknown lengths to +50.0% at 1K."; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
}

func TestEachReasonOfAConfoundedPairStandsAlone(t *testing.T) {
	c := &comparison.Comparison{A: runWith(), B: runWith(), Changes: []setup.Pair{{Label: "seqs", A: "1", B: "2"}}, UnlistedDiffer: true}
	want := "seqs 1 → 2. 1 setting changed and the servers' options differ " +
		"in ways that are not listed, so the effect cannot be pinned on one setting."
	if got := effects.WhyConfounded(c); got != want {
		t.Errorf("got %q", got)
	}
}

func TestACommitIsCutShortInAChange(t *testing.T) {
	change := setup.Pair{Label: "Build", A: strings.Repeat("ab12", 10), B: strings.Repeat("cd34", 10)}
	if got := comparison.SettingChanges([]setup.Pair{change}); got != "Build ab12ab12 → cd34cd34" {
		t.Error(got)
	}
}

func TestAKindOfDoubtIsSaidOnce(t *testing.T) {
	doubted := func(a, b string) *comparison.Comparison {
		return &comparison.Comparison{Caveats: []diff.Caveat{{Kind: diff.SuspectsLeftOut, A: []string{a}, B: []string{b}}}}
	}
	got := comparison.Warnings(
		doubted("its repeats disagree, from 1.0 to 2.0 tok/s", "its repeats disagree, from 3.0 to 4.0 tok/s"),
		doubted("its repeats disagree, from 5.0 to 6.0 tok/s", "2 requests failed."),
	)
	want := "Suspect cells are left out: its repeats disagree, from 1.0 to 2.0 tok/s, and the like / 2 requests failed."
	if len(got) != 1 || got[0] != want {
		t.Errorf("got %q", got)
	}
}
