package querytest

import (
	"fmt"
	"math/rand/v2"

	"benchsite/generator/internal/model/run"
)

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// Runs returns n runs that share some dimensions and cells, with every status,
// ties, repeats, and names that would be markup.
func Runs(random *rand.Rand, n int) []*run.Run {
	runs := make([]*run.Run, n)
	for i := range runs {
		r := &run.Run{
			Schema: run.Schema, ID: fmt.Sprintf("r%02d", i),
			Date:     oneOf(random, "", "2026-01-05", "2026-02-01"),
			Label:    oneOf(random, "", "", "=1+1", "<b>x</b> | *y*"),
			Tags:     oneOf(random, nil, []string{"a"}, []string{"a", "b"}),
			Model:    run.Model{Name: oneOf(random, "Ant-8B", "Bee_14B", "Cat-70B")},
			Hardware: run.Hardware{GPU: oneOf(random, "RTX 3090", "H100"), GPUCount: oneOf(random, 1, 2)},
			Engine:   run.Engine{Name: oneOf(random, "vllm", "sglang"), Version: oneOf(random, "", "0.9.0", "0.10.0")},
			Settings: oneOf(random, nil, []run.Setting{{Name: "batch", Value: "8"}}, []run.Setting{{Name: "batch", Value: "128"}}),
		}
		if i%5 > 0 {
			r.Scores, r.Extra = map[string]float64{"gsm8k": float64(60+i*7%30) / 100}, []run.Fact{{Name: "Submitter", Value: []string{"north", "south"}[i%2]}}
		}
		r.OwnMetrics = []run.OwnMetric{{Name: "gsm8k", Better: "higher", Decimals: 2, IsScore: true}, {Name: "spare", Better: "lower"}}
		for _, key := range []run.Key{
			{Phase: run.Prefill, Context: 512, Concurrency: 1}, {Phase: run.Prefill, Context: 8704, CachedTokens: 8192, Concurrency: 1},
			{Phase: run.Decode, Concurrency: 1}, {Phase: run.Decode, Concurrency: 4}, {Phase: run.Decode, Context: 8192, Concurrency: 1},
			{Phase: run.EndToEnd, Context: 1000, OutputLength: 100, RequestRate: 0.5},
		} {
			if key.Context == 0 && key.Concurrency == 1 || random.IntN(4) > 0 {
				r.Measurements = append(r.Measurements, measure(random, key))
			}
		}
		for j := range r.Measurements {
			if m := &r.Measurements[j]; m.Status.HasNumbers() {
				m.OwnFigures = map[string]float64{"spare": float64((i+3*j)%5 - 2)}
			}
		}
		if random.IntN(6) == 0 {
			r.FailedAttempts = []run.Attempt{{Reason: "out of memory"}}
		}
		runs[i] = r
	}
	return runs
}

func measure(random *rand.Rand, key run.Key) run.Measurement {
	m := run.Measurement{Key: key, Status: oneOf(random, run.Valid, run.Valid, run.Valid, run.Valid, run.Valid, run.Suspect, run.Error, run.OverCapacity)}
	if m.Status != run.Valid {
		m.Reason = "a reason"
	}
	if m.Status.HasNumbers() {
		m.TotalTPS = run.Of(oneOf(random, 100, 105, 50+200*random.Float64(), 1000*random.Float64()+1))
		m.TTFTMs = oneOf(random, run.Number{}, run.Of(10+500*random.Float64()))
		m.TotalTPSStddev = oneOf(random, run.Number{}, run.Number{}, run.Of(10*random.Float64()))
	}
	return m
}

// Axes returns dimensions for rows and for columns, none of them twice.
func Axes(random *rand.Rand) (rows, columns []string) {
	names := []string{"model", "engine", "hardware", "version", "label", "batch", "date", "run", "phase", "context", "depth", "load", "cell"}
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	down := 1 + random.IntN(2)
	return names[:down], names[down : down+1+random.IntN(2)]
}

// Filters returns a few words that filter the runs of [Runs].
func Filters(random *rand.Rand) (words []string) {
	for _, choices := range [][]string{
		{"phase=decode", "phase=prefill", "phase!=end_to_end"},
		{"context=0", "depth=8k", "context=1..64k", "load=1", "load=1,4"},
		{"model=ant*", "model=bee-14b,Cat-70B", "engine=VLLM", "gpu=RTX 3090", "tag=b", "batch=8..64", "version=0.10.0..", "date=2026-01.."},
	} {
		if random.IntN(3) > 0 {
			words = append(words, oneOf(random, choices...))
		}
	}
	return words
}

// Options returns a few of the words that are neither an axis nor a filter.
func Options(random *rand.Rand) (words []string) {
	for _, choices := range [][]string{
		{"keep=best", "keep=latest"},
		{"metric=ttft_ms", "metric=total_tps,ttft_ms", "metric=per_gpu_tps"},
		{"sort=best", "sort=-best", "relative=vllm", "title=A *title*"},
	} {
		if random.IntN(3) == 0 {
			words = append(words, oneOf(random, choices...))
		}
	}
	return words
}

// OwnWords returns a query that has metrics as an axis or a filter, scores, or facts.
func OwnWords(random *rand.Rand) (words []string) {
	words = oneOf(random,
		[]string{"rows=metric", "columns=engine"}, []string{"rows=model,metric", "columns=hardware", "relative=H100"},
		[]string{"rows=model", "columns=metric"}, []string{"rows=params_b", "columns=engine,metric", "sort=best"},
		[]string{"rows=Submitter", "columns=engine"}, []string{"rows=run"}, []string{"columns=model"})
	for _, choices := range [][]string{
		{"metric=gsm8k", "metric=spare", "metric=total_tps,ttft_ms", "metric=ttft_ms,gsm8k"},
		{"keep=best", "keep=latest"},
		{"ttft_ms=..300", "gsm8k=0.7..", "total_tps!=100..105", "params_b=10.."},
		{"show=params_b,Submitter,gsm8k", "show=version,load"},
		{"context=0"},
	} {
		if random.IntN(3) > 0 {
			words = append(words, oneOf(random, choices...))
		}
	}
	return words
}
