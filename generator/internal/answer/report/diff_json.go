package report

import (
	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// These types are a contract with scripts: fields may be added, never changed.
type (
	diffJSON struct {
		A           string        `json:"a"`
		B           string        `json:"b"`
		Threshold   float64       `json:"threshold_pct"`
		Sentence    string        `json:"sentence"`
		Outcome     string        `json:"outcome"`
		Regression  bool          `json:"regression"`
		Rival       bool          `json:"rival"`
		Gated       []string      `json:"gated"`
		Reasons     []string      `json:"reasons"`
		Comparable  bool          `json:"comparable"`
		Warnings    []string      `json:"warnings"`
		Summaries   []summaryJSON `json:"summaries"`
		Metrics     []trendJSON   `json:"metrics"`
		Changes     []settingJSON `json:"changes"`
		NamesDiffer bool          `json:"names_differ"`
		Settings    []settingJSON `json:"settings"`
		Unknown     []settingJSON `json:"unknown_settings"`
		Extra       []settingJSON `json:"extra"`
		Cells       []cellJSON    `json:"cells"`
	}
	summaryJSON struct {
		Phase   run.Phase       `json:"phase"`
		Cells   int             `json:"cells"`
		Percent float64         `json:"change_pct"`
		Verdict compare.Verdict `json:"verdict"`
		Mixed   bool            `json:"mixed"`
	}
	trendJSON struct {
		Phase run.Phase `json:"phase"`
		Name  string    `json:"name"`
		Cells int       `json:"cells"`
		metricChangeJSON
		Mixed bool `json:"mixed"`
	}
	metricChangeJSON struct {
		A       run.Number      `json:"a"`
		B       run.Number      `json:"b"`
		Percent run.Number      `json:"change_pct"`
		Verdict compare.Verdict `json:"verdict"`
	}
	settingJSON struct {
		Name string  `json:"name"`
		A    *string `json:"a"`
		B    *string `json:"b"`
	}
	cellJSON struct {
		run.Key
		Tool       string                      `json:"tool,omitempty"`
		Workload   string                      `json:"workload,omitempty"`
		KeyB       run.Key                     `json:"b_key,omitzero"`
		A          run.Number                  `json:"a"`
		B          run.Number                  `json:"b"`
		StatusA    run.Status                  `json:"a_status,omitempty"`
		StatusB    run.Status                  `json:"b_status,omitempty"`
		Percent    run.Number                  `json:"change_pct"`
		Noise      run.Number                  `json:"noise_pct,omitzero"`
		Verdict    compare.Verdict             `json:"verdict"`
		Regression bool                        `json:"regression"`
		Metrics    map[string]metricChangeJSON `json:"metrics,omitempty"`
	}
)

func newDiffJSON(d *compare.Difference) diffJSON {
	return diffJSON{
		A: d.A.ID, B: d.B.ID, Threshold: d.Threshold, Sentence: words.DiffSentence(d),
		Outcome: words.DiffOutcome(d), Rival: d.Rival, Regression: d.Regressed(), Reasons: listed(words.DiffReasons(d)),
		Comparable: d.Comparable(), Warnings: listed(words.Warnings(d)),
		Settings: lists.Mapped(d.Settings.Changed, newSettingJSON), Unknown: lists.Mapped(d.Settings.Unknown, newSettingJSON),
		Gated: lists.Mapped(d.Metrics, func(m metric.Metric) string { return m.Name }), Metrics: lists.Mapped(d.Trends(), newTrendJSON),
		Changes: lists.Mapped(d.Settings.Changes, newSettingJSON), NamesDiffer: d.Settings.NamesDiffer, Extra: lists.Mapped(d.Settings.Extra, newSettingJSON),
		Summaries: lists.Mapped(d.Summaries, func(s compare.Summary) summaryJSON { return summaryJSON(s) }),
		Cells:     lists.Mapped(d.Cells, func(c compare.Cell) cellJSON { return newCellJSON(d, &c) }),
	}
}

func newTrendJSON(t compare.Trend) trendJSON {
	change := metricChangeJSON{A: run.Of(t.A), B: run.Of(t.B), Verdict: t.Verdict}
	if t.Judged() {
		change.Percent = run.Of(t.Percent)
	}
	return trendJSON{t.Phase, t.Metric.Name, t.Cells, change, t.Mixed}
}

func newCellJSON(d *compare.Difference, c *compare.Cell) cellJSON {
	cell := cellJSON{
		Key: c.Key, Tool: c.Tool, Workload: c.Workload, A: metric.Total.Of(nil, c.A), B: metric.Total.Of(nil, c.B),
		Percent: c.Percent, Noise: c.Noise, Verdict: c.Verdict, Regression: c.Regression && !d.Rival,
		Metrics: map[string]metricChangeJSON{},
	}
	for _, m := range metric.All {
		if a, b := m.Of(d.A, c.A), m.Of(d.B, c.B); a.Known() && b.Known() && m.Name != metric.Total.Name {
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

func newSettingJSON(p setup.Pair) settingJSON {
	setting := settingJSON{Name: p.Name}
	if p.InA {
		setting.A = &p.A
	}
	if p.InB {
		setting.B = &p.B
	}
	return setting
}
