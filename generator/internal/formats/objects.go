package formats

import (
	"bytes"
	"sync"

	"benchsite/generator/internal/formats/loosejson"
)

// readObjects reads every JSON object in the text that is not inside another.
// What lies between them, be it log lines or the brackets of a list, is passed over.
func (s *source) readObjects() {
	var (
		isResult = sync.OnceValue(func() bool { return hasMarker(s.text) })
		listed   bool // the last result follows "[" or ","
		lastEnd  int
	)
	for at := nextObject(s.text, 0); at >= 0 && s.fault == nil; at = nextObject(s.text, at) {
		value, err := loosejson.Parse(s.text, at)
		if err != nil {
			at, listed = s.brokenObject(at, err, isResult), false
			continue
		}
		before := bytes.TrimRight(s.text[:at], " \t\r\n")
		_, at = value.Span()
		if s.readObject(field{Value: value, src: s}) {
			listed, lastEnd = bytes.HasSuffix(before, []byte("[")) || bytes.HasSuffix(before, []byte(",")), at
		} else if len(before) == 0 {
			s.skip("JSON that is not a benchmark result")
		}
	}
	if listed && !closesList(s.text[lastEnd:]) {
		s.interrupted(lastEnd, "the JSON list ends before it is complete")
	}
}

func (s *source) readObject(object field) bool {
	for _, r := range readers {
		if r.knowsObject != nil && r.knowsObject(object) {
			s.format, s.offset = r.name, object.offset()
			r.readObject(s, object)
			return true
		}
	}
	return false
}

// nextObject returns the offset of the next brace that may open an object, or -1.
func nextObject(text []byte, from int) int {
	for {
		i := bytes.IndexByte(text[from:], '{')
		if i < 0 {
			return -1
		}
		from += i + 1
		rest := bytes.TrimLeft(text[from:], " \t\r\n")
		if len(rest) == 0 || rest[0] == '"' || opensFile(text, from-1) {
			return from - 1
		}
	}
}

// brokenObject decides whether a syntax error damages a result, and returns
// the offset from which to look for more.
func (s *source) brokenObject(start int, err *loosejson.SyntaxError, isResult func() bool) int {
	line, _, _ := bytes.Cut(s.text[start:min(err.Offset+1, len(s.text))], []byte("\n"))
	lineEnd := start + len(line)
	// A line of JSON that stops short has its error at its end, or in a later line.
	shortLine := len(bytes.TrimSpace(line)) > 1 && err.Offset >= lineEnd-1 && lineEnd < len(s.text) && s.text[lineEnd] == '\n'
	first := opensFile(s.text, start)

	switch {
	case !first && (!opensLine(s.text, start) || opensExample(s.text, start)):
	case !isResult() && (!first || !err.Cut):
		if first {
			s.skip("not valid JSON, and no benchmark result")
		}
	case err.Limit:
		s.fail(err.Offset, err.What, "no benchmark writes this; "+cureRestore)
	case shortLine && bytes.HasPrefix(s.text[lineEnd:], []byte("\n{")):
		s.interrupted(lineEnd, "this line of JSON ends before it is complete")
		return lineEnd
	case err.Cut:
		s.interrupted(err.Offset, err.What)
	case shortLine && len(s.file.Records) > 0:
		s.interrupted(lineEnd, "this line of JSON ends before it is complete")
		return lineEnd
	default:
		s.fail(err.Offset, err.What, "correct it, or "+cureRestore)
	}
	return max(err.Offset, start+1)
}

// opensFile reports whether at most the bracket of a list comes before offset.
func opensFile(text []byte, offset int) bool {
	return len(bytes.TrimRight(text[:offset], " \t\r\n[")) == 0
}

// opensLine is like opensFile for a line, on which other objects may come first.
func opensLine(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], " \t[,")
	return bytes.HasSuffix(before, []byte("\n")) || bytes.HasSuffix(before, []byte("}"))
}

// opensExample reports whether offset begins a fenced block of Markdown, where
// JSON is often abridged.
func opensExample(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], " \t\r\n[")
	return bytes.HasSuffix(bytes.TrimRight(before, "jsonlc"), []byte("```"))
}

// closesList reports whether the text after an item closes its list, at once
// or on a later line.
func closesList(after []byte) bool {
	for line := range bytes.Lines(after) {
		line = bytes.TrimSpace(line)
		if bytes.HasPrefix(line, []byte("]")) || bytes.HasSuffix(line, []byte("}]")) {
			return true
		}
	}
	return false
}
