package site

import (
	"strconv"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/view"
)

// effectsPage is the data of effects.html.
type effectsPage struct {
	Sentence, Unrecorded string
	Threshold            float64
	// Ranking is set on the first page, when there are settings to rank.
	Ranking    *table.Table
	Settings   []*settingSection
	Confounded []view.Step
	Pager      pager
}

type settingSection struct {
	Label   string
	Effects []*view.Effect
}

// A finding is one of the two things that the effects pages list.
type finding struct {
	effect     *compare.Effect
	largest    bool // of its setting
	confounded *compare.Confounded
}

func (f finding) weight() int {
	if c := f.confounded; c != nil {
		return comparisonWeight(&c.Comparison) + 2*len(compare.Changes(c.Changed))
	}
	e := f.effect
	return 2000 + 8*(len(e.From)+len(e.To)) + 60*len(e.Cells) + min(len(e.Pairs), view.MostPairs)*comparisonWeight(&e.Pairs[0])
}

func (s *Site) planEffects(findings *compare.Findings) {
	var all []finding
	for _, setting := range findings.Settings {
		largest := setting.Largest()
		for _, e := range setting.Effects {
			all = append(all, finding{effect: e, largest: e == largest})
		}
	}
	for i := range findings.Confounded {
		all = append(all, finding{confounded: &findings.Confounded[i]})
	}
	if len(all) == 0 {
		return
	}
	s.addNav("Effects", "effects/index.html")
	ends := endsByWeight(all, finding.weight)
	s.addPagesEnding("effects/", "effects.html", ends, func(p *page, part pager) error {
		data := s.newEffectsPage(all[part.from:part.to], s.links(p.Root))
		data.Sentence, data.Unrecorded, data.Pager = findings.Sentence(), findings.UnrecordedNote(), part
		if part.Number == 1 && len(findings.Settings) > 1 {
			data.Ranking = settingsRanking(findings, all, ends)
		}
		p.Title, p.Description, p.Data = "Which setting mattered", data.Sentence, data
		return nil
	})
}

func effectID(position int) string { return "effect-" + strconv.Itoa(position+1) }

func (s *Site) newEffectsPage(listed []finding, links view.Links) *effectsPage {
	const mostUnfolded = 4
	data := &effectsPage{Threshold: s.Config.Compare.Threshold}
	for i, f := range listed {
		if f.confounded != nil {
			data.Confounded = append(data.Confounded, view.NewConfounded(f.confounded, links))
			continue
		}
		if i == 0 || f.effect.Name != listed[i-1].effect.Name {
			data.Settings = append(data.Settings, &settingSection{Label: f.effect.Label})
		}
		effect := view.NewEffect(f.effect, effectID(i), data.Threshold, links)
		effect.Open = f.largest || len(listed) <= mostUnfolded
		section := data.Settings[len(data.Settings)-1]
		section.Effects = append(section.Effects, effect)
	}
	return data
}

func settingsRanking(findings *compare.Findings, all []finding, ends []int) *table.Table {
	const mostRanked = 100
	hrefs := map[*compare.Effect]string{}
	from := 0
	for i, end := range ends {
		for position, f := range all[from:end] {
			hrefs[f.effect] = pageName(i) + "#" + effectID(position)
		}
		from = end
	}
	ranked := findings.Settings[:min(mostRanked, len(findings.Settings))]
	return view.SettingsTable(ranked, func(e *compare.Effect) string { return hrefs[e] })
}
