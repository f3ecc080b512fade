package formats

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
)

// A tableScanner finds Markdown and CSV tables, line by line. Other lines may
// come between the rows of one, as they do when a tool's log is kept with it.
type tableScanner struct {
	src          *source
	found        []*foundTable
	open         *foundTable // that further rows would belong to
	rows, strays int
	textFrom     int // where the text since the last table starts
	headings     [6]string
	fenced       bool
}

type foundTable struct {
	table
	reader *reader
	header row
	// short is the offset of a row with too few columns, or 0. It is where the
	// table was interrupted, unless more rows follow.
	short int
}

// readTables reads every table whose header a reader knows.
func (s *source) readTables() {
	if noBreak := []byte("\u00a0"); bytes.Contains(s.text, noBreak) { // copied from a web page
		s.text = bytes.ReplaceAll(s.text, noBreak, []byte(" "))
	}
	if !mentionsHeader(s.text) {
		return
	}
	scanner := tableScanner{src: s}
	offset := 0
	for line := range bytes.Lines(s.text) {
		if s.fault != nil {
			return
		}
		if line[0] != '\n' && len(line) <= maxLine {
			scanner.scan(line, offset)
		}
		offset += len(line)
	}
	scanner.endText(len(s.text))
	for _, t := range scanner.found {
		if t.short > 0 {
			s.interrupted(t.short, "this row ends before it is complete")
		}
		s.format, s.offset = t.reader.name+" CSV", t.header.offsets[0]
		if t.header.delimiter == '|' {
			s.format = t.reader.name + " Markdown"
		}
		s.skip(s.format + " output with no measurement in it")
		t.reader.readTable(s, &t.table)
	}
}

// mentionsHeader reports whether text is worth searching for tables.
func mentionsHeader(text []byte) bool {
	return slices.ContainsFunc(readers, func(r *reader) bool {
		return slices.ContainsFunc(r.headers, func(columns []string) bool { return mentions(text, columns) })
	})
}

func mentions(text []byte, columns []string) bool {
	return !slices.ContainsFunc(columns, func(name string) bool { return !bytes.Contains(text, []byte(name)) })
}

func (sc *tableScanner) scan(line []byte, offset int) {
	if sc.noteHeading(line) || sc.openTable(line, offset) || sc.open == nil {
		return
	}
	t, end := sc.open, offset+len(line)
	delimiter := t.header.delimiter
	if bytes.IndexByte(line, delimiter) < 0 && (end < len(sc.src.text) || line[0] != '"') {
		return
	}
	if isRule(line) {
		if offset == sc.textFrom {
			sc.textFrom = end
		}
		return
	}
	next, _, _ := bytes.Cut(sc.src.text[end:], []byte("\n"))
	if delimiter == '|' && isRule(next) && bytes.IndexByte(next, '|') >= 0 {
		sc.open = nil // the header of some other table
		return
	}
	r := sc.split(line, offset, delimiter)
	r.names = t.header.values
	switch got, want := len(r.values), len(r.names); {
	case got == want && t.short > 0:
		sc.src.fail(t.short, "this row has fewer columns than the header", "complete or remove it, or "+cureRestore)
	case got == want:
		sc.addRow(r, end)
	case !looksLikeRow(line, r, offset == sc.textFrom):
		sc.countStray(offset)
	case got > want:
		sc.src.fail(offset, fmt.Sprintf("this row has %d more columns than the header", got-want), "correct or remove it, or "+cureRestore)
	case t.short == 0:
		t.short = offset
	}
}

// looksLikeRow tells a damaged row from a line of a log that has a delimiter in it.
func looksLikeRow(line []byte, r row, adjoins bool) bool {
	unended, nearlyWhole := line[len(line)-1] != '\n', (bytes.Count(line, []byte{r.delimiter})+1)*4 > len(r.names)*3
	if r.delimiter == '|' {
		return r.values[0] == "" && (adjoins || unended || nearlyWhole && len(r.values) < len(r.names))
	}
	return nearlyWhole || adjoins && (line[0] == '"' || unended)
}

func (sc *tableScanner) addRow(r row, end int) {
	sc.countRow(r.offsets[0])
	if slices.ContainsFunc(r.values, func(value string) bool { return value != "" }) {
		sc.open.rows = append(sc.open.rows, r)
	}
	sc.textFrom = end
}

