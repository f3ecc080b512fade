package measure

import (
	"context"
	"math"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/host"
)

const (
	// heavyShare of the processors, in other hands, slows a model that runs on them.
	heavyShare = 0.25
	// workingCores is the least that an engine at work uses. A process that uses
	// less only passes requests on, and its engine would count as another program.
	workingCores = 0.2
)

// watchCPU returns a function that records what other programs have used of the
// processors since.
func (b *Bench) watchCPU(ctx context.Context) func(*Result) {
	if b.CPU == nil {
		return func(*Result) {}
	}
	before, began := b.CPU(ctx)
	return func(result *Result) {
		if after, ended := b.CPU(ctx); began && ended {
			result.OtherCPUShare = othersShare(before, after)
		}
		if share := result.OtherCPUShare.Or(0); b.OnCPU && share >= heavyShare {
			result.doubt("other programs used %.0f%% of the processors, and no GPU was seen in use", 100*share)
		}
	}
}

func othersShare(before, after host.CPUTimes) run.Number {
	total, server := after.Total-before.Total, after.Server-before.Server
	// The system counts in ticks, which are too coarse for less than a second.
	if seconds := total / float64(after.Processors); seconds < 1 || server < workingCores*seconds {
		return run.Number{}
	}
	others := after.Busy - before.Busy - server - (after.Own - before.Own)
	return run.Of(math.Round(100*max(0, others)/total) / 100)
}
