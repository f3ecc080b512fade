package view

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"benchsite/generator/internal/run"
)

// A CommandLine is one line of a launch command.
type CommandLine struct {
	Text    string
	Comment bool
}

// CommandLines returns a launch command in lines, after its environment.
func CommandLines(launch run.Launch) []CommandLine {
	var lines []CommandLine
	for _, name := range slices.Sorted(maps.Keys(launch.Env)) {
		lines = append(lines, CommandLine{Text: "export " + name + "=" + shellWord(launch.Env[name])})
	}
	for line := range strings.Lines(strings.TrimSpace(launch.Command)) {
		line = strings.TrimRight(line, "\r\n")
		lines = append(lines, CommandLine{Text: line, Comment: strings.HasPrefix(strings.TrimSpace(line), "#")})
	}
	return lines
}

func shellWord(value string) string {
	quoted, err := syntax.Quote(value, syntax.LangBash)
	if err != nil { // Only a NUL byte cannot be quoted.
		return value
	}
	return quoted
}
