package compare

import "benchsite/generator/internal/run"

// TokensPerJoule returns a cell's total speed over the power that its GPUs were
// measured to draw. It counts prompt tokens in prefill and output tokens
// elsewhere. It is missing without a measurement: a power limit is not one.
func TokensPerJoule(m *run.Measurement) run.Number {
	if !m.Status.HasNumbers() {
		return run.Number{}
	}
	return m.TotalTPS.Over(run.Positive(m.PowerW.Or(0)))
}

// TokensPerJouleNote says what [TokensPerJoule] divides by what in a phase.
func TokensPerJouleNote(phase run.Phase) string {
	tokens := "output"
	if phase == run.Prefill {
		tokens = "prompt"
	}
	return "Tokens per joule is " + tokens + " tokens over the energy that the GPUs were measured to draw; the rest of the machine is not counted."
}

// PricePerMillion returns what a million output tokens cost on a machine that
// is kept at a cell's load. It is missing for prefill, which has no output.
func PricePerMillion(r *run.Run, m *run.Measurement) run.Number {
	if m.Phase == run.Prefill || !m.Status.HasNumbers() || r.Hardware.PricePerHour.Or(-1) < 0 {
		return run.Number{}
	}
	const secondsPerHour, million = 3600, 1e6
	millionsPerHour := run.Positive(m.TotalTPS.Or(0) * secondsPerHour / million)
	return r.Hardware.PricePerHour.Over(millionsPerHour)
}

// PricePerMillionNote says what [PricePerMillion] divides by what in a phase.
func PricePerMillionNote(phase run.Phase) string {
	const note = "Price is the machine's price per hour over the millions of output tokens that it makes in an hour at this load"
	if phase == run.Decode {
		return note + "; time spent on prompts is not counted."
	}
	return note + ", time spent on prompts included."
}
