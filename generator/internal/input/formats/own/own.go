package own

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Rule says how to read a format that no reader knows. Nothing is
// guessed from the name of a column.
type Rule struct {
	// Cells each make one cell from each record.
	Cells []Cell
	// Result, in place of Cells, is the field of each record that holds a tool's own result.
	Result string
	// Figures has the template of each own figure that all cells share.
	Figures map[string]string
	// Where keeps only the records whose columns have these values, or after "!" any other.
	Where map[string]string
	// Fields are further columns to return in [reader.Record.Fields].
	Fields []string
	// Dates are those of the Fields that hold dates.
	Dates []string
	// Names are those of the Fields that say which run a record is of.
	Names []string
	// Scores and Measures are those of the Fields that hold numbers about a run
	// and about its cells. Neither says which run a record is of.
	Scores, Measures []string
	// Wholes are those of the Fields that may be a list or an object, given as JSON.
	Wholes []string
	// Optional are the columns that no record needs to have.
	Optional []string
	// Captures give the placeholders that a record lacks. Those named context,
	// load and output also fill in what a cell leaves unsaid.
	Captures map[string]string
}

var placeholder = regexp.MustCompile(`\{[^{}]+\}`)

// Placeholders returns the names that a template has in braces.
func Placeholders(template string) []string {
	return lists.Mapped(placeholder.FindAllString(template, -1), unbraced)
}

func unbraced(name string) string { return strings.TrimSuffix(name[1:len(name)-1], "?") }

// expand replaces each placeholder of a template with its value.
func expand(template string, value func(name string) string) string {
	return placeholder.ReplaceAllStringFunc(template, func(name string) string { return value(unbraced(name)) })
}

// A record is a row of a table or a JSON object.
type record interface {
	// value returns the text of a column and where it is, if the record has it.
	value(column string) (value string, offset int, ok bool)
	columns() []string
	offset() int
	// decimalMark is '.' or ',', or 0 if the file does not show which.
	decimalMark() byte
}

type ruleReader struct {
	*reader.Source
	Rule
	// take is called with each record, once for each of the Cells.
	take func(record, Cell)
	// speeds are the columns that tell a record from whatever else the file holds.
	speeds []string
	// named are the columns that any rule of the file uses, and allSpeeds those of their speeds.
	named, allSpeeds []string
	// index is the index of the format among those of the file.
	index int
	// speedless are the wanted records that lack the speed of a cell.
	speedless []speedless
	// usual holds the columns of the first records that have one.
	usual map[string]bool
	// unseen are the columns that the rule uses and no record has had so far.
	unseen []string
	// sample is the first record, or the likeliest thing in a file with none.
	sample  record
	records int
	// kept is set once a record fits the rule's "where".
	kept bool
	// line is the number of the line at lineOffset.
	line, lineOffset int
}

// Read reads the whole text by each of the formats. A tool's own result goes to readResult.
func Read(s *reader.Source, formats []Rule, readResult func([]byte) (reader.File, error)) {
	var readers []*ruleReader
	var named, allSpeeds []string
	for i, format := range formats {
		o := &ruleReader{Source: s, Rule: format, index: i, line: 1, usual: map[string]bool{}}
		o.take = o.takeCell
		if o.Result != "" {
			o.take = func(rec record, _ Cell) { o.takeResult(rec, readResult) }
		}
		if len(o.Cells) == 0 {
			o.Cells = []Cell{nil}
		}
		for _, cell := range o.Cells {
			o.speeds = append(o.speeds, o.leadColumns(cell)...)
			o.unseen = append(o.unseen, o.columnsFor(cell)...)
		}
		readers, named, allSpeeds = append(readers, o), append(named, o.unseen...), append(allSpeeds, o.speeds...)
		o.speeds = append(o.speeds, o.Scores...)
		o.unseen = slices.DeleteFunc(o.unseen, func(column string) bool { return slices.Contains(o.Optional, column) })
	}
	for _, o := range readers {
		o.named, o.allSpeeds = named, allSpeeds
		o.read()
	}
	s.SkipResult("a file in which the rule finds no speed", `check the rule's "where" and "total_tps"`)
	if lost := slices.IndexFunc(s.File.Problems, func(p *diag.Problem) bool { return !p.Warning }); lost >= 0 && len(s.File.Records) == 0 {
		s.Fault = cmp.Or(s.Fault, s.File.Problems[lost])
	}
}

