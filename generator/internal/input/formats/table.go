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
	outline      outline
	// known is set if the text may have a header that a reader knows.
	known bool
	// unreadEnd is where the last line of one of unreadTables ended.
	unreadEnd, unreadTables int
}

type foundTable struct {
	table
	reader  *reader
	header  row
	section section
	// short is the offset of a row with too few columns, or 0. It is where the
	// table was interrupted, unless more rows follow.
	short int
	// edited is set if a person has changed the header. Such a table may be a
	// summary in some notes, so a fault in it ends the table and not the file.
	edited bool
}

// readTables reads every table whose header a reader knows.
func (s *source) readTables() {
	s.text = plainSpaces(s.text)
	scanner := tableScanner{src: s, known: mentionsHeader(s.text)}
	if !scanner.known && bytes.IndexByte(s.text, '|') < 0 {
		return
	}
	offset := 0
	for line := range bytes.Lines(s.text) {
		if s.fault != nil {
			return
		}
		if line[0] != '\n' && len(line) <= maxLine {
			scanner.scan(line, offset)
			if scanner.open != nil && scanner.open.forgive(s) {
				scanner.open.short, scanner.open = 0, nil
			}
		}
		offset += len(line)
	}
	scanner.endText(len(s.text))
	findBuilds(scanner.found)
	for _, t := range scanner.found {
		if t.short > 0 && t.edited {
			s.lose(t.short, "this row has fewer columns than the header", "complete or remove it")
		} else if t.short > 0 {
			s.interrupted(t.short, "this row ends before it is complete")
		}
		s.format, s.offset = t.reader.name+" CSV", t.header.offsets[0]
		if t.header.delimiter == '|' {
			s.format = t.reader.name + " Markdown"
		}
		if s.fault != nil {
			return
		}
		s.section = t.section
		t.reader.readTable(s, &t.table)
		t.forgive(s)
		s.skipResult(s.format+" output with no measurement in it", "run the benchmark again")
	}
}

// forgive keeps a fault in an edited table to that table, and reports whether it did.
func (t *foundTable) forgive(s *source) bool {
	if s.fault == nil || !t.edited || s.fault.Cure == cureSplit {
		return false
	}
	p := s.contain("correct the row, or keep the tool's own output")
	s.skipResult(fmt.Sprintf("an edited %s table: on line %d, %s", t.reader.name, p.Line, p.What), "correct the row, or "+cureRule)
	return true
}

func (sc *tableScanner) scan(line []byte, offset int) {
	switch {
	case sc.known && sc.openTable(line, offset):
	case sc.open != nil && sc.takeRow(line, offset):
	case bytes.IndexByte(line, '|') >= 0 && sc.noteUnread(line, offset):
	case sc.known && sc.outline.note(bytes.TrimRight(line, "\r\n")):
		sc.open = nil
	}
}

// takeRow reports whether a line belongs to the open table.
func (sc *tableScanner) takeRow(line []byte, offset int) bool {
	t, end := sc.open, offset+len(line)
	delimiter := t.header.delimiter
	if bytes.IndexByte(line, delimiter) < 0 && (end < len(sc.src.text) || line[0] != '"') || line[0] == '#' && delimiter != '|' {
		return false
	}
	if isRule(line) || delimiter == '|' && isEllipsis(line) {
		if offset == sc.textFrom {
			sc.textFrom = end
		}
		return true
	}
	if delimiter == '|' && sc.src.headsTable(offset) {
		sc.open = nil
		return false
	}
	r := sc.src.splitRow(line, offset, delimiter)
	r.names = t.header.values
	switch got, want := len(r.values), len(r.names); {
	case delimiter == '|' && isStray(r, t.edited, line[len(line)-1] == '\n'):
		if got == want && slices.ContainsFunc(r.values, figureCell.MatchString) {
			sc.src.strayRow(r, "test", bytes.Contains(line, []byte("±")))
		}
		sc.countStray(offset)
		return false
	case got == want && t.short > 0:
		sc.misfit(t.short, "fewer columns", "complete")
		t.short = 0
		sc.addRow(r, end)
	case got == want:
		sc.addRow(r, end)
	case !looksLikeRow(line, r, offset == sc.textFrom):
		sc.countStray(offset)
		return false
	case got > want:
		sc.misfit(offset, fmt.Sprintf("%d more columns", got-want), "correct")
	case t.short == 0:
		t.short = offset
	}
	return true
}

