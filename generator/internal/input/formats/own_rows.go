package formats

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/units"
)

// An ownRow is a record in a Markdown or CSV table.
type ownRow struct {
	row
	mark byte
}

func (r ownRow) value(column string) (string, int, bool) {
	i := r.index(column)
	if i < 0 {
		return "", 0, false
	}
	if slices.Contains(r.names[i+1:], column) {
		r.src.fail(r.offsets[i], fmt.Sprintf("two columns are named %q", column), "rename one of them")
	}
	return clip(r.values[i]), r.offsets[i], true
}

func (r ownRow) columns() []string { return r.names }
func (r ownRow) offset() int       { return r.offsets[0] }
func (r ownRow) decimalMark() byte { return r.mark }

// readRows reads the tables that have a column of the rule's speeds, whatever
// lies round them or between their rows.
func (o *ownReader) readRows() {
	o.text = plainSpaces(o.text)
	var header row
	var rows []row
	end, count := 0, 0
	for offset, line := range lines(o.text) {
		if offset < end || len(bytes.TrimSpace(line)) == 0 || isRule(line) {
			continue
		}
		if header.names != nil && header.delimiter != '|' && commentLine.Match(line) && !containsAny(line, o.speeds...) {
			o.file.SetAside += len(o.Cells) * lists.OneIf(slices.ContainsFunc(looseValues(line), isFigure))
			continue
		}
		next := o.header(line, offset)
		if next.names == nil && header.names != nil && (header.delimiter != '|' || !o.headsTable(offset)) {
			if bytes.IndexByte(line, header.delimiter) < 0 && len(header.names) > 1 && line[0] != '"' {
				if adjoins := offset <= end+len("\r\n"); adjoins && len(rows) > 0 && len(looseValues(line)) == len(header.names) && o.isRow(looseValues(line), header) {
					o.lose(offset, fmt.Sprintf("this row is not divided by %q, as its header is", header.delimiter), cureRow)
				}
				continue
			}
			if count++; count > maxRows {
				o.tooMany(offset, "rows in one file", maxRows)
				return
			}
			var r row
			if r, end = o.split(line, offset, header.delimiter); end > offset+len(line)+len("\r\n") && o.swallowsRows(r, header, o.text[offset:end]) {
				o.lose(offset, "a quote on this line is not closed", "close or remove it")
				end = offset + len(line)
			} else if o.fits(r, header, line) {
				r.names = header.names
				rows = append(rows, r)
			}
			continue
		}
		o.takeTable(header, rows)
		header, rows = next, nil
	}
	o.takeTable(header, rows)
	if o.records == 0 && o.sample == nil {
		o.sample = o.likeliestHeader()
	}
}

// header returns the line as a row of names, if one of them is a speed of the
// rule, or if it heads a table that has its speed under another name.
func (o *ownReader) header(line []byte, offset int) row {
	if o.headsTable(offset) && !containsAny(line, o.allSpeeds...) {
		r := o.splitRow(line, offset, '|')
		r.names = r.values
		if key := o.keyColumns(o.Cells[0]); len(key) > 0 && hasAll(ownRow{row: r}, key) && slices.ContainsFunc(r.names, speedName.MatchString) {
			return r
		}
	}
	if !containsAny(line, o.speeds...) {
		return row{}
	}
	for _, delimiter := range []byte(ownDelimiters) {
		r, _ := o.split(line, offset, delimiter)
		r.names = r.values
		if r.index(o.speeds...) < 0 || len(r.names) == 1 && delimiter != ';' {
			continue
		}
		if len(r.names) > maxColumns {
			o.tooMany(offset, "columns in one row", maxColumns)
		}
		if len(r.names) == 1 {
			r.delimiter = '\t' // A lone column has no delimiter to say what its decimal mark is.
		}
		return r
	}
	return row{}
}

const ownDelimiters = "|,\t;"

// split cuts the row at offset into values. It also returns the row's end, as a
// quoted value of CSV may run over several lines.
func (o *ownReader) split(line []byte, offset int, delimiter byte) (r row, end int) {
	if delimiter == '|' {
		return o.splitRow(line, offset, delimiter), offset + len(line)
	}
	r = row{src: o.source, delimiter: delimiter}
	reader := csv.NewReader(bytes.NewReader(o.text[offset:min(offset+maxLine, len(o.text))]))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = rune(delimiter), true, delimiter != '\t'
	r.values, _ = reader.Read() // With lazy quotes, nothing is an error.
	for i, value := range r.values {
		line, column := reader.FieldPos(i)
		if line > 1 {
			column = 1
		}
		r.values[i], r.offsets = strings.TrimSpace(value), append(r.offsets, offset+column-1)
	}
	return r, offset + int(reader.InputOffset())
}

