package metadata

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/setup"
)

// A Match is a rule as it applies to one file.
type Match struct {
	*Rule
	// Values are the captures, and fields those of one record in a format of one's own.
	Values, Fields map[string]string
	Spans          []span
}

// Match returns the rule as it applies to a path, or nil.
func (r *Rule) Match(rel string) *Match {
	for _, p := range r.Patterns {
		if values, spans, ok := p.captures(rel, r.explains); ok {
			return &Match{Rule: r, Values: values, Spans: spans}
		}
	}
	return nil
}

// Value returns what fills a gap.
func (m *Match) Value(name string) string { return cmp.Or(m.Fields[name], m.Values[name]) }

// fillText returns the text of a key with its gaps filled.
func (m *Match) fillText(key, template string) string {
	if isOwnKey(key) {
		return template
	}
	gaps, blanks := 0, 0
	filled := Expand(template, func(name string) string {
		gaps, blanks = gaps+1, blanks+lists.OneIf(m.Value(name) == "")
		return m.Value(name)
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

// Decode returns what the rule of a file says once its gaps are filled.
func (m *Match) Decode(words mask.Words, file string) *Content {
	var s ruleSchema
	problems := m.Table.Decode(&s, m.fillText)
	said := s.metadata(words, m.Table)
	said.Problems = privacy.Placed(file, slices.DeleteFunc(append(problems, said.Problems...), func(p *diag.Problem) bool { return p.Warning })...)
	return said
}
