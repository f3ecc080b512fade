package view

import (
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
)

// totalOf is [Total] as a phase shows it: decimals add nothing to a prefill
// speed in the hundreds.
func totalOf(phase run.Phase, r *run.Run, cells []*run.Measurement) metric.Metric {
	measure := metric.Total
	if phase != run.Prefill {
		return measure
	}
	measure.Title, measure.Decimals = "Prefill speed", 0
	for _, m := range cells {
		if v, ok := measure.Of(r, m).Get(); ok && v < 100 {
			measure.Decimals = 1
		}
	}
	return measure
}
