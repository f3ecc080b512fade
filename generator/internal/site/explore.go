package site

import (
	"benchsite/generator/internal/answer/query/explore"
)

const explorePath = "explore/index.html"

func (s *Site) planExplore() {
	e := explore.New(s.data(), s.Config.Currency)
	if len(e.Kinds) == 0 {
		return
	}
	s.addNav("Explore", explorePath)
	s.addPage(explorePath, "explore.html", func(p *page) {
		p.Title, p.Description = "Explore", "Any table or plot across "+s.facets.Counts(s.Runs)+"."
		p.addScripts("charts.js", "draw.js", "grid.js", "query-select.js", "query-words.js", "query-rank.js", "query-differences.js",
			"query-layout.js", "query-draw.js", "explore-menus.js", "explore-save.js", "explore.js")
	})
	e.Plan(s.add)
}
