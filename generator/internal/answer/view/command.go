package view

import (
	"html"
	"html/template"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

// CommandLines returns a launch command in lines, after its environment.
func CommandLines(launch run.Launch) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(launch.Env)) {
		lines = append(lines, "export "+name+"="+text.ShellWord(launch.Env[name]))
	}
	for line := range strings.Lines(strings.TrimSpace(launch.Command)) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

// CommandText returns [CommandLines] as one text to copy.
func CommandText(launch run.Launch) string { return strings.Join(CommandLines(launch), "\n") }

// Command returns [CommandLines] for a pre element, with comments and flags marked.
func Command(launch run.Launch) template.HTML {
	lines := CommandLines(launch)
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
