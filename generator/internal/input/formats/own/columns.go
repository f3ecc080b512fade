package own

import (
	"slices"

	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
)

// Columns returns the columns of a file's first record or table that has one
// named like a speed, as a rule would name them.
func Columns(data []byte) (columns []string) {
	plain, problem := pasted.Plain(data)
	if problem != nil {
		return nil
	}
	offer := func(names []string) {
		if columns == nil && len(names) > 1 && slices.ContainsFunc(names, pasted.SpeedName.MatchString) {
			columns = names
		}
	}
	o := &ruleReader{Source: reader.NewSource(plain), Rule: Rule{Cells: []Cell{nil}}}
	o.take = func(rec record, _ Cell) { offer(rec.columns()) }
	_ = o.readJSON() // A damaged file may still show its columns.
	for offset, line := range pasted.Lines(o.Text) {
		for _, delimiter := range []byte(delimiters) {
			if columns == nil && (delimiter == '|' && o.HeadsTable(offset) || delimiter != '|' && offset == 0) {
				r, _ := o.split(line, offset, delimiter)
				offer(r.Values)
			}
		}
	}
	return columns
}
