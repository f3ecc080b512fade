package scan

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
)

const blanks = " \t\r\n"

// An objectScanner finds the JSON objects in a text that are not inside another.
// What lies between them, be it log lines or the brackets of a list, is passed over.
type objectScanner struct {
	*reader.Source
	readers Readers
	// tables holds the objects that their reader takes as rows, in a table for each section.
	tables map[*reader.Reader][]*foundTable
	rows   int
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

// ReadObjects reads every object that a reader knows. It reports whether the
// text is a single object, and so has no room for anything else.
func (readers Readers) ReadObjects(s *reader.Source) (whole bool) {
	sc := objectScanner{Source: s, readers: readers, tables: map[*reader.Reader][]*foundTable{}, isResult: sync.OnceValue(func() bool { return readers.HasMarker(s.Text) })}
	size, objects := len(bytes.TrimSpace(s.Text)), 0
	for at := NextObject(s.Text, 0); at >= 0 && s.Fault == nil; at = NextObject(s.Text, at) {
		if objects++; objects > reader.MaxStrays {
			if len(s.File.Records)+sc.rows > 0 {
				s.TooMany(at, "JSON objects in one file", reader.MaxStrays)
			}
			break
		}
		value, err := loosejson.Parse(s.Text, at)
		if err != nil {
			at, sc.listed = sc.broken(at, err), false
			continue
		}
		sc.read(reader.Field{Value: value, Src: s})
		whole = len(value.Raw()) == size
		_, at = value.Span()
		value.Release()
	}
	if sc.listed && !ClosesList(s.Text[sc.lastEnd:]) {
		s.UnclosedList(sc.lastEnd)
	}
	sc.readRows()
	return whole
}

func (sc *objectScanner) readRows() {
	for _, r := range sc.readers {
		for i, t := range sc.tables[r] {
			if sc.Fault != nil {
				return
			}
			sc.Format, sc.Offset, sc.Section, sc.Above = reader.JSON.Of(r.Name), t.Rows[0].Offsets[0], t.section, nil
			t.Before = sc.Text[:min(sc.tables[r][0].Rows[0].Offsets[0], reader.MaxSurroundings)]
			if i == len(sc.tables[r])-1 {
				t.After = sc.Text[sc.lastEnd:min(sc.lastEnd+reader.MaxSurroundings, len(sc.Text))]
			}
			r.ReadTable(sc.Source, &t.Table)
		}
	}
}

func (sc *objectScanner) read(object reader.Field) {
	start, end := object.Span()
	i := slices.IndexFunc(sc.readers, func(r *reader.Reader) bool { return r.KnowsObject != nil && r.KnowsObject(object) })
	if i < 0 {
		if OpensLine(sc.Text, start) || OpensFile(sc.Text, start) {
			sc.noteRenamed(object)
		}
		if OpensFile(sc.Text, start) {
			sc.foreign = true
			noteForeignObject(sc.Source, object)
		}
		return
	}
	before := bytes.TrimRight(sc.Text[:start], blanks)
	sc.listed = bytes.HasSuffix(before, []byte("[")) || sc.lastEnd > 0 && bytes.HasPrefix(bytes.TrimLeft(sc.Text[sc.lastEnd:], blanks), []byte(","))
	sc.lastEnd = end
	sc.opening, _, _ = bytes.Cut(object.Raw(), []byte(":"))

	r := sc.readers[i]
	sc.EnterBlock(start, end)
	if r.ReadObject != nil {
		sc.Format = r.Form.Of(r.Name)
		first := len(sc.File.Records)
		clear(sc.Growing) // What one object records is not true of another's cells.
		r.ReadObject(sc.Source, object)
		if added := sc.File.Records[first:]; len(added) > 0 && r.Form != reader.RunJSON {
			recorded := object.Recorded()
			for i := range added {
				added[i].Recorded = recorded
			}
		}
		return
	}
	if tables := sc.tables[r]; tables == nil || tables[len(tables)-1].section != sc.Section {
		sc.tables[r] = append(tables, &foundTable{section: sc.Section})
	}
	t := sc.tables[r][len(sc.tables[r])-1]
	t.Rows = append(t.Rows, reader.RowOf(object))
	if sc.rows++; sc.rows > reader.MaxRows {
		sc.TooMany(start, "rows in one file", reader.MaxRows)
	}
}

// noteRenamed notes an object that no reader knows, though it has most of a
// tool's markers, or has one and begins as the result before it did.
func (sc *objectScanner) noteRenamed(object reader.Field) {
	alike := sc.opening != nil && bytes.HasPrefix(object.Raw(), sc.opening)
	for _, r := range sc.readers {
		markers := lists.Count(r.Markers, func(name string) bool { return object.Has(name) })
		if (markers > max(1, len(r.Markers)/2) || markers > 0 && alike) && !isEmbeddingTest(object) && !isQuoted(sc.Text, object.Offset()) {
			sc.LoseDamaged(object.Offset(), "a result of "+r.Name+" that lacks a field of the tool's", reader.CureRestore+", or "+reader.CureFields)
			return
		}
	}
}

// NextObject returns the offset of the next brace that may open an object, or -1.
func NextObject(text []byte, from int) int {
	for {
		i := bytes.IndexByte(text[from:], '{')
		if i < 0 {
			return -1
		}
		from += i + 1
		rest := bytes.TrimLeft(text[from:], blanks)
		if len(rest) == 0 || rest[0] == '"' || OpensFile(text, from-1) {
			return from - 1
		}
	}
}

// broken reports a syntax error if it damages a result, and returns the offset
// from which to look for more.
func (sc *objectScanner) broken(start int, err *loosejson.SyntaxError) int {
	if !sc.damagesResult(start, err) {
		if OpensFile(sc.Text, start) {
			sc.foreign = true
			sc.Skip("not valid JSON, and no benchmark result")
		}
		return max(err.Offset, start+1)
	}
	if end, ok := sc.shortLine(start, err); ok {
		sc.Interrupted(end, "this line of JSON ends before it is complete")
		return end
	}
	switch {
	case err.Cut:
		sc.Interrupted(err.Offset, err.What)
	case err.Limit:
		sc.Fail(err.Offset, err.What, "no benchmark writes this; "+reader.CureRestore)
	default:
		sc.Fail(err.Offset, err.What, "correct it, or "+reader.CureRestore)
	}
	return len(sc.Text)
}

// damagesResult tells a broken result from a reply, and from the braces of a
// log, a script or a manual, which may well use a result's names.
func (sc *objectScanner) damagesResult(start int, err *loosejson.SyntaxError) bool {
	const (
		convincing = 4    // names read before the error
		opening    = 2048 // bytes within which each tool's JSON has a marker
	)
	read := sc.Text[start:min(err.Offset, len(sc.Text))]
	switch {
	case replyName.Match(read[:min(len(read), opening)]) && !sc.readers.HasMarker(read):
		return false
	case OpensFile(sc.Text, start):
		return sc.isResult() || err.Cut && (len(read) < opening || pasted.ContainsAny(read[:opening], `"schema"`))
	case !OpensLine(sc.Text, start) || isQuoted(sc.Text, start):
		return false
	case sc.lastEnd > 0:
		return err.Cut || bytes.HasPrefix(sc.Text[start:], sc.opening) || sc.readers.HasMarker(read)
	}
	return !sc.foreign && bytes.Count(read, []byte(`":`)) >= convincing && sc.isResult() && (err.Cut || bytes.HasSuffix(sc.Text[:start], []byte("\n")) || sc.readers.HasMarker(read))
}

// replyName matches what a request to a model has, or its reply.
var replyName = regexp.MustCompile(`"(choices|messages?|response|content|completion|object)" *:`)

// shortLine returns the end of a line of JSON that stops short among other
// such lines. Its error is at that end, or in a later line.
func (sc *objectScanner) shortLine(start int, err *loosejson.SyntaxError) (end int, ok bool) {
	line, _, ended := bytes.Cut(sc.Text[start:min(err.Offset+2, len(sc.Text))], []byte("\n"))
	end = start + len(line)
	if !ended || len(bytes.TrimSpace(line)) < 2 || err.Offset < start+len(bytes.TrimRight(line, "\r")) {
		return 0, false
	}
	return end, bytes.HasPrefix(sc.Text[end:], []byte("\n{")) || sc.lastEnd > 0 && !bytes.HasPrefix(bytes.TrimLeft(sc.Text[end:], blanks), []byte(`"`))
}

// OpensFile reports whether at most the bracket of a list comes before offset.
func OpensFile(text []byte, offset int) bool {
	return len(bytes.TrimRight(text[:offset], blanks+"[")) == 0
}

// OpensLine is like OpensFile for a line, on which other objects may come first.
func OpensLine(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], " \t[,")
	return bytes.HasSuffix(before, []byte("\n")) || bytes.HasSuffix(before, []byte("}"))
}

// isQuoted reports whether the object at offset is a value in a program, or
// begins a fenced block of Markdown, where JSON is often abridged.
func isQuoted(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], blanks+"[")
	return bytes.HasSuffix(before, []byte("(")) || bytes.HasSuffix(before, []byte(" =")) || bytes.HasSuffix(bytes.TrimRight(before, "jsonlc"), []byte("```"))
}

// ClosesList reports whether the text after an item closes its list, at once
// or on a later line.
func ClosesList(after []byte) bool {
	for line := range bytes.Lines(after) {
		line = bytes.TrimSpace(line)
		if bytes.HasPrefix(line, []byte("]")) || bytes.HasSuffix(line, []byte("}]")) {
			return true
		}
	}
	return false
}
