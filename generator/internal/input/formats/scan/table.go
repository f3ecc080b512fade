package scan

import (
	"bytes"
	"fmt"
	"slices"

	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
)

// A tableScanner finds Markdown and CSV tables, line by line. Other lines may
// come between the rows of one, as they do when a tool's log is kept with it.
type tableScanner struct {
	src          *reader.Source
	readers      Readers
	found        []*foundTable
	open         *foundTable // that further rows would belong to
	rows, strays int
	textFrom     int // where the text since the last table starts
	outline      pasted.Outline
	// known is set if the text may have a header that a reader knows.
	known bool
	// unreadEnd is where the last line of one of unreadTables ended.
	unreadEnd, unreadTables int
}

type foundTable struct {
	reader.Table
	reader  *reader.Reader
	header  reader.Row
	section pasted.Section
	// short is the offset of a row with too few columns, or 0. It is where the
	// table was interrupted, unless more rows follow.
	short int
	// edited is set if a person has changed the header. Such a table may be a
	// summary in some notes, so a fault in it ends the table and not the file.
	edited bool
}

// ReadTables reads every table whose header a reader knows.
func (readers Readers) ReadTables(s *reader.Source) {
	s.Text = pasted.PlainSpaces(s.Text)
	scanner := tableScanner{src: s, readers: readers, known: readers.MentionsHeader(s.Text)}
	if !scanner.known && bytes.IndexByte(s.Text, '|') < 0 {
		return
	}
	offset := 0
	for line := range bytes.Lines(s.Text) {
		if s.Fault != nil {
			return
		}
		if line[0] != '\n' && len(line) <= pasted.MaxLine {
			scanner.scan(line, offset)
			if scanner.open != nil && scanner.open.forgive(s) {
				scanner.open.short, scanner.open = 0, nil
			}
		}
		offset += len(line)
	}
	scanner.endText(len(s.Text))
	findBuilds(scanner.found)
	for _, t := range scanner.found {
		if t.short > 0 && t.edited {
			s.Lose(t.short, "this row has fewer columns than the header", "complete or remove it")
		} else if t.short > 0 {
			s.Interrupted(t.short, "this row ends before it is complete")
		}
		s.Format, s.Offset = t.header.Form().Of(t.reader.Name), t.header.Offsets[0]
		if s.Fault != nil {
			return
		}
		s.Section, s.Above = t.section, t.Before
		t.reader.ReadTable(s, &t.Table)
		t.forgive(s)
		s.SkipResult(s.Format.Name+" output with no measurement in it", "run the benchmark again")
	}
}

// forgive keeps a fault in an edited table to that table, and reports whether it did.
func (t *foundTable) forgive(s *reader.Source) bool {
	if s.Fault == nil || !t.edited || s.Fault.Cure == reader.CureSplit {
		return false
	}
	p := s.Contain("correct the row, or keep the tool's own output")
	s.SkipResult(fmt.Sprintf("an edited %s table: on line %d, %s", t.reader.Name, p.Line, p.What), "correct the row, or "+reader.CureRule)
	return true
}

func (sc *tableScanner) scan(line []byte, offset int) {
	switch {
	case sc.known && sc.openTable(line, offset):
	case sc.open != nil && sc.takeRow(line, offset):
	case bytes.IndexByte(line, '|') >= 0 && sc.noteUnread(line, offset):
	case sc.known && sc.outline.Note(bytes.TrimRight(line, "\r\n")):
		sc.open = nil
	}
}

// takeRow reports whether a line belongs to the open table.
func (sc *tableScanner) takeRow(line []byte, offset int) bool {
	t, end := sc.open, offset+len(line)
	delimiter := t.header.Delimiter
	if bytes.IndexByte(line, delimiter) < 0 && (end < len(sc.src.Text) || line[0] != '"') || line[0] == '#' && delimiter != '|' {
		return false
	}
	if pasted.IsRule(line) || delimiter == '|' && pasted.IsEllipsis(line) {
		if offset == sc.textFrom {
			sc.textFrom = end
		}
		return true
	}
	if delimiter == '|' && sc.src.HeadsTable(offset) {
		sc.open = nil
		return false
	}
	r := sc.src.SplitRow(line, offset, delimiter)
	r.Names = t.header.Values
	if delimiter == '|' && len(r.Values) > 1 && len(r.Values) != len(r.Names) && line[len(line)-1] == '\n' {
		r = withOuterBars(r)
	}
	switch got, want := len(r.Values), len(r.Names); {
	case delimiter == '|' && isStray(r, t.edited, line[len(line)-1] == '\n'):
		if got == want && slices.ContainsFunc(r.Values, pasted.FigureCell.MatchString) {
			sc.src.StrayRow(r, "test", bytes.Contains(line, []byte("±")))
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
	if sc.open.header.Delimiter == '|' && !sc.open.edited {
		sc.src.Lose(offset, what, mend+" or remove it")
		return
	}
	sc.src.Fail(offset, what, mend+" or remove it, or "+reader.CureRestore)
}

// looksLikeRow tells a damaged row from a line of a log that has a delimiter in it.
func looksLikeRow(line []byte, r reader.Row, adjoins bool) bool {
	unended, nearlyWhole := line[len(line)-1] != '\n', (bytes.Count(line, []byte{r.Delimiter})+1)*4 > len(r.Names)*3
	if r.Delimiter == '|' {
		return r.Values[0] == "" && (adjoins || unended || nearlyWhole && len(r.Values) < len(r.Names))
	}
	return nearlyWhole || adjoins && (line[0] == '"' || unended)
}

func (sc *tableScanner) addRow(r reader.Row, end int) {
	sc.countRow(r.Offsets[0])
	if t := sc.open; len(t.Rows) > 0 && sc.outline.Section != t.section && sc.outline.HasLabel(t.section) {
		// The header is not repeated under a new label.
		sc.start(&foundTable{reader: t.reader, header: t.header, edited: t.edited}, r.Offsets[0])
	}
	sc.outline.Section = sc.open.section
	sc.outline.Block()
	if slices.ContainsFunc(r.Values, func(value string) bool { return value != "" }) {
		sc.open.Rows = append(sc.open.Rows, r)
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
	if len(t.header.Values) > reader.MaxColumns {
		sc.src.TooMany(offset, "columns in one row", reader.MaxColumns)
	}
	sc.start(t, offset)
	sc.textFrom = offset + len(line)
	return true
}

func (sc *tableScanner) start(t *foundTable, offset int) {
	t.Before, t.section = sc.endText(offset), sc.outline.Block()
	sc.open, sc.found = t, append(sc.found, t)
}

func (sc *tableScanner) countStray(offset int) {
	if sc.strays++; sc.strays > reader.MaxStrays && len(sc.found) > 0 {
		sc.src.TooMany(offset, "lines that look like a table's and are not", reader.MaxStrays)
	}
}

func (sc *tableScanner) countRow(offset int) {
	if sc.rows++; sc.rows > reader.MaxRows {
		sc.src.TooMany(offset, "rows in one file", reader.MaxRows)
	}
}

// endText returns the text between the last table and offset, and gives it to that table.
func (sc *tableScanner) endText(offset int) []byte {
	text := sc.src.Text[sc.textFrom:offset]
	if n := len(sc.found); n > 0 {
		sc.found[n-1].After = text[:min(len(text), reader.MaxSurroundings)]
	}
	return text[max(0, len(text)-reader.MaxSurroundings):]
}
