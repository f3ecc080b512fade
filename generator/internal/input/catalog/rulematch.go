package catalog

import (
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/setup"
	"cmp"
	"slices"
)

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

// decode returns what the rule of a file says once its gaps are filled.
func (m *match) decode(words mask.Words, file string) *metadata {
	var s ruleSchema
	problems := m.table.Decode(&s, m.fillText)
	said := s.metadata(words, m.table)
	said.problems = placed(file, slices.DeleteFunc(append(problems, said.problems...), func(p *diag.Problem) bool { return p.Warning })...)
	return said
}
