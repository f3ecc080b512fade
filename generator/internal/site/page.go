package site

import (
	"bytes"
	"net/url"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/render/theme"
)

// A page is what templates get as dot. docs/themes.md lists the fields and
// methods that themes can rely on.
type page struct {
	Site *chrome
	// Path is the page's place in the site, and Root the way back from it.
	Path, Root  string
	Title       string
	Description string
	Image       string // path of the picture for link previews, or ""
	// Standalone is set for a page that must work with no other file: it holds
	// its styles, and has no scripts and no links into the site.
	Standalone bool
	// Data is what the page's own template lays out.
	Data any

	template string
	scripts  []string // names under the theme's assets/js, in order
	data     []string // names of the site's data scripts that those need at once
	theme    *theme.Theme
	// alike is set for the many pages of one template that lie at one depth, and
	// blank for the page from which their shared frame is made.
	alike, blank bool
}

// addPage plans a page, which fill completes only when it is rendered.
func (s *Site) addPage(path, templateName string, fill func(*page)) {
	s.add(path, func(buf *bytes.Buffer) error {
		p := s.newPage(path, templateName)
		fill(p)
		return s.render(buf, p)
	})
}

func (s *Site) newPage(path, templateName string) *page {
	return &page{
		Site: &s.chrome, Path: path, Root: rootFrom(path), Description: s.Config.Description,
		template: templateName, scripts: []string{"site.js"}, theme: s.theme,
	}
}

// newStandalone returns a page that needs no other file.
func (s *Site) newStandalone(templateName string) *page {
	p := s.newPage(homePath, templateName)
	p.Standalone = true
	return p
}

// addScripts has the page load scripts of the theme, each once.
func (p *page) addScripts(names ...string) { p.scripts = lists.AppendNew(p.scripts, names...) }

// rootFrom returns the relative way from a file to the site's root.
func rootFrom(path string) string { return strings.Repeat("../", strings.Count(path, "/")) }

// URL returns the relative address of a path in the site.
func (p *page) URL(path string) string { return p.Root + path }

// Absolute returns the public address of a path, or "" without a base URL.
func (p *page) Absolute(path string) string { return absoluteURL(p.Site.BaseURL, path) }

func absoluteURL(base, path string) string {
	if base == "" || path == "" {
		return ""
	}
	return base + escapePath(path)
}

// canonicalURL names a folder's index by the folder, as some hosts redirect to that.
func canonicalURL(base, path string) string {
	address := absoluteURL(base, path)
	if folder, ok := strings.CutSuffix(address, "/index.html"); ok {
		return folder + "/"
	}
	return address
}

// Asset returns the relative address of a file under the theme's assets/.
func (p *page) Asset(name string) (string, error) {
	asset, err := p.theme.Asset(name)
	return p.Root + asset.Path, err
}

func escapePath(path string) string { return (&url.URL{Path: path}).String() }
