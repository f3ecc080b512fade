package formats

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
	"benchsite/generator/internal/model/run"
)

// An OwnFormat says how to read a format that no reader knows. Nothing is
// guessed from the name of a column.
type OwnFormat struct {
	// Cells each make one cell from each record.
	Cells []OwnCell
	// Where keeps only the records whose columns have these values.
	Where map[string]string
	// Fields are further columns to return in [Record.Fields].
	Fields []string
	// Dates are those of the Fields that hold dates.
	Dates []string
	// Captures give the placeholders that a record lacks. Those named context,
	// load and output also fill in what a cell leaves unsaid.
	Captures map[string]string
}

var placeholder = regexp.MustCompile(`\{[^{}]+\}`)

// Placeholders returns the names that a template has in braces.
func Placeholders(template string) []string {
	names := placeholder.FindAllString(template, -1)
	for i, name := range names {
		names[i] = name[1 : len(name)-1]
	}
	return names
}

// expand replaces each placeholder of a template with its value.
func expand(template string, value func(name string) string) string {
	return placeholder.ReplaceAllStringFunc(template, func(name string) string { return value(name[1 : len(name)-1]) })
}

// An ownRecord is a row of a table or a JSON object.
type ownRecord interface {
	// value returns the text of a column and where it is, if the record has it.
	value(column string) (value string, offset int, ok bool)
	columns() []string
	offset() int
	// decimalMark is '.' or ',', or 0 if the file does not show which.
	decimalMark() byte
}

type ownReader struct {
	*source
	OwnFormat
	// speeds are the columns that tell a record from whatever else the file holds.
	speeds []string
	// named are the columns that any rule of the file uses, and allSpeeds those of their speeds.
	named, allSpeeds []string
	// rule is the index of the format among those of the file.
	rule int
	// speedless are the wanted records that lack the speed of a cell.
	speedless []speedless
	// usual holds the columns of the first records that have one.
	usual map[string]bool
	// unseen are the columns that the rule uses and no record has had so far.
	unseen []string
	// sample is the first record, or the likeliest thing in a file with none.
	sample  ownRecord
	records int
	// line is the number of the line at lineOffset.
	line, lineOffset int
}

// ReadOwn is like [Read] for CSV, Markdown tables, JSON or JSON lines in formats
// of one's own, each of which reads the whole file. Records of the file with the
// same [Record.Fields] share a [Record] until a cell comes again. The cells must
// have passed [CheckOwnCells].
func ReadOwn(data []byte, formats ...OwnFormat) (File, error) {
	plain, problem := plainText(data)
	switch {
	case problem != nil:
		return File{}, problem
	case text.IsBinary(plain) || len(bytes.TrimSpace(plain)) == 0:
		return Read(plain)
	}
	s := &source{text: plain}
	var readers []*ownReader
	var named, allSpeeds []string
	for i, format := range formats {
		o := &ownReader{source: s, OwnFormat: format, rule: i, line: 1, usual: map[string]bool{}}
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
	s.skipResult("a file in which the rule finds no speed", `check the rule's "where" and "total_tps"`)
	if lost := slices.IndexFunc(s.file.Problems, func(p *diag.Problem) bool { return !p.Warning }); lost >= 0 && len(s.file.Records) == 0 {
		s.fault = cmp.Or(s.fault, s.file.Problems[lost])
	}
	return s.finish()
}

func (o *ownReader) read() {
	o.growing, o.outline, o.blockEnd = map[string]*growingRecord{}, outline{}, 0
	first := len(o.file.Records)
	broken := o.readJSON()
	if o.records == 0 && o.fault == nil {
		o.readRows()
	}
	if o.records == 0 && broken != nil {
		o.reportBroken(broken)
	} else if len(o.unseen) > 0 && (o.records > 0 || o.cut == nil) {
		o.missing(o.sample, o.unseen[0])
	}
	o.reportSpeedless()
	for _, column := range o.Dates {
		records := o.file.Records[first:]
		for i, date := range text.SettleDates(lists.Mapped(records, func(r Record) string { return r.Fields[column] })) {
			records[i].Fields[column] = date
		}
	}
}

// columnsFor lists the columns that making a cell needs, its speed first.
func (o *ownReader) columnsFor(cell OwnCell) []string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(cell)) {
		names = append(names, Placeholders(cell[key])...)
	}
	names = slices.DeleteFunc(append(names, o.Fields...), func(name string) bool { return o.Captures[name] != "" })
	return slices.Concat(Placeholders(cell["total_tps"]), names, slices.Sorted(maps.Keys(o.Where)))
}

// take makes a cell from a record, if the record is wanted and has one.
func (o *ownReader) take(rec ownRecord, cell OwnCell) {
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
			o.file.SetAside++
			return
		}
	}
	m, ok := o.cell(rec, cell)
	if o.noteColumns(rec, cell, ok); !ok {
		return
	}
	r := Record{Run: run.Run{Measurements: []run.Measurement{m}}, Fragment: true, Fields: map[string]string{}, Line: o.lineAt(rec.offset()), Rule: o.rule}
	for _, name := range o.Fields {
		r.Fields[name] = o.value(rec, name)
	}
	r.Setup = setupOf(&r.Run, fmt.Sprintf("%q", r.Fields))
	o.extend(r)
}

func (o *ownReader) value(rec ownRecord, name string) string {
	if value, _, ok := rec.value(name); ok {
		return value
	}
	return o.Captures[name]
}

// sameValue lets 1 match 1.0, and true match TRUE, as spreadsheets respell both.
func sameValue(a, b string) bool {
	n := text.NumberIn(a)
	return strings.EqualFold(a, b) || n.Known() && n == text.NumberIn(b)
}

// lineAt counts from the last offset asked for, which is usually near.
func (o *ownReader) lineAt(offset int) int {
	between := bytes.Count(o.text[min(offset, o.lineOffset):max(offset, o.lineOffset)], []byte("\n"))
	if offset < o.lineOffset {
		between = -between
	}
	o.line, o.lineOffset = o.line+between, offset
	return o.line
}

func (o *ownReader) missing(rec ownRecord, column string) {
	what := fmt.Sprintf("the rule uses the column %q, which is not here", column)
	if rec == nil {
		o.fail(0, what, "a rule with cells reads CSV, Markdown tables, JSON and JSON lines")
		return
	}
	o.fail(rec.offset(), what, "use one of "+columnList(rec))
}

func columnList(rec ownRecord) string {
	const most = 100
	names := slices.DeleteFunc(slices.Clone(rec.columns()), func(name string) bool { return name == "" })
	if len(names) > most {
		names = append(names[:most], "…")
	}
	for i, name := range names {
		names[i] = clip(name)
	}
	return "the columns: " + strings.Join(names, ", ")
}