func (o *ruleReader) read() {
	o.Rewind()
	clear(o.Growing)
	first := len(o.File.Records)
	broken := o.readJSON()
	if o.records == 0 && o.Fault == nil {
		o.readRows()
	}
	if o.records > 0 && o.File.SetAside > 0 && !o.kept { // What is left out whole needs no other column.
		o.unseen = slices.DeleteFunc(o.unseen, func(column string) bool { _, asked := o.Where[column]; return !asked })
	}
	if o.records == 0 && broken != nil {
		o.reportBroken(broken)
	} else if len(o.unseen) > 0 && (o.records > 0 || o.Cut == nil) {
		o.missing(o.sample, o.unseen[0])
	}
	o.reportSpeedless()
	for _, column := range o.Dates {
		records := o.File.Records[first:]
		for i, date := range text.SettleDates(lists.Mapped(records, func(r reader.Record) string { return r.Fields[column] })) {
			records[i].Fields[column] = date
		}
	}
}

// leadColumns lists the columns without which a record gives nothing for a cell:
// those of its speed, or else of its other figures.
func (o *ruleReader) leadColumns(cell Cell) []string {
	switch speed := Placeholders(cell["total_tps"]); {
	case o.Result != "":
		return []string{o.Result}
	case len(speed) > 0:
		return speed
	}
	if columns := columnsOf(cell.leads()); len(columns) > 0 {
		return columns
	}
	return columnsOf(o.Figures)
}

func columnsOf(templates map[string]string) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(templates)) {
		names = append(names, Placeholders(templates[key])...)
	}
	return names
}

// columnsFor lists the columns that making a cell needs, its speed first.
func (o *ruleReader) columnsFor(cell Cell) []string {
	names := slices.DeleteFunc(slices.Concat(columnsOf(cell), columnsOf(o.Figures), o.Fields), func(name string) bool {
		_, captured := o.Captures[name]
		return captured
	})
	return slices.Concat(o.leadColumns(cell), names, slices.Sorted(maps.Keys(o.Where)), slices.Sorted(maps.Keys(cell.under(wherePrefix))))
}

// wants notes the columns of a record, and reports whether the rule keeps it.
func (o *ruleReader) wants(rec record) bool {
	has := func(column string) bool { _, _, ok := rec.value(column); return ok }
	if o.records == 0 && (o.sample == nil || slices.ContainsFunc(o.speeds, has)) {
		o.sample = rec
	}
	if slices.ContainsFunc(o.speeds, has) {
		o.records++
	}
	o.unseen = slices.DeleteFunc(o.unseen, has)
	kept := fitsWhere(rec, o.Where)
	o.File.SetAside += lists.OneIf(!kept)
	o.kept = o.kept || kept
	return kept
}

func fitsWhere(rec record, where map[string]string) bool {
	for column, want := range where {
		got, _, _ := rec.value(column)
		want, negated := strings.CutPrefix(want, "!")
		same := Comparable(got) == Comparable(want) || want == "" && blank.MatchString(got)
		if same == negated {
			return false
		}
	}
	return true
}

