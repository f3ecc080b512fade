package own

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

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
	// Where keeps only the records whose columns have these values.
	Where map[string]string
	// Fields are further columns to return in [reader.Record.Fields].
	Fields []string
	// Dates are those of the Fields that hold dates.
	Dates []string
	// Names are those of the Fields that say which run a record is of.
	Names []string
	// Captures give the placeholders that a record lacks. Those named context,
	// load and output also fill in what a cell leaves unsaid.
	Captures map[string]string
}

var placeholder = regexp.MustCompile(`\{[^{}]+\}`)

// Placeholders returns the names that a template has in braces.
func Placeholders(template string) []string {
	return lists.Mapped(placeholder.FindAllString(template, -1), unbraced)
}

func unbraced(name string) string { return name[1 : len(name)-1] }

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
	// line is the number of the line at lineOffset.
	line, lineOffset int
}

// Read reads the whole text by each of the formats.
func Read(s *reader.Source, formats []Rule) {
	var readers []*ruleReader
	var named, allSpeeds []string
	for i, format := range formats {
		o := &ruleReader{Source: s, Rule: format, index: i, line: 1, usual: map[string]bool{}}
		for _, cell := range o.Cells {
			o.speeds = append(o.speeds, Placeholders(cell["total_tps"])...)
			o.unseen = append(o.unseen, o.columnsFor(cell)...)
		}
		readers, named, allSpeeds = append(readers, o), append(named, o.unseen...), append(allSpeeds, o.speeds...)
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

// columnsFor lists the columns that making a cell needs, its speed first.
func (o *ruleReader) columnsFor(cell Cell) []string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(cell)) {
		names = append(names, Placeholders(cell[key])...)
	}
	names = slices.DeleteFunc(append(names, o.Fields...), func(name string) bool { return o.Captures[name] != "" })
	return slices.Concat(Placeholders(cell["total_tps"]), names, slices.Sorted(maps.Keys(o.Where)))
}

// take makes a cell from a record, if the record is wanted and has one.
func (o *ruleReader) take(rec record, cell Cell) {
	has := func(column string) bool { _, _, ok := rec.value(column); return ok }
	if o.records == 0 && (o.sample == nil || slices.ContainsFunc(o.speeds, has)) {
		o.sample = rec
	}
	if slices.ContainsFunc(o.speeds, has) {
		o.records++
	}
	o.unseen = slices.DeleteFunc(o.unseen, has)
	for column, want := range o.Where {
		if got, _, _ := rec.value(column); !sameValue(got, want) {
			o.File.SetAside++
			return
		}
	}
	m, ok := o.cell(rec, cell)
	if o.noteColumns(rec, cell, ok); !ok {
		return
	}
	if row, ok := rec.(tableRow); ok && o.isNameless(row) {
		return
	}
	r := reader.Record{Run: run.Run{Measurements: []run.Measurement{m}}, Fragment: true, Fields: map[string]string{}, Line: o.lineAt(rec.offset()), Rule: o.index}
	for _, name := range o.Fields {
		r.Fields[name] = o.value(rec, name)
	}
	r.Setup = reader.SetupOf(&r.Run, fmt.Sprintf("%q", r.Fields))
	r.Recorded = o.Settings(rec.columns(), func(column string) string { return unnamedValue(rec, column) }, o.named...)
	o.Extend(r)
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

// sameValue lets 1 match 1.0, and true match TRUE, as spreadsheets respell both.
func sameValue(a, b string) bool {
	n := units.NumberIn(a)
	return strings.EqualFold(a, b) || n.Known() && n == units.NumberIn(b)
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

func (o *ruleReader) missing(rec record, column string) {
	what := fmt.Sprintf("the rule uses the column %q, which is not here", column)
	if rec == nil {
		o.Fail(0, what, "a rule with cells reads CSV, Markdown tables, JSON and JSON lines")
		return
	}
	o.Fail(rec.offset(), what, "use one of "+columnList(rec))
}

func columnList(rec record) string {
	const most = 100
	names := slices.DeleteFunc(slices.Clone(rec.columns()), func(name string) bool { return name == "" })
	if len(names) > most {
		names = append(names[:most], "…")
	}
	return "the columns: " + strings.Join(lists.Mapped(names, pasted.Clip), ", ")
}
