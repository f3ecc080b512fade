package formats

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/loosejson"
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
	// opening is how the last result began, up to the end of its first name.
	opening []byte
	// foreign is set when the text starts with an object that is no result.
	foreign bool
}

// readObjects reads every object that a reader knows. It reports whether the
// text is a single object, and so has no room for anything else.
func (s *source) readObjects() (whole bool) {
	sc := objectScanner{source: s, rows: map[*reader][]row{}, isResult: sync.OnceValue(func() bool { return hasMarker(s.text) })}
	size, objects := len(bytes.TrimSpace(s.text)), 0
	for at := nextObject(s.text, 0); at >= 0 && s.fault == nil; at = nextObject(s.text, at) {
		if objects++; objects > maxStrays {
			if len(s.file.Records)+len(sc.rows) > 0 {
				s.tooMany(at, "JSON objects in one file", maxStrays)
			}
			break
		}
		value, err := loosejson.Parse(s.text, at)
		if err != nil {
			at, sc.listed = sc.broken(at, err), false
			continue
		}
		sc.read(field{Value: value, src: s})
		whole = len(value.Raw()) == size
		_, at = value.Span()
		value.Release()
	}
	if sc.listed && !closesList(s.text[sc.lastEnd:]) {
		s.unclosedList(sc.lastEnd)
	}
	sc.readRows()
	return whole
}

func (sc *objectScanner) readRows() {
	for _, r := range readers {
		if rows := sc.rows[r]; rows != nil && sc.fault == nil {
			sc.format, sc.offset = r.name+" JSON", rows[0].offsets[0]
			after := sc.text[sc.lastEnd:min(sc.lastEnd+maxSurroundings, len(sc.text))]
			r.readTable(sc.source, &table{rows: rows, before: sc.text[:min(sc.offset, maxSurroundings)], after: after})
		}
	}
}

func (sc *objectScanner) read(object field) {
	start, end := object.Span()
	i := slices.IndexFunc(readers, func(r *reader) bool { return r.knowsObject != nil && r.knowsObject(object) })
	if i < 0 {
		if opensLine(sc.text, start) || opensFile(sc.text, start) {
			sc.noteRenamed(object)
		}
		if opensFile(sc.text, start) {
			sc.foreign = true
			sc.noteForeignObject(object)
		}
		return
	}
	before := bytes.TrimRight(sc.text[:start], blanks)
	sc.listed = bytes.HasSuffix(before, []byte("[")) || sc.lastEnd > 0 && bytes.HasPrefix(bytes.TrimLeft(sc.text[sc.lastEnd:], blanks), []byte(","))
	sc.lastEnd = end
	sc.opening, _, _ = bytes.Cut(object.Raw(), []byte(":"))

	r := readers[i]
	if r.readObject != nil {
		sc.format, sc.offset = r.name, start
		r.readObject(sc.source, object)
	} else if sc.rows[r] = append(sc.rows[r], rowOf(object)); len(sc.rows[r]) > maxRows {
		sc.tooMany(start, "rows in one file", maxRows)
	}
}

// noteRenamed notes an object that no reader knows, though it has most of a
// tool's markers, or has one and begins as the result before it did.
func (sc *objectScanner) noteRenamed(object field) {
	alike := sc.opening != nil && bytes.HasPrefix(object.Raw(), sc.opening)
	for _, r := range readers {
		markers := lists.Count(r.markers, func(name string) bool { return object.has(name) })
		if (markers > max(1, len(r.markers)/2) || markers > 0 && alike) && !isEmbeddingTest(object) && !isQuoted(sc.text, object.offset()) {
			sc.unread(object.offset(), "a result of "+r.name+" that lacks a field of the tool's", cureRestore+", or "+cureFields)
			return
		}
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

// broken reports a syntax error if it damages a result, and returns the offset
// from which to look for more.
func (sc *objectScanner) broken(start int, err *loosejson.SyntaxError) int {
	if !sc.damagesResult(start, err) {
		sc.passOver(start, "not valid JSON, and no benchmark result")
		return max(err.Offset, start+1)
	}
	if end, ok := sc.shortLine(start, err); ok {
		sc.interrupted(end, "this line of JSON ends before it is complete")
		return end
	}
	switch {
	case err.Cut:
		sc.interrupted(err.Offset, err.What)
	case err.Limit:
		sc.fail(err.Offset, err.What, "no benchmark writes this; "+cureRestore)
	default:
		sc.fail(err.Offset, err.What, "correct it, or "+cureRestore)
	}
	return len(sc.text)
}

// damagesResult tells a broken result from a reply, and from the braces of a
// log, a script or a manual, which may well use a result's names.
func (sc *objectScanner) damagesResult(start int, err *loosejson.SyntaxError) bool {
	const (
		convincing = 4    // names read before the error
		opening    = 2048 // bytes within which each tool's JSON has a marker
	)
	read := sc.text[start:min(err.Offset, len(sc.text))]
	switch {
	case replyName.Match(read[:min(len(read), opening)]) && !hasMarker(read):
		return false
	case opensFile(sc.text, start):
		return sc.isResult() || err.Cut && (len(read) < opening || containsAny(read[:opening], `"schema"`))
	case !opensLine(sc.text, start) || isQuoted(sc.text, start):
		return false
	case sc.lastEnd > 0:
		return err.Cut || bytes.HasPrefix(sc.text[start:], sc.opening) || hasMarker(read)
	}
	return !sc.foreign && bytes.Count(read, []byte(`":`)) >= convincing && sc.isResult() && (err.Cut || bytes.HasSuffix(sc.text[:start], []byte("\n")) || hasMarker(read))
}

// replyName matches what a request to a model has, or its reply.
var replyName = regexp.MustCompile(`"(choices|messages?|response|content|completion|object)" *:`)

// shortLine returns the end of a line of JSON that stops short among other
// such lines. Its error is at that end, or in a later line.
func (sc *objectScanner) shortLine(start int, err *loosejson.SyntaxError) (end int, ok bool) {
	line, _, ended := bytes.Cut(sc.text[start:min(err.Offset+2, len(sc.text))], []byte("\n"))
	end = start + len(line)
	if !ended || len(bytes.TrimSpace(line)) < 2 || err.Offset < start+len(bytes.TrimRight(line, "\r")) {
		return 0, false
	}
	return end, bytes.HasPrefix(sc.text[end:], []byte("\n{")) || sc.lastEnd > 0 && !bytes.HasPrefix(bytes.TrimLeft(sc.text[end:], blanks), []byte(`"`))
}

// passOver notes an object that is no result.
func (sc *objectScanner) passOver(start int, what string) {
	if opensFile(sc.text, start) {
		sc.foreign = true
		sc.skip(what)
	}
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

// isQuoted reports whether the object at offset is a value in a program, or
// begins a fenced block of Markdown, where JSON is often abridged.
func isQuoted(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], blanks+"[")
	return bytes.HasSuffix(before, []byte("(")) || bytes.HasSuffix(before, []byte(" =")) || bytes.HasSuffix(bytes.TrimRight(before, "jsonlc"), []byte("```"))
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

// unclosedList notes a list that ends after a whole item, as a tool leaves it when it crashes.
func (s *source) unclosedList(offset int) {
	s.warn(offset, "the JSON list ends before it is complete", "if results are missing, run the benchmark again")
}
