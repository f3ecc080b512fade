package diff

import (
	"slices"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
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

// New compares b with a, its baseline, by total speed.
func New(a, b *run.Run, threshold float64) *Difference {
	return Rules{Threshold: threshold}.Between(setup.Of(a), setup.Of(b))
}

func TestJudge(t *testing.T) {
	at := func(tps float64) run.Measurement { return decodeAt(0, 1, tps) }
	deviating := edited(at(100), func(m *run.Measurement) { m.TotalTPSStddev = run.Of(6) })
	tests := []struct {
		name string
		a, b run.Measurement
		want match.Verdict
	}{
		{"exactly the threshold", at(100), at(95), match.Same},
		{"past the threshold", at(100), at(94.9), match.Slower},
		{"a fall that a table ties", at(100), at(95.2), match.Same},
		{"the worse is set against the better", at(95), at(100), match.Same},
		{"a rise past the threshold", at(94.9), at(100), match.Faster},
		{"within the noise of A", repeatsOf(90, 100, 110), at(120), match.Same},
		{"within the noise of B", at(120), repeatsOf(90, 100, 110), match.Same},
		{"past the noise", repeatsOf(90, 100, 110), at(123), match.Faster},
		{"quiet repeats leave the threshold", repeatsOf(100, 100.1), at(104), match.Same},
		{"within a tool's own deviation", deviating, at(111), match.Same},
		{"past a tool's own deviation", deviating, at(113), match.Faster},
		{"no longer fits", at(100), inStatus(at(1), run.OverCapacity), match.Lost},
		{"no longer fails", inStatus(at(1), run.Error), at(100), match.Gained},
		{"skipped is not lost", at(100), inStatus(at(1), run.NotRun), match.Incomparable},
		{"suspect has no verdict", at(100), inStatus(at(10), run.Suspect), match.Incomparable},
		{"suspect cannot be lost", inStatus(at(10), run.Suspect), inStatus(at(1), run.Error), match.Incomparable},
		{"zero is a figure", at(0), at(100), match.Faster},
	}
	for _, tt := range tests {
		if got := match.Judge(nil, nil, &tt.a, &tt.b, &metric.Total, 5).Verdict; got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestLowerLatencyIsFaster(t *testing.T) {
	a := edited(decodeAt(0, 1, 1), func(m *run.Measurement) { m.TTFTMs = run.Of(200) })
	b := edited(a, func(m *run.Measurement) { m.TTFTMs = run.Of(100) })
	if got := match.Judge(nil, nil, &a, &b, &metric.TTFT, 5); got.Verdict != match.Faster || got.Percent != run.Of(-50) {
		t.Errorf("got %+v", got)
	}
}

func TestSummaryIsAGeometricMeanPerPhase(t *testing.T) {
	prefill := func(tps float64) run.Measurement {
		return edited(decodeAt(8192, 1, tps), func(m *run.Measurement) { m.Phase = run.Prefill })
	}
	a := runWith(prefill(1000), decodeAt(0, 1, 10), decodeAt(0, 2, 1000), decodeAt(0, 4, 5))
	b := runWith(prefill(500), decodeAt(0, 1, 80), decodeAt(0, 2, 500), inStatus(decodeAt(0, 4, 999), run.Suspect))
	got := lists.Mapped(New(a, b, 5).Totals, func(t Trend) Summary { return t.Summary })
	want := []Summary{{run.Prefill, 1, -50, match.Slower, false}, {run.Decode, 2, 100, match.Faster, true}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkDiff(b *testing.B) {
	var cells []run.Measurement
	for context := range 6 {
		for load := range 8 {
			cells = append(cells, decodeAt(context<<14, 1<<load, 100))
		}
	}
	r := runWith(cells...)
	r.Model.Name, r.Hardware.GPU, r.Engine.Name = "Qwen/Qwen3-32B", "NVIDIA GeForce RTX 3090", "vllm"
	r.Launch = launchOf("a=1", "b=2", "c=3", "d=4", "e=5").Launch
	for b.Loop() {
		New(r, r, 5)
	}
}
