package diff

import (
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

func TestNamesDecideWhoCanRegress(t *testing.T) {
	for _, tt := range []struct {
		a, b string
		want Outcome
	}{
		{"acme awq", "zeta awq", OutcomeBehind},
		{"fp8 v0.9.1", "fp8 v0.10.0rc1", OutcomeRegression},
		{"fp8_20260101-101500", "fp8_20260101-101530", OutcomeRunsDiffer},
		{"", "", OutcomeRunsDiffer},
	} {
		a, b := runAtSpeeds(100), runAtSpeeds(80)
		a.ID, a.Variant, b.Variant, a.Engine.Name, b.Engine.Name = "a", tt.a, tt.b, "vllm", "vllm"
		d := New(a, b, 5)
		if got := heading(a, b); got != tt.want {
			t.Errorf("%q to %q: got %s, want %s", tt.a, tt.b, got, tt.want)
		}
		if d.Relate(Request{Gate: true}); !d.Regressed() {
			t.Errorf("%q to %q passes a gate", tt.a, tt.b)
		}
		if b.Baseline = "a"; heading(a, b) != OutcomeRegression {
			t.Errorf("%q to %q: %s against a stated baseline", tt.a, tt.b, heading(a, b))
		}
	}
}

func TestZeroIsAFigure(t *testing.T) {
	accepting := func(rate float64) *run.Run {
		r := runAtSpeeds(100, 100)
		r.Measurements[0].AcceptRate, r.Measurements[1].AcceptRate = run.Of(rate), run.Of(rate)
		return r
	}
	rules := Rules{Threshold: 5, Metrics: []metric.Metric{metric.AcceptRate}}
	for want, rates := range map[string][2]float64{"falls from 80": {0.8, 0}, "rises from 0": {0, 0.8}, "is level (0.0%)": {0, 0}} {
		d := rules.Diff(accepting(rates[0]), accepting(rates[1]))
		if d.Regression != (rates[0] > 0) || !strings.Contains(Sentence(d), "accepted "+want) {
			t.Errorf("%v: regression is %t: %s", rates, d.Regression, Sentence(d))
		}
	}
}

func TestAPhaseWithoutAVerdictIsNotPassedOver(t *testing.T) {
	prefill := edited(decodeAt(8192, 1, 900), func(m *run.Measurement) { m.Phase = run.Prefill })
	d := New(runWith(prefill, decodeAt(0, 1, 100)), runWith(inStatus(prefill, run.Suspect), decodeAt(0, 1, 130)), 5)
	if d.Outcome() != OutcomePartial || !strings.HasSuffix(Sentence(d), "; prefill could not be judged.") {
		t.Errorf("%s: %s", Label(d), Sentence(d))
	}
}

func TestNamedWorkloadsAreNotCompared(t *testing.T) {
	named := func(name string) *run.Run {
		return runWith(edited(decodeAt(0, 1, 100), func(m *run.Measurement) { m.Workload, m.StatedWorkload = name, true }))
	}
	if d := New(named("chat"), named("agent"), 5); d.Comparable() || !strings.Contains(strings.Join(Warnings(d), " "), "chat in A, agent in B") {
		t.Errorf("%s: %q", Label(d), Warnings(d))
	}
}

func TestAContextIsSlowerOnlyIfMostOfItsCellsAre(t *testing.T) {
	grid := func(rows ...[]float64) *run.Run {
		var cells []run.Measurement
		for i, row := range rows {
			for j, speed := range row {
				cells = append(cells, decodeAt(i<<15, j+1, speed))
			}
		}
		return runWith(cells...)
	}
	level := []float64{100, 100, 100}
	got := Sentence(New(grid(level, level, level), grid([]float64{150, 150, 150}, []float64{150, 100, 60}, []float64{60, 60, 60}), 5))
	if !strings.Contains(got, "faster at context 0 (") || !strings.Contains(got, "slower at context 64K") {
		t.Error(got)
	}
}

func TestSwappingMirrorsTheHeading(t *testing.T) {
	mirror := map[Outcome]Outcome{
		OutcomeAhead: OutcomeBehind, OutcomeBehind: OutcomeAhead, OutcomeLongerWaits: OutcomeShorterWaits, OutcomeShorterWaits: OutcomeLongerWaits,
	}
	for seed := range 300 {
		a, b := answertest.Runs().Example(seed), answertest.Runs().Example(seed+1)
		a.Label, b.Label = "one", "other"
		there, back := heading(a, b), heading(b, a)
		if want, turns := mirror[there]; turns && back != want || !turns && back != there {
			t.Errorf("seed %d: %s one way and %s the other", seed, there, back)
		}
	}
}

// heading returns the outcome that heads a pair's page in a site.
func heading(a, b *run.Run) Outcome { return Rules{Threshold: 5}.Diff(a, b).Outcome() }
