package catalog

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/input/privacy"
)

// A missFinder finds the results that a pattern was meant to keep private, and does not match.
type missFinder struct {
	*loader
	// below lists the files with results under each folder. Both "" and ".." have all.
	below  func() map[string][]*grouping.Source
	missed map[*grouping.Source]bool
}

// findNearMisses reports each near miss as an error, and leaves its results out.
func (l *loader) findNearMisses() {
	f := missFinder{l, sync.OnceValue(l.resultsByFolder), map[*grouping.Source]bool{}}
	for _, m := range l.metadata {
		for i, pattern := range m.Exclude {
			if m.Broken() {
				break
			}
			key, matches := fmt.Sprintf("exclude.%d", i), l.excluding[exclusion{m.Path, pattern}]
			if what, cure := f.miss(m, pattern, matches); what != "" {
				l.report(privacy.Placed(m.Path, m.At.Problem(key, "exclude: "+what, cure))...)
			} else if !matches && l.whole {
				l.report(privacy.Placed(m.Path, diag.AsWarning(m.At.Problem(key, fmt.Sprintf("exclude: %q matches no file", pattern), "its pattern is relative to this file")))...)
			}
		}
	}
	for _, m := range l.idleDrafts {
		for _, p := range m.Match.Patterns {
			if what, cure := f.miss(m, metadata.Expand(p.Text, func(string) string { return "*" }), false); what != "" {
				l.report(privacy.Placed(m.Path, m.Match.Table.Problem("files", "a rule with draft = true: "+what, cure))...)
			}
		}
	}
	l.sources = slices.DeleteFunc(l.sources, func(s *grouping.Source) bool {
		if f.missed[s] {
			l.leaveOut(s, "nearly matched by exclude or by the rule for a draft")
		}
		return f.missed[s]
	})
}

func (l *loader) resultsByFolder() map[string][]*grouping.Source {
	below := map[string][]*grouping.Source{}
	for _, s := range l.sources {
		if len(s.Records) == 0 || s.Named {
			continue
		}
		for dir := s.Dir; dir != ""; dir = disk.ParentOf(dir) {
			below[dir] = append(below[dir], s)
		}
		below[""] = append(below[""], s)
	}
	below[".."] = below[""]
	return below
}

// miss marks the results that a pattern nearly matches, and describes the first.
// Of a pattern that matches other files, only the letter case is in doubt.
func (f missFinder) miss(m *metadata.Layer, pattern string, matches bool) (what, cure string) {
	dir := m.Dir
	if strings.HasPrefix(pattern, "..") {
		dir = ""
	}
	for _, s := range f.below()[dir] {
		meant := s.Rel
		if !matches {
			meant = f.meantBy(pattern, s.Rel)
		} else if !covers(fold(pattern), fold(m.Seen(s.Rel))) {
			continue
		}
		if meant != "" && what == "" {
			what, cure = fmt.Sprintf("%q misses %s", pattern, s.Path), "move it to a "+metadata.DefaultsFile+" above that file"
			if m.Dir == ".." || disk.IsAbove(m.Dir, meant) {
				cure = fmt.Sprintf("write %q, in a %s", m.Seen(meant), metadata.DefaultsFile)
			}
		}
		f.missed[s] = f.missed[s] || meant != ""
	}
	return what, cure
}

// meantBy returns the file or folder on a path that a pattern would match but for
// its letter case, backslashes, commas, starting folder or missing extension.
func (f missFinder) meantBy(pattern, rel string) string {
	root := strings.TrimPrefix(filepath.ToSlash(f.realResults), "/")
	for one := range strings.SplitSeq(fold(pattern), ",") {
		one = "**/" + strings.TrimLeft(path.Clean(strings.ReplaceAll(strings.TrimSpace(one), `\`, "/")), "./")
		for meant := rel; meant != ""; meant = disk.ParentOf(meant) {
			if full := fold(root + "/" + meant); doublestar.MatchUnvalidated(one, full) || doublestar.MatchUnvalidated(one, disk.Stem(full)) {
				return meant
			}
		}
	}
	return ""
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

var withholding = regexp.MustCompile(`(?im)^\s*(draft\s*=\s*true|exclude\s*=)`)

// withholds reports whether a misnamed metadata file was to keep something private.
func withholds(file string) bool {
	found, _ := disk.Parse(nil, file, "", tomlfile.MaxSize, new([]byte), func(data []byte) bool { return withholding.Match(text.Decode(data)) })
	return found
}
