package pasted

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
)

// The places in a section that follow the six levels of Markdown's headings.
const (
	SummaryLevel = 6 + iota       // the <summary> of a <details>
	BoldLevel                     // a line in bold
	PlainLevel                    // the nearest plain line, and then those above it
	LogLevel     = PlainLevel + 8 // what is new in the log above
	Levels       = LogLevel + 1
)

// A Section is what a person wrote above a block of output: its headings,
// outermost first, and its labels.
type Section [Levels]string

// An Outline follows the headings and labels of a text, line by line.
type Outline struct {
	Section Section
	fenced  bool
	// labelled is set once the text since the last block has had a plain line.
	// A block with none is under the labels of the one before.
	labelled bool
	// continued is set if the last label is a command that goes on in the next line.
	continued bool
	// doubtful is the last line, if it looked like a log's. Above a fence it is a label.
	doubtful []byte
	// passed is the last plain line that a heading ended, and headings are those of the last block.
	passed   string
	headings [PlainLevel]string
}

var (
	boldLine    = regexp.MustCompile(`^(\*\*[^*|]+\*\*|__[^_|]+__|<b>[^<]+</b>):?$`)
	summaryLine = regexp.MustCompile(`<summary>(.*?)(?:</summary>|$)`)
	markup      = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)
	// ShellPrompt matches what a shell prints before a command.
	ShellPrompt = regexp.MustCompile(`^(\(\S+\) )?((\S+@\S+?( \S+?)? ?)?[$%❯#>]( |$)|(PS [A-Z]:|[A-Z]:\\)[^>]*> ?)`)
	// logLine matches what a program wrote: a function's name, a level or a clock
	// in front, an indented list, a benchmark's progress or the last words of a script.
	logLine = regexp.MustCompile(`^((\s{2}|\t)\s*[^\s*-]|\s+-\S|\w*[a-z]_\w+( \S+)? ?[:(]|(main|build|load|init|generate|warning|error|version): +\S|(srv|slot|sampler|built with) ` +
		`|\W{0,2}(INFO|WARN|WARNING|DEBUG|ERROR|Traceback|Namespace)\b|\[?(\d{4}-\d\d-\d\d[T ])?\d+[:.]\d\d[:.]\d\d|(real|user|sys)\s+\d|llama-bench(:|y \()|date: ` +
		`|Log (start|end)$|Running warmup|Starting (initial|main|warmup)|Initial test run|Warm(ing|up) |Waiting for endpoint|Traffic request rate|Burstiness factor|Maximum request concurrency|#(In|Out)put tokens` +
		`|\W{0,4}(?i:done|finished|completed?|ok|exit|elapsed)\b(.*[^:])?$)| time += |--:--:--|\d%\||\|.*\||[{}]`)
)

// Note takes in a line that is no part of a block, and reports whether it is a heading.
func (o *Outline) Note(line []byte) bool {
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
	case continued && len(o.Section[PlainLevel]) < MaxLine:
		rest, more := bytes.CutSuffix(trimmed, []byte(`\`))
		o.Section[PlainLevel], o.continued = o.Section[PlainLevel]+" "+Clip(string(rest)), more
	case !o.fenced && level >= 1 && level <= SummaryLevel && bytes.HasPrefix(title, []byte(" ")):
		o.open(level-1, title)
		return true
	case o.fenced:
		o.notePlain(line)
	case bytes.Contains(line, []byte("<summary>")):
		o.open(SummaryLevel, markup.ReplaceAll(summaryLine.FindSubmatch(trimmed)[1], nil))
	case bytes.Contains(line, []byte("</details>")):
		o.open(SummaryLevel, nil)
	case bytes.IndexByte([]byte("*_<"), line[0]) >= 0 && boldLine.Match(trimmed):
		o.open(BoldLevel, markup.ReplaceAll(trimmed, nil))
	default:
		o.notePlain(line)
	}
	return false
}

func (o *Outline) open(level int, title []byte) {
	if o.labelled && o.Section[PlainLevel] != "" {
		o.passed = o.Section[PlainLevel]
	}
	clear(o.Section[level:])
	o.Section[level] = Clip(string(title))
}

func (o *Outline) notePlain(line []byte) {
	if IsLog(line) {
		o.doubtful = line
	} else {
		o.label(line)
	}
}

func (o *Outline) label(line []byte) {
	line, continued := bytes.CutSuffix(bytes.TrimRight(line, " "), []byte(` \`))
	label := Clip(string(markup.ReplaceAll(ShellPrompt.ReplaceAll(line, nil), nil)))
	if !hasWords(label) {
		return
	}
	plain := o.Section[PlainLevel:LogLevel]
	if !o.labelled {
		clear(plain)
	}
	copy(plain[1:], plain)
	plain[0], o.labelled, o.continued = label, true, continued
}

func hasWords(line string) bool {
	return strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// IsLog tells a program's line from a person's. The usual "ggml_cuda_init: "
// is found without the pattern, as logs have thousands of such lines.
func IsLog(line []byte) bool {
	prefix, _, found := bytes.Cut(line, []byte(": "))
	return found && bytes.IndexByte(prefix, '_') > 0 && bytes.IndexByte(prefix, ' ') < 0 && prefix[0] >= 'a' || logLine.Match(line)
}

// HasLabel reports whether the text since a section has had what can only be a
// label, and no line of a log that is not known as one.
func (o *Outline) HasLabel(since Section) bool {
	return [PlainLevel]string(o.Section[:]) != [PlainLevel]string(since[:]) || strings.HasSuffix(o.Section[PlainLevel], ":")
}

// Block returns the section of a block of output that starts here.
func (o *Outline) Block() Section {
	// Headings that come again tell nothing apart, so the line above them still counts.
	headings := [PlainLevel]string(o.Section[:])
	if o.passed != "" && unmarked(headings[:]) == unmarked(o.headings[:]) {
		o.Section[LogLevel-1] = o.passed
	}
	o.labelled, o.continued, o.doubtful, o.passed, o.headings = false, false, nil, "", headings
	return o.Section
}
