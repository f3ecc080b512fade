package phrase

import (
	"cmp"
	"strings"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Phase names a phase within a sentence.
func Phase(phase run.Phase) string { return strings.ToLower(phase.Label()) }

// Lengths names the lengths of a cell so that they can follow "at": "16K", "context 0".
// An end-to-end cell without any did not record them, and so is not at context 0.
func Lengths(k run.Key) string {
	if k.Context == 0 && k.OutputLength == 0 && k.Phase != run.EndToEnd {
		return "context 0"
	}
	return units.Row(k)
}

// Day returns a run's date without the time.
func Day(r *run.Run) string {
	day, _, _ := strings.Cut(r.Date, "T")
	return day
}

// Reading writes a cell's value for a metric or, when it has none, why.
func Reading(r *run.Run, cell *run.Measurement, m metric.Metric) string {
	if cell == nil {
		return units.Missing
	}
	if !cell.Status.HasNumbers() {
		return strings.ToLower(cell.Status.Label())
	}
	return Figure(m.Of(r, cell), cell.Phase, m.Decimals)
}

// Figure writes a value. Decimals add nothing to a prefill's in the hundreds.
func Figure(value run.Number, phase run.Phase, decimals int) string {
	if phase == run.Prefill && value.Or(0) >= 100 {
		decimals = 0
	}
	return units.Figure(value, decimals, "")
}

// Cause returns a reason that a tool gave, as part of a sentence.
func Cause(reason string) string { return cmp.Or(strings.TrimSuffix(reason, "."), NoReason) }

// AttemptReason returns why the first of a run's failed attempts failed, or "".
func AttemptReason(r *run.Run) string {
	if len(r.FailedAttempts) == 0 {
		return ""
	}
	return Cause(r.FailedAttempts[0].Reason)
}

// NoReason stands in for the reason of a failure that has none.
const NoReason = "no reason given"

// EngineLine returns the engine, its version and the quantization, as known.
func EngineLine(r *run.Run) string {
	return units.Join(" · ", r.Engine.Name, r.Engine.Version, r.Engine.Quantization)
}
