package runpage

import (
	"slices"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// totalOf is [metric.Total] as a phase shows it: decimals add nothing to a prefill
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

// perRequestOf is the speed per request or, where more cells recorded that, its mean.
func perRequestOf(cells []*run.Measurement) metric.Metric {
	lead := 0
	for _, m := range cells {
		if m.PerRequestTPS.Known() {
			lead++
		}
		if m.PerRequestMeanTPS.Known() {
			lead--
		}
	}
	if lead < 0 {
		return metric.PerRequestMean
	}
	return metric.PerRequest
}

// acceptanceOf is whichever figure of speculative decoding the cells have.
func acceptanceOf(r *run.Run, cells []*run.Measurement) metric.Metric {
	if metric.Acceptance.Measured(r, cells) {
		return metric.Acceptance
	}
	return metric.AcceptRate
}

// mainMetrics returns the total, and those that the cells have of the other
// figures that most readers want, of more and of the owner's. The rest are left
// to the table of all measurements.
func mainMetrics(r *run.Run, phase run.Phase, cells []*run.Measurement, more ...metric.Metric) []metric.Metric {
	metrics := []metric.Metric{totalOf(phase, r, cells)}
	for _, measure := range slices.Concat([]metric.Metric{perRequestOf(cells), metric.TTFT, metric.ITL}, more, metric.OwnOf(r)) {
		if measure.Measured(r, cells) {
			metrics = append(metrics, measure)
		}
	}
	return metrics
}
