package phrase

import (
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
