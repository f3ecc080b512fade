package diff

import (
	"maps"
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestABaselineIsOfTheSameEngineIfItCanBe(t *testing.T) {
	var runs []*run.Run
	for i, engine := range []string{"vllm", "sglang", "vllm"} {
		r := runAtSpeeds(100)
		r.Date, r.Model.Name, r.Engine.Name = "2026-01-0"+"123"[i:i+1], "Small", engine
		runs = append(runs, r)
	}
	baselines, rivals := Predecessors(runs)
	if baselines[runs[1]] != runs[0] || baselines[runs[2]] != runs[0] || rivals[runs[2]] != runs[1] || len(rivals) != 1 {
		t.Errorf("baselines %v and rivals %v of %v", baselines, rivals, runs)
	}
}

func TestBaselines(t *testing.T) {
	on := func(date, gpu string) *run.Run {
		r := runAtSpeeds(1)
		r.Date, r.Model.Name, r.Hardware.GPU = date, "m", gpu
		return r
	}
	runs := []*run.Run{
		on("2026-03-01T23:00:00-05:00", "RTX 3090"), on("2026-03-02T01:00:00", "NVIDIA GeForce RTX 3090"), on("2026-01-01", "rtx 3090"),
		on("2026-02-01", "RTX 3090 Ti"), on("", "RTX 3090"), on("2026-04-01", "RTX 3090"), on("2026-02-15", "RTX 3090"),
	}
	for i, r := range runs {
		r.ID = string(rune('a' + i))
	}
	runs[5].Baseline = "d"
	runs[6].Measurements[0].Context = 4096
	got := map[string]string{}
	baselines, _ := Predecessors(runs)
	for r, baseline := range baselines {
		got[r.ID] = baseline.ID
	}
	if want := map[string]string{"b": "c", "a": "b", "f": "d"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
