package site

import (
	"slices"
	"sync"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/effects"
	"benchsite/generator/internal/render/table"
)

// effectsPage is the data of effects.html.
type effectsPage struct {
	Headline, Sentence, Unrecorded string
	// Ranking is set on the first page, when there are settings to rank.
	Ranking    *table.Table
	Settings   []*effects.SettingView
	Confounded []comparison.Item
	Note       string
	Pager      pager
}

// What a page of effects holds at most.
const settingsPerPage, confoundedPerPage = 12, 100

func (s *Site) planEffects(f *effects.Findings) {
	settings, all := len(f.Settings), len(f.Settings)+len(f.Confounded)
	if all == 0 {
		return
	}
	// The list is the settings and then the confounded, which begin on the settings' last page.
	ends := slices.Concat(endsEvery(settingsPerPage, 0, settings), endsEvery(confoundedPerPage, settings, all), []int{all})
	sentence := sync.OnceValue(func() string { return effects.Sentence(f) })
	s.addNav("Effects", "effects/index.html")
	s.addPagesEnding("effects/", "effects.html", ends, func(p *page, part pager) {
		const mostRanked = 100
		links := s.links(p.Root)
		data := &effectsPage{Headline: effects.Headline(f), Sentence: sentence(), Unrecorded: effects.UnrecordedNote(f), Note: effects.Note(f.Threshold), Pager: part}
		data.Settings = effects.Sections(f.Settings[min(part.from, settings):min(part.to, settings)], f.Threshold, links)
		for i := max(part.from, settings); i < part.to; i++ {
			data.Confounded = append(data.Confounded, effects.NewConfounded(&f.Confounded[i-settings], links))
		}
		if part.Number == 1 && settings > 1 {
			data.Ranking = effects.SettingsTable(f.Settings[:min(mostRanked, settings)], f.Threshold, func(i int) string {
				return pageName(i/settingsPerPage) + "#" + effects.SectionID(i%settingsPerPage)
			})
		}
		p.Title, p.Description, p.Data = "Which setting mattered", data.Sentence, data
	})
}