const cureRow = "correct it, or make it a comment if it is no result"

// commentLine matches a comment in CSV, and not a rank such as #1.
var commentLine = regexp.MustCompile(`^#\D`)

// fits reports whether a row has the columns of its header. One that does not is
// lost, unless it has no figure and so is a line of other text.
func (o *ownReader) fits(r, header row, line []byte) bool {
	got, want := len(r.values), len(header.names)
	prefixed := r.delimiter == '|' && header.names[0] == "" && r.values[0] != ""
	switch {
	case got == 0 || r.delimiter == '|' && isEllipsis(line):
	case got == want && !prefixed:
		return true
	case prefixed && got < want-1 || !slices.ContainsFunc(strings.Split(string(line), string(r.delimiter)), func(v string) bool { return isFigure(strings.TrimSpace(v)) }):
	case prefixed:
		o.lose(r.offsets[0], "this row does not start with |, as its header does", cureRow)
	default:
		o.lose(r.offsets[0], fmt.Sprintf("this line has %s and the header has %d", units.Count(got, "column"), want), cureRow)
	}
	return false
}

// swallowsRows reports whether a row that a quote draws over several lines has other rows in it.
func (o *ownReader) swallowsRows(r, header row, text []byte) bool {
	rows := lists.OneIf(len(r.values) != len(header.names))
	for _, line := range lines(text) {
		values, _ := splitCSV(bytes.ReplaceAll(line, []byte(`"`), nil), 0, header.delimiter)
		rows += lists.OneIf(o.isRow(values, header))
	}
	return rows > 1
}

// isRow reports whether values are as many as a header's columns, with a figure for a speed.
func (o *ownReader) isRow(values []string, header row) bool {
	speed := header.index(o.speeds...)
	return len(values) >= len(header.names) && speed >= 0 && slices.ContainsFunc(values[speed:speed+1+len(values)-len(header.names)], isFigure)
}

// looseValues divides a line at any delimiter.
func looseValues(line []byte) []string {
	return strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune(ownDelimiters+" ", r) })
}

func (o *ownReader) takeTable(header row, rows []row) {
	if header.names == nil {
		return
	}
	o.format = "own CSV"
	if header.delimiter == '|' {
		o.format = "own Markdown"
	}
	// A table with no rows still shows that the rule names its columns rightly.
	if o.records++; o.records == 1 {
		o.sample = ownRow{row: header}
	}
	o.unseen = slices.DeleteFunc(o.unseen, header.has)
	if len(rows) > 0 {
		last := rows[len(rows)-1].offsets
		o.enter(header.offsets[0], last[len(last)-1])
	}
	mark := o.decimalMark(header, rows)
	for _, r := range rows {
		for _, cell := range o.Cells {
			if o.fault == nil {
				o.take(ownRow{r, mark}, cell)
			}
		}
	}
}

// plainDecimal matches a number whose last mark cannot be one that divides thousands.
var plainDecimal = regexp.MustCompile(`^[\d.,]*\d([.,])(\d{1,2}|\d{4,})\b[^.,]*$`)

// decimalMark returns the one mark that a table's speeds show, or 0. It settles
// what "17,209" means in a table that also has "45.2".
func (o *ownReader) decimalMark(header row, rows []row) (mark byte) {
	if header.delimiter == ';' {
		return ','
	}
	for _, r := range rows {
		for _, column := range o.speeds {
			mean, _, _ := strings.Cut(r.text(column), " ")
			switch m := plainDecimal.FindStringSubmatch(mean); {
			case m == nil:
			case mark == 0:
				mark = m[1][0]
			case mark != m[1][0]:
				return 0
			}
		}
	}
	return mark
}

// likeliestHeader returns the line to show when no table has the rule's speed:
// the first with the most columns.
func (o *ownReader) likeliestHeader() ownRecord {
	const searched = 1000
	var widest row
	count := 0
	for offset, line := range lines(o.text) {
		if count++; count > searched {
			break
		}
		for _, delimiter := range []byte(ownDelimiters) {
			if bytes.IndexByte(line, delimiter) < 0 {
				continue
			}
			if r, _ := o.split(line, offset, delimiter); len(r.values) > len(widest.values) {
				widest = r
			}
		}
	}
	if widest.values == nil {
		return nil
	}
	widest.names = widest.values
	return ownRow{row: widest}
}
