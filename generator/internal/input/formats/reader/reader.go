package reader

import "slices"

// A Reader knows the files of one tool.
type Reader struct {
	Name string
	Form Form
	// Markers are names that only this tool's JSON has. They tell a damaged
	// result, which is an error, from other broken JSON, which is skipped.
	Markers []string

	// Without ReadObject, the objects that the reader knows are rows of one table.
	KnowsObject func(Field) bool
	ReadObject  func(*Source, Field)

	// Headers lists, for each kind of table, the columns that tell it from others.
	// EditedHeaders are what is left of them once a person has removed columns.
	Headers, EditedHeaders []Header
	ReadTable              func(*Source, *Table)

	// ReadText reads console output that is neither JSON nor a table. It gets
	// only a text that has one of the Cues, and calls [Source.EnterBlock] at each block.
	Cues     []string
	ReadText func(*Source)
}

// A Header is the columns that tell a kind of table from others, in lower case.
// The first is searched for in whole files, by the "/" or "_" that it must have.
type Header []string

// Within reports whether all the header's columns are among the names.
func (h Header) Within(names []string) bool {
	return !slices.ContainsFunc(h, func(name string) bool { return !slices.Contains(names, name) })
}
