package compare

import "benchsite/generator/internal/run"

// A Metric is a figure that cells are compared and ranked by.
type Metric struct {
	Name          string // as in run.json
	Label         string
	Unit          string
	Decimals      int
	LowerIsBetter bool
	Field         func(*run.Figures) *run.Number
}

// The metrics. Summaries and regressions rest on [Total] alone.
var (
	Total = Metric{
		Name: "total_tps", Label: "Total", Unit: "tok/s", Decimals: 1,
		Field: func(f *run.Figures) *run.Number { return &f.TotalTPS },
	}
	PerRequest = Metric{
		Name: "per_request_tps", Label: "Per request", Unit: "tok/s", Decimals: 1,
		Field: func(f *run.Figures) *run.Number { return &f.PerRequestTPS },
	}
	TTFT = Metric{
		Name: "ttft_ms", Label: "TTFT", Unit: "ms", LowerIsBetter: true,
		Field: func(f *run.Figures) *run.Number { return &f.TTFTMs },
	}
	ITL = Metric{
		Name: "itl_ms", Label: "Time between tokens", Unit: "ms", Decimals: 1, LowerIsBetter: true,
		Field: func(f *run.Figures) *run.Number { return &f.ITLMs },
	}
)

// Metrics lists the metrics in the order that a switch offers them.
var Metrics = []Metric{Total, PerRequest, TTFT, ITL}

// Of returns the metric's value in a cell, which may be nil.
func (m Metric) Of(cell *run.Measurement) run.Number {
	if cell == nil || !cell.Status.HasNumbers() {
		return run.Number{}
	}
	return *m.Field(&cell.Figures)
}

// trusted returns the metric's value when a verdict or a rank may rest on it.
func (m Metric) trusted(cell *run.Measurement) (float64, bool) {
	v := m.Of(cell).Or(0)
	return v, v > 0 && cell.Status == run.Valid
}
