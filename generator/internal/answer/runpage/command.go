package runpage

import (
	"html"
	"html/template"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/phrase"
)

// Command returns a launch command for a pre element, with comments and flags marked.
func Command(launch run.Launch) template.HTML {
	lines := phrase.CommandLines(launch)
	for i, line := range lines {
		lines[i] = markLine(html.EscapeString(line))
	}
	return template.HTML(strings.Join(lines, "\n"))
}

func markLine(escaped string) string {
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
