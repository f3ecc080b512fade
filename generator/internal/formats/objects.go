package formats

import (
	"bytes"
	"slices"
	"sync"

	"benchsite/generator/internal/formats/loosejson"
)

const blanks = " \t\r\n"

// An objectScanner finds the JSON objects in a text that are not inside another.
// What lies between them, be it log lines or the brackets of a list, is passed over.
type objectScanner struct {
	*source
	// rows holds the objects that their reader takes as one table.
	rows map[*reader][]row
	// isResult reports whether the text has a marker. It looks only once.
	isResult func() bool
	// lastEnd is where the last result ended, and listed whether it was in a list.
	lastEnd int
	listed  bool
}

// readObjects reads every object that a reader knows. It reports whether the
// text is a single object, and so has no room for anything else.
func (s *source) readObjects() (whole bool) {
	sc := objectScanner{source: s, rows: map[*reader][]row{}, isResult: sync.OnceValue(func() bool { return hasMarker(s.text) })}
	for at := nextObject(s.text, 0); at >= 0 && s.fault == nil; at = nextObject(s.text, at) {
		value, err := loosejson.Parse(s.text, at)
		if err != nil {
			at, sc.listed = sc.broken(at, err), false
			continue
		}
		sc.read(field{Value: value, src: s})
		whole = len(value.Raw()) == len(bytes.TrimSpace(s.text))
		_, at = value.Span()
	}
	if sc.listed && !closesList(s.text[sc.lastEnd:]) {
		s.interrupted(sc.lastEnd, "the JSON list ends before it is complete")
	}
	for _, r := range readers {
		if rows := sc.rows[r]; rows != nil && s.fault == nil {
			s.format, s.offset = r.name+" JSON", rows[0].offsets[0]
			r.readTable(s, &table{rows: rows, before: s.text[:min(s.offset, maxSurroundings)]})
		}
	}
	return whole
}

func (sc *objectScanner) read(object field) {
	start, end := object.Span()
	i := slices.IndexFunc(readers, func(r *reader) bool { return r.knowsObject(object) })
	if i < 0 {
		if opensFile(sc.text, start) {
			sc.skip("JSON that is not a benchmark result")
		}
		return
	}
	before := bytes.TrimRight(sc.text[:start], blanks)
	sc.listed = bytes.HasSuffix(before, []byte("[")) || sc.lastEnd > 0 && bytes.HasPrefix(bytes.TrimLeft(sc.text[sc.lastEnd:], blanks), []byte(","))
	sc.lastEnd = end

	r := readers[i]
	if r.readObject != nil {
		sc.format, sc.offset = r.name, start
		r.readObject(sc.source, object)
	} else if sc.rows[r] = append(sc.rows[r], rowOf(object)); len(sc.rows[r]) > maxRows {
		sc.tooMany(start, "rows in one file", maxRows)
	}
}

// nextObject returns the offset of the next brace that may open an object, or -1.
func nextObject(text []byte, from int) int {
	for {
		i := bytes.IndexByte(text[from:], '{')
		if i < 0 {
			return -1
		}
		from += i + 1
		rest := bytes.TrimLeft(text[from:], blanks)
		if len(rest) == 0 || rest[0] == '"' || opensFile(text, from-1) {
			return from - 1
		}
	}
}

// broken decides whether a syntax error damages a result, and returns
// the offset from which to look for more.
func (sc *objectScanner) broken(start int, err *loosejson.SyntaxError) int {
	line, _, _ := bytes.Cut(sc.text[start:min(err.Offset+1, len(sc.text))], []byte("\n"))
	lineEnd := start + len(line)
	// A line of JSON that stops short has its error at its end, or in a later line.
	shortLine := len(bytes.TrimSpace(line)) > 1 && err.Offset >= lineEnd-1 && lineEnd < len(sc.text) && sc.text[lineEnd] == '\n'
	first := opensFile(sc.text, start)

	switch {
	case !first && (!opensLine(sc.text, start) || opensExample(sc.text, start)):
	case !sc.isResult() && (!first || !err.Cut):
		if first {
			sc.skip("not valid JSON, and no benchmark result")
		}
	case err.Limit:
		sc.fail(err.Offset, err.What, "no benchmark writes this; "+cureRestore)
	case shortLine && bytes.HasPrefix(sc.text[lineEnd:], []byte("\n{")):
		sc.interrupted(lineEnd, "this line of JSON ends before it is complete")
		return lineEnd
	case err.Cut:
		sc.interrupted(err.Offset, err.What)
	case shortLine && sc.lastEnd > 0:
		sc.interrupted(lineEnd, "this line of JSON ends before it is complete")
		return lineEnd
	default:
		sc.fail(err.Offset, err.What, "correct it, or "+cureRestore)
	}
	return max(err.Offset, start+1)
}

// opensFile reports whether at most the bracket of a list comes before offset.
func opensFile(text []byte, offset int) bool {
	return len(bytes.TrimRight(text[:offset], blanks+"[")) == 0
}

// opensLine is like opensFile for a line, on which other objects may come first.
func opensLine(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], " \t[,")
	return bytes.HasSuffix(before, []byte("\n")) || bytes.HasSuffix(before, []byte("}"))
}

// opensExample reports whether offset begins a fenced block of Markdown, where
// JSON is often abridged.
func opensExample(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], blanks+"[")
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
