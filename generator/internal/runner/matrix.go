package runner

import (
	"cmp"
	"math"
	"slices"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/engine"
)

// promptAtDepth is the default length of what is read on top of a cached depth.
const promptAtDepth = 2 << 10

// fillMatrix settles the axes that the benchmark leaves open: as the saved cells
// have them, or else to fit the server.
func (s *session) fillMatrix(saved []run.Measurement) {
	var contexts, prefill, atDepth []config.Tokens
	var loads []int
	for _, cell := range saved {
		if cell.Phase == run.Decode {
			contexts, loads = append(contexts, config.Tokens(cell.Context)), append(loads, cell.Concurrency)
		} else if cell.CachedTokens > 0 {
			atDepth = append(atDepth, config.Tokens(cell.Context-cell.CachedTokens))
		}
	}
	switch {
	case len(s.Contexts) > 0:
		contexts, prefill = s.Contexts, s.Contexts
	case len(saved) == 0:
		contexts = fittingContexts(s.info())
		prefill = append([]config.Tokens{min(8<<10, slices.Max(contexts))}, contexts...)
	}
	if len(s.PrefillDepths) > 0 {
		prefill = listOr(atDepth, []config.Tokens{promptAtDepth})
	}
	s.Contexts = distinct(contexts)
	s.PrefillContexts = listOr(s.PrefillContexts, distinct(prefill), []config.Tokens{0})
	s.Concurrency = listOr(s.Concurrency, distinct(loads), fittingLoads(s.info()))
}

// fittingContexts returns the usual contexts or, where the server's limit cuts
// them short, the longest that leaves room for a reply and some below it.
func fittingContexts(server engine.Info) []config.Tokens {
	const fewest, shortest = 4, 256
	// 120K and a full reply are exactly the common limit of 128K.
	usual := []config.Tokens{0, 16 << 10, 32 << 10, 64 << 10, 120 << 10}
	limit := config.Tokens(min(cmp.Or(server.ContextLimit, math.MaxInt), cmp.Or(server.PromptLimit, math.MaxInt)))
	longest := min(limit-min(8<<10, limit/4), slices.Max(usual))
	if longest -= longest % shortest; longest > 4<<10 {
		longest -= longest % (1 << 10)
	}
	contexts := append(slices.DeleteFunc(usual, func(c config.Tokens) bool { return c >= longest }), longest)
	for c := config.Tokens(8 << 10); c >= shortest && len(contexts) < fewest; c /= 2 {
		if c < longest {
			contexts = append(contexts, c)
		}
	}
	return contexts
}

// fittingLoads doubles the requests up to the server's limit, as more could only queue.
func fittingLoads(server engine.Info) []int {
	most := min(128, cmp.Or(server.RequestLimit, math.MaxInt))
	var loads []int
	for load := 1; load < most; load *= 2 {
		loads = append(loads, load)
	}
	return append(loads, most)
}

// prefillKeys returns each prefill context on top of each depth, as llama-bench does.
func (s *session) prefillKeys() []run.Key {
	var keys []run.Key
	for _, depth := range listOr(s.PrefillDepths, []config.Tokens{0}) {
		for _, length := range s.PrefillContexts {
			if length > 0 {
				keys = append(keys, run.Key{Phase: run.Prefill, Context: int(depth + length), CachedTokens: int(depth), Concurrency: 1})
			}
		}
	}
	return keys
}

// listOr returns the first list that is not empty.
func listOr[T any](choices ...[]T) []T {
	for _, list := range choices {
		if len(list) > 0 {
			return list
		}
	}
	return nil
}

func distinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
