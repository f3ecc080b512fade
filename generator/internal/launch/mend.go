package launch

import (
	"regexp"
	"strings"
)

var (
	continuation  = regexp.MustCompile("(?m)(?:\\\\[ \t]+(?:#.*)?|[ \t][`^][ \t]*)$")
	placeholder   = regexp.MustCompile(`([ =])(<[\w .-]+>)`)
	windowsPath   = regexp.MustCompile(`(?m)(^|[\s=])((?:[A-Za-z]:|\.{1,2}|~)\\[^\s"']+)`)
	windowsExport = regexp.MustCompile(`(?mi)^[ \t]*(?:\$env:|set )(\w+) *= *`)
	typography    = strings.NewReplacer("\u00a0", " ", " –", " --", " —", " --", "“", `"`, "”", `"`, "‘", "'", "’", "'")
)

// mend undoes what pasting does to a command: prompts, fences, curly quotes,
// the ways of Windows, and lines that are continued badly or not at all.
func mend(text string) string {
	text = typography.Replace(text)
	if strings.ContainsAny(text, "\\`^") {
		text = windowsPath.ReplaceAllString(continuation.ReplaceAllString(text, ` \`), "$1'$2'")
	}
	if strings.Contains(text, "<") {
		text = placeholder.ReplaceAllString(text, "$1'$2'")
	}
	if strings.Contains(text, "=") {
		text = windowsExport.ReplaceAllString(text, "export $1=")
	}
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '#' || strings.HasPrefix(trimmed, "```") {
			continue
		}
		if last := len(lines) - 1; last >= 0 && isFlag(trimmed) && !strings.HasSuffix(lines[last], `\`) {
			lines[last] = withoutComment(lines[last]) + ` \`
		}
		lines = append(lines, strings.TrimPrefix(line, "$ "))
	}
	return strings.Join(lines, "\n")
}

// withoutComment cuts a line at a # that no quote precedes unclosed.
func withoutComment(line string) string {
	code, _, found := strings.Cut(line, " #")
	if !found || strings.Count(code, `"`)%2 == 1 || strings.Count(code, "'")%2 == 1 {
		return line
	}
	return code
}

// looseCalls reads text that is no valid shell, such as a command with a quote
// left open, as plain words. It trusts only a line that starts a known engine.
func looseCalls(text string) []invocation {
	var calls []invocation
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\\\n", " "), "\n") {
		args := strings.Fields(withoutComment(line))
		for i := range args {
			args[i] = strings.Trim(args[i], `"'`)
		}
		for _, call := range unwrap(invocation{args: args, env: map[string]string{}}, maxShells) {
			if e, _ := call.engine(); e.name != "" && len(calls) < maxCalls {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
