package site

import (
	"cmp"
	"errors"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/render/markup"
	"benchsite/generator/internal/render/readme"
	"benchsite/generator/internal/render/theme"
)

// An article is a Markdown page.
type article struct {
	markup.FrontMatter
	Body template.HTML

	source   string // its file in the site
	path     string // its place in the output
	document *markup.Document
	scripts  []string // that its embeds need
}

// layoutIDs are the ids that the layout uses.
var layoutIDs = []string{"main", "page-end", "m0", "m1", "m2", "m3", "m4"}

// planContent plans a page for each Markdown file under content/. The one at
// its top named index.md introduces the home page instead. Other files there
// are published only when a page links to them.
func (s *Site) planContent() {
	var articles []*article
	links := &linker{site: s, attachments: map[string]bool{}}
	files := s.ownFiles("content")
	if intro := s.Config.Intro; intro != "" && s.Input.Files != nil && !slices.Contains(files, intro) {
		files = append(files, intro)
	}
	for _, file := range files {
		if !isMarkdown(file) && file != s.Config.Intro {
			links.attachments[file] = true
		} else if a := s.readArticle(file); a != nil && s.placeArticle(a) {
			articles = append(articles, a)
		}
	}
	for _, a := range articles {
		s.renderArticle(a, links)
	}
	s.checkNotes(links)
	s.addArticlesToNav(articles)
}

// readArticle returns nil for a draft that is not wanted, and for a file that is broken.
func (s *Site) readArticle(file string) *article {
	data, err := fs.ReadFile(s.Input.Files, file)
	if err != nil {
		s.problems = append(s.problems, diag.Unreadable(file, err))
		return nil
	}
	front, markdown, problems := markup.Split(file, data)
	s.problems = append(s.problems, problems...)
	if front.Draft && !s.Drafts || slices.ContainsFunc(problems, diag.IsError) {
		return nil
	}
	a := &article{FrontMatter: front, source: file, path: PageOf(file)}
	if file == s.Config.Intro {
		markdown, err = readme.WithEmbeds(markdown)
		if problem, ok := errors.AsType[*diag.Problem](err); ok {
			problem.File = file
			s.problems = append(s.problems, problem)
			return nil
		}
		a.path, a.document = homePath, markup.Parse(markdown, false)
		a.document.KeepPlainTags()
	} else {
		a.document = markup.Parse(markdown, s.Config.Markdown.RawHTML)
	}
	a.Title = a.document.TakeTitle(a.Title)
	embeds := &embedder{site: s, root: rootFrom(a.path)}
	problems = embeds.fill(a.document)
	for _, problem := range problems {
		problem.File = file
	}
	if s.problems = append(s.problems, problems...); len(problems) > 0 {
		return nil
	}
	a.scripts = embeds.scripts
	return a
}

func isMarkdown(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".md" || extension == ".markdown"
}

// PageOf returns the page that a file of the site becomes if it is an article, or else "".
func PageOf(source string) string {
	if file, ok := strings.CutPrefix(source, "content/"); ok && isMarkdown(file) {
		return pageFor(file)
	}
	return ""
}

// pageFor returns the page that a Markdown file becomes.
func pageFor(file string) string {
	dir, name := path.Split(strings.TrimSuffix(file, path.Ext(file)))
	if name == "_index" {
		name = "index"
	}
	return dir + name + ".html"
}

func (s *Site) placeArticle(a *article) bool {
	if a.path == homePath && s.introduction == nil {
		s.introduction = a
		return true
	}
	if a.source == s.Config.Intro {
		s.problems = append(s.problems, &diag.Problem{
			File: s.introduction.source, What: "intro makes " + a.source + " the introduction too", Cure: "rename this file, or remove intro from benchsite.toml",
		})
		return false
	}
	if !s.claim(a.source, a.path) {
		return false
	}
	s.addPage(a.path, "page.html", func(p *page) {
		p.Title, p.Description, p.Data = a.Title, cmp.Or(a.Description, p.Description, a.Title), a
		p.addScripts(a.scripts...)
	})
	return true
}

func (s *Site) renderArticle(a *article, links *linker) {
	options := markup.Options{
		TopHeading: 2, ReservedIDs: layoutIDs,
		LocalLink: func(target string, line int) string {
			resolved, problem := links.follow(path.Dir(a.path), target)
			if problem != nil {
				problem.File, problem.Line = a.source, line
				s.problems = append(s.problems, problem)
			}
			return rootFrom(a.path) + resolved
		},
	}
	if a.source == s.Config.Intro {
		s.introLinks(&options, links)
	}
	var err error
	if a.Body, err = renderMarkdown(a.document, options); err != nil {
		s.problems = append(s.problems, &diag.Problem{File: a.source, What: err.Error(), Cure: "mend the HTML in it"})
	}
	if a.document = nil; a.Title == "" && a != s.introduction {
		a.Title = strings.ReplaceAll(path.Base(strings.TrimSuffix(strings.TrimSuffix(a.path, ".html"), "/index")), "-", " ")
	}
}

func renderMarkdown(document *markup.Document, options markup.Options) (template.HTML, error) {
	html, err := document.Render(options)
	if err == nil {
		html, err = theme.MinifyHTML(html)
	}
	return template.HTML(html), err
}
