package catalog

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/metadata"
)

// A Rule is a [[match]] table, and how many files it matched.
type Rule struct {
	Path    string
	Line    int
	Pattern string
	Files   int
}

// applyRules gives each source its layers of metadata.
func (l *loader) applyRules() {
	files := l.metadata // Filling a rule adds to that list.
	matched := map[*metadata.Rule]int{}
	for _, s := range l.sources {
		for _, file := range slices.Concat([]*metadata.Layer{s.Sidecar, s.RunFile}, s.Defaults) {
			if file == nil {
				continue
			}
			for _, r := range slices.Backward(file.Rules) {
				if m := r.Match(file.Seen(s.Rel)); m != nil {
					matched[r]++
					l.lookUp(m, s.Path)
					s.Layers = append(s.Layers, l.fill(file, m, s.Path))
				}
			}
			s.Layers = append(s.Layers, file)
		}
	}
	for _, file := range files {
		for _, r := range file.Rules {
			l.noteRule(file, r, matched[r])
		}
	}
}

// A filling is a rule and the values of its gaps.
type filling struct {
	rule   *metadata.Rule
	values string
}

// fill returns the layer that a rule of a file makes for a result.
func (l *loader) fill(file *metadata.Layer, m *metadata.Match, result string) *metadata.Layer {
	var values strings.Builder
	for _, name := range m.Gaps {
		values.WriteString(m.Value(name) + "\x00")
	}
	key := filling{m.Rule, values.String()}
	if l.filled[key] == nil {
		l.filled[key] = l.decodeRule(file, m, result)
		l.metadata = append(l.metadata, l.filled[key])
	}
	layer := *l.filled[key]
	layer.Match = m
	return &layer
}

func (l *loader) decodeRule(file *metadata.Layer, m *metadata.Match, result string) *metadata.Layer {
	ref := &metadata.Layer{Path: file.Path, Dir: file.Dir, Below: file.Below, Content: m.Decode(l.privacy, file.Path)}
	for _, p := range ref.Problems {
		p.What += ", for " + result
	}
	if ref.Script = l.readScript(ref, new([]byte)); ref.Broken() {
		l.misfits[m.Rule]++
	}
	ref.Used = l.misfits[m.Rule] <= 1 // One slip in a pattern can spoil a thousand names.
	return ref
}

func (l *loader) noteRule(file *metadata.Layer, r *metadata.Rule, matched int) {
	texts := make([]string, len(r.Patterns))
	for i, p := range r.Patterns {
		texts[i] = p.Text
	}
	problem := diag.AsWarning(r.Table.Problem("", "this rule matches no file", "its pattern is relative to this file"))
	l.catalog.Rules = append(l.catalog.Rules, Rule{file.Path, problem.Line, strings.Join(texts, ", "), matched})
	if matched > 0 || !l.whole {
		return
	}
	if r.Withholds {
		l.idleDrafts = append(l.idleDrafts, &metadata.Layer{Path: file.Path, Dir: file.Dir, Below: file.Below, Match: &metadata.Match{Rule: r}})
	}
	reached := slices.IndexFunc(l.sources, func(s *grouping.Source) bool {
		return slices.Contains(s.Layers, file) && slices.Contains(resultExtensions, path.Ext(s.Rel))
	})
	if reached >= 0 {
		problem.Cure = fmt.Sprintf("compare %q with a path as this file sees it, such as %q", texts[0], mask.Text(file.Seen(l.sources[reached].Rel)))
	}
	l.report(problem)
}

// layersOf returns the layers of a record: its source's, with its own fields in
// the gaps of the rule that read it.
func (l *loader) layersOf(s *grouping.Source, rec *grouping.Record) []*metadata.Layer {
	if rec.Fields == nil {
		return s.Layers
	}
	layers := metadata.LayersByRule(s.Layers)[rec.Rule]
	i := slices.IndexFunc(layers, (*metadata.Layer).ReadsRecords)
	m := *layers[i].Match
	m.Fields = rec.Fields
	l.lookUp(&m, s.Path)
	layers[i] = l.fill(layers[i], &m, fmt.Sprintf("%s:%d", s.Path, rec.Line))
	return layers
}
