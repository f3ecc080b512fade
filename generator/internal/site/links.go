package site

import (
	"path"
	"strings"

	"benchsite/generator/internal/base/diag"
)

// A linker follows the links of articles and notes while the site is planned.
type linker struct {
	site *Site
	// attachments are the files under content/ that nothing has linked to yet.
	attachments map[string]bool
}

// follow returns the path in the site that a link from a folder means. It
// publishes an attachment on its first link, and warns of a link to nothing.
func (l *linker) follow(dir, target string) (string, *diag.Problem) {
	resolved := l.site.resolve(dir, target)
	if source := "content/" + resolved; l.attachments[source] {
		delete(l.attachments, source)
		l.site.addCopy(source, resolved)
	}
	if l.site.taken[strings.ToLower(resolved)] {
		return resolved, nil
	}
	return resolved, &diag.Problem{
		Warning: true,
		What:    "the link to " + target + " leads to nothing in the site",
		Cure:    "link to a file under content/ or static/, or to a page such as /runs/ID/",
	}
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
	case isMarkdown(resolved) && !s.taken[strings.ToLower(resolved)]:
		return pageFor(resolved)
	}
	return resolved
}
