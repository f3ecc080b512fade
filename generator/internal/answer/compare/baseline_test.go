package compare

import (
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
