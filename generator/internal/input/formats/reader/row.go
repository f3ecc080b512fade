package reader

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Table is the rows of a Markdown or CSV table, or a file's flat JSON objects.
type Table struct {
	Rows []Row
	// Before and After are the text since the previous table and up to the next.
	Before, After []byte
	// Build is the line that names the build of llama.cpp, if there is one.
	Build []byte
}

// A Row is a line of a table. Like a field, it reports a bad value to its source.
type Row struct {
	Src     *Source
	Names   []string
	Values  []string
	Offsets []int
	// Delimiter hints at the decimal mark: where ";" divides columns, it is a comma.
	Delimiter byte
}

// RowOf makes a row of the members of an object.
func RowOf(object Field) Row {
	r := Row{Src: object.Src}
	for name, value := range object.Fields() {
		r.Add(name, value.Text(), value.Offset())
		if len(r.Names) > MaxColumns {
			r.Src.TooMany(object.Offset(), "columns in one row", MaxColumns)
		}
	}
	return r
}

// Add appends a column.
func (r *Row) Add(name, value string, offset int) {
	r.Names, r.Values, r.Offsets = append(r.Names, name), append(r.Values, value), append(r.Offsets, offset)
}

// Index returns the place of the first of the named columns that exists, or -1.
func (r Row) Index(names ...string) int {
	for _, name := range names {
		if i := slices.Index(r.Names, name); i >= 0 {
			return i
		}
	}
	return -1
}

// Has reports whether the row has a column.
func (r Row) Has(name string) bool { return r.Index(name) >= 0 }

// Text returns the first of the named columns as one short line.
func (r Row) Text(names ...string) string {
	if i := r.Index(names...); i >= 0 {
		return pasted.Clip(r.Values[i])
	}
	return ""
}

// Wrong reports that a column, or the row that lacks it, is not what it must be.
func (r Row) Wrong(what string, names ...string) {
	i := r.Index(names...)
	if i < 0 {
		r.Src.Fail(r.Offsets[0], fmt.Sprintf("%q is missing here", names[0]), "add it, or "+CureRestore)
		return
	}
	r.Src.Fail(r.Offsets[i], fmt.Sprintf("%q %s", r.Names[i], what), "correct the value, or "+CureRestore)
}

// Number returns a number without its deviation.
func (r Row) Number(names ...string) run.Number {
	mean, _ := r.Spread(names...)
	return mean
}

// Count returns a whole number that is not negative. The column must exist.
func (r Row) Count(names ...string) int {
	v, ok := r.Number(names...).Get()
	if !ok || !IsCount(v) {
		r.Wrong("is not a whole number from 0 to 2 billion", names...)
		return 0
	}
	return int(v)
}

// Date returns a column as a run's date.
func (r Row) Date(name string) string {
	if i := r.Index(name); i >= 0 {
		return r.Src.Date(r.Values[i], r.Offsets[i])
	}
	return ""
}

// PlusMinus matches "±" in whatever a wrong code page has made of it.
var PlusMinus = regexp.MustCompile(`\s*(\+/?-|[^\x00-\x7f\x{a0}\x{202f}]+|\?+)\s*`)

// remark matches what people write after a number: its unit, or something in brackets.
var remark = regexp.MustCompile(`( ?(t/s|tok/s|ms))?( \([^()]*\))?$`)

// Spread returns the two numbers of a value such as "25.07 ± 0.04".
func (r Row) Spread(names ...string) (mean, deviation run.Number) {
	var numbers [2]run.Number
	value := r.Text(names...)
	if r.Delimiter == '|' {
		value = remark.ReplaceAllString(value, "")
	}
	// In Markdown, people write "OOM" or "n/a" where there is no number.
	if value == "" || value == units.Missing || r.Delimiter == '|' && !strings.ContainsFunc(value, unicode.IsDigit) {
		return mean, deviation
	}
	for i, part := range PlusMinus.Split(value, 2) {
		var err error
		if numbers[i], err = ParseNumber(part, r.Delimiter); part == "" && i == 0 {
			err = text.ErrNotNumber
		}
		if err != nil {
			r.Wrong(err.Error(), names...)
		}
	}
	return numbers[0], numbers[1]
}

// ParseNumber reads a number of a table. Where ";" divides columns, the decimal mark is a comma.
func ParseNumber(value string, delimiter byte) (run.Number, error) {
	read := text.Number
	if delimiter == ';' {
		read = text.NumberWithComma
	}
	v, err := read(value)
	return run.Of(v), err
}

// HeadsTable reports whether the line at offset has a Markdown table's rule under it.
func (s *Source) HeadsTable(offset int) bool {
	_, after, _ := bytes.Cut(s.Text[offset:], []byte("\n"))
	next, _, _ := bytes.Cut(after, []byte("\n"))
	return pasted.IsRule(next) && bytes.IndexByte(next, '|') >= 0
}

var emphasis = strings.NewReplacer("**", "", "`", "")

// SplitRow cuts a line into values. In Markdown, what comes before the first bar
// and after the last are columns too, so a row cut short has fewer.
func (s *Source) SplitRow(line []byte, offset int, delimiter byte) Row {
	r := Row{Src: s, Delimiter: delimiter}
	if delimiter != '|' {
		r.Values, r.Offsets = pasted.SplitCSV(line, offset, delimiter)
		return r
	}
	for cell := range strings.SplitSeq(string(line), "|") {
		r.Values = append(r.Values, strings.Trim(pasted.WithoutLinks(emphasis.Replace(cell)), " \t\r\n*\\"))
		r.Offsets = append(r.Offsets, offset+len(cell)-len(strings.TrimLeft(cell, " ")))
		offset += len(cell) + 1
	}
	return r
}

// StrayRow notes a row with figures that lacks a name. It may be a total, unless it has the marks of a result.
func (s *Source) StrayRow(r Row, lacks string, isResult bool) {
	if isResult {
		s.Lose(r.Offsets[0], "this row names no "+lacks, "complete or remove it")
	} else {
		s.Warn(r.Offsets[0], "this row names no "+lacks+", so it is left out", "remove totals and notes from the table")
	}
}

// Form returns the form of the row's table.
func (r Row) Form() Form {
	if r.Delimiter == '|' {
		return Markdown
	}
	return CSV
}

// PlainCount undoes a spreadsheet's spelling of a whole number, such as "99.0".
func PlainCount(value string, delimiter byte) string {
	if n, _ := ParseNumber(value, delimiter); IsCount(n.Or(-1)) {
		return n.String()
	}
	return pasted.Clip(value)
}
