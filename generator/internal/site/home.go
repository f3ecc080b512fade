package site

import (
	"benchsite/generator/internal/view"
)

const homePath = "index.html"

// homePage is the data of home.html.
type homePage struct {
	Introduction *article
	Table        *view.Table
}

func (s *Site) planHome() {
	s.addNav("Runs", homePath)
	s.addPage(homePath, "home.html", func(p *page) error {
		table := &view.Table{Caption: "Runs", Class: "sortable", Head: []view.Cell{{Text: "Run"}, {Text: "Engine", Class: "text"}}}
		for _, r := range s.Runs {
			table.Rows = append(table.Rows, []view.Cell{{Text: r.Heading(), Href: runPath(r)}, {Text: view.EngineLine(r), Class: "text"}})
		}
		p.Data = &homePage{Introduction: s.introduction, Table: table}
		return nil
	})
}
