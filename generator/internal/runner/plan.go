package runner

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"benchsite/generator/internal/config"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/progress"
	"benchsite/generator/internal/units"
)

// A plan is every cell of a run, and the measurements that they still need.
type plan struct {
	cells []run.Measurement
	steps []step
}

// A step is one measurement of a cell.
type step struct {
	run.Key
	repeat int // from 0
}

// plan adds the benchmark's cells to the saved ones. Repeats are whole passes
// over the matrix, so that they show drift as well as jitter.
func (s *session) plan(saved []run.Measurement) plan {
	p := plan{cells: slices.Clone(saved)}
	for _, key := range keys(&s.Benchmark) {
		if !slices.ContainsFunc(p.cells, func(m run.Measurement) bool { return m.Key == key }) {
			p.cells = append(p.cells, planned(key, s.info(), int(s.MaxTokens)))
		}
	}
	run.Sort(p.cells)
	var retries []step
	for repeat := range s.Repeats {
		for _, cell := range p.cells {
			switch {
			case cell.Status == run.Error && s.Mode == Resume:
				retries = append(retries, step{cell.Key, repeat})
			case cell.Status != run.OverCapacity && timesMeasured(cell) <= repeat:
				p.steps = append(p.steps, step{cell.Key, repeat})
			}
		}
	}
	// A cell that brought the server down may do so again, so it goes last.
	p.steps = append(p.steps, retries...)
	return p
}

func timesMeasured(cell run.Measurement) int {
	if cell.Status == run.NotRun {
		return 0
	}
	return max(1, len(cell.Repeats))
}

func keys(b *config.Benchmark) []run.Key {
	var keys []run.Key
	for _, context := range b.PrefillContexts {
		if context > 0 {
			keys = append(keys, run.Key{Phase: run.Prefill, Context: int(context), Concurrency: 1})
		}
	}
	for _, context := range b.Contexts {
		for _, streams := range b.Concurrency {
			keys = append(keys, run.Key{Phase: run.Decode, Context: int(context), Concurrency: streams})
		}
	}
	return keys
}

// planned returns a cell that is yet to be measured, or cannot fit. Each
// request is charged its whole prompt and reply, as if it shared nothing.
func planned(key run.Key, server engine.Info, maxTokens int) run.Measurement {
	const shortestReply = 64
	overCapacity := func(format string, args ...any) run.Measurement {
		return run.Measurement{Key: key, Status: run.OverCapacity, Reason: fmt.Sprintf(format, args...)}
	}
	if key.Phase == run.Prefill {
		maxTokens = 1
	}
	if limit := server.ContextLimit; limit > 0 && key.Context+min(maxTokens, shortestReply)+key.Context/200 > limit {
		return overCapacity("the server's context limit of %s tokens leaves no room for a reply", units.Int(limit))
	}
	each := min(key.Context+maxTokens, cmp.Or(server.ContextLimit, math.MaxInt))
	// Without a prompt only replies take room. They seldom grow to their cap
	// within a window, and those that wait beyond the request limit take none.
	tried := key.Context == 0 && server.RequestLimit > 0 &&
		(key.Concurrency <= server.RequestLimit || server.RequestLimit*each <= server.KVBudget)
	if need := key.Concurrency * each; server.KVBudget > 0 && need > server.KVBudget && !tried {
		return overCapacity("needs %s tokens of KV cache, and the server has %s", units.Int(need), units.Int(server.KVBudget))
	}
	return run.Measurement{Key: key, Status: run.NotRun, Reason: "the run ended before this cell"}
}

func (s *session) estimates(steps []step) []progress.Step {
	estimates := make([]progress.Step, len(steps))
	for i, step := range steps {
		estimates[i] = progress.Step{Key: step.Key, Estimate: s.settings().Estimate(step.Key)}
	}
	return estimates
}
