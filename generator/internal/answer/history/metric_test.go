package history_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/history"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

func TestHistoryFollowsTheRulesMetrics(t *testing.T) {
	ttft, both := []metric.Metric{metric.TTFT}, []metric.Metric{metric.Total, metric.TTFT}
	tests := []struct {
		name          string
		metrics       []metric.Metric
		speeds, waits []float64
		want          string
	}{
		{"a wait is not judged by default", nil, []float64{100, 100}, []float64{200, 300}, ""},
		{"a longer wait", ttft, []float64{100, 99}, []float64{200, 300}, "1: decode TTFT +50.0% over 2 cells"},
		{"a shorter wait", ttft, []float64{100, 100}, []float64{300, 200}, ""},
		{"a speed that is not judged", ttft, []float64{100, 50}, []float64{200, 200}, ""},
		{"both", both, []float64{100, 80}, []float64{200, 300}, "1: decode −20.0% over 2 cells, decode TTFT +50.0% over 2 cells"},
		{"a wait that creeps", ttft, []float64{100, 100, 100}, []float64{200, 208, 216}, "2: decode TTFT +8.0% over 2 cells since 0.0"},
		{"a wait that recovers", ttft, []float64{100, 100, 100}, []float64{200, 300, 202}, "1: decode TTFT +50.0% over 2 cells Recovered by 0.2."},
		{"a wait within its own scatter", ttft, []float64{100, 100, 100, 100, 100, 100, 100}, []float64{200, 224, 198, 222, 201, 225, 200}, ""},
	}
	for _, test := range tests {
		var runs []*run.Run
		for i, speed := range test.speeds {
			r := tuned(fmt.Sprint(i), fmt.Sprintf("a=1 engine.version=0.%d", i), speed, speed)
			for j := range r.Measurements {
				r.Measurements[j].TTFTMs = run.Of(test.waits[i])
			}
			runs = append(runs, r)
		}
		var got []string
		for _, r := range history.Find(runs, diff.Rules{Threshold: threshold, Metrics: test.metrics})[0].Regressions() {
			got = append(got, units.Join(" ", r.B.ID+":", history.Fall(r), history.Aftermath(r)))
		}
		if got := strings.Join(got, "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestAMixedStepNamesBothSides(t *testing.T) {
	runs := []*run.Run{answertest.Tuned("a", "a=1 engine.version=1", 100, 200), answertest.Tuned("b", "a=1 engine.version=2", 160, 120)}
	h := history.Find(runs, diff.Rules{Threshold: 5})[0]
	if got, want := history.StepNote(h, h.Entries[1]), "decode is faster at 1 request (by 60.0%) and slower at 2 requests (by 40.0%)"; got != want {
		t.Errorf("got %q", got)
	}
}
