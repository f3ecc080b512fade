package site

import (
	"html/template"
	"strings"

	"benchsite/generator/internal/model/units"
)

// chrome is what every page shows of the site as a whole. docs/themes.md
// lists the fields that themes can rely on.
type chrome struct {
	Title    string
	BaseURL  string
	Language string
	Version  string
	Logo     string // a path in the site, or ""
	Feed     string // a path in the site, or ""
	// Missing says that results could not be read, or is "".
	Missing string
	// Nav lists the site's own pages, and Links the addresses elsewhere.
	Nav, Links []link

	chartRuntime string
	rawHTML      bool
}

// A link leads to a path in the site or, among [chrome.Links], to an address.
type link struct {
	Title string
	Path  string
}

func newChrome(input Input) chrome {
	c := input.Config
	missing := ""
	if input.Lost > 0 {
		missing = "Results are missing from this site: " + units.Count(input.Lost, "file") + " could not be read in full."
	}
	return chrome{Missing: missing, Title: c.Title, BaseURL: c.BaseURL, Language: c.Language, Version: input.Version, rawHTML: c.Markdown.RawHTML}
}

// addNav appends an entry to the navigation.
func (s *Site) addNav(title, path string) { s.chrome.Nav = append(s.chrome.Nav, link{title, path}) }

// planLinks completes the navigation from the settings, once every file is known.
func (s *Site) planLinks() {
	for _, l := range s.Config.Links {
		s.chrome.Links = append(s.chrome.Links, link{l.Title, l.URL})
	}
	if logo := strings.TrimPrefix(s.Config.Theme.Logo, "static/"); s.taken[strings.ToLower(logo)] {
		s.chrome.Logo = logo
	}
}

// List returns links into the site as the items of a list.
func (p *page) List(links []link) template.HTML {
	var b strings.Builder
	for _, l := range links {
		b.WriteString(`<li><a href="` + template.HTMLEscapeString(p.Root+l.Path) + `">` + template.HTMLEscapeString(l.Title) + `</a>`)
	}
	return template.HTML(b.String())
}

// NavLinks returns the navigation as anchors, with the page's own part marked.
func (p *page) NavLinks() template.HTML {
	var b strings.Builder
	for _, l := range p.Site.Nav {
		b.WriteString(`<a href="` + template.HTMLEscapeString(p.Root+escapePath(l.Path)) + `"`)
		if folder, ok := strings.CutSuffix(l.Path, "/index.html"); l.Path == p.Path {
			b.WriteString(` aria-current=page`)
		} else if ok && strings.HasPrefix(p.Path, folder+"/") {
			b.WriteString(` aria-current=true`)
		}
		b.WriteString(`>` + template.HTMLEscapeString(l.Title) + `</a>`)
	}
	return template.HTML(b.String())
}
