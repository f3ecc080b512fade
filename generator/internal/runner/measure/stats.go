package measure

import (
	"slices"
	"time"

	"benchsite/generator/internal/model/run"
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

// tails returns those of p90, p95 and p99 that there are enough sorted values for.
func tails(values []float64) (p90, p95, p99 run.Number) {
	return run.Percentile(values, 90), run.Percentile(values, 95), run.Percentile(values, 99)
}

// highest returns the last of sorted values.
func highest(values []float64) run.Number {
	if len(values) == 0 {
		return run.Number{}
	}
	return run.Of(values[len(values)-1])
}

func mean(values []float64) run.Number {
	total := 0.0
	for _, v := range values {
		total += v
	}
	return run.Of(total / float64(len(values)))
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func ttftMs(r chat.Reply) run.Number {
	if r.First.IsZero() {
		return run.Number{}
	}
	return run.Of(milliseconds(r.First.Sub(r.Sent)))
}

func promptTokens(r chat.Reply) run.Number { return run.Positive(float64(r.PromptTokens)) }

func cachedTokens(r chat.Reply) run.Number {
	if !r.ReportsCache {
		return run.Number{}
	}
	return run.Of(float64(r.CachedTokens))
}
