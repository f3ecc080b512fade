package metric

import (
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// derived lists the metrics that are worked out from a cell and its run.
var derived = []Metric{
	{
		Name: "per_gpu_tps", Slug: "per-gpu", Label: "Per GPU", Title: "Total speed per GPU",
		Unit: "tok/s", Decimals: 1, Better: Higher, of: perGPU, followsTotal: true,
	},
	{
		Name: "tokens_per_joule", Slug: "energy", Label: "Tokens per joule", Title: "Tokens per joule of measured GPU power",
		Unit: "tok/J", Decimals: 3, Better: Higher, of: tokensPerJoule, followsTotal: true,
	},
	{
		Name: "price_per_million", Slug: "price", Label: "Price", Title: "Price per million output tokens at the machine's hourly price",
		Unit: "$", Decimals: 2, Better: Lower, of: pricePerMillion, followsTotal: true,
	},
	{
		Name: "request_rate", Slug: "request-rate", Label: "Offered rate", Title: "Requests offered a second",
		Unit: "req/s", Decimals: 2, Better: Higher,
		of: func(_ *run.Run, m *run.Measurement) run.Number { return run.Positive(m.RequestRate) },
	},
}

// perGPU is missing unless the run says how many GPUs it used.
func perGPU(r *run.Run, m *run.Measurement) run.Number {
	return m.TotalTPS.Over(run.Of(float64(setup.GPUCount(r))))
}

// tokensPerJoule returns a cell's total speed over the power that its GPUs were
// measured to draw. It counts prompt tokens in prefill and output tokens
// elsewhere. It is missing without a measurement: a power limit is not one.
func tokensPerJoule(_ *run.Run, m *run.Measurement) run.Number {
	return m.TotalTPS.Over(run.Positive(m.PowerW.Or(0)))
}

// EnergyNote says what [Energy] divides by what in a phase.
func EnergyNote(phase run.Phase) string {
	tokens := "output"
	if phase == run.Prefill {
		tokens = "prompt"
	}
	return "Tokens per joule is " + tokens + " tokens over the energy that the GPUs were measured to draw; the rest of the machine is not counted."
}

// pricePerMillion returns what a million output tokens cost on a machine that
// is kept at a cell's load. It is missing for prefill, which has no output.
func pricePerMillion(r *run.Run, m *run.Measurement) run.Number {
	if m.Phase == run.Prefill || r.Hardware.PricePerHour.Or(-1) < 0 {
		return run.Number{}
	}
	const secondsPerHour, million = 3600, 1e6
	millionsPerHour := run.Positive(m.TotalTPS.Or(0) * secondsPerHour / million)
	return r.Hardware.PricePerHour.Over(millionsPerHour)
}

// PriceNote says what [Price] divides by what in a phase.
func PriceNote(phase run.Phase) string {
	const note = "Price is the machine's price per hour over the millions of output tokens that it makes in an hour at this load"
	if phase == run.Decode {
		return note + "; time spent on prompts is not counted."
	}
	return note + ", time spent on prompts included."
}
