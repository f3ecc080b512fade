package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// dropUnwanted removes the sources that are launch files, drafts or excluded.
func (l *loader) dropUnwanted() {
	launchFiles := map[string]bool{}
	for _, ref := range l.metadata {
		launchFiles[ref.script.path] = true
	}
	l.sources = slices.DeleteFunc(l.sources, func(s *source) bool { return launchFiles[s.path] && !s.named || l.omit(s) })
}

// omit reports whether metadata leaves a source out, and notes why.
func (l *loader) omit(s *source) bool {
	why := ""
	deciding := slices.IndexFunc(s.layers, func(m *metadataRef) bool { return m.draft != nil })
	for i, layer := range s.layers {
		if i == deciding && *layer.draft && !l.Drafts {
			why = "a draft, by " + layer.path
		}
		if l.excludes(layer, s.rel) && !s.named {
			why = "excluded by " + layer.path
		}
	}
	if why != "" {
		l.leaveOut(s, why)
	}
	return why != ""
}

func (l *loader) leaveOut(s *source, why string) {
	l.catalog.Inputs = append(l.catalog.Inputs, s.path)
	l.account(File{Path: s.path, Fate: LeftOut, What: why})
}

// An exclusion is a pattern under exclude, in a file.
type exclusion struct{ file, pattern string }

func (l *loader) excludes(m *metadataRef, rel string) (excluded bool) {
	for _, pattern := range m.exclude {
		if covers(pattern, m.seen(rel)) {
			excluded, l.excluding[exclusion{m.path, pattern}] = true, true
		}
	}
	return excluded
}

// covers reports whether a pattern matches a file or a folder above it. As in
// .gitignore, a pattern without a slash matches at any depth.
func covers(pattern, rel string) bool {
	if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(path.Clean(pattern), "/")
	return doublestar.MatchUnvalidated(pattern, rel) || doublestar.MatchUnvalidated(pattern+"/**", rel)
}
