package site

import "strconv"

// rowsPerPage keeps a list's page small however many runs there are.
const rowsPerPage = 200

// A pager is one page of a long list.
type pager struct {
	Number int
	// Pages leads to every page, and is empty when there is only one.
	Pages []link

	from, to int
}

// addPaged plans the pages of a list of length rows. The first is dir's
// index.html, and the others lie beside it.
func (s *Site) addPaged(dir, templateName string, rows int, fill func(*page, pager)) {
	s.addPagesEnding(dir, templateName, append(endsEvery(rowsPerPage, 0, rows), rows), fill)
}

// endsEvery says where full pages of a size end, in a list from first to end.
func endsEvery(size, first, end int) (ends []int) {
	for at := first + size; at < end; at += size {
		ends = append(ends, at)
	}
	return ends
}

// addPagesEnding is like addPaged for pages that end before the given rows.
func (s *Site) addPagesEnding(dir, templateName string, ends []int, fill func(*page, pager)) {
	pages := make([]link, len(ends))
	from := 0
	for i, end := range ends {
		pages[i] = link{strconv.Itoa(i + 1), dir + pageName(i)}
		part := pager{Number: i + 1, from: from, to: end}
		if len(ends) > 1 {
			part.Pages = pages
		}
		s.addPage(pages[i].Path, templateName, func(p *page) { fill(p, part) })
		from = end
	}
}

// pageName returns the file name of one of a list's pages, from 0.
func pageName(index int) string {
	if index == 0 {
		return "index.html"
	}
	return "page-" + strconv.Itoa(index+1) + ".html"
}

// endsByRows says where pages end in a list whose items have several rows each.
// No item is split between pages.
func endsByRows[T any](items []T, rows func(T) int) []int {
	var ends []int
	sum := 0
	for i, item := range items {
		n := rows(item)
		if sum += n; sum > rowsPerPage && i > 0 {
			ends, sum = append(ends, i), n
		}
	}
	return append(ends, len(items))
}
