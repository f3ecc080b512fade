package catalog

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/setup"
)

// A Rule is a [[match]] table, and how many files it matched.
type Rule struct {
	Path    string
	Line    int
	Pattern string
	Files   int
}

// A match is a rule as it applies to one file.
type match struct {
	*rule
	// values are the captures, and fields those of one record in a format of one's own.
	values, fields map[string]string
	spans          []span
}

func (r *rule) match(rel string) *match {
	for _, p := range r.patterns {
		if values, spans, ok := p.captures(rel, r.explains); ok {
			return &match{rule: r, values: values, spans: spans}
		}
	}
	return nil
}

func (m *match) value(name string) string { return cmp.Or(m.fields[name], m.values[name]) }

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
	var s ruleSchema
	problems := m.table.Decode(&s, m.fillText)
	ref := &metadataRef{path: file.path, dir: file.dir, below: file.below, metadata: s.metadata(l.privacy, m.table)}
	ref.problems = placed(file.path, slices.DeleteFunc(append(problems, ref.problems...), isWarning)...)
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

// fillText returns the text of a key with its gaps filled.
func (m *match) fillText(key, template string) string {
	if isOwnKey(key) {
		return template
	}
	gaps, blanks := 0, 0
	filled := expand(template, func(name string) string {
		gaps, blanks = gaps+1, blanks+lists.OneIf(m.value(name) == "")
		return m.value(name)
	})
	switch {
	case gaps > 0 && blanks == gaps:
		return "" // What is left of "-tp {tp}" without its value says nothing.
	case gaps > 0 && key == setup.SettingModel:
		_, name := text.ModelName(filled)
		return cmp.Or(name, filled)
	}
	return filled
}

func (l *loader) noteRule(file *metadataRef, r *rule, matched int) {
	texts := make([]string, len(r.patterns))
	for i, p := range r.patterns {
		texts[i] = p.text
	}
	problem := warning(r.table.Problem("", "this rule matches no file", "its pattern is relative to this file"))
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
