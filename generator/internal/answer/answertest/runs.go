package answertest

import (
	"slices"

	"pgregory.net/rapid"

	"benchsite/generator/internal/model/run"
)

func oneOf[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "") }

// Runs generates runs without an id.
func Runs() *rapid.Generator[*run.Run] {
	return rapid.Custom(func(t *rapid.T) *run.Run {
		r := &run.Run{
			Schema:   run.Schema,
			Date:     oneOf(t, "", "2026-01-02", "2026-03-04T05:06:07"),
			Model:    run.Model{Name: oneOf(t, "Small", "small", "Small", "<b>Large</b>", "")},
			Hardware: run.Hardware{GPU: oneOf(t, "RTX 3090", "NVIDIA GeForce RTX 3090", ""), PowerLimitW: run.Positive(oneOf(t, 0.0, 0, 0, 250, 350))},
			Engine:   run.Engine{Name: "vllm", Version: oneOf(t, "0.9", "v0.9", "0.9", "0.10")},
			Tool:     run.Tool{Name: oneOf(t, "one", "one", "one", "two")},
			Method:   run.Method{MaxOutput: oneOf(t, 0, 2048, 2048, 8192), KVBudget: oneOf(t, 0, 1<<18, 1<<19)},
		}
		if r.Model.Name != "" {
			r.Model.Repo = r.Tool.Name + "/" + r.Model.Name
		}
		for _, name := range []string{"eager", "image", "port", "seqs"} {
			if value := oneOf(t, "", "", "true", "8"); value != "" {
				r.Launch.Settings = append(r.Launch.Settings, run.Setting{Name: name, Value: value, Incidental: name == "port"})
				if name == "image" {
					r.Engine.Build = value
				}
			}
		}
		for range rapid.IntRange(1, 7).Draw(t, "rows") {
			addRow(t, r)
		}
		run.Sort(r.Measurements)
		return r
	})
}

func addRow(t *rapid.T, r *run.Run) {
	row := run.Measurement{
		Key:         run.Key{Phase: oneOf(t, run.Decode, run.Decode, run.EndToEnd, run.Prefill), Context: oneOf(t, 0, 8192, 8150, 7900)},
		MeanLengths: oneOf(t, false, false, true),
		Tool:        oneOf(t, "", "", "", "", "two"),
		Test:        run.Test{ReplyLength: oneOf(t, 0, 0, 0, 32, 128)},
		Cache:       oneOf(t, run.Warm, run.Warm, "", run.Cold),
	}
	loads := []run.Key{{Concurrency: 1}, {Concurrency: 4}, {Concurrency: 16}}
	switch row.Phase {
	case run.Prefill:
		row.CachedTokens, loads = oneOf(t, 0, 0, 4096), loads[:1]
	case run.EndToEnd:
		row.OutputLength, loads = oneOf(t, 128, 125, 1024), []run.Key{{Concurrency: 1}, {RequestRate: 0.5}, {}}
	case run.Decode:
	}
	for _, load := range loads {
		row.Concurrency, row.RequestRate = load.Concurrency, load.RequestRate
		taken := slices.ContainsFunc(r.Measurements, func(m run.Measurement) bool {
			return m.Key == row.Key && m.Tool == row.Tool && m.Test == row.Test
		})
		var repeats []run.Measurement
		for range oneOf(t, 1, 1, 1, 3, 0) {
			repeats = append(repeats, measure(t, row))
		}
		if !taken && len(repeats) > 0 {
			r.Measurements = append(r.Measurements, run.Combine(repeats))
		}
	}
}

func measure(t *rapid.T, m run.Measurement) run.Measurement {
	m.Status = oneOf(t, run.Valid, run.Valid, run.Valid, run.Valid, run.Valid, run.OverCapacity, run.Suspect, run.Error, run.NotRun)
	if m.Status == run.Suspect || m.Status == run.Error {
		m.Reason = "a <i>reason</i>"
	}
	if m.Status.HasNumbers() {
		// Quarters put many values exactly on a threshold or between two roundings.
		tps := oneOf(t, 1.0, 1, 1, 20, 0.0001) * float64(rapid.IntRange(340, 460).Draw(t, "tps")) / 4
		m.TotalTPS, m.PerRequestTPS = run.Of(tps), run.Of(tps/float64(max(1, m.Concurrency)))
		m.TTFTMs, m.ITLMs = run.Positive(oneOf(t, 30.5, 31.5, 0, 1200)), run.Positive(oneOf(t, 0, 12.25, 14))
		m.TotalTPSStddev = run.Positive(oneOf(t, 0, 0, 0, tps/25))
	}
	return m
}
