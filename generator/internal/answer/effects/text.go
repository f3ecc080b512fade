package effects

import (
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff/diffview"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// Write writes what each setting did.
func Write(doc *document.Document, f *Findings) error {
	if doc.Format == document.JSON {
		return doc.Encode(newEffectsJSON(f))
	}
	doc.Paragraph(Sentence(f), table.Bold)
	for _, s := range f.Settings {
		v := NewSettingView(s, Options{Threshold: f.Threshold})
		doc.Heading(v.Label)
		for _, r := range v.Rankings {
			doc.Paragraph(r.Scope+". "+units.Join(" ", r.Sentences...), "")
			doc.Table(r.Table)
		}
		doc.Warnings(v.Caveats)
		for _, e := range v.Effects {
			doc.Paragraph(v.Label+" "+e.Values, table.Faint)
			for _, t := range e.Tables {
				doc.Table(t)
			}
		}
	}
	if len(f.Confounded) > 0 {
		doc.Heading("Changed together")
	}
	for _, c := range f.Confounded {
		doc.Paragraph(c.A.ID+" → "+c.B.ID+": "+comparison.Summary(&c)+". "+WhyConfounded(&c), "")
	}
	if note := UnrecordedNote(f); note != "" {
		doc.Paragraph(note+" To use them, state launch.command or [settings] in their metadata.", table.Faint)
	} else if len(f.Settings) == 0 {
		doc.Paragraph("To compare runs, state what differs between them in launch.command or [settings] in their metadata.", table.Faint)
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
		diffview.SettingJSON
		Setup     string             `json:"setup"`
		Summaries []phaseEffectJSON  `json:"summaries"`
		Gained    int                `json:"gained"`
		Lost      int                `json:"lost"`
		Warnings  []string           `json:"warnings"`
		Cells     []cellEffectJSON   `json:"cells"`
		Pairs     []*comparison.JSON `json:"pairs"`
	}
	phaseEffectJSON struct {
		Phase      run.Phase       `json:"phase"`
		Verdict    match.Verdict   `json:"verdict"`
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
		Setup   string        `json:"setup"`
		Verdict match.Verdict `json:"verdict"`
		Percent float64       `json:"change_pct"`
	}
	cellEffectJSON struct {
		run.Key
		Tool string `json:"tool,omitempty"`
		run.Test
		Verdict match.Verdict `json:"verdict"`
		Percent run.Number    `json:"change_pct"`
		Pairs   int           `json:"pairs"`
	}
	confoundedJSON struct {
		*comparison.JSON
		Changed []diffview.SettingJSON `json:"settings"`
		Unknown []string               `json:"unknown_setting_names"`
	}
)

func newEffectsJSON(f *Findings) effectsJSON {
	doc := effectsJSON{Threshold: f.Threshold, Sentence: Sentence(f), Effects: []effectJSON{}, Unrecorded: f.Unrecorded}
	doc.Settings = lists.Mapped(f.Settings, func(s *SettingEffects) rankedJSON {
		sentence := phrase.Capitalized(RankingHeadline(s.Rankings[0], f.Threshold)) + "."
		return rankedJSON{s.Name, sentence, s.Narrow, lists.Mapped(s.Rankings, newRankingJSON)}
	})
	for _, s := range f.Settings {
		doc.Effects = append(doc.Effects, lists.Mapped(s.Steps(f.Threshold), newEffectJSON)...)
	}
	doc.Confounded = lists.Mapped(f.Confounded, func(c comparison.Comparison) confoundedJSON {
		return confoundedJSON{comparison.NewJSON(&c), lists.Mapped(c.Changes, diffview.NewSettingJSON), unknownLabels(&c)}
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

func newRankingJSON(r *ValueRanking) rankingJSON {
	return rankingJSON{
		Setups: r.Setups, Reference: valueOrNull(r.Effects[0].From),
		Values: lists.Mapped(r.Effects, func(e *Effect) valueJSON {
			return valueJSON{valueOrNull(e.To), len(e.Pairs), lists.Mapped(e.Phases, newPhaseEffectJSON)}
		}),
		Spans: lists.Mapped(r.Spans, func(s Span) spanJSON {
			return spanJSON{newPhaseEffectJSON(*s.Phase), valueOrNull(s.From), valueOrNull(s.To), valueOrNull(s.Best), s.Decided()}
		}),
	}
}

func newPhaseEffectJSON(p PhaseEffect) phaseEffectJSON {
	exceptions := lists.Mapped(p.Exceptions(), func(s Result) exceptionJSON {
		return exceptionJSON{setup.Title(s.Run), s.Verdict, s.Percent}
	})
	low, high := slices.MinFunc(p.Pairs, byPercent).Percent, slices.MaxFunc(p.Pairs, byPercent).Percent
	return phaseEffectJSON{p.Phase, p.Verdict, p.Percent, low, high, len(p.Pairs), p.Pairs.count(p.Verdict), p.Crossover, len(p.Setups), exceptions}
}

func newEffectJSON(s Step) effectJSON {
	gained := lists.Count(s.Cells, func(c CellEffect) bool { return c.Gained > 0 })
	lost := lists.Count(s.Cells, func(c CellEffect) bool { return c.Lost > 0 })
	return effectJSON{
		SettingJSON: diffview.NewSettingJSON(s.Change), Warnings: document.List(comparison.AllWarnings(s.Pairs)), Setup: s.Setup, Gained: gained, Lost: lost,
		Summaries: lists.Mapped(s.Phases, newPhaseEffectJSON),
		Cells: lists.Mapped(s.Cells, func(c CellEffect) cellEffectJSON {
			return cellEffectJSON{c.Key, c.Tool(), units.NamedTest(c.Test()), c.Verdict, c.Percent, c.Pairs}
		}),
		Pairs: lists.Mapped(s.Pairs, comparison.NewJSON),
	}
}
