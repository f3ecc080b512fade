package report

import (
	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/view"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
)

// Effects writes what each setting did.
func Effects(doc *Document, f *compare.Findings) error {
	if doc.Format == JSON {
		return doc.json(newEffectsJSON(f))
	}
	doc.paragraph(words.EffectsSentence(f), table.Bold)
	for _, s := range f.Settings {
		v := view.NewSetting(s, view.EffectsOptions{Threshold: f.Threshold})
		doc.heading(v.Label)
		for _, r := range v.Rankings {
			doc.paragraph(r.Scope+". "+units.Join(" ", r.Sentences...), "")
			doc.table(r.Table)
		}
		doc.warnings(v.Caveats)
		for _, e := range v.Effects {
			doc.paragraph(v.Label+" "+e.Values, table.Faint)
			for _, t := range e.Tables {
				doc.table(t)
			}
		}
	}
	if len(f.Confounded) > 0 {
		doc.heading("Changed together")
	}
	for _, c := range f.Confounded {
		doc.paragraph(c.A.ID+" → "+c.B.ID+": "+words.Comparison(&c)+". "+words.Confounded(&c), "")
	}
	if note := words.UnrecordedNote(f); note != "" {
		doc.paragraph(note+" To use them, state launch.command or [settings] in their metadata.", table.Faint)
	}
	return nil
}

// These types are a contract with scripts: fields may be added, never changed.
type (
	effectsJSON struct {
		Threshold  float64          `json:"threshold_pct"`
		Sentence   string           `json:"sentence"`
		Settings   []rankedJSON     `json:"settings"`
		Effects    []effectJSON     `json:"effects"`
		Confounded []confoundedJSON `json:"confounded"`
		Unrecorded int              `json:"unrecorded_runs"`
	}
	rankedJSON struct {
		Name     string        `json:"name"`
		Sentence string        `json:"sentence"`
		Narrow   bool          `json:"narrow"`
		Rankings []rankingJSON `json:"rankings"`
	}
	rankingJSON struct {
		Setups    int         `json:"setups"`
		Reference *string     `json:"reference"`
		Values    []valueJSON `json:"values"`
		Spans     []spanJSON  `json:"spans"`
	}
	valueJSON struct {
		Value     *string           `json:"value"`
		Pairs     int               `json:"pairs"`
		Summaries []phaseEffectJSON `json:"summaries"`
	}
	spanJSON struct {
		phaseEffectJSON
		A       *string `json:"a"`
		B       *string `json:"b"`
		Best    *string `json:"best"`
		Decided bool    `json:"decided"`
	}
	effectJSON struct {
		settingJSON
		Setup     string            `json:"setup"`
		Summaries []phaseEffectJSON `json:"summaries"`
		Gained    int               `json:"gained"`
		Lost      int               `json:"lost"`
		Warnings  []string          `json:"warnings"`
		Cells     []cellEffectJSON  `json:"cells"`
		Pairs     []*comparisonJSON `json:"pairs"`
	}
	phaseEffectJSON struct {
		Phase      run.Phase       `json:"phase"`
		Verdict    compare.Verdict `json:"verdict"`
		Percent    float64         `json:"change_pct"`
		Low        float64         `json:"low_pct"`
		High       float64         `json:"high_pct"`
		Pairs      int             `json:"pairs"`
		Agreeing   int             `json:"agreeing"`
		Mixed      bool            `json:"mixed,omitempty"`
		Setups     int             `json:"setups"`
		Exceptions []exceptionJSON `json:"exceptions,omitempty"`
	}
	exceptionJSON struct {
		Setup   string          `json:"setup"`
		Verdict compare.Verdict `json:"verdict"`
		Percent float64         `json:"change_pct"`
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
		*comparisonJSON
		Changed     []settingJSON `json:"settings"`
		Unknown     []string      `json:"unknown_setting_names"`
		NamesDiffer bool          `json:"names_differ,omitempty"`
	}
)

func newEffectsJSON(f *compare.Findings) effectsJSON {
	doc := effectsJSON{Threshold: f.Threshold, Sentence: words.EffectsSentence(f), Effects: []effectJSON{}, Unrecorded: f.Unrecorded}
	doc.Settings = lists.Mapped(f.Settings, func(s *compare.SettingEffects) rankedJSON {
		sentence := words.Capitalized(words.RankingHeadline(s.Rankings[0], f.Threshold)) + "."
		return rankedJSON{s.Name, sentence, s.Narrow, lists.Mapped(s.Rankings, newRankingJSON)}
	})
	for _, s := range f.Settings {
		doc.Effects = append(doc.Effects, lists.Mapped(s.Steps(f.Threshold), newEffectJSON)...)
	}
	doc.Confounded = lists.Mapped(f.Confounded, func(c compare.Comparison) confoundedJSON {
		return confoundedJSON{newComparisonJSON(&c), lists.Mapped(c.Changes, newSettingJSON), words.UnknownLabels(&c), c.NamesDiffer}
	})
	return doc
}

// valueOrNull is null for a flag that is not set.
func valueOrNull(label string) *string {
	if label == "" {
		return nil
	}
	return &label
}

func newRankingJSON(r *compare.ValueRanking) rankingJSON {
	return rankingJSON{
		Setups: r.Setups, Reference: valueOrNull(r.Effects[0].From),
		Values: lists.Mapped(r.Effects, func(e *compare.Effect) valueJSON {
			return valueJSON{valueOrNull(e.To), len(e.Pairs), lists.Mapped(e.Phases, newPhaseEffectJSON)}
		}),
		Spans: lists.Mapped(r.Spans, func(s compare.Span) spanJSON {
			return spanJSON{newPhaseEffectJSON(*s.Phase), valueOrNull(s.From), valueOrNull(s.To), valueOrNull(s.Best), s.Decided()}
		}),
	}
}

func newPhaseEffectJSON(p compare.PhaseEffect) phaseEffectJSON {
	exceptions := lists.Mapped(p.Exceptions(), func(s compare.SetupEffect) exceptionJSON {
		return exceptionJSON{setup.Title(s.Run), s.Verdict, s.Percent}
	})
	return phaseEffectJSON{p.Phase, p.Verdict, p.Percent, p.Low, p.High, p.Pairs, p.Agreeing, p.Crossover, len(p.Setups), exceptions}
}

func newEffectJSON(s compare.Step) effectJSON {
	gained, lost := s.Capacity()
	return effectJSON{
		settingJSON: newSettingJSON(s.Change), Warnings: listed(words.PairWarnings(s.Pairs)), Setup: s.Setup, Gained: gained, Lost: lost,
		Summaries: lists.Mapped(s.Phases, newPhaseEffectJSON),
		Cells: lists.Mapped(s.Cells, func(c compare.CellEffect) cellEffectJSON {
			return cellEffectJSON{c.Key, c.Tool, c.Workload, c.Verdict, c.Percent, c.Pairs}
		}),
		Pairs: lists.Mapped(s.Pairs, newComparisonJSON),
	}
}