// misfit reports a row that does not fit its header. In Markdown that costs
// only the row, as people and logs put all kinds of lines there.
func (sc *tableScanner) misfit(offset int, columns, mend string) {
	what := "this row has " + columns + " than the header"
	if sc.open.header.delimiter == '|' && !sc.open.edited {
		sc.src.lose(offset, what, mend+" or remove it")
		return
	}
	sc.src.fail(offset, what, mend+" or remove it, or "+cureRestore)
}

// headsTable reports whether the line at offset has a Markdown table's rule under it.
func (s *source) headsTable(offset int) bool {
	_, after, _ := bytes.Cut(s.text[offset:], []byte("\n"))
	next, _, _ := bytes.Cut(after, []byte("\n"))
	return isRule(next) && bytes.IndexByte(next, '|') >= 0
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
	if t := sc.open; len(t.rows) > 0 && sc.outline.section != t.section && sc.outline.hasLabel(t.section) {
		// The header is not repeated under a new label.
		sc.start(&foundTable{reader: t.reader, header: t.header, edited: t.edited}, r.offsets[0])
	}
	sc.outline.section = sc.open.section
	sc.outline.block()
	if slices.ContainsFunc(r.values, func(value string) bool { return value != "" }) {
		sc.open.rows = append(sc.open.rows, r)
	}
	sc.textFrom = end
}

// openTable starts a table if the line is a header that a reader knows.
func (sc *tableScanner) openTable(line []byte, offset int) bool {
	t := sc.header(line, offset)
	if t == nil {
		return false
	}
	sc.countRow(offset)
	if len(t.header.values) > maxColumns {
		sc.src.tooMany(offset, "columns in one row", maxColumns)
	}
	sc.start(t, offset)
	sc.textFrom = offset + len(line)
	return true
}

func (sc *tableScanner) start(t *foundTable, offset int) {
	t.before, t.section = sc.endText(offset), sc.outline.block()
	t.headings = t.section[:summaryLevel]
	sc.open, sc.found = t, append(sc.found, t)
}

func (sc *tableScanner) countStray(offset int) {
	if sc.strays++; sc.strays > maxStrays && len(sc.found) > 0 {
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

// isEllipsis reports whether a row only stands for rows that were left out.
func isEllipsis(line []byte) bool {
	first := bytes.TrimLeft(line, "| ")
	return (bytes.HasPrefix(first, []byte("...")) || bytes.HasPrefix(first, []byte("…"))) && !bytes.Contains(line, []byte("±"))
}

// isRule reports whether a line is the dashes under a Markdown header, after
// whatever prefix a log has given it.
func isRule(line []byte) bool {
	rest := bytes.TrimRight(line, "|-: \t\r\n\\")
	rule := line[len(rest):]
	return bytes.Contains(rule, []byte("-")) && (len(rest) == 0 || bytes.Count(rule, []byte("|")) > 3 && bytes.Contains(rule, []byte("--")))
}

var emphasis = strings.NewReplacer("**", "", "`", "")

// splitRow cuts a line into values. In Markdown, what comes before the first bar
// and after the last are columns too, so a row cut short has fewer.
func (s *source) splitRow(line []byte, offset int, delimiter byte) row {
	r := row{src: s, delimiter: delimiter}
	if delimiter != '|' {
		r.values, r.offsets = splitCSV(line, offset, delimiter)
		return r
	}
	for cell := range strings.SplitSeq(string(line), "|") {
		r.values = append(r.values, strings.Trim(emphasis.Replace(cell), " \t\r\n*\\"))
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
