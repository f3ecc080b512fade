package pasted

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/mask"
)

// MaxFileSize is the most bytes that a result file may have, also once it is
// decompressed. A caller can refuse a larger file without reading it.
const MaxFileSize = 512 << 20

// Limits on what is taken from a text.
const (
	MaxLine = 16 << 10 // bytes of a line that is looked at
	MaxText = 300      // characters kept of a name or a reason
)

// Cures for a file that cannot be read whole.
const (
	CureCut    = "copy the whole file again, or run the benchmark again"
	CureShrink = "save the result without per-request details, or move the file out of the results"
)

// Plain undoes what shells, editors and terminals do to a tool's output.
// Lines keep their numbers, except in a notebook, and a clean file is not copied.
func Plain(data []byte) ([]byte, *diag.Problem) {
	if len(data) > MaxFileSize {
		return nil, tooLarge("the file is")
	}
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		var problem *diag.Problem
		if data, problem = gunzip(data); problem != nil {
			return nil, problem
		}
	}
	if text.IsBinary(data) {
		return data, nil
	}
	if data = fromNotebook(text.Decode(data)); bytes.IndexByte(data, '\x1b') >= 0 {
		data = escapeSequence.ReplaceAll(data, nil)
	}
	if bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n")) // as spreadsheets on a Mac save it
	}
	return withoutComments(data), nil
}

// htmlComment matches, at the start of a text, a block that benchsite readme wrote or a comment.
var htmlComment = regexp.MustCompile(`(?is)^(<!--\s*benchsite\s.*?<!--\s*/\s*benchsite\s*-->|<!--.*?-->)`)

// withoutComments blanks what the comments of Markdown hide, and the tables that benchsite itself wrote.
func withoutComments(text []byte) []byte {
	var clean []byte
	from := 0
	for at := 0; ; {
		i := bytes.Index(text[at:], []byte("<!--"))
		if i < 0 {
			break
		}
		at += i
		line := text[max(0, at-MaxLine):at]
		if line = line[bytes.LastIndexByte(line, '\n')+1:]; bytes.ContainsAny(line, "\"`") { // It is in a string of JSON, or in code.
			at++
			continue
		}
		comment := htmlComment.Find(text[at:])
		if comment == nil {
			break
		}
		if bytes.ContainsAny(comment, "|\n") { // A few words may be all that tells two tables apart.
			clean = append(append(clean, text[from:at]...), bytes.Repeat([]byte("\n"), bytes.Count(comment, []byte("\n")))...)
			from = at + len(comment)
		}
		at += len(comment)
	}
	if from == 0 {
		return text
	}
	return append(clean, text[from:]...)
}

// CountNumbers returns how many numbers a file has outside comments. It falls
// when results are removed from the file, and not when they become unreadable.
func CountNumbers(data []byte) int {
	plain, _ := Plain(data)
	count, inNumber := 0, false
	for _, c := range plain {
		digit := '0' <= c && c <= '9'
		count += lists.OneIf(digit && !inNumber)
		inNumber = digit || inNumber && c == '.'
	}
	return count
}

// gunzip decompresses twice, first only to learn the size, so that refusing a
// bomb takes no memory. Of binary data, such as an archive, it returns the start.
func gunzip(data []byte) ([]byte, *diag.Problem) {
	z, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, damagedGzip(err)
	}
	head, err := io.ReadAll(io.LimitReader(z, text.HeadLength))
	if err != nil {
		return nil, damagedGzip(err)
	}
	if text.IsBinary(head) {
		return head, nil
	}
	rest, err := io.Copy(io.Discard, io.LimitReader(z, MaxFileSize))
	if err != nil {
		return nil, damagedGzip(err)
	}
	size := len(head) + int(rest)
	if size > MaxFileSize {
		return nil, tooLarge("decompressed, the file is")
	}
	plain := make([]byte, size)
	_ = z.Reset(bytes.NewReader(data)) // The same bytes were read without a fault just now.
	_, _ = io.ReadFull(z, plain)
	return plain, nil
}

func damagedGzip(err error) *diag.Problem {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return &diag.Problem{What: "the gzip data ends before it is complete", Cure: CureCut}
	}
	return &diag.Problem{What: fmt.Sprintf("the gzip data is damaged (%v)", err), Cure: CureCut}
}

func tooLarge(subject string) *diag.Problem {
	return &diag.Problem{
		What: fmt.Sprintf("%s larger than the limit of %d MiB", subject, MaxFileSize>>20),
		Cure: CureShrink,
	}
}

// escapeSequence matches a terminal's colour, cursor, title and link codes.
var escapeSequence = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[()][0-B]|[=>78])?`)

// PlainSpaces replaces the no-break spaces of what was copied from a web page.
func PlainSpaces(text []byte) []byte {
	if noBreak := []byte("\u00a0"); bytes.Contains(text, noBreak) { // Replacing always copies.
		return bytes.ReplaceAll(text, noBreak, []byte(" "))
	}
	return text
}

// Clip makes text from a file one line of bounded length. It cuts between
// words, since half of a secret would no longer be recognised as one.
func Clip(text string) string {
	if len(text) <= MaxText && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return strings.TrimSpace(text)
	}
	text = escapeSequence.ReplaceAllString(text, "")
	var line strings.Builder
	length := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		if length > 0 {
			line.WriteByte(' ')
		}
		if length += utf8.RuneCountInString(word) + 1; length > MaxText {
			line.WriteString("…")
			break
		}
		line.WriteString(strings.ToValidUTF8(word, "\ufffd"))
	}
	return line.String()
}

// WithoutPlaces returns free text, such as a server's error message, as one
// short line without addresses, paths or the given host names.
func WithoutPlaces(message string, hosts ...string) string {
	return Clip(mask.Places(Clip(message), hosts...))
}

// Lines walks the lines of a text, without their ends, with their offsets.
func Lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		offset := 0
		for line := range bytes.Lines(text) {
			if len(line) <= MaxLine && !yield(offset, bytes.TrimRight(line, "\r\n")) {
				return
			}
			offset += len(line)
		}
	}
}

// ContainsAny reports whether a text has one of the parts.
func ContainsAny(text []byte, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return bytes.Contains(text, []byte(part)) })
}
