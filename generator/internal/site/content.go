package site

import (
	"cmp"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/markup"
	"benchsite/generator/internal/theme"
)

// An article is a Markdown page. Its exported fields are a promise to themes.
type article struct {
	markup.FrontMatter
	Body template.HTML

	source   string // its file in the site
	path     string // its place in the output
	markdown []byte
}

// layoutIDs are the ids that the layout uses.
var layoutIDs = []string{"main", "page-end", "m0", "m1", "m2", "m3", "m4"}

// planContent plans a page for each Markdown file under content/. The one at
// its top named index.md introduces the home page instead. Other files there
// are published only when a page links to them.
func (s *Site) planContent() {
	var articles []*article
	attachments := map[string]bool{}
	for _, file := range s.ownFiles("content") {
		if path.Ext(file) != ".md" {
			attachments[file] = true
		} else if a := s.readArticle(file); a != nil {
			articles = append(articles, a)
		}
	}
	articles = slices.DeleteFunc(articles, func(a *article) bool { return !s.placeArticle(a) })
	for _, a := range articles {
		s.renderArticle(a, attachments)
	}
	slices.SortStableFunc(articles, func(a, b *article) int { return cmp.Compare(a.Weight, b.Weight) })
	for _, a := range articles {
		topLevel := !strings.Contains(strings.TrimSuffix(a.path, "/index.html"), "/")
		if a != s.introduction && a.Nav && (topLevel || a.NavTitle != "") {
			s.addNav(cmp.Or(a.NavTitle, a.Title), a.path)
		}
	}
}

// readArticle returns nil for a draft and for a file that is broken.
func (s *Site) readArticle(file string) *article {
	data, err := fs.ReadFile(s.Input.Files, file)
	if err != nil {
		s.problems = append(s.problems, diag.Unreadable(file, err))
		return nil
	}
	front, markdown, problems := markup.Split(file, data)
	s.problems = append(s.problems, problems...)
	if front.Draft || slices.ContainsFunc(problems, func(p *diag.Problem) bool { return !p.Warning }) {
		return nil
	}
	return &article{FrontMatter: front, source: file, path: pageFor(strings.TrimPrefix(file, "content/")), markdown: markdown}
}

// pageFor returns the page that a Markdown file becomes.
func pageFor(file string) string {
	dir, name := path.Split(file)
	if name == "_index.md" {
		name = "index.md"
	}
	return dir + strings.TrimSuffix(name, ".md") + ".html"
}

func (s *Site) placeArticle(a *article) bool {
	if a.path == homePath && s.introduction == nil {
		s.introduction = a
		return true
	}
	if !s.claim(a.source, a.path) {
		return false
	}
	s.addPage(a.path, "page.html", func(p *page) error {
		p.Title, p.Description, p.Data = a.Title, cmp.Or(a.Description, p.Description, a.Title), a
		return nil
	})
	return true
}

func (s *Site) renderArticle(a *article, attachments map[string]bool) {
	embeds := embedder{site: s, article: a}
	result, err := markup.Render(a.markdown, markup.Options{
		RawHTML: s.Config.Markdown.RawHTML, TakeTitle: true, TopHeading: 2, ReservedIDs: layoutIDs,
		LocalLink: func(target string, line int) string { return s.linkFrom(a, target, line, attachments) },
		Embed:     embeds.embed,
	})
	if err == nil {
		result.HTML, err = theme.MinifyHTML(result.HTML)
	}
	if err != nil {
		s.problems = append(s.problems, &diag.Problem{File: a.source, What: err.Error(), Cure: "mend the HTML in it"})
	}
	a.Title, a.Body = cmp.Or(a.Title, result.Title), template.HTML(result.HTML)
	if a.Title == "" && a != s.introduction {
		a.Title = strings.ReplaceAll(path.Base(strings.TrimSuffix(strings.TrimSuffix(a.path, ".html"), "/index")), "-", " ")
	}
}

// linkFrom returns the relative address of what an article links to. It
// publishes an attachment on its first link, and warns of a link to nothing.
func (s *Site) linkFrom(a *article, target string, line int, attachments map[string]bool) string {
	resolved := s.resolve(path.Dir(a.path), target)
	if source := "content/" + resolved; attachments[source] {
		delete(attachments, source)
		s.addCopy(source, resolved)
	}
	if !s.taken[strings.ToLower(resolved)] {
		s.problems = append(s.problems, &diag.Problem{
			File: a.source, Line: line, Warning: true,
			What: "the link to " + target + " leads to nothing in the site",
			Cure: "link to a file under content/ or static/, or to a page such as /runs/ID/",
		})
	}
	return rootFrom(a.path) + resolved
}

// resolve returns the path in the site that a link from a folder means. Links
// always name a file, since not every host serves a folder's index.
func (s *Site) resolve(dir, target string) string {
	if !strings.HasPrefix(target, "/") {
		target = dir + "/" + target
	}
	resolved := path.Clean("/" + target)[1:]
	switch {
	case resolved == "" || s.taken[strings.ToLower(resolved)+"/"]:
		return path.Join(resolved, "index.html")
	case path.Ext(resolved) == ".md" && !s.taken[strings.ToLower(resolved)]:
		return pageFor(resolved)
	}
	return resolved
}
