package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A table is the rows of a Markdown or CSV table, or a file's flat JSON objects.
type table struct {
	rows []row
	// before and after are the text since the previous table and up to the
	// next, and headings those that the table is under, outermost first.
	before, after []byte
	headings      []string
	// build is the line that names the build of llama.cpp, if there is one.
	build []byte
}

// A row is a line of a table. Like a field, it reports a bad value to its source.
type row struct {
	src     *source
	names   []string
	values  []string
	offsets []int
	// delimiter hints at the decimal mark: where ";" divides columns, it is a comma.
	delimiter byte
}

// rowOf makes a row of the members of an object.
func rowOf(object field) row {
	r := row{src: object.src}
	for name, value := range object.members() {
		r.add(name, value.Text(), value.offset())
		if len(r.names) > maxColumns {
			r.src.tooMany(object.offset(), "columns in one row", maxColumns)
		}
	}
	return r
}

func (r *row) add(name, value string, offset int) {
	r.names, r.values, r.offsets = append(r.names, name), append(r.values, value), append(r.offsets, offset)
}

// index returns the place of the first of the named columns that exists, or -1.
func (r row) index(names ...string) int {
	for _, name := range names {
		if i := slices.Index(r.names, name); i >= 0 {
			return i
		}
	}
	return -1
}

func (r row) has(name string) bool { return r.index(name) >= 0 }

func (r row) text(names ...string) string {
	if i := r.index(names...); i >= 0 {
		return clip(r.values[i])
	}
	return ""
}

// wrong reports that a column, or the row that lacks it, is not what it must be.
func (r row) wrong(what string, names ...string) {
	i := r.index(names...)
	if i < 0 {
		r.src.fail(r.offsets[0], fmt.Sprintf("%q is missing here", names[0]), "add it, or "+cureRestore)
		return
	}
	r.src.fail(r.offsets[i], fmt.Sprintf("%q %s", r.names[i], what), "correct the value, or "+cureRestore)
}

func (r row) number(names ...string) run.Number {
	mean, _ := r.spread(names...)
	return mean
}

// count returns a whole number that is not negative. The column must exist.
func (r row) count(names ...string) int {
	v, ok := r.number(names...).Get()
	if !ok || !isCount(v) {
		r.wrong("is not a whole number from 0 to 2 billion", names...)
		return 0
	}
	return int(v)
}

func (r row) date(name string) string {
	if i := r.index(name); i >= 0 {
		return r.src.date(r.values[i], r.offsets[i])
	}
	return ""
}

// plusMinus matches "±" in whatever a wrong code page has made of it.
var plusMinus = regexp.MustCompile(`\s*(\+/?-|[^\x00-\x7f\x{a0}\x{202f}]+|\?+)\s*`)

// remark matches what people write after a number: its unit, or something in brackets.
var remark = regexp.MustCompile(`( ?(t/s|tok/s|ms))?( \([^()]*\))?$`)

// spread returns the two numbers of a value such as "25.07 ± 0.04".
func (r row) spread(names ...string) (mean, deviation run.Number) {
	var numbers [2]run.Number
	value := r.text(names...)
	if r.delimiter == '|' {
		value = remark.ReplaceAllString(value, "")
	}
	// In Markdown, people write "OOM" or "n/a" where there is no number.
	if value == "" || value == units.Missing || r.delimiter == '|' && !strings.ContainsFunc(value, unicode.IsDigit) {
		return mean, deviation
	}
	for i, part := range plusMinus.Split(value, 2) {
		var err error
		if numbers[i], err = parseNumber(part, r.delimiter); part == "" && i == 0 {
			err = text.ErrNotNumber
		}
		if err != nil {
			r.wrong(err.Error(), names...)
		}
	}
	return numbers[0], numbers[1]
}

// parseNumber reads a number of a table. Where ";" divides columns, the decimal mark is a comma.
func parseNumber(value string, delimiter byte) (run.Number, error) {
	if delimiter == ';' {
		return text.NumberWithComma(value)
	}
	return text.Number(value)
}
