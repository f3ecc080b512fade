package view

import (
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// A Metric is one way to read a cell. Unlike a [compare.Metric] it may be worked
// out from several figures, or from the run, and no verdict rests on it.
type Metric struct {
	Name     string // in URLs and embeds
	Label    string // on a switch
	Title    string // over a chart or a matrix
	Unit     string
	Decimals int
	// LowerIsBetter is set for times and prices.
	LowerIsBetter bool
	Of            func(*run.Run, *run.Measurement) run.Number
}

// The metrics that pages offer.
var (
	Total      = shown(compare.Total, "total", "Total speed")
	PerRequest = shown(compare.PerRequest, "per-request", "Speed per request")
	TTFT       = shown(compare.TTFT, "ttft", "Time to first token")
	ITL        = shown(compare.ITL, "itl", "Time between tokens")

	Latency = Metric{
		Name: "latency", Label: "Request time", Title: "Time for a whole request", Unit: "ms", LowerIsBetter: true,
		Of: func(_ *run.Run, m *run.Measurement) run.Number { return m.LatencyMs },
	}
	Power = Metric{
		Name: "power", Label: "Power", Title: "GPU power drawn", Unit: "W", LowerIsBetter: true,
		Of: func(_ *run.Run, m *run.Measurement) run.Number { return m.PowerW },
	}
	Acceptance = Metric{
		Name: "acceptance", Label: "Acceptance", Title: "Speculative acceptance", Unit: "tokens a step", Decimals: 2,
		Of: func(_ *run.Run, m *run.Measurement) run.Number { return m.AcceptLength },
	}
	AcceptRate = Metric{
		Name: "accept-rate", Label: "Drafts accepted", Title: "Drafted tokens accepted", Unit: "%", Decimals: 1,
		Of: func(_ *run.Run, m *run.Measurement) run.Number { return m.AcceptRate.Times(100) },
	}
	Energy = Metric{
		Name: "energy", Label: "Tokens per joule", Title: "Tokens per joule of measured GPU power", Unit: "tok/J", Decimals: 3,
		Of: func(_ *run.Run, m *run.Measurement) run.Number { return compare.TokensPerJoule(m) },
	}
)

// shown returns a metric that runs are compared by, as pages show it.
func shown(compared compare.Metric, name, title string) Metric {
	return Metric{
		Name: name, Title: title,
		Label: compared.Label, Unit: compared.Unit, Decimals: compared.Decimals, LowerIsBetter: compared.LowerIsBetter,
		Of: func(_ *run.Run, m *run.Measurement) run.Number { return *compared.Field(&m.Figures) },
	}
}

// Price is the metric of what output costs, in the given currency.
func Price(currency string) Metric {
	return Metric{
		Name: "price", Label: "Price", Title: "Price per million output tokens at the machine's hourly price",
		Unit: currency, Decimals: 2, LowerIsBetter: true, Of: compare.PricePerMillion,
	}
}

// Text writes the metric of a cell, without its unit.
func (metric Metric) Text(r *run.Run, m *run.Measurement) string {
	return units.Figure(metric.Of(r, m), metric.Decimals, "")
}

// measured reports whether any of the cells has the metric.
func (metric Metric) measured(r *run.Run, cells []*run.Measurement) bool {
	for _, m := range cells {
		if metric.Of(r, m).Known() {
			return true
		}
	}
	return false
}

// totalOf is [Total] as a phase shows it: decimals add nothing to a prefill
// speed in the hundreds.
func totalOf(phase run.Phase, r *run.Run, cells []*run.Measurement) Metric {
	metric := Total
	if phase != run.Prefill {
		return metric
	}
	metric.Title, metric.Decimals = "Prefill speed", 0
	for _, m := range cells {
		if v, ok := metric.Of(r, m).Get(); ok && v < 100 {
			metric.Decimals = 1
		}
	}
	return metric
}
