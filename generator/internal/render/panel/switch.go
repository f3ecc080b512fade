package panel

import (
	"html"
	"html/template"
	"strings"
)

// Switch returns the radio buttons that choose among the section's panels.
func (s *Section) Switch() template.HTML {
	return Switch(s.ID, "Metric", s.Panels, func(p Panel) string { return p.Label })
}

// Switch returns radio buttons, which need no script, for two choices or more.
func Switch[T any](name, legend string, choices []T, label func(T) string) template.HTML {
	if len(choices) < 2 {
		return ""
	}
	var b strings.Builder
	b.Grow(128 + 80*len(choices))
	b.WriteString(`<fieldset class=switch><legend>` + html.EscapeString(legend) + `</legend>`)
	input := `<label><input type=radio name="` + html.EscapeString(name) + `"`
	for i, choice := range choices {
		if b.WriteString(input); i == 0 {
			b.WriteString(` checked`)
		}
		b.WriteString(`>` + html.EscapeString(label(choice)) + `</label>`)
	}
	b.WriteString(`</fieldset>`)
	return template.HTML(b.String())
}
