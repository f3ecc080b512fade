package pasted

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
)

var (
	deviceLine  = regexp.MustCompile(`^(?:ggml_vulkan: (?:Using|\d+ =)|Device \d+:|ggml_metal\w*: GPU name:) +([^|,(]*[^|,( ])`)
	requestLine = regexp.MustCompile(`^(curl |(?i:prompt|question)[ #\d]*: +\S)`)
	// markedLabel matches a line that is set off as a title.
	markedLabel = regexp.MustCompile(`^(#{1,6} .{1,60}|(\*\*|===+ ).{1,60}(\*\*:?| ===+)|.*<summary>.{1,60}</summary>|\pL.{0,50}:)$`)
)

// A gap is the lines between two timings, by who wrote them.
type gap struct {
	command        string
	devices, typed []string
	// outside are those round the fenced block that the timings are in, and
	// inline is what stands in front of them on their line.
	outside, inline []string
	// unmarked are those that nothing shows to be a person's or the tool's.
	unmarked []string
	// requests are lines that hold a prompt, and perhaps options.
	requests []string
	fences   int
	// opened is set if the start of the reply is marked, so that it is none of those lines.
	opened bool
	// served is set for a server's log, in which any line may be the server's.
	served bool
}

func splitGap(text, after []byte) gap {
	g := gap{served: ContainsAny(text, "slot ", "srv ")}
	lastLine := bytes.LastIndexByte(text, '\n') + 1
	if front := bytes.TrimSpace(text[lastLine:]); len(front) <= 2*ShortLabel && hasWords(string(front)) && !IsLog(front) {
		g.inline = []string{string(front)}
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text[:lastLine], []byte("\r"), nil), []byte("\\\n"), nil)
	g.fences = bytes.Count(append([]byte("\n"), text...), []byte("\n```"))
	fenced, fencesLeft := endsFence(after), g.fences
	// Once the tool is started, or asked, what is not typed at a prompt is its output.
	var running, replying, inCode bool
	heading := "" // the last in the tool's output
	for _, raw := range Lines(text) {
		line := string(bytes.TrimSpace(raw))
		outside := fenced && fencesLeft%2 == 1
		entered, prompted := cutPrompt(line)
		asked, isChat := strings.CutPrefix(line, ">>> ")
		switch {
		case strings.HasPrefix(line, "```"):
			fencesLeft, inCode = fencesLeft-1, (replying || running && !fenced) && !inCode
		case line == ">>> Send a message (/? for help)" || line == ">>> /clear":
		case line == ">>> /bye":
			running, replying = false, false
		case line == "==========" || isChat && !strings.HasPrefix(asked, "/"): // as mlx_lm and Ollama open a reply
			running, replying = true, true
		case inCode || !hasWords(entered) || strings.HasSuffix(line, "details>"):
		case isChat:
			g.typed = append(g.typed, asked)
		case deviceLine.MatchString(line):
			g.devices = append(g.devices, FirstMatch(deviceLine, []byte(line)))
		case (prompted || !running) && toolCommand.MatchString(entered):
			if running && !replying { // The last start gave no timings, so what it printed has ended.
				g.devices, g.unmarked = nil, lists.AppendKnown(g.unmarked, heading)
			}
			g.command, running = commandSetup(entered), true
		case requestLine.MatchString(entered):
			g.requests = append(g.requests, entered)
		case prompted:
			g.typed = append(g.typed, entered)
		case outside && (!running || g.fences <= 2 || markedLabel.MatchString(line)):
			g.outside = append(g.outside, line)
		case !running && !IsLog(raw):
			g.unmarked = append(g.unmarked, line)
		case line[0] == '#' && markedLabel.MatchString(line):
			heading = line
		}
	}
	g.opened = running
	return g
}

// sort returns the lines that are surely a person's, and those that may be.
func (g gap) sort(tokens int) (labels, doubtful []string) {
	// A reply has more bytes than tokens, so a shorter text is something else.
	mayBeReply := !g.opened && len(strings.Join(g.unmarked, " ")) >= tokens
	isPlain := func(line string) bool { return !markedLabel.MatchString(line) }
	if g.fences <= 2 { // With more, the lines may lie between a reply's own blocks of code.
		labels = g.outside
	} else {
		doubtful = g.outside
	}
	switch lines := g.unmarked; {
	case lines == nil:
	case len(lines) == 1 && (g.opened || isPhrase(lines[0])) && !mayBeReply, !mayBeReply && !slices.ContainsFunc(lines, isPlain):
		labels = append(labels, lines...)
	case !mayBeReply && !g.served:
		doubtful = append(doubtful, lines...)
	// A label would come before the reply, and what a server says of a request has figures.
	case isPhrase(lines[0]), !mayBeReply && !strings.ContainsAny(lines[0], "0123456789"):
		doubtful = append(doubtful, lines[0])
	}
	return append(labels, g.inline...), append(doubtful, g.requests...)
}

// isPhrase reports whether a line is short and no sentence.
func isPhrase(line string) bool {
	return len(line) <= ShortLabel && !strings.ContainsAny(line[len(line)-1:], ".!?")
}

// endsFence reports whether a text closes a fenced block before anyone writes in it.
func endsFence(text []byte) bool {
	for _, line := range Lines(text[:min(len(text), MaxLine/8)]) {
		if words := string(bytes.TrimSpace(line)); strings.HasPrefix(words, "```") || hasWords(words) && !IsLog(line) {
			return words == "```"
		}
	}
	return false
}

// cutPrompt returns what was entered at a shell's prompt, or else the line. A bare "#" or ">" is Markdown's.
func cutPrompt(line string) (entered string, found bool) {
	prompt := ShellPrompt.FindString(line)
	if prompt == "" || prompt[0] == '#' || prompt[0] == '>' {
		return line, false
	}
	return line[len(prompt):], true
}

var (
	toolCommand = regexp.MustCompile(`^(?:\S+ +){0,6}?\S*?(llama-(?:cli|completion|speculative(?:-simple)?|server)|ollama(?:\.exe)? (?:run|serve)|mlx_lm[. ]generate|\B\./main)(?:\.exe)?(?: |$)`)
	// requestOption matches what is asked of a server, as opposed to how it is set up.
	requestOption = regexp.MustCompile(`^(-[pfns]|-sys|-m \d+|--(prompt|file|system-prompt|n-predict|predict|max-tokens|seed|verbose|port|log-file))( |$)`)
	redirection   = regexp.MustCompile(`^[12&]?[<>|]`)
	variableWord  = regexp.MustCompile(`\b([A-Z][A-Z0-9_]+) ?= ?("[^"]*"|'[^']*'|\S+)`)
	plainValue    = regexp.MustCompile(`^["']?(?i:[\d.,]{1,8}|true|false|on|off|b?f\d\d|i?q\d_\w{1,3})["']?$`)
)

// commandSetup returns the variables of a command, its tool
// and the options that set it up. A prompt is none of them.
func commandSetup(line string) string {
	at := toolCommand.FindStringSubmatchIndex(line)
	words := Command(shellWord.FindAllString(line[at[1]:], -1))
	if end := slices.IndexFunc(words, redirection.MatchString); end >= 0 {
		words = words[:end]
	}
	words = slices.DeleteFunc(words, func(word string) bool { return strings.Contains(word, " ") })
	options := slices.DeleteFunc(words.options(), func(o string) bool { return o[0] != '-' || requestOption.MatchString(o) })
	return strings.Join(slices.Concat(variableWord.FindAllString(line[:at[2]], -1), []string{line[at[2]:at[3]]}, options), " ")
}
