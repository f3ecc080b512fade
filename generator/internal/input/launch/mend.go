package launch

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/input/mask"
)

var (
	continuation = regexp.MustCompile("(?m)(?:\\\\[ \t]+(?:#.*)?|[ \t][`^][ \t]*)$")
	blockComment = regexp.MustCompile(`(?ms)^[ \t]*<#.*?#>`) // of PowerShell
	placeholder  = regexp.MustCompile(`([ =])(<[\w .-]+>)`)
	windowsPath  = regexp.MustCompile(`(?m)(^|[\s=])((?:[A-Za-z]:|\.{1,2}|~|%\w+%|\$env:\w+|\\\\[\w.$-]+)\\[^\s"']+|[\w.-]+(?:\\[\w.-]+)*\\[\w.-]+\.[A-Za-z]\w*|[\w.-]+(?:\\\w[\w.-]*){2,}|(?i:models?)\\\w[\w.-]*)`)
	// shellPrompt matches "$", "(venv) ada@rig:~/llm$", "[ada@rig llm]#", "PS C:\llm>" and their like.
	shellPrompt = regexp.MustCompile(`^\s*(?:\([\w.-]+\) )?(?:[$%❯➜] |[\w.-]+:[~\w./-]+ [\w.-]+\$ |\[?[\w.-]+@[\w.-]+(?:[: ][^$#%=]*?)?[$#%>](?: |$)|(?:PS )?[A-Z]:\\[^>]*> ?|~\\[^>]*> ?|PS ~[^>]*> ?)`)
	typography  = strings.NewReplacer("\u00a0", " ", " –", " --", " —", " --", "\n–", "\n--", "\n—", "\n--", " −", " -", "“", `"`, "”", `"`, "‘", "'", "’", "'")
)

// mend undoes what pasting does to a command: prompts, fences, curly quotes,
// the ways of Windows, and lines that are continued badly or not at all.
func mend(text string) string {
	text = withoutPrompts(blockComment.ReplaceAllString(typography.Replace(text), ""))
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
	gap := false
	for line := range strings.SplitSeq(text, "\n") {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '#' || strings.HasPrefix(trimmed, "```") {
			gap = true
			continue
		}
		last := len(lines) - 1
		isValue, continued := isValueOf(awaiting, trimmed), last >= 0 && strings.HasSuffix(lines[last], `\`)
		switch belongs := mask.IsFlag(trimmed) || isValue; {
		case last >= 0 && !continued && belongs:
			lines[last] = withoutComment(lines[last]) + ` \`
		case continued && gap && !belongs && !strings.HasSuffix(trimmed, `\`) && !endsCommand(lines, trimmed):
			lines[last] = strings.TrimSuffix(lines[last], `\`) // It was left over, and a shell stops at the gap.
		}
		if !isValue || !mask.TakesSeveralKeys(awaiting) || strings.Contains(trimmed, " ") {
			awaiting = lastFlag(trimmed)
		}
		if continued && !mask.IsSecret(awaiting, "") { // Who writes continuations has ended the command here.
			awaiting = ""
		}
		lines, gap = append(lines, line), false
	}
	return strings.Join(lines, "\n")
}

// endsCommand reports whether a line has the engine or the image that the continued lines before it lack.
func endsCommand(lines []string, line string) bool {
	start := len(lines)
	for start > 0 && len(lines)-start < maxCalls && strings.HasSuffix(lines[start-1], `\`) {
		start--
	}
	before := strings.ReplaceAll(strings.Join(lines[start:], " "), `\`, " ")
	starts := func(text string) bool {
		return slices.ContainsFunc(unwrap(invocation{args: strings.Fields(text), env: map[string]string{}}, maxShells), func(call invocation) bool {
			return call.image != "" || call.startsEngine()
		})
	}
	return !starts(before) && starts(before+" "+line)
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
	if mask.IsFlag(flag) && !strings.Contains(flag, "=") && (flag == line && !engines.IsSwitch(strings.TrimLeft(flag, "-")) || mask.IsSecret(flag, "")) {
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
		!slices.ContainsFunc(engines.All, func(e *engines.Engine) bool { return e.StartsWith(value) }) && (!assignment.MatchString(value) || strings.HasSuffix(value, "="))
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

// commandEnd matches a comment, a redirection or an operator, or else captures a text in quotes.
var commandEnd = regexp.MustCompile(`("[^"\n]*"|'[^'\n]*')|(?:^|\s)#.*|\s[\d&]?>+&?\s*[^\s;|&]*|\s<+[\s<]\S*|[;&|]+`)

// looseWords splits text that is no valid shell at its spaces, with ";" between its commands.
func looseWords(text string) []string {
	return strings.Fields(commandEnd.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '"' || match[0] == '\'' {
			return match
		}
		return " ; "
	}))
}

// looseCalls reads text that is no valid shell, such as a command with a quote
// left open, as plain words. It trusts only a line that starts a known engine.
func looseCalls(text string) []invocation {
	var calls []invocation
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\\\n", " "), "\n") {
		args := lists.Mapped(looseWords(line), func(word string) string { return strings.Trim(word, `"'`) })
		for _, call := range unwrap(invocation{args: args, env: map[string]string{}}, maxShells) {
			if !call.startsEngine() {
				call = call.remains()
			}
			if len(calls) < maxCalls && len(call.args)+len(call.private)+len(call.assigned) > 0 {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
