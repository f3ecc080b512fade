package compare

import (
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// String returns the demand as a phrase: "8 users at 32K, 30 tok/s each".
func (d Demand) String() string {
	text := usersAt(d.Users, run.Key{Context: d.Context}) + ", " + units.Short(d.MinTPS) + " tok/s each"
	if d.MaxTTFTMs > 0 {
		text += ", first token within " + units.Short(d.MaxTTFTMs) + " ms"
	}
	return text
}

func usersAt(users int, k run.Key) string {
	row := units.Row(k)
	if row == "0" {
		row = "context 0"
	}
	return units.Count(users, "user") + " at " + row
}

// LoadLabel names one of [LoadCells]: "8 users at 32K", with the phase when that
// is not decode.
func LoadLabel(m *run.Measurement) string {
	if m.Phase == run.EndToEnd {
		return usersAt(m.Concurrency, m.Key) + " (end to end)"
	}
	return usersAt(m.Concurrency, m.Key)
}

// Answer sums up the candidates of [Pick] in one sentence.
func (d Demand) Answer(candidates []Candidate) string {
	meeting := 0
	for _, c := range candidates {
		if c.Fit == FitMeets {
			meeting++
		}
	}
	switch meeting {
	case 0:
		return "No setup is shown to serve " + d.String() + "."
	case 1:
		return "1 of " + units.Count(len(candidates), "setup") + " serves " + d.String() + "."
	}
	return units.Int(meeting) + " of " + units.Count(len(candidates), "setup") + " serve " + d.String() + "."
}

// Explain says in sentences why a candidate has its fit, and what to beware of.
func (d Demand) Explain(c Candidate) string {
	text := d.evidence(c)
	if c.MostUsers > 0 {
		text += " It serves " + units.Count(c.MostUsers, "user") + " within the limits."
	}
	if c.Fit == FitMeets && c.Cell.Cache != run.Cold && c.Prefill != nil && d.tooLate(c.Prefill) {
		text += " An uncached prompt of " + units.Tokens(c.Prefill.Context) + " takes " +
			units.Figure(c.Prefill.TTFTMs, 0, "ms") + ", which is over the TTFT limit."
	}
	return text
}

func (d Demand) evidence(c Candidate) string {
	if c.Cell == nil {
		return "Nothing comparable was measured."
	}
	cell := LoadLabel(c.Cell)
	if c.Basis != BasisExact {
		cell = "the " + string(c.Basis) + " cell " + cell
	}
	switch {
	case c.Fit == FitMeets:
		return "Measured with " + cell + "."
	case c.Fit == FitOverCapacity:
		return "The KV cache does not hold " + cell + "."
	case c.Cell.Status == run.Error:
		return "Failed with " + cell + reasonOf(c.Cell)
	case c.Fit == FitMisses:
		return d.shortfall(c.Cell) + " with " + cell + "."
	case c.Cell.Status == run.Suspect:
		return "The numbers for " + cell + " are suspect" + reasonOf(c.Cell)
	case d.outcome(c.Cell) == FitMeets:
		return "Passes only as far as " + cell + "."
	case d.outcome(c.Cell) == FitMisses:
		return d.shortfall(c.Cell) + " with " + cell + ", which does not settle this load."
	case !c.Cell.PerRequestTPS.Known():
		return "No speed per request was recorded for " + cell + "."
	}
	return "No TTFT was recorded for " + cell + "."
}

func (d Demand) shortfall(m *run.Measurement) string {
	switch {
	case d.tooSlow(m) && d.tooLate(m):
		return "Too slow, and the first token too late,"
	case d.tooSlow(m):
		return "Too slow"
	}
	return "The first token is too late"
}

// reasonOf ends a sentence with a cell's reason.
func reasonOf(m *run.Measurement) string {
	if m.Reason == "" {
		return "."
	}
	return ": " + strings.TrimSuffix(m.Reason, ".") + "."
}

// Advice says why the demanded cell is worth measuring on the candidate that
// [Demand.WorthMeasuring] chose.
func Advice(c *Candidate) string {
	switch c.Fit {
	case FitOverCapacity:
		return "Give " + c.Run.ID + " a larger KV cache, start it, and measure this load:"
	case FitMisses:
		return c.Run.ID + " comes nearest. Tune it, start it, and measure this load:"
	default:
		return c.Run.ID + " may serve this load. Start it and measure:"
	}
}

// Readings are a candidate's figures as a table shows them.
type Readings struct{ Speed, Headroom, TTFT, Prefill string }

// Readings returns the figures behind a candidate's fit. A cell that decides
// nothing shows none, since they could be taken for those of the demanded load.
func (c Candidate) Readings() Readings {
	r := Readings{units.Missing, units.Missing, units.Missing, units.Missing}
	if headroom, ok := c.Headroom.Get(); ok {
		r.Speed, r.Headroom = units.Figure(c.Cell.PerRequestTPS, 1, "tok/s"), units.Change(headroom)
		if r.TTFT = units.Figure(c.Cell.TTFTMs, 0, "ms"); c.Cell.TTFTMs.Known() && c.Cell.Cache != "" {
			r.TTFT += " " + string(c.Cell.Cache)
		}
	}
	if c.Prefill != nil {
		r.Prefill = units.Figure(c.Prefill.TTFTMs, 0, "ms") + " at " + units.Tokens(c.Prefill.Context)
	}
	return r
}

// PickNote says how to read the figures of [Readings].
const PickNote = "Headroom is the margin to the tighter limit. TTFT is that of the cell; with a warm prompt cache it mostly " +
	"excludes prefill. Cold prefill is the time that one uncached prompt takes."
