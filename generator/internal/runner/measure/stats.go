package measure

import (
	"slices"
	"time"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/runner/chat"
)

// sorted returns, in rising order, a figure of those items that have it.
func sorted[T any](items []T, figure func(T) run.Number) []float64 {
	var values []float64
	for _, item := range items {
		if v, ok := figure(item).Get(); ok {
			values = append(values, v)
		}
	}
	slices.Sort(values)
	return values
}

func median[T any](items []T, figure func(T) run.Number) run.Number {
	return run.Median(sorted(items, figure))
}

// percentile interpolates at rank (n-1) × share of sorted values.
func percentile(values []float64, share float64) run.Number {
	if len(values) == 0 {
		return run.Number{}
	}
	rank := float64(len(values)-1) * share
	low := int(rank)
	high := min(low+1, len(values)-1)
	return run.Of(values[low] + (values[high]-values[low])*(rank-float64(low)))
}

func mean(values []float64) run.Number {
	total := 0.0
	for _, v := range values {
		total += v
	}
	return run.Of(total / float64(len(values)))
}

func ttftMs(r chat.Reply) run.Number {
	if r.First.IsZero() {
		return run.Number{}
	}
	return run.Of(float64(r.First.Sub(r.Sent)) / float64(time.Millisecond))
}

func promptTokens(r chat.Reply) run.Number { return run.Positive(float64(r.PromptTokens)) }

func cachedTokens(r chat.Reply) run.Number {
	if !r.ReportsCache {
		return run.Number{}
	}
	return run.Of(float64(r.CachedTokens))
}