// openTable starts a table if the line is a header that a reader knows.
func (sc *tableScanner) openTable(line []byte, offset int) bool {
	reader, header := sc.header(line, offset)
	if reader == nil {
		return false
	}
	sc.countRow(offset)
	if len(header.values) > maxColumns {
		sc.src.tooMany(offset, "columns in one row", maxColumns)
	}
	sc.open = &foundTable{reader: reader, header: header, table: table{before: sc.endText(offset), headings: slices.Clone(sc.headings[:])}}
	sc.found, sc.textFrom = append(sc.found, sc.open), offset+len(line)
	return true
}

// header returns the reader whose header the line is, or nil.
func (sc *tableScanner) header(line []byte, offset int) (*reader, row) {
	for _, reader := range readers {
		for _, columns := range reader.headers {
			if !mentions(line, columns) {
				continue
			}
			for _, delimiter := range []byte("|,;\t") {
				header := sc.split(line, offset, delimiter)
				if !slices.ContainsFunc(columns, func(name string) bool { return !slices.Contains(header.values, name) }) {
					return reader, header
				}
			}
			sc.countStray(offset)
		}
	}
	return nil, row{}
}

func (sc *tableScanner) countStray(offset int) {
	if sc.strays++; sc.strays > maxStrays {
		sc.src.tooMany(offset, "lines that look like a table's and are not", maxStrays)
	}
}

func (sc *tableScanner) countRow(offset int) {
	if sc.rows++; sc.rows > maxRows {
		sc.src.tooMany(offset, "rows in one file", maxRows)
	}
}

// endText returns the text between the last table and offset, and gives it to that table.
func (sc *tableScanner) endText(offset int) []byte {
	text := sc.src.text[sc.textFrom:offset]
	if n := len(sc.found); n > 0 {
		sc.found[n-1].after = text[:min(len(text), maxSurroundings)]
	}
	return text[max(0, len(text)-maxSurroundings):]
}

// noteHeading keeps track of Markdown headings, which end a table.
func (sc *tableScanner) noteHeading(line []byte) bool {
	if bytes.HasPrefix(line, []byte("```")) {
		sc.fenced = !sc.fenced
	}
	title := bytes.TrimLeft(line, "#")
	level := len(line) - len(title)
	if sc.fenced || level < 1 || level > len(sc.headings) || !bytes.HasPrefix(title, []byte(" ")) {
		return false
	}
	clear(sc.headings[level:])
	sc.headings[level-1], sc.open = clip(string(title)), nil
	return true
}

// isRule reports whether a line is the dashes under a Markdown header, after
// whatever prefix a log has given it.
func isRule(line []byte) bool {
	rest := bytes.TrimRight(line, "|-: \t\r\n")
	rule := line[len(rest):]
	return bytes.Contains(rule, []byte("-")) && (len(rest) == 0 || bytes.Count(rule, []byte("|")) > 3 && bytes.Contains(rule, []byte("--")))
}

// split cuts a line into values. In Markdown, what comes before the first bar
// and after the last are columns too, so a row cut short has fewer.
func (sc *tableScanner) split(line []byte, offset int, delimiter byte) row {
	r := row{src: sc.src, delimiter: delimiter}
	if delimiter != '|' {
		r.values, r.offsets = splitCSV(line, offset, delimiter)
		return r
	}
	for cell := range strings.SplitSeq(string(line), "|") {
		r.values = append(r.values, strings.Trim(cell, " \t\r\n*`"))
		r.offsets = append(r.offsets, offset+len(cell)-len(strings.TrimLeft(cell, " ")))
		offset += len(cell) + 1
	}
	return r
}

// splitCSV returns the complete values of a line and their offsets.
func splitCSV(line []byte, offset int, delimiter byte) (values []string, offsets []int) {
	reader := csv.NewReader(bytes.NewReader(line))
	reader.Comma = rune(delimiter)
	values, _ = reader.Read() // after an error, it returns the values up to there
	for i, value := range values {
		_, column := reader.FieldPos(i)
		values[i], offsets = strings.TrimSpace(value), append(offsets, offset+column-1)
	}
	return values, offsets
}
