package metric

import (
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestTiedGoesByTheWorseFigure(t *testing.T) {
	for _, tt := range []struct {
		metric Metric
		a, b   Sample
		want   bool
	}{
		{Total, Sample{Value: 100}, Sample{Value: 95.2}, true},
		{Total, Sample{Value: 100}, Sample{Value: 94.9}, false},
		{TTFT, Sample{Value: 105}, Sample{Value: 100}, true},
		{TTFT, Sample{Value: 105.1}, Sample{Value: 100}, false},
		{Total, Sample{100, run.Of(12)}, Sample{Value: 90}, true},
		{Total, Sample{100, run.Of(11)}, Sample{90, run.Of(11)}, false},
		{TTFT, Sample{}, Sample{Value: 1}, false},
	} {
		if tt.metric.Tied(tt.a, tt.b, 5) != tt.want || tt.metric.Tied(tt.b, tt.a, 5) != tt.want {
			t.Errorf("%s of %v and %v: want %v both ways", tt.metric.Name, tt.a.Value, tt.b.Value, tt.want)
		}
	}
	if got := (Sample{}).Against(Sample{}, 5); got != Level {
		t.Errorf("zero stands at %v against zero", got)
	}
}

func TestStandingFollowsTheShownGap(t *testing.T) {
	for _, tt := range []struct {
		value, noise float64
		want         Standing
	}{
		{95.2, 0, Level}, {94.96, 0, Level}, {94.9, 0, Behind}, {105, 0, Level}, {105.1, 0, Behind},
		{90, 30, Level}, {89.9, 30, TooNoisy}, {110.1, 30, TooNoisy}, {78, 30, TooNoisy}, {78, 20, Behind},
	} {
		if got := (Sample{tt.value, run.Of(tt.noise)}).Against(Sample{Value: 100}, 5); got != tt.want {
			t.Errorf("%v with noise %v stands at %v, want %v", tt.value, tt.noise, got, tt.want)
		}
	}
}
