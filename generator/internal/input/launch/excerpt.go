package launch

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/input/mask"
)

// Excerpt returns the commands of the servers that a masked file starts, or ""
// if none is recognised. They are written anew from what the parser understood,
// so nothing else of the file can get in. LeftOut counts the lines that gave nothing.
func Excerpt(masker mask.Masker, file string) (commands string, leftOut int) {
	calls := callsOf(file)
	chosen, found := pickServer(calls)
	if !found {
		return "", 0
	}
	if chosen.isUnknownProgram() && (chosen.image == "" || chosen.command().Model == "") {
		return "", 0
	}
	var written, words []string
	for _, call := range servers(chosen, calls) {
		written = lists.AppendNew(written, call.written(masker.Words))
		words = slices.Concat(words, call.words(), slices.Collect(maps.Keys(call.env)))
		if call.image != "" {
			words = append(words, "docker", "run")
		}
	}
	commands, _, _ = Masked(masker, strings.Join(written, "\n\n")) // Its variables may have spelled something private.
	return commands, unusedLines(file, words)
}

// isUnknownProgram reports whether it is only a guess that a call starts a server, as of a script in an engine's image.
func (call invocation) isUnknownProgram() bool {
	e, _ := call.engine()
	return e.Name == "" || call.image != "" && call.replacesImageProgram() &&
		call.args[0] != "serve" && !engines.IsOpen(call.args[0]) && !slices.ContainsFunc(call.args, e.StartsWith)
}

// ownArgs returns a server's program and arguments. Of what stands before the
// program, such as srun and its options, only the launcher and Python are kept.
func (call invocation) ownArgs() []string {
	e, args := call.engine()
	before := call.args[:len(call.args)-len(args)]
	for start, arg := range slices.Backward(before) {
		if !e.StartsWith(arg) {
			continue
		}
		if call.launcher(e) != nil {
			break
		}
		if start > 0 && before[start-1] == "-m" {
			python := "python"
			if start > 1 && isPython(before[start-2]) {
				python = before[start-2]
			}
			return append([]string{python, "-m"}, call.args[start:]...)
		}
		return call.args[start:]
	}
	return call.args
}

// words returns all that a server is given, except for variables that may be withheld.
func (call invocation) words() []string {
	words := append(slices.Clone(call.ownArgs()), call.image)
	for _, s := range containerSettings(call.options) {
		words = append(words, s.Value)
	}
	for _, name := range slices.Sorted(maps.Keys(call.env)) {
		if tuning.MatchString(name) {
			words = append(words, call.env[name])
		}
	}
	return words
}

// lineWidth is the length above which a command gets a line for each variable and flag.
const lineWidth = 80

// written returns a server's command for a shell.
func (call invocation) written(words mask.Words) string {
	var lines []string
	c, args, option := Command{words: plainWords(strings.Join(call.words(), " "))}, call.ownArgs(), ""
	if call.image != "" {
		lines, option = []string{"docker run"}, "-e "
		for _, name := range slices.Sorted(maps.Keys(call.options)) {
			for _, value := range call.options[name] {
				switch {
				case slices.Contains(unlistedOptions, name):
				case name == engines.OpenArguments:
					lines = append(lines, value)
				case slices.Contains(dockerSwitches, name):
					lines = append(lines, strings.TrimSuffix("--"+name+"="+quoted(value), "=true"))
				default:
					lines = append(lines, "--"+name+" "+quoted(value))
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(call.env)) {
		value := call.env[name]
		if !c.shows(words, variable{name, value}) {
			value = mask.Hidden
		}
		lines = append(lines, option+quoted(name)+"="+quoted(value))
	}
	if call.image != "" {
		if len(call.options["entrypoint"]) > 0 && len(args) > 0 {
			lines, args = append(lines, "--entrypoint "+quoted(args[0])), args[1:]
		}
		args = append([]string{call.image}, args...)
	}
	for i, arg := range args {
		if i == 0 || mask.IsFlag(arg) && (arg != "-m" || !isPython(args[i-1])) {
			lines = append(lines, quoted(arg))
		} else {
			lines[len(lines)-1] += " " + quoted(arg)
		}
	}
	if line := strings.Join(lines, " "); len(line) <= lineWidth {
		return line
	}
	return strings.Join(lines, " \\\n  ")
}

// quoted returns an argument as a word in which a shell still expands the home folder and variables.
func quoted(arg string) string {
	if rest, ok := strings.CutPrefix(arg, "~/"); ok && rest != "" {
		return "~/" + quoted(rest)
	}
	switch {
	case engines.IsOpenList(arg) && !strings.ContainsAny(arg, " ["):
		return arg
	case strings.Contains(arg, "$") && engines.Undecided.MatchString(arg):
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(arg) + `"`
	}
	return text.ShellWord(arg)
}

// unusedLines counts the lines of a file that gave none of the words, without
// the blank ones. A word comes from the line that has it and most of the others.
func unusedLines(file string, words []string) int {
	split := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'\=:,;[]{}()`, r) })
	}
	type origin struct{ line, words int }
	origins := map[string]origin{}
	for _, word := range split(strings.Join(words, " ")) {
		origins[word] = origin{}
	}
	count := 0
	for line := range strings.Lines(file) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		count++
		given := slices.DeleteFunc(split(withoutComment(" "+line)), func(word string) bool { _, ok := origins[word]; return !ok })
		for _, word := range given {
			if len(given) > origins[word].words {
				origins[word] = origin{count, len(given)}
			}
		}
	}
	used := map[origin]bool{}
	for _, o := range origins {
		used[o] = true
	}
	delete(used, origin{})
	return count - len(used)
}
