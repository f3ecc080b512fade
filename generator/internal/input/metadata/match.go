package metadata

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/setup"
)

// A Match is a rule as it applies to one file.
type Match struct {
	*Rule
	// Values are the captures, and Fields those of one record in a format of one's own.
	Values, Fields map[string]string
	Spans          []span
	// looked has the fields that its lookup found, and Fault what went wrong with that.
	looked map[string]string
	Fault  *diag.Problem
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
func (m *Match) Value(gap string) string {
	name := strings.TrimSuffix(gap, "?")
	if m.isLookedUp(name) {
		return m.looked[name[len(lookupPrefix):]]
	}
	return cmp.Or(m.Fields[name], m.Values[name])
}

// fillText returns the text of a key with its gaps filled.
func (m *Match) fillText(key, template string) string {
	if isOwnKey(key) {
		return template
	}
	gaps, blanks, absent := 0, 0, false
	filled := Expand(template, func(gap string) string {
		value := m.Value(gap)
		if words, isList := own.Words(value); isList && strings.HasPrefix(key, "launch.") {
			value = strings.Join(lists.Mapped(words, text.ShellWord), " ")
		} else if isList && m.isLookedUp(gap) {
			value = strings.Join(words, ", ")
		}
		gaps, blanks = gaps+1, blanks+lists.OneIf(value == "")
		absent = absent || value == "" && (strings.HasSuffix(gap, "?") || m.isLookedUp(gap) && m.looked == nil)
		return value
	})
	switch {
	case absent, gaps > 0 && blanks == gaps:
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
	if object := Expand(m.settings, m.Value); object != "" {
		pairs, ok := own.Members(object)
		if s.Settings = append(s.Settings, pairs...); !ok {
			problems = append(problems, m.Table.Problem("settings", m.settings+" is no object", "give the value a name, as in settings.NAME"))
		}
	}
	said := s.metadata(words, m.Table)
	if len(s.Cells) == 0 { // Cells read their own.
		said.figures = said.numbers("figures", s.Figures)
	}
	said.Problems = privacy.Placed(file, slices.DeleteFunc(append(problems, said.Problems...), func(p *diag.Problem) bool { return p.Warning })...)
	return said
}
