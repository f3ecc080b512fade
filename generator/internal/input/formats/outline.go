package formats

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
)

// The places in a section that follow the six levels of Markdown's headings.
const (
	summaryLevel = 6 + iota // the <summary> of a <details>
	boldLevel               // a line in bold
	plainLevel              // the nearest plain line, and then those above it
	levels       = plainLevel + 3
)

// A section is what a person wrote above a block of output: its headings,
// outermost first, and its labels.
type section [levels]string

// An outline follows the headings and labels of a text, line by line.
type outline struct {
	section section
	fenced  bool
	// labelled is set once the text since the last block has had a plain line.
	// A block with none is under the labels of the one before.
	labelled bool
	// continued is set if the last label is a command that goes on in the next line.
	continued bool
	// doubtful is the last line, if it looked like a log's. Above a fence it is a label.
	doubtful []byte
}

var (
	boldLine    = regexp.MustCompile(`^(\*\*[^*|]+\*\*|__[^_|]+__|<b>[^<]+</b>):?$`)
	summaryLine = regexp.MustCompile(`<summary>(.*?)(?:</summary>|$)`)
	markup      = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)
	shellPrompt = regexp.MustCompile(`^(\(\S+\) )?(\S+@\S+?( \S+?)? ?|PS [A-Z]:[^>]*|[A-Z]:\\[^>]*)?[$%❯#>]( |$)`)
	// logLine matches what a program wrote: a function's name, a level or a clock
	// in front, an indented list, a benchmark's progress or the last words of a script.
	logLine = regexp.MustCompile(`^((\s{2}|\t)\s*[^\s*-]|\s+-\S|\w*[a-z]_\w+( \S+)? ?[:(]|(main|build|load|init|generate|warning|error|version): +\S|(srv|slot|sampler|built with) ` +
		`|\W{0,2}(INFO|WARN|WARNING|DEBUG|ERROR|Traceback|Namespace)\b|\[?(\d{4}-\d\d-\d\d[T ])?\d+[:.]\d\d[:.]\d\d|(real|user|sys)\s+\d|llama-bench(:|y \()|date: ` +
		`|Running warmup|Starting (initial|main|warmup)|Initial test run|Warm(ing|up) |Waiting for endpoint|Traffic request rate|Burstiness factor|Maximum request concurrency|#(In|Out)put tokens` +
		`|\W{0,4}(?i:done|finished|completed?|ok|exit|elapsed)\b(.*[^:])?$)| time += |\d%\||\|.*\||[{}]`)
)

// note takes in a line that is no part of a block, and reports whether it is a heading.
func (o *outline) note(line []byte) bool {
	trimmed := bytes.TrimSpace(line)
	title := bytes.TrimLeft(line, "#")
	if len(trimmed) == 0 {
		return false
	}
	above, continued := o.doubtful, o.continued
	o.doubtful, o.continued = nil, false
	switch level := len(line) - len(title); {
	case bytes.HasPrefix(trimmed, []byte("```")) && bytes.Count(trimmed, []byte("```")) == 1:
		o.fenced = !o.fenced
		if o.fenced && !bytes.HasPrefix(above, []byte("|")) {
			o.label(above)
		}
	case continued && len(o.section[plainLevel]) < maxLine:
		rest, more := bytes.CutSuffix(trimmed, []byte(`\`))
		o.section[plainLevel], o.continued = o.section[plainLevel]+" "+clip(string(rest)), more
	case !o.fenced && level >= 1 && level <= summaryLevel && bytes.HasPrefix(title, []byte(" ")):
		o.open(level-1, title)
		return true
	case o.fenced:
		o.notePlain(line)
	case bytes.Contains(line, []byte("<summary>")):
		o.open(summaryLevel, markup.ReplaceAll(summaryLine.FindSubmatch(trimmed)[1], nil))
	case bytes.Contains(line, []byte("</details>")):
		o.open(summaryLevel, nil)
	case bytes.IndexByte([]byte("*_<"), line[0]) >= 0 && boldLine.Match(trimmed):
		o.open(boldLevel, markup.ReplaceAll(trimmed, nil))
	default:
		o.notePlain(line)
	}
	return false
}

func (o *outline) open(level int, title []byte) {
	clear(o.section[level:])
	o.section[level] = clip(string(title))
}

func (o *outline) notePlain(line []byte) {
	if isLog(line) {
		o.doubtful = line
	} else {
		o.label(line)
	}
}

func (o *outline) label(line []byte) {
	line, continued := bytes.CutSuffix(bytes.TrimRight(line, " "), []byte(` \`))
	label := clip(string(markup.ReplaceAll(shellPrompt.ReplaceAll(line, nil), nil)))
	if !hasWords(label) {
		return
	}
	plain := o.section[plainLevel:]
	if !o.labelled {
		clear(plain)
	}
	copy(plain[1:], plain)
	plain[0], o.labelled, o.continued = label, true, continued
}

func hasWords(line string) bool {
	return strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// isLog tells a program's line from a person's. The usual "ggml_cuda_init: "
// is found without the pattern, as logs have thousands of such lines.
func isLog(line []byte) bool {
	prefix, _, found := bytes.Cut(line, []byte(": "))
	return found && bytes.IndexByte(prefix, '_') > 0 && bytes.IndexByte(prefix, ' ') < 0 && prefix[0] >= 'a' || logLine.Match(line)
}

// hasLabel reports whether the text since a section has had what can only be a
// label, and no line of a log that is not known as one.
func (o *outline) hasLabel(since section) bool {
	return [plainLevel]string(o.section[:]) != [plainLevel]string(since[:]) || strings.HasSuffix(o.section[plainLevel], ":")
}

// block returns the section of a block of output that starts here.
func (o *outline) block() section {
	o.labelled, o.continued, o.doubtful = false, false, nil
	return o.section
}

// enter says that the records that follow come from the block of console output
// between two offsets. A reader enters its blocks in the order of the text.
func (s *source) enter(start, end int) {
	lineStart := bytes.LastIndexByte(s.text[:start], '\n') + 1
	for _, line := range lines(s.text[min(s.blockEnd, lineStart):lineStart]) {
		s.outline.note(line)
	}
	s.offset, s.section, s.blockEnd = start, s.outline.block(), end
}
