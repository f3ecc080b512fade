package runpage

import (
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// totalOf is [metric.Total] as a phase shows it: decimals add nothing to a prefill
// speed in the hundreds.
func totalOf(phase run.Phase, r *run.Run, cells []*run.Measurement) metric.Metric {
	measure := metric.Total
	if phase == run.Prefill {
		slow := slices.ContainsFunc(cells, func(m *run.Measurement) bool { return metric.Total.Of(r, m).Or(100) < 100 })
		measure.Title, measure.Decimals = "Prefill speed", lists.OneIf(slow)
	}
	return measure
}

// perRequestOf is the speed per request or, where more cells recorded that, its mean.
func perRequestOf(cells []*run.Measurement) metric.Metric {
	medians := lists.Count(cells, func(m *run.Measurement) bool { return m.PerRequestTPS.Known() })
	if lists.Count(cells, func(m *run.Measurement) bool { return m.PerRequestMeanTPS.Known() }) > medians {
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

// mainMetrics returns those that the cells have of the figures that most readers
// want, of more and of the owner's. The rest are left to the table of all
// measurements. There is always one, which leads.
func mainMetrics(r *run.Run, phase run.Phase, cells []*run.Measurement, more ...metric.Metric) []metric.Metric {
	measured := func(m metric.Metric) bool { return m.Measured(r, cells) }
	usual := []metric.Metric{totalOf(phase, r, cells), perRequestOf(cells), metric.TTFT, metric.ITL}
	if !measured(metric.Total) {
		usual = append(usual, metric.Latency)
	}
	metrics := slices.DeleteFunc(slices.Concat(usual, more, metric.OwnOf(r)), func(m metric.Metric) bool { return !measured(m) })
	if len(metrics) > 0 {
		return metrics
	}
	if i := slices.IndexFunc(metric.All[:len(run.AllFigures)], measured); i >= 0 {
		return []metric.Metric{metric.All[i]}
	}
	return usual[:1]
}

// hasSpeed reports whether the cells lead with their total speed, as those that all failed do too.
func hasSpeed(r *run.Run, cells []*run.Measurement) bool {
	return metric.Total.Measured(r, cells) || !slices.ContainsFunc(cells, func(m *run.Measurement) bool { return m.Status.HasNumbers() })
}
