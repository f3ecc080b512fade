package launch

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/mask"
)

var (
	continuation = regexp.MustCompile("(?m)(?:\\\\[ \t]+(?:#.*)?|[ \t][`^][ \t]*)$")
	placeholder  = regexp.MustCompile(`([ =])(<[\w .-]+>)`)
	windowsPath  = regexp.MustCompile(`(?m)(^|[\s=])((?:[A-Za-z]:|\.{1,2}|~|%\w+%|\$env:\w+|\\\\[\w.$-]+)\\[^\s"']+|[\w.-]+(?:\\[\w.-]+)*\\[\w.-]+\.[A-Za-z]\w*|[\w.-]+(?:\\\w[\w.-]*){2,}|(?i:models?)\\\w[\w.-]*)`)
	// shellPrompt matches "$", "(venv) ada@rig:~/llm$", "[ada@rig llm]#", "PS C:\llm>" and their like.
	shellPrompt = regexp.MustCompile(`^\s*(?:\([\w.-]+\) )?(?:[$%❯➜] |[\w.-]+:[~\w./-]+ [\w.-]+\$ |\[?[\w.-]+@[\w.-]+(?:[: ][^$#%=]*?)?[$#%>](?: |$)|(?:PS )?[A-Z]:\\[^>]*> ?|~\\[^>]*> ?|PS ~[^>]*> ?)`)
	typography  = strings.NewReplacer("\u00a0", " ", " –", " --", " —", " --", "\n–", "\n--", "\n—", "\n--", " −", " -", "“", `"`, "”", `"`, "‘", "'", "’", "'")
)

// mend undoes what pasting does to a command: prompts, fences, curly quotes,
// the ways of Windows, and lines that are continued badly or not at all.
func mend(text string) string {
	text = withoutPrompts(typography.Replace(text))
	if strings.ContainsAny(text, "\\`^") {
		text = windowsPath.ReplaceAllString(continuation.ReplaceAllString(text, ` \`), "$1'$2'")
	}
	if strings.Contains(text, "<") {
		text = placeholder.ReplaceAllString(text, "$1'$2'")
	}
	if strings.Contains(text, "=") {
		text = withShellVariables(text)
	}
	var lines []string
	awaiting := "" // a flag whose value may be on the next line
	for line := range strings.SplitSeq(text, "\n") {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '#' || strings.HasPrefix(trimmed, "```") {
			continue
		}
		isValue := isValueOf(awaiting, trimmed)
		if last := len(lines) - 1; last >= 0 && !strings.HasSuffix(lines[last], `\`) && (mask.IsFlag(trimmed) || isValue) {
			lines[last] = withoutComment(lines[last]) + ` \`
		}
		if !isValue || !mask.TakesSeveralKeys(awaiting) || strings.Contains(trimmed, " ") {
			awaiting = lastFlag(trimmed)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

var (
	windowsExport = regexp.MustCompile(`(?mi)^[ \t]*(?:\$env:|set ("?))(\w+) *= *`)
	// powerShellAssignment takes only a string or a number, since a bare word there is a command.
	powerShellAssignment = regexp.MustCompile(`(?m)^[ \t]*\$(\w+) *= *(["'\d])`)
	// windowsVariable leaves out one that begins a path, which is in quotes by now.
	windowsVariable = regexp.MustCompile(`(?i)(?:%\w+%|\$env:\w+)\\?`)
)

// withShellVariables writes the variables that a script of cmd or PowerShell sets as a shell would.
func withShellVariables(text string) string {
	set := map[string]string{}
	for _, m := range windowsExport.FindAllStringSubmatch(text, maxCalls) {
		name := strings.ToLower(m[2])
		set["%"+name+"%"], set["$env:"+name] = "${"+m[2]+"}", "${"+m[2]+"}"
	}
	if len(set) > 0 {
		text = windowsExport.ReplaceAllString(text, "export $2=$1")
		text = windowsVariable.ReplaceAllStringFunc(text, func(use string) string { return cmp.Or(set[strings.ToLower(use)], use) })
	}
	return powerShellAssignment.ReplaceAllString(text, "$1=$2")
}

func withoutPrompts(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.ContainsAny(line, "$@>%❯➜") {
			lines[i] = line[len(shellPrompt.FindString(line)):]
		}
	}
	return strings.Join(lines, "\n")
}

// lastFlag returns the flag that ends a line, if its value is likely to be on the
// next: it stands alone, as in a command with one word a line, or it needs a secret.
func lastFlag(line string) string {
	flag := line[strings.LastIndexAny(line, " \t")+1:]
	if mask.IsFlag(flag) && !strings.Contains(flag, "=") && (flag == line && !isSwitch(strings.TrimLeft(flag, "-")) || mask.IsSecret(flag, "")) {
		return flag
	}
	return ""
}

// isValueOf reports whether a line starts with the value of a flag, and not with a new command.
func isValueOf(flag, line string) bool {
	if flag == "" || mask.IsFlag(line) {
		return false
	}
	value, rest, _ := strings.Cut(line, " ")
	return (rest == "" || rest == `\` || mask.IsFlag(rest)) && !slices.Contains(lineCommands, value) && !slices.Contains(chores, value) &&
		!slices.ContainsFunc(engines, func(e *engine) bool { return e.startsWith(value) }) && (!assignment.MatchString(value) || strings.HasSuffix(value, "="))
}

// lineCommands stand alone on a line of a script.
var lineCommands = strings.Fields("fi done esac else then do exit ) } ;; EOF")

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
			if e, _ := call.engine(); e.name == "" {
				call = invocation{private: call.findPrivate()}
			}
			if len(calls) < maxCalls && len(call.args)+len(call.private) > 0 {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
