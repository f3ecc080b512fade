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
)

// A missFinder finds the results that a pattern was meant to keep private, and does not match.
type missFinder struct {
	*loader
	// below lists the files with results under each folder. Both "" and ".." have all.
	below  func() map[string][]*source
	missed map[*source]bool
}

// findNearMisses reports each near miss as an error, and leaves its results out.
func (l *loader) findNearMisses() {
	f := missFinder{l, sync.OnceValue(l.resultsByFolder), map[*source]bool{}}
	for _, m := range l.metadata {
		for i, pattern := range m.exclude {
			if m.broken() {
				break
			}
			key, matches := fmt.Sprintf("exclude.%d", i), l.excluding[exclusion{m.path, pattern}]
			if what, cure := f.miss(m, pattern, matches); what != "" {
				l.report(placed(m.path, m.at.Problem(key, "exclude: "+what, cure))...)
			} else if !matches && l.whole {
				l.report(placed(m.path, diag.AsWarning(m.at.Problem(key, fmt.Sprintf("exclude: %q matches no file", pattern), "its pattern is relative to this file")))...)
			}
		}
	}
	for _, m := range l.idleDrafts {
		for _, p := range m.match.patterns {
			if what, cure := f.miss(m, expand(p.text, func(string) string { return "*" }), false); what != "" {
				l.report(placed(m.path, m.match.table.Problem("files", "a rule with draft = true: "+what, cure))...)
			}
		}
	}
	l.sources = slices.DeleteFunc(l.sources, func(s *source) bool {
		if f.missed[s] {
			l.leaveOut(s, "nearly matched by exclude or by the rule for a draft")
		}
		return f.missed[s]
	})
}

func (l *loader) resultsByFolder() map[string][]*source {
	below := map[string][]*source{}
	for _, s := range l.sources {
		if len(s.records) == 0 || s.named {
			continue
		}
		for dir := s.dir; dir != ""; dir = parentOf(dir) {
			below[dir] = append(below[dir], s)
		}
		below[""] = append(below[""], s)
	}
	below[".."] = below[""]
	return below
}

// miss marks the results that a pattern nearly matches, and describes the first.
// Of a pattern that matches other files, only the letter case is in doubt.
func (f missFinder) miss(m *metadataRef, pattern string, matches bool) (what, cure string) {
	dir := m.dir
	if strings.HasPrefix(pattern, "..") {
		dir = ""
	}
	for _, s := range f.below()[dir] {
		meant := s.rel
		if !matches {
			meant = f.meantBy(pattern, s.rel)
		} else if !covers(fold(pattern), fold(m.seen(s.rel))) {
			continue
		}
		if meant != "" && what == "" {
			what, cure = fmt.Sprintf("%q misses %s", pattern, s.path), "move it to a "+defaultsName+" above that file"
			if m.dir == ".." || isAbove(m.dir, meant) {
				cure = fmt.Sprintf("write %q, in a %s", m.seen(meant), defaultsName)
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
		for meant := rel; meant != ""; meant = parentOf(meant) {
			if full := fold(root + "/" + meant); doublestar.MatchUnvalidated(one, full) || doublestar.MatchUnvalidated(one, stem(full)) {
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
	found, _ := parseFile(nil, file, "", tomlfile.MaxSize, new([]byte), func(data []byte) bool { return withholding.Match(text.Decode(data)) })
	return found
}
