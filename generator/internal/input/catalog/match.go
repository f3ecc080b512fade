package catalog

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/mask"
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
	matched := map[*rule]int{}
	for _, s := range l.sources {
		for _, file := range slices.Concat([]*metadataRef{s.sidecar, s.run}, s.defaults) {
			if file == nil {
				continue
			}
			for _, r := range slices.Backward(file.rules) {
				if m := r.match(file.seen(s.rel)); m != nil {
					matched[r]++
					s.layers = append(s.layers, l.fill(file, m, s.path))
				}
			}
			s.layers = append(s.layers, file)
		}
	}
	for _, file := range files {
		for _, r := range file.rules {
			l.noteRule(file, r, matched[r])
		}
	}
}

// A filling is a rule and the values of its gaps.
type filling struct {
	rule   *rule
	values string
}

// fill returns the layer that a rule of a file makes for a result.
func (l *loader) fill(file *metadataRef, m *match, result string) *metadataRef {
	var values strings.Builder
	for _, name := range m.gaps {
		values.WriteString(m.value(name) + "\x00")
	}
	key := filling{m.rule, values.String()}
	if l.filled[key] == nil {
		l.filled[key] = l.decodeRule(file, m, result)
		l.metadata = append(l.metadata, l.filled[key])
	}
	layer := *l.filled[key]
	layer.match = m
	return &layer
}

func (l *loader) decodeRule(file *metadataRef, m *match, result string) *metadataRef {
	ref := &metadataRef{path: file.path, dir: file.dir, below: file.below, metadata: m.decode(l.privacy, file.path)}
	for _, p := range ref.problems {
		p.What += ", for " + result
	}
	if ref.script = l.readScript(ref, new([]byte)); ref.broken() {
		l.misfits[m.rule]++
	}
	const mostReported = 3 // One slip in a pattern can spoil a thousand names.
	ref.used = l.misfits[m.rule] <= mostReported
	return ref
}

func (l *loader) noteRule(file *metadataRef, r *rule, matched int) {
	texts := make([]string, len(r.patterns))
	for i, p := range r.patterns {
		texts[i] = p.text
	}
	problem := diag.AsWarning(r.table.Problem("", "this rule matches no file", "its pattern is relative to this file"))
	l.catalog.Rules = append(l.catalog.Rules, Rule{file.path, problem.Line, strings.Join(texts, ", "), matched})
	if matched > 0 || !l.whole {
		return
	}
	if r.withholds {
		l.idleDrafts = append(l.idleDrafts, &metadataRef{path: file.path, dir: file.dir, below: file.below, match: &match{rule: r}})
	}
	reached := slices.IndexFunc(l.sources, func(s *source) bool {
		return slices.Contains(s.layers, file) && slices.Contains(resultExtensions, path.Ext(s.rel))
	})
	if reached >= 0 {
		problem.Cure = fmt.Sprintf("compare %q with a path as this file sees it, such as %q", texts[0], mask.Text(file.seen(l.sources[reached].rel)))
	}
	l.report(problem)
}

// layersOf returns the layers of a record: its source's, with its own fields in
// the gaps of the rule that read it.
func (l *loader) layersOf(s *source, rec *record) []*metadataRef {
	if rec.Fields == nil {
		return s.layers
	}
	layers := layersByRule(s.layers)[rec.Rule]
	i := slices.IndexFunc(layers, (*metadataRef).hasCells)
	m := *layers[i].match
	m.fields = rec.Fields
	layers[i] = l.fill(layers[i], &m, fmt.Sprintf("%s:%d", s.path, rec.Line))
	return layers
}
