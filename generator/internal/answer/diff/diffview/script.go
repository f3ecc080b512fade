package diffview

import (
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/script"
)

// NewScriptRules returns what a browser needs to compare any two runs of a site
// as Go does. The theme's diff-rules.js has its type.
func NewScriptRules(rules diff.Rules, runs ...*run.Run) map[string]any {
	type withNoun struct {
		metric.Metric
		Noun string `json:"noun"`
	}
	var metrics []withNoun
	for _, m := range metric.For(runs...) {
		if m.Name != metric.RequestRate.Name {
			metrics = append(metrics, withNoun{m.In(rules.Currency), diff.Noun(m)})
		}
	}
	return map[string]any{
		"metrics": metrics, "gated": rules.Gating().Names(), "usual": usualMetrics.Names(), "mostMatrices": mostMatrices,
		"followSpeed": diff.FollowSpeed, "farSure": diff.FarSure, "farMean": diff.FarMean, "farFew": diff.FarFew, "farCell": diff.FarCell,
		"follows": setup.Follows, "switchDigits": setup.SwitchDigits, "defaultWorkloads": match.DefaultWorkloads,
		"rivalSettings": diff.RivalSettings, "nameSettings": diff.NameSettings, "settingCaveats": diff.SettingCaveats,
		"phrases": diff.Phrases, "tones": outcomeTones,
	}
}

// A Source is what a browser needs of a run to compare it with another.
// Whatever depends on one run alone, such as names and noise, is worked out here.
type Source struct {
	ID        string        `json:"id"`
	Aliases   []string      `json:"aliases,omitempty"`
	Title     string        `json:"title"`
	Line      string        `json:"line"`
	Name      string        `json:"name,omitempty"`
	Undated   string        `json:"undated,omitempty"`
	Lineage   string        `json:"lineage,omitempty"`
	Variant   string        `json:"variant,omitempty"`
	Family    string        `json:"family,omitempty"`
	Unlisted  string        `json:"unlisted,omitempty"`
	Baseline  string        `json:"baseline,omitempty"`
	FellFrom  string        `json:"fellFrom,omitempty"`
	Time      *int64        `json:"time,omitempty"`
	Tool      string        `json:"tool"`
	MaxOutput int           `json:"maxOutput"`
	KVBudget  int           `json:"kvBudget"`
	Described [][4]string   `json:"described"` // name, label, value, key
	Own       []run.Setting `json:"own,omitempty"`
	Launch    []run.Setting `json:"launch,omitempty"`
	Extra     []run.Fact    `json:"extra,omitempty"`
	Attempts  []run.Attempt `json:"attempts,omitempty"`
	// Metrics names each cell's values and noise.
	Metrics []string     `json:"metrics"`
	Cells   []sourceCell `json:"cells,omitempty"`
}

type sourceCell struct {
	run.Key
	Mean     bool           `json:"mean,omitempty"`
	Tool     string         `json:"tool,omitempty"`
	Workload string         `json:"workload,omitempty"`
	Stated   bool           `json:"stated,omitempty"`
	Cache    run.Cache      `json:"cache,omitempty"`
	Status   run.Status     `json:"status"`
	Reason   string         `json:"reason,omitempty"`
	Values   script.Numbers `json:"values,omitempty"`
	Noise    script.Numbers `json:"noise,omitempty"`
}

// NewSource prepares a run for the compare page. FellFrom, if any, is the run against which its history shows a regression.
func NewSource(r, fellFrom *run.Run) *Source {
	side := NewSide("", r)
	metrics := lists.Where(metric.For(r), func(m *metric.Metric) bool { return m.Name != metric.RequestRate.Name && m.InRun(r) })
	source := &Source{
		ID: r.ID, Aliases: r.Aliases, Title: side.Title, Line: side.Line, Name: diff.ShortName(r), Variant: r.Variant,
		Undated: diff.Undated(r), Lineage: diff.Lineage(r),
		Family: setup.Family(r), Unlisted: setup.Unlisted(r), Baseline: r.Baseline, Tool: r.Tool.Name, MaxOutput: r.Method.MaxOutput, KVBudget: r.Method.KVBudget,
		Own: r.Settings, Launch: r.Launch.Settings, Extra: r.Extra, Attempts: r.FailedAttempts,
		Metrics: lists.Mapped(metrics, func(m *metric.Metric) string { return m.Name }), Cells: make([]sourceCell, len(r.Measurements)),
	}
	if fellFrom != nil {
		source.FellFrom = fellFrom.ID
	}
	if at, ok := diff.Time(r); ok {
		source.Time = new(at.Unix())
	}
	for _, d := range setup.Dimensions {
		if d.Setting != "" {
			value := d.Of(r)
			source.Described = append(source.Described, [4]string{d.Setting, d.Label, value.Label, value.Key})
		}
	}
	each := func(m *run.Measurement, of func(*metric.Metric, *run.Run, *run.Measurement) run.Number) script.Numbers {
		return lists.Mapped(metrics, func(measure *metric.Metric) run.Number { return of(measure, r, m) })
	}
	for i := range r.Measurements {
		m := &r.Measurements[i]
		cell := sourceCell{Key: m.Key, Mean: m.MeanLengths, Tool: m.Tool, Workload: units.Test(m.Test), Stated: m.StatedWorkload, Cache: m.Cache, Status: m.Status}
		if m.Status == run.Error || m.Status == run.Suspect {
			cell.Reason = m.Reason
		}
		if m.Status.HasNumbers() {
			cell.Values = each(m, (*metric.Metric).Of)
		}
		if m.HasSpread() {
			cell.Noise = each(m, (*metric.Metric).Noise)
		}
		source.Cells[i] = cell
	}
	return source
}
