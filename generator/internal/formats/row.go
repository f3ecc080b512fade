package formats

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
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
		r.names, r.values, r.offsets = append(r.names, name), append(r.values, value.Text()), append(r.offsets, value.offset())
		if len(r.names) > maxColumns {
			r.src.tooMany(object.offset(), "columns in one row", maxColumns)
		}
	}
	return r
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
	text := r.text(names...)
	if r.delimiter == '|' {
		text = remark.ReplaceAllString(text, "")
	}
	// In Markdown, people write "OOM" or "n/a" where there is no number.
	if text == "" || text == units.Missing || r.delimiter == '|' && !strings.ContainsFunc(text, unicode.IsDigit) {
		return mean, deviation
	}
	for i, part := range plusMinus.Split(text, 2) {
		var err error
		if numbers[i], err = parseNumber(part, r.delimiter); part == "" && i == 0 {
			err = errNotNumber
		}
		if err != nil {
			r.wrong(err.Error(), names...)
		}
	}
	return numbers[0], numbers[1]
}

var (
	commaGroups = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	pointGroups = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)

	errNotNumber = errors.New("is not a number")
	errAmbiguous = errors.New("has a mark that may be a decimal point or a thousands separator, as when a spreadsheet has saved the file")
)

// parseNumber reads a number as a tool or a spreadsheet writes it, and refuses
// one that could be read in two ways.
func parseNumber(text string, delimiter byte) (run.Number, error) {
	commas, points := strings.Count(text, ","), strings.Count(text, ".")
	switch {
	case text == "" || text == "-" || strings.HasPrefix(strings.ToLower(strings.TrimPrefix(text, "-")), "nan"):
		return run.Number{}, nil
	case commas == 0 && (points > 1 || delimiter == ';') && pointGroups.MatchString(text):
		return run.Number{}, errAmbiguous
	case commas == 0:
	case commaGroups.MatchString(text) && commas+points > 1:
		text = strings.ReplaceAll(text, ",", "")
	case commaGroups.MatchString(text) && delimiter != ';':
		return run.Number{}, errAmbiguous
	case pointGroups.MatchString(text):
		text = strings.Replace(strings.ReplaceAll(text, ".", ""), ",", ".", 1)
	default:
		text = strings.Replace(text, ",", ".", 1)
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.ContainsAny(text, "xX_") {
		return run.Number{}, errNotNumber
	}
	return run.Of(v), nil
}
