package formula

import (
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

const prefillPrefix = "prefill."

// identifier spells a name as a formula must, where a hyphen is a minus.
func identifier(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "_")) }

// inputs returns all that a formula can name: some metrics, and the numbers that describe cells and runs.
func inputs(metrics metric.Set, runs []*run.Run) map[string]term {
	names := map[string]term{}
	for _, d := range slices.Concat(setup.Describing(runs, nil), setup.Telling(runs), setup.Dimensions) {
		if d.Name == "version" || d.Name == "driver" || d.Name == "date" { // These are no amounts.
			continue
		}
		values := map[*run.Run]run.Number{}
		for _, r := range runs {
			if v, err := strconv.ParseFloat(strings.TrimSuffix(d.Of(r).Label, setup.FromName), 64); err == nil {
				values[r] = run.Of(v)
			}
		}
		if d.Ordered || len(values) > 0 {
			names[identifier(d.Name)] = func(r *run.Run, _ *run.Measurement) run.Number { return values[r] }
		}
	}
	names["context"] = func(_ *run.Run, m *run.Measurement) run.Number {
		if m.Phase == run.Decode { // Elsewhere 0 is a length that is not known.
			return run.Of(float64(m.Context))
		}
		return run.Positive(float64(m.Context))
	}
	names["output"] = func(_ *run.Run, m *run.Measurement) run.Number { return run.Positive(float64(m.Shape().Output())) }
	names["concurrency"] = func(_ *run.Run, m *run.Measurement) run.Number { return run.Positive(float64(m.Concurrency)) }
	for _, m := range metrics {
		addMetric(names, m)
	}
	return names
}

func addMetric(names map[string]term, m metric.Metric) {
	names[identifier(m.Name)] = m.Of
	names[prefillPrefix+identifier(m.Name)] = func(r *run.Run, cell *run.Measurement) run.Number { return m.Of(r, coldPrefill(r, cell)) }
}

// coldPrefill returns the valid prefill, with nothing cached, of a cell's context
// and load. Of several, it is the one of the cell's tool and workload, or none.
func coldPrefill(r *run.Run, cell *run.Measurement) *run.Measurement {
	var all, alike []*run.Measurement
	for i := range r.Measurements {
		m := &r.Measurements[i]
		if m.Phase != run.Prefill || m.Status != run.Valid || m.CachedTokens > 0 || m.Cache == run.Warm ||
			m.Concurrency != cell.Concurrency || m.RequestRate != cell.RequestRate || !run.SameLength(m.Context, cell.Context, m.MeanLengths || cell.MeanLengths) {
			continue
		}
		if all = append(all, m); m.Context == cell.Context && m.Tool == cell.Tool && m.Workload == cell.Workload {
			alike = append(alike, m)
		}
	}
	switch {
	case len(all) == 1:
		return all[0]
	case len(alike) == 1:
		return alike[0]
	}
	return nil
}
