package diffview

import (
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/document"
)

// These types are a contract with scripts: fields may be added, never changed.
type (
	diffJSON struct {
		A           string         `json:"a"`
		B           string         `json:"b"`
		Threshold   float64        `json:"threshold_pct"`
		Sentence    string         `json:"sentence"`
		Outcome     string         `json:"outcome"`
		Regression  bool           `json:"regression"`
		Rival       bool           `json:"rival"`
		Gated       []string       `json:"gated"`
		Reasons     []string       `json:"reasons"`
		Comparable  bool           `json:"comparable"`
		Warnings    []string       `json:"warnings"`
		Summaries   []diff.Summary `json:"summaries"`
		Metrics     []trendJSON    `json:"metrics"`
		Changes     []SettingJSON  `json:"changes"`
		NamesDiffer bool           `json:"names_differ"`
		Settings    []SettingJSON  `json:"settings"`
		Unknown     []SettingJSON  `json:"unknown_settings"`
		Extra       []SettingJSON  `json:"extra"`
		Cells       []cellJSON     `json:"cells"`
	}
	trendJSON struct {
		Phase run.Phase `json:"phase"`
		Name  string    `json:"name"`
		Cells int       `json:"cells"`
		metricChangeJSON
		Mixed bool `json:"mixed"`
	}
	metricChangeJSON struct {
		A       run.Number    `json:"a"`
		B       run.Number    `json:"b"`
		Percent run.Number    `json:"change_pct"`
		Verdict match.Verdict `json:"verdict"`
	}
	// SettingJSON is a setting in both runs.
	SettingJSON struct {
		Name string  `json:"name"`
		A    *string `json:"a"`
		B    *string `json:"b"`
	}
	cellJSON struct {
		run.Key
		Tool string `json:"tool,omitempty"`
		run.Test
		KeyB       run.Key                     `json:"b_key,omitzero"`
		A          run.Number                  `json:"a"`
		B          run.Number                  `json:"b"`
		StatusA    run.Status                  `json:"a_status,omitempty"`
		StatusB    run.Status                  `json:"b_status,omitempty"`
		Percent    run.Number                  `json:"change_pct"`
		Noise      run.Number                  `json:"noise_pct,omitzero"`
		Verdict    match.Verdict               `json:"verdict"`
		Regression bool                        `json:"regression"`
		Metrics    map[string]metricChangeJSON `json:"metrics,omitempty"`
	}
)

func newDiffJSON(d *diff.Difference) diffJSON {
	return diffJSON{
		A: d.A.ID, B: d.B.ID, Threshold: d.Threshold, Sentence: diff.Sentence(d),
		Outcome: diff.Label(d), Rival: d.Rival, Regression: d.Regressed(), Reasons: document.List(diff.Reasons(d)),
		Comparable: d.Comparable(), Warnings: document.List(diff.Warnings(d)),
		Settings: lists.Mapped(d.Settings.Changed, NewSettingJSON), Unknown: lists.Mapped(d.Settings.Unknown, NewSettingJSON),
		Gated: d.Metrics.Names(), Metrics: lists.Mapped(d.Trends(), newTrendJSON),
		Changes: lists.Mapped(d.Settings.Changes, NewSettingJSON), NamesDiffer: d.Settings.NamesDiffer, Extra: lists.Mapped(d.Settings.Extra, NewSettingJSON),
		Summaries: lists.Mapped(d.Totals, func(t diff.Trend) diff.Summary { return t.Summary }),
		Cells:     lists.Mapped(d.Cells, func(c match.Cell) cellJSON { return newCellJSON(d, &c) }),
	}
}

func newTrendJSON(t diff.Trend) trendJSON {
	change := metricChangeJSON{A: run.Of(t.A), B: run.Of(t.B), Percent: t.Change().Percent, Verdict: t.Verdict}
	return trendJSON{t.Phase, t.Metric.Name, t.Cells, change, t.Mixed}
}

func newCellJSON(d *diff.Difference, c *match.Cell) cellJSON {
	cell := cellJSON{
		Key: c.Key, Tool: c.Tool(), Test: units.NamedTest(c.Test()), A: metric.Total.Of(nil, c.A), B: metric.Total.Of(nil, c.B),
		Percent: c.Percent, Noise: c.Noise, Verdict: c.Verdict, Regression: c.Regression && d.Regressed(),
		Metrics: map[string]metricChangeJSON{},
	}
	for _, m := range metric.For(d.A, d.B) {
		if a, b := m.Of(d.A, c.A), m.Of(d.B, c.B); a.Known() && b.Known() && m.Name != metric.Total.Name && m.Name != metric.RequestRate.Name {
			change := d.Judge(c, m)
			cell.Metrics[m.Name] = metricChangeJSON{a, b, change.Percent, change.Verdict}
		}
	}
	if c.A != nil {
		cell.StatusA = c.A.Status
	}
	if c.B != nil {
		cell.StatusB = c.B.Status
		if c.B.Key != c.Key {
			cell.KeyB = c.B.Key
		}
	}
	return cell
}

// NewSettingJSON has null for a run that lacks the setting.
func NewSettingJSON(p setup.Pair) SettingJSON {
	setting := SettingJSON{Name: p.Name}
	if p.InA {
		setting.A = &p.A
	}
	if p.InB {
		setting.B = &p.B
	}
	return setting
}
