package own

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/units"
)

// A tableRow is a record in a Markdown or CSV table.
type tableRow struct {
	reader.Row
	mark byte
	// names are the columns that name the run in some row of the table.
	names []string
	// wholes are the columns whose text may be long.
	wholes []string
}

func (r tableRow) value(column string) (string, int, bool) {
	i := r.Index(column)
	if i < 0 {
		return "", 0, false
	}
	if slices.Contains(r.Names[i+1:], column) {
		r.Src.Fail(r.Offsets[i], fmt.Sprintf("two columns are named %q", column), "rename one of them")
	}
	if slices.Contains(r.wholes, column) {
		return r.Values[i], r.Offsets[i], true
	}
	return pasted.Clip(r.Values[i]), r.Offsets[i], true
}

func (r tableRow) columns() []string { return r.Names }
func (r tableRow) offset() int       { return r.Offsets[0] }
func (r tableRow) decimalMark() byte { return r.mark }

// readRows reads the tables that have a column of the rule's speeds, whatever
// lies round them or between their rows.
func (o *ruleReader) readRows() {
	o.Text = pasted.PlainSpaces(o.Text)
	var header reader.Row
	var rows []reader.Row
	end, count := 0, 0
	for offset, line := range pasted.Lines(o.Text) {
		if offset < end || len(bytes.TrimSpace(line)) == 0 || pasted.IsRule(line) {
			continue
		}
		if header.Names != nil && header.Delimiter != '|' && commentLine.Match(line) && !pasted.ContainsAny(line, o.speeds...) {
			o.File.SetAside += len(o.Cells) * lists.OneIf(slices.ContainsFunc(looseValues(line), isFigure))
			continue
		}
		next := o.header(line, offset)
		if next.Names == nil && header.Names != nil && (header.Delimiter != '|' || !o.HeadsTable(offset)) {
			if bytes.IndexByte(line, header.Delimiter) < 0 && len(header.Names) > 1 && line[0] != '"' {
				if adjoins := offset <= end+len("\r\n"); adjoins && len(rows) > 0 && len(looseValues(line)) == len(header.Names) && o.isRow(looseValues(line), header) {
					o.Lose(offset, fmt.Sprintf("this row is not divided by %q, as its header is", header.Delimiter), cureRow)
				}
				continue
			}
			if count++; count > reader.MaxRows {
				o.TooMany(offset, "rows in one file", reader.MaxRows)
				return
			}
			var r reader.Row
			if r, end = o.split(line, offset, header.Delimiter); end > offset+len(line)+len("\r\n") && o.swallowsRows(r, header, o.Text[offset:end]) {
				o.Lose(offset, "a quote on this line is not closed", "close or remove it")
				end = offset + len(line)
			} else if o.fits(r, header, line) {
				r.Names = header.Names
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
func (o *ruleReader) header(line []byte, offset int) reader.Row {
	if o.HeadsTable(offset) && !pasted.ContainsAny(line, o.allSpeeds...) {
		r := o.SplitRow(line, offset, '|')
		r.Names = r.Values
		if key := o.keyColumns(o.Cells[0]); len(key) > 0 && hasAll(tableRow{Row: r}, key) && slices.ContainsFunc(r.Names, pasted.SpeedName.MatchString) {
			return r
		}
	}
	if !pasted.ContainsAny(line, o.speeds...) {
		return reader.Row{}
	}
	for _, delimiter := range []byte(delimiters) {
		r, _ := o.split(line, offset, delimiter)
		r.Names = r.Values
		if r.Index(o.speeds...) < 0 || len(r.Names) == 1 && delimiter != ';' {
			continue
		}
		if len(r.Names) > reader.MaxColumns {
			o.TooMany(offset, "columns in one row", reader.MaxColumns)
		}
		if len(r.Names) == 1 {
			r.Delimiter = '\t' // A lone column has no delimiter to say what its decimal mark is.
		}
		return r
	}
	return reader.Row{}
}

const delimiters = "|,\t;"

// split cuts the row at offset into values. It also returns the row's end, as a
// quoted value of CSV may run over several lines.
func (o *ruleReader) split(line []byte, offset int, delimiter byte) (r reader.Row, end int) {
	if delimiter == '|' {
		return o.SplitRow(line, offset, delimiter), offset + len(line)
	}
	r = reader.Row{Src: o.Source, Delimiter: delimiter}
	parser := csv.NewReader(bytes.NewReader(o.Text[offset:min(offset+pasted.MaxLine, len(o.Text))]))
	parser.Comma, parser.LazyQuotes, parser.TrimLeadingSpace = rune(delimiter), true, delimiter != '\t'
	r.Values, _ = parser.Read() // With lazy quotes, nothing is an error.
	for i, value := range r.Values {
		line, column := parser.FieldPos(i)
		if line > 1 {
			column = 1
		}
		r.Values[i], r.Offsets = strings.TrimSpace(value), append(r.Offsets, offset+column-1)
	}
	return r, offset + int(parser.InputOffset())
}

const cureRow = "correct it, or make it a comment if it is no result"

// commentLine matches a comment in CSV, and not a rank such as #1.
var commentLine = regexp.MustCompile(`^#\D`)

// fits reports whether a row has the columns of its header. One that does not is
// lost, unless it has no figure and so is a line of other text.
func (o *ruleReader) fits(r, header reader.Row, line []byte) bool {
	got, want := len(r.Values), len(header.Names)
	prefixed := r.Delimiter == '|' && header.Names[0] == "" && r.Values[0] != ""
	switch {
	case got == 0 || r.Delimiter == '|' && pasted.IsEllipsis(line):
	case got == want && !prefixed:
		return true
	case prefixed && got < want-1 || !slices.ContainsFunc(strings.Split(string(line), string(r.Delimiter)), func(v string) bool { return isFigure(strings.TrimSpace(v)) }):
	case prefixed:
		o.Lose(r.Offsets[0], "this row does not start with |, as its header does", cureRow)
	default:
		o.Lose(r.Offsets[0], fmt.Sprintf("this line has %s and the header has %d", units.Count(got, "column"), want), cureRow)
	}
	return false
}

// swallowsRows reports whether a row that a quote draws over several lines has other rows in it.
func (o *ruleReader) swallowsRows(r, header reader.Row, text []byte) bool {
	rows := lists.OneIf(len(r.Values) != len(header.Names))
	for _, line := range pasted.Lines(text) {
		values, _ := pasted.SplitCSV(bytes.ReplaceAll(line, []byte(`"`), nil), 0, header.Delimiter)
		rows += lists.OneIf(o.isRow(values, header))
	}
	return rows > 1
}

// isRow reports whether values are as many as a header's columns, with a figure for a speed.
func (o *ruleReader) isRow(values []string, header reader.Row) bool {
	speed := header.Index(o.speeds...)
	return len(values) >= len(header.Names) && speed >= 0 && slices.ContainsFunc(values[speed:speed+1+len(values)-len(header.Names)], isFigure)
}

// looseValues divides a line at any delimiter.
func looseValues(line []byte) []string {
	return strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune(delimiters+" ", r) })
}

// headingColumn is what a rule calls the heading above a Markdown table.
const headingColumn = "heading"

func (o *ruleReader) takeTable(header reader.Row, rows []reader.Row) {
	if header.Names == nil {
		return
	}
	o.Format = header.Form().Of("own")
	if len(rows) > 0 {
		last := rows[len(rows)-1].Offsets
		o.EnterBlock(header.Offsets[0], last[len(last)-1])
	}
	if header.Delimiter == '|' && slices.Contains(o.Fields, headingColumn) && !header.Has(headingColumn) {
		header.Names = append(slices.Clip(header.Names), headingColumn)
		for i := range rows {
			r := &rows[i]
			values, offsets := make([]string, len(header.Names)), slices.Repeat(r.Offsets[:1], len(header.Names))
			copy(values, r.Values)
			copy(offsets, r.Offsets)
			values[len(values)-1] = o.Section.Heading()
			r.Names, r.Values, r.Offsets = header.Names, values, offsets
		}
	}
	// A table with no rows still shows that the rule names its columns rightly.
	if o.records++; o.records == 1 {
		o.sample = tableRow{Row: header}
	}
	o.unseen = slices.DeleteFunc(o.unseen, header.Has)
	mark := o.decimalMark(header, rows)
	names := slices.DeleteFunc(slices.Clone(o.Names), func(column string) bool {
		return !slices.ContainsFunc(rows, func(r reader.Row) bool { return r.Text(column) != "" })
	})
	for _, r := range rows {
		for _, cell := range o.Cells {
			if o.Fault == nil {
				o.take(tableRow{r, mark, names, o.Wholes}, cell)
			}
		}
	}
}

// plainDecimal matches a number whose last mark cannot be one that divides thousands.
var plainDecimal = regexp.MustCompile(`^[\d.,]*\d([.,])(\d{1,2}|\d{4,})\b[^.,]*$`)

// decimalMark returns the one mark that a table's speeds show, or 0. It settles
// what "17,209" means in a table that also has "45.2".
func (o *ruleReader) decimalMark(header reader.Row, rows []reader.Row) (mark byte) {
	if header.Delimiter == ';' {
		return ','
	}
	for _, r := range rows {
		for _, column := range o.speeds {
			mean, _, _ := strings.Cut(r.Text(column), " ")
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
func (o *ruleReader) likeliestHeader() record {
	const searched = 1000
	var widest reader.Row
	count := 0
	for offset, line := range pasted.Lines(o.Text) {
		if count++; count > searched {
			break
		}
		for _, delimiter := range []byte(delimiters) {
			if bytes.IndexByte(line, delimiter) < 0 {
				continue
			}
			if r, _ := o.split(line, offset, delimiter); len(r.Values) > len(widest.Values) {
				widest = r
			}
		}
	}
	if widest.Values == nil {
		return nil
	}
	widest.Names = widest.Values
	return tableRow{Row: widest}
}
