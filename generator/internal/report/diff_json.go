package report

import (
	"bytes"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/words"
)

// These types are a contract with scripts: fields may be added, never changed.
type (
	diffJSON struct {
		A          string        `json:"a"`
		B          string        `json:"b"`
		Threshold  float64       `json:"threshold_pct"`
		Sentence   string        `json:"sentence"`
		Regression bool          `json:"regression"`
		Reasons    []string      `json:"reasons"`
		Comparable bool          `json:"comparable"`
		Warnings   []string      `json:"warnings"`
		Summaries  []summaryJSON `json:"summaries"`
		Settings   []settingJSON `json:"settings"`
		Unknown    []settingJSON `json:"unknown_settings"`
		Cells      []cellJSON    `json:"cells"`
	}
	summaryJSON struct {
		Phase   run.Phase       `json:"phase"`
		Cells   int             `json:"cells"`
		Percent float64         `json:"change_pct"`
		Verdict compare.Verdict `json:"verdict"`
	}
	settingJSON struct {
		Name string  `json:"name"`
		A    *string `json:"a"`
		B    *string `json:"b"`
	}
	cellJSON struct {
		run.Key
		Tool       string          `json:"tool,omitempty"`
		Workload   string          `json:"workload,omitempty"`
		KeyB       run.Key         `json:"b_key,omitzero"`
		A          run.Number      `json:"a"`
		B          run.Number      `json:"b"`
		StatusA    run.Status      `json:"a_status,omitempty"`
		StatusB    run.Status      `json:"b_status,omitempty"`
		Percent    run.Number      `json:"change_pct"`
		Noise      run.Number      `json:"noise_pct,omitzero"`
		Verdict    compare.Verdict `json:"verdict"`
		Regression bool            `json:"regression"`
	}
)

// DiffJSON writes a diff for scripts.
func DiffJSON(buf *bytes.Buffer, d *compare.Difference) error {
	doc := diffJSON{
		A: d.A.ID, B: d.B.ID, Threshold: d.Threshold, Sentence: words.DiffSentence(d),
		Regression: d.Regression, Reasons: listed(words.DiffReasons(d)),
		Comparable: d.Comparable(), Warnings: listed(words.Warnings(d)),
		Settings: mapped(d.Settings.Changed, newSettingJSON), Unknown: mapped(d.Settings.Unknown, newSettingJSON),
		Summaries: summariesJSON(d.Summaries), Cells: make([]cellJSON, len(d.Cells)),
	}
	for i := range d.Cells {
		doc.Cells[i] = newCellJSON(&d.Cells[i])
	}
	return writeJSON(buf, doc)
}

func summariesJSON(summaries []compare.Summary) []summaryJSON {
	return mapped(summaries, func(s compare.Summary) summaryJSON { return summaryJSON(s) })
}

func newCellJSON(c *compare.Cell) cellJSON {
	cell := cellJSON{
		Key: c.Key, Tool: c.Tool, Workload: c.Workload, A: metric.Total.Of(nil, c.A), B: metric.Total.Of(nil, c.B),
		Percent: c.Percent, Noise: c.Noise, Verdict: c.Verdict, Regression: c.Regression,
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
