package answertest

import (
	"fmt"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// parseCell reads "decode 0 1 100", which is a phase, a context, a load and a total, or a status in its place.
func parseCell(text string) run.Measurement {
	m := run.Measurement{Status: run.Valid}
	var total string
	fmt.Sscan(text, &m.Phase, &m.Context, &m.Concurrency, &total) //nolint:errcheck // A slip shows in the test's result.
	var v float64
	if _, err := fmt.Sscan(total, &v); err != nil {
		m.Status = run.Status(total)
	} else {
		m.TotalTPS = run.Of(v)
	}
	return m
}

// Measured returns a run with cells such as "decode 0 1 100".
func Measured(id, model, engine string, cells ...string) *run.Run {
	r := &run.Run{ID: id, Model: run.Model{Name: model}, Engine: run.Engine{Name: engine}, Hardware: run.Hardware{GPU: "NVIDIA GeForce RTX 3090"}}
	r.Measurements = lists.Mapped(cells, parseCell)
	return r
}

// Sample returns a few runs of two models, with a failure and two versions.
func Sample() []*run.Run {
	old := Measured("a-vllm-old", "Ant-8B", "vllm", "decode 0 1 80")
	old.Date, old.Engine.Version, old.Tags = "2026-01-05", "0.9.0", []string{"old", "slow"}
	current := Measured("a-vllm", "Ant-8B", "vLLM", "prefill 512 1 900", "decode 0 1 100", "decode 8192 1 50")
	current.Date, current.Engine.Version = "2026-02-01", "0.10.0"
	crashed := Measured("b-tgi", "Bee-14B", "tgi")
	crashed.FailedAttempts = []run.Attempt{{Reason: "out of memory"}}
	return []*run.Run{
		Measured("a-sgl", "org/Ant-8B", "sgl", "prefill 510 1 1000", "decode 0 1 104", "decode 8192 1 over_capacity"),
		Measured("a-tgi", "Ant-8B", "tgi", "decode 0 1 52"),
		current, old,
		Measured("b-sgl", "Bee-14B", "sglang", "decode 0 1 20"),
		crashed,
		Measured("b-vllm", "Bee-14B", "vllm", "decode 0 1 40"),
	}
}

// ManyRuns has runs with a load each, of so many models.
func ManyRuns(count, models int) []*run.Run {
	runs := make([]*run.Run, count)
	for i := range runs {
		runs[i] = Measured(fmt.Sprint("r", i), fmt.Sprint("M", i%models), "vllm", fmt.Sprint("decode 0 ", i+1, " 50"))
	}
	return runs
}
