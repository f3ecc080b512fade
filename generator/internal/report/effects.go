package report

import (
	"bytes"
	"fmt"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

const confoundedHeading = "Changed together"

// EffectsText writes the effects of settings for a terminal.
func EffectsText(buf *bytes.Buffer, f *compare.Findings, threshold float64, t Terminal) {
	t.paragraph(buf, span{f.Sentence(), bold})
	for _, setting := range f.Settings {
		for _, e := range setting.Effects {
			fmt.Fprintf(buf, "\n%s  %s\n", t.paint(span{e.String(), bold}), t.paint(span{e.Setup, faint}))
			for _, p := range e.Phases {
				t.indented(buf, columnGap, span{text: p.Sentence(threshold)})
			}
			for _, caveat := range e.Caveats() {
				t.indented(buf, columnGap, span{"Warning: " + caveat, yellow})
			}
			for _, rows := range effectGrids(e) {
				buf.WriteByte('\n')
				t.matrix(buf, rows)
			}
			buf.WriteByte('\n')
			t.table(buf, mapped(e.Pairs, func(c compare.Comparison) []span {
				return []span{{text: c.A.ID + " → " + c.B.ID}, {c.String(), faint}}
			}), 2)
		}
	}
	if len(f.Confounded) > 0 {
		buf.WriteString("\n" + t.paint(span{confoundedHeading, bold}) + "\n")
	}
	for _, c := range f.Confounded {
		t.indented(buf, columnGap, span{text: c.A.ID + " → " + c.B.ID + ": " + c.String()})
		t.indented(buf, 2*columnGap, span{c.Explain(), faint})
	}
	if note := f.UnrecordedNote(); note != "" {
		buf.WriteByte('\n')
		t.paragraph(buf, span{note, faint})
	}
}

// effectGrids returns a table of mean changes for each phase.
func effectGrids(e *compare.Effect) [][][]span {
	grids, means := e.Grids()
	return mapped(grids, func(g compare.Grid) [][]span {
		rows := [][]span{spans(append([]string{g.Phase.Label()}, mapped(g.Loads, units.Load)...), faint)}
		for _, row := range g.Rows {
			rows = append(rows, append([]span{{text: row.Label}}, mapped(row.Cells, func(c *compare.Cell) span {
				if c == nil {
					return span{}
				}
				return span{means[c].Text(), verdictStyles[means[c].Verdict]}
			})...))
		}
		return rows
	})
}

// EffectsMarkdown writes the effects of settings for an issue or an article.
func EffectsMarkdown(buf *bytes.Buffer, f *compare.Findings, threshold float64) {
	fmt.Fprintf(buf, "%s\n\n", table.Escape(joinWords(f.Sentence(), f.UnrecordedNote())))
	for _, setting := range f.Settings {
		for _, e := range setting.Effects {
			sentences := mapped(e.Phases, func(p compare.PhaseEffect) string { return p.Sentence(threshold) })
			fmt.Fprintf(buf, "### %s\n\n%s. %s\n\n", table.Escape(e.String()), table.Escape(e.Setup), joinWords(sentences...))
			for _, caveat := range e.Caveats() {
				fmt.Fprintf(buf, "> **Warning:** %s\n\n", table.Escape(caveat))
			}
			for _, rows := range effectGrids(e) {
				markdownTable(buf, escaped(rows), 1)
			}
			markdownTable(buf, append([][]string{{"A", "B", "Change"}}, mapped(e.Pairs, func(c compare.Comparison) []string {
				return []string{table.Code(c.A.ID), table.Code(c.B.ID), c.String()}
			})...), 3)
		}
	}
	if len(f.Confounded) > 0 {
		fmt.Fprintf(buf, "### %s\n\n", confoundedHeading)
	}
	for _, c := range f.Confounded {
		fmt.Fprintf(buf, "- %s → %s: %s. %s\n", table.Code(c.A.ID), table.Code(c.B.ID), c.String(), table.Escape(c.Explain()))
	}
}

// escaped returns a terminal's table as the rows of a Markdown one.
func escaped(rows [][]span) [][]string {
	return mapped(rows, func(row []span) []string { return mapped(row, func(s span) string { return table.Escape(s.text) }) })
}

// These types are a contract with scripts: fields may be added, never changed.
type (
	effectsJSON struct {
		Threshold  float64          `json:"threshold_pct"`
		Sentence   string           `json:"sentence"`
		Effects    []effectJSON     `json:"effects"`
		Confounded []confoundedJSON `json:"confounded"`
		Unrecorded int              `json:"unrecorded_runs"`
	}
	effectJSON struct {
		settingJSON
		Setup     string            `json:"setup"`
		Summaries []phaseEffectJSON `json:"summaries"`
		Gained    int               `json:"gained"`
		Lost      int               `json:"lost"`
		Warnings  []string          `json:"warnings"`
		Cells     []cellEffectJSON  `json:"cells"`
		Pairs     []comparisonJSON  `json:"pairs"`
	}
	phaseEffectJSON struct {
		Phase    run.Phase       `json:"phase"`
		Verdict  compare.Verdict `json:"verdict"`
		Percent  float64         `json:"change_pct"`
		Low      float64         `json:"low_pct"`
		High     float64         `json:"high_pct"`
		Pairs    int             `json:"pairs"`
		Agreeing int             `json:"agreeing"`
	}
	cellEffectJSON struct {
		run.Key
		Tool     string          `json:"tool,omitempty"`
		Workload string          `json:"workload,omitempty"`
		Verdict  compare.Verdict `json:"verdict"`
		Percent  run.Number      `json:"change_pct"`
		Pairs    int             `json:"pairs"`
	}
	confoundedJSON struct {
		comparisonJSON
		Changed []settingJSON `json:"settings"`
		Unknown []string      `json:"unknown_setting_names"`
	}
)

// EffectsJSON writes the effects of settings for scripts.
func EffectsJSON(buf *bytes.Buffer, f *compare.Findings, threshold float64) error {
	doc := effectsJSON{Threshold: threshold, Sentence: f.Sentence(), Effects: []effectJSON{}, Unrecorded: f.Unrecorded}
	for _, setting := range f.Settings {
		doc.Effects = append(doc.Effects, mapped(setting.Effects, newEffectJSON)...)
	}
	doc.Confounded = mapped(f.Confounded, func(c compare.Confounded) confoundedJSON {
		return confoundedJSON{newComparisonJSON(c.Comparison), mapped(c.Changed, newChangeJSON), listed(c.Unknown)}
	})
	return writeJSON(buf, doc)
}

func newEffectJSON(e *compare.Effect) effectJSON {
	return effectJSON{
		settingJSON: newChangeJSON(e.SettingChange), Warnings: listed(e.Caveats()), Setup: e.Setup, Gained: e.Gained, Lost: e.Lost,
		Summaries: mapped(e.Phases, func(p compare.PhaseEffect) phaseEffectJSON {
			return phaseEffectJSON{p.Phase, p.Verdict, p.Percent, p.Low, p.High, p.Pairs, p.Agreeing}
		}),
		Cells: mapped(e.Cells, func(c compare.CellEffect) cellEffectJSON {
			return cellEffectJSON{c.Key, c.Tool, c.Workload, c.Verdict, c.Percent, c.Pairs}
		}),
		Pairs: mapped(e.Pairs, newComparisonJSON),
	}
}
