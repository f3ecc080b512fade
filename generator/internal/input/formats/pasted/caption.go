package pasted

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// A Caption is what a person wrote above a request's timings. The lines there
// are often a prompt and a reply, so they are published only if they can be
// nothing else.
type Caption struct {
	Section Section
	// Private is what may be a label or a part of a reply. It only keeps setups apart.
	Private string
}

// maxCaption is the most lines that a caption has.
const maxCaption = 3

var captionLine = regexp.MustCompile(`^(#{1,6} .{1,60}|(\*\*|===+ ).{1,60}(\*\*:?| ===+)|.*<summary>.{1,60}</summary>|\pL.{0,50}:)$`)

// Next returns the caption of the timings between a gap in the text and what follows them.
func (c Caption) Next(gap, after []byte, modelKnown bool) Caption {
	// Timings in a fenced block were put there by a person, who wrote what is round the block.
	following := writtenLines(after[:min(len(after), MaxLine/8)], -1)
	fenced := len(following) > 0 && following[0] == "```"
	opening := -1
	if fenced {
		opening = bytes.LastIndex(gap, []byte("```"))
	}
	written := writtenLines(gap, opening)
	if len(written) > 0 && written[0] == "```" {
		written = written[1:]
	}
	lead := written
	if i := slices.IndexFunc(written, func(line string) bool { return !captionLine.MatchString(line) }); i >= 0 {
		lead = written[:i]
	}
	rest := written[len(lead):]
	switch last := len(written) - 1; {
	case len(lead) > 0 && len(lead) <= maxCaption && (len(rest) == 0 || fenced && isFence(rest[0])):
		return c.with(lead)
	case fenced && last > 0 && isFence(written[last]) && !isFence(written[last-1]):
		if above := written[last-1 : last]; captionLine.MatchString(above[0]) {
			next := Caption{}.with(above)
			next.Private = privately(lead)
			return next
		}
		return Caption{Private: privately(append(slices.Clip(lead), written[last-1]))}
	case len(lead) > 0 && (fenced || !modelKnown && lead[0][0] == '#'):
		return Caption{Private: privately(lead)}
	case len(written) == 1 && len(written[0]) <= ShortLabel && !isFence(written[0]) && !ContainsAny(gap, "slot", ">>>"):
		return Caption{Private: privately(written)}
	}
	return c
}

func (c Caption) with(labels []string) Caption {
	o := Outline{Section: c.Section}
	for _, label := range labels {
		o.Note([]byte(label))
		o.label(o.doubtful) // It is known to be no log's.
	}
	return Caption{Section: o.Section}
}

func privately(lines []string) string {
	return RepeatMark.ReplaceAllString(strings.Join(lines, "\n"), "")
}

func isFence(line string) bool { return strings.HasPrefix(line, "```") }

// writtenLines returns the lines of a text that are not blank, a rule or a log's.
// The line above the fence that opens at an offset is no log's, whatever it looks like.
func writtenLines(text []byte, opening int) []string {
	var written []string
	above := len(bytes.TrimRight(text[:max(opening, 0)], " \t\r\n"))
	for offset, line := range Lines(text) {
		introduces := offset < above && above <= offset+len(line)
		if words := string(bytes.TrimSpace(line)); isFence(words) || hasWords(words) && !strings.HasSuffix(words, "details>") && (introduces || !isLog(line)) {
			written = append(written, words)
		}
	}
	return written
}

var (
	requestPrograms = []string{"llama-cli", "llama-completion", "llama-speculative", "llama-server", "ollama run", "ollama serve", "mlx_lm.generate", "mlx_lm generate"}
	// requestOption matches what is asked of a server, as opposed to how it is set up.
	requestOption = regexp.MustCompile(`^(-[pfns]|-sys|-m \d+|--(prompt|file|system-prompt|n-predict|predict|max-tokens|seed|verbose|port|log-file))( |$)`)
	redirection   = regexp.MustCompile(`^[12&]?[<>|]`)
	variableWord  = regexp.MustCompile(`\b[A-Z][A-Z0-9_]+=[\w.,-]+`)
)

// CommandSetup returns the variables and options of the last command in a text
// that starts an engine, or else those of the one before.
func CommandSetup(gap []byte, before string) string {
	for _, program := range requestPrograms {
		if at := bytes.LastIndex(gap, []byte(program)); at >= 0 {
			line := gap[bytes.LastIndexByte(gap[:at], '\n')+1 : at]
			words := wordsAt(gap[at+len(program):])
			if end := slices.IndexFunc(words, redirection.MatchString); end >= 0 {
				words = words[:end]
			}
			options := slices.DeleteFunc(words.options(), requestOption.MatchString)
			if setup := append(variableWord.FindAllString(string(line), -1), options...); len(setup) > 0 || ShellPrompt.Match(line) {
				return strings.Join(setup, " ")
			}
		}
	}
	return before
}
