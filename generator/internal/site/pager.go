package site

import "strconv"

// rowsPerPage keeps a list's page small however many runs there are.
const rowsPerPage = 200

// A pager is one page of a long list. Its exported fields are a promise to themes.
type pager struct {
	Number, Count int
	// Pages leads to every page, and is empty when there is only one.
	Pages []link

	from, to int
}

// addPaged plans the pages of a list of length rows. The first is dir's
// index.html, and the others lie beside it.
func (s *Site) addPaged(dir, templateName string, rows int, fill func(*page, pager) error) {
	count := max(1, (rows+rowsPerPage-1)/rowsPerPage)
	pages := []link{{"1", dir + "index.html"}}
	for n := 2; n <= count; n++ {
		pages = append(pages, link{strconv.Itoa(n), dir + "page-" + strconv.Itoa(n) + ".html"})
	}
	for i, l := range pages {
		part := pager{Number: i + 1, Count: count, from: i * rowsPerPage, to: min(rows, (i+1)*rowsPerPage)}
		if count > 1 {
			part.Pages = pages
		}
		s.addPage(l.Path, templateName, func(p *page) error { return fill(p, part) })
	}
}
