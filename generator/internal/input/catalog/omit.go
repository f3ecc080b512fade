package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/metadata"
)

// dropUnwanted removes the sources that are launch files, drafts or excluded.
func (l *loader) dropUnwanted() {
	launchFiles := map[string]bool{}
	for _, ref := range l.metadata {
		launchFiles[ref.Script.Path] = true
	}
	l.sources = slices.DeleteFunc(l.sources, func(s *grouping.Source) bool { return launchFiles[s.Path] && !s.Named || l.omit(s) })
}

// omit reports whether metadata leaves a source out, and notes why.
func (l *loader) omit(s *grouping.Source) bool {
	why := ""
	deciding := slices.IndexFunc(s.Layers, func(m *metadata.Layer) bool { return m.Draft != nil })
	for i, layer := range s.Layers {
		if i == deciding && *layer.Draft && !l.Drafts {
			why = "a draft, by " + layer.Path
		}
		if l.excludes(layer, s.Rel) && !s.Named {
			why = "excluded by " + layer.Path
		}
	}
	if why != "" {
		l.leaveOut(s, why)
	}
	return why != ""
}

func (l *loader) leaveOut(s *grouping.Source, why string) {
	l.catalog.Inputs = append(l.catalog.Inputs, s.Path)
	l.account(File{Path: s.Path, Fate: LeftOut, What: why})
}

// An exclusion is a pattern under exclude, in a file.
type exclusion struct{ file, pattern string }

func (l *loader) excludes(m *metadata.Layer, rel string) (excluded bool) {
	for _, pattern := range m.Exclude {
		if covers(pattern, m.Seen(rel)) {
			excluded, l.excluding[exclusion{m.Path, pattern}] = true, true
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
