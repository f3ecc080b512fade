package runpage

import (
	"html"
	"html/template"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/phrase"
)

// Command returns a launch command for a pre element, with comments and flags marked.
func Command(launch run.Launch) template.HTML {
	return template.HTML(strings.Join(lists.Mapped(phrase.CommandLines(launch), markLine), "\n"))
}

func markLine(line string) string {
	escaped := html.EscapeString(line)
	if strings.HasPrefix(strings.TrimSpace(escaped), "#") {
		return "<span class=comment>" + escaped + "</span>"
	}
	words := strings.Split(escaped, " ")
	for i, word := range words {
		if flag, _, _ := strings.Cut(word, "="); len(flag) > 1 && flag[0] == '-' && (flag[1] < '0' || flag[1] > '9') {
			words[i] = "<span class=flag>" + flag + "</span>" + word[len(flag):]
		}
	}
	return strings.Join(words, " ")
}