// takeCell makes a cell from a record, if the record is wanted and has one.
func (o *ruleReader) takeCell(rec record, cell Cell) {
	if !o.wants(rec) {
		return
	}
	if !fitsWhere(rec, cell.under(wherePrefix)) {
		cell = nil // The record may still have a score.
	}
	m, ok := o.cell(rec, cell)
	scored := slices.ContainsFunc(o.Scores, func(column string) bool { value, _, _ := rec.value(column); return !blank.MatchString(value) })
	if o.noteColumns(rec, cell, ok || scored); !ok && !scored {
		return
	}
	if row, ok := rec.(tableRow); ok && o.isNameless(row) {
		return
	}
	r := reader.Record{Fragment: true}
	o.describe(&r, rec)
	r.Recorded = o.Settings(rec.columns(), func(column string) string { return unnamedValue(rec, column) }, o.named...)
	if ok {
		r.Run.Measurements = []run.Measurement{m}
	}
	if r.Scored = scored; scored {
		o.Add(r) // An earlier record would keep its own fields, and so its own scores.
	} else {
		o.Extend(r)
	}
}

// describe gives r the fields that the rule asks for, and a setup by those that are no numbers.
func (o *ruleReader) describe(r *reader.Record, rec record) {
	r.Fields, r.Line, r.Rule = map[string]string{}, o.lineAt(rec.offset()), o.index
	var facts []string
	for _, name := range o.Fields {
		r.Fields[name] = o.value(rec, name)
		if slices.Contains(o.Scores, name) || slices.Contains(o.Measures, name) {
			r.Fields[name] = withPoint(r.Fields[name], rec)
		} else {
			facts = append(facts, name, r.Fields[name])
		}
	}
	r.Setup += reader.SetupOf(&run.Run{}, facts...)
}

// unnamedValue reads a column that no rule uses, and that may therefore share its name with another.
func unnamedValue(rec record, column string) string {
	if row, ok := rec.(tableRow); ok {
		return row.Text(column)
	}
	value, _, _ := rec.value(column)
	return value
}

func (o *ruleReader) value(rec record, name string) string {
	if value, _, ok := rec.value(name); ok {
		return value
	}
	return o.Captures[name]
}

// Comparable lets 1 match 1.0, and true match TRUE, as spreadsheets respell both.
func Comparable(value string) string {
	if n, ok := units.NumberIn(value).Get(); ok {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strings.ToLower(value)
}

// lineAt counts from the last offset asked for, which is usually near.
func (o *ruleReader) lineAt(offset int) int {
	between := bytes.Count(o.Text[min(offset, o.lineOffset):max(offset, o.lineOffset)], []byte("\n"))
	if offset < o.lineOffset {
		between = -between
	}
	o.line, o.lineOffset = o.line+between, offset
	return o.line
}

const missingColumn = "the rule uses the column %q, which is not here"

// MissingColumn returns the column that a problem says its file lacks, or "".
func MissingColumn(p *diag.Problem) (column string) {
	_, _ = fmt.Sscanf(p.What, missingColumn, &column)
	return column
}

func (o *ruleReader) missing(rec record, column string) {
	what := fmt.Sprintf(missingColumn, column)
	if rec == nil {
		o.Fail(0, what, "a rule with cells reads CSV, Markdown tables, JSON and JSON lines")
		return
	}
	cure := "use one of " + ColumnsNear(column, rec.columns())
	if o.records == 0 {
		cure = "list the file under exclude if it holds no results, or " + cure
	}
	o.Fail(rec.offset(), what, cure)
}

// ColumnsNear lists columns for a message: if they are many, those most like a name.
func ColumnsNear(name string, columns []string) string {
	const most = 8
	names := slices.DeleteFunc(lists.Mapped(columns, pasted.Clip), func(name string) bool { return name == "" })
	if len(names) > most {
		// A difference in length counts for little, as a name is often a part of the one meant.
		distance := func(column string) int {
			return 4*levenshtein.ComputeDistance(name, column) - 3*max(len(column)-len(name), 0)
		}
		slices.SortStableFunc(names, func(a, b string) int { return distance(a) - distance(b) })
		names = append(names[:most], "…")
	}
	return "the columns: " + strings.Join(names, ", ")
}
