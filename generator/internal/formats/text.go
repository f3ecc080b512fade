package formats

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"

	"benchsite/generator/internal/diag"
)

// plainText undoes what shells, editors and terminals do to a tool's output.
// Lines keep their numbers, and a clean file is not copied.
func plainText(data []byte) ([]byte, *diag.Problem) {
	if len(data) > MaxFileSize {
		return nil, tooLarge("the file is")
	}
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		var problem *diag.Problem
		if data, problem = gunzip(data); problem != nil {
			return nil, problem
		}
	}
	if wide := utf16Of(data); wide != nil {
		data, _ = wide.NewDecoder().Bytes(data) // it replaces what is invalid
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !isBinary(data) && bytes.IndexByte(data, '\x1b') >= 0 {
		data = withoutEscapes(data)
	}
	if bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n")) // as spreadsheets on a Mac save it
	}
	return data, nil
}

// gunzip decompresses twice, first only to learn the size, so that refusing a
// bomb takes no memory. Of binary data, such as an archive, it returns the start.
func gunzip(data []byte) ([]byte, *diag.Problem) {
	z, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, damagedGzip(err)
	}
	head, err := io.ReadAll(io.LimitReader(z, sniffLength))
	if err != nil {
		return nil, damagedGzip(err)
	}
	if isBinary(head) && utf16Of(head) == nil {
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
	text := make([]byte, size)
	if err = z.Reset(bytes.NewReader(data)); err == nil {
		_, err = io.ReadFull(z, text)
	}
	if err != nil {
		return nil, damagedGzip(err)
	}
	return text, nil
}

func damagedGzip(err error) *diag.Problem {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return &diag.Problem{What: "the gzip data ends before it is complete", Cure: cureCut}
	}
	return &diag.Problem{What: fmt.Sprintf("the gzip data is damaged (%v)", err), Cure: cureCut}
}

func tooLarge(subject string) *diag.Problem {
	return &diag.Problem{
		What: fmt.Sprintf("%s larger than the limit of %d MiB", subject, MaxFileSize>>20),
		Cure: "save the result without per-request details, or move the file out of the results",
	}
}

// utf16Of returns the encoding of UTF-16 text, which is known by its mark or
// by starting with ASCII characters, and nil for other data.
func utf16Of(data []byte) encoding.Encoding {
	ascii := func(low, high int) bool {
		for i := 0; i < 16; i += 2 {
			if len(data) < 16 || data[i+high] != 0 || data[i+low] < '\t' || data[i+low] > '~' {
				return false
			}
		}
		return true
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")) || ascii(0, 1):
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")) || ascii(1, 0):
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	}
	return nil
}

// sniffLength is how much of a file decides whether it is text.
const sniffLength = 512

// isBinary allows text a stray NUL, and the run of them that a crash leaves at the end.
func isBinary(data []byte) bool {
	head := bytes.TrimRight(data[:min(len(data), sniffLength)], "\x00")
	return len(head) == 0 && len(data) > 0 || bytes.Count(head, []byte{0}) > 1
}

// escapeSequence matches a terminal's colour, cursor, title and link codes.
var escapeSequence = regexp.MustCompile(`^\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[()][0-B]|[=>78])?`)

func withoutEscapes(text []byte) []byte {
	const longest = 256
	clean := make([]byte, 0, len(text))
	for {
		i := bytes.IndexByte(text, '\x1b')
		if i < 0 {
			return append(clean, text...)
		}
		clean = append(clean, text[:i]...)
		text = text[i+len(escapeSequence.Find(text[i:min(i+longest, len(text))])):]
	}
}

// clip makes text from a file one line of bounded length. It cuts between
// words, since half of a secret would no longer be recognised as one.
func clip(text string) string {
	if len(text) <= maxText && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return strings.TrimSpace(text)
	}
	if strings.Contains(text, "\x1b") {
		text = string(withoutEscapes([]byte(text)))
	}
	var line strings.Builder
	length := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		if length > 0 {
			line.WriteByte(' ')
		}
		if length += utf8.RuneCountInString(word) + 1; length > maxText {
			line.WriteString("…")
			break
		}
		line.WriteString(strings.ToValidUTF8(word, "\ufffd"))
	}
	return line.String()
}
