package site

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
)

// mostArticlesInNav keeps the navigation short. Every page repeats it, so
// without a limit the output would grow with the square of the articles.
const mostArticlesInNav = 8

// addArticlesToNav adds the articles that belong in the navigation. Of too
// many it adds the first few, and a page that lists them all.
func (s *Site) addArticlesToNav(articles []*article) {
	slices.SortStableFunc(articles, func(a, b *article) int { return cmp.Compare(a.Weight, b.Weight) })
	var links []link
	for _, a := range articles {
		topLevel := !strings.Contains(strings.TrimSuffix(a.path, "/index.html"), "/")
		if a != s.introduction && a.Nav && (topLevel || a.NavTitle != "") {
			links = append(links, link{cmp.Or(a.NavTitle, a.Title), a.path})
		}
	}
	if len(links) <= mostArticlesInNav {
		s.chrome.Nav = append(s.chrome.Nav, links...)
		return
	}
	const title = "All pages"
	path := "all-pages.html"
	for s.taken[path] {
		path = "all-" + path
	}
	s.addPage(path, "page.html", func(p *page) {
		escaped := lists.Mapped(links, func(l link) link { return link{l.Title, escapePath(l.Path)} })
		list := &article{Body: "<ul>" + p.List(escaped) + "</ul>"}
		list.Title = title
		p.Title, p.Data = title, list
	})
	s.chrome.Nav = append(s.chrome.Nav, links[:mostArticlesInNav/2]...)
	s.addNav(title, path)
}
