package panel

import (
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/table"
)

// A Section is tables of one phase under a heading, with their notes.
type Section struct {
	ID       string
	Phase    run.Phase
	Title    string
	Subtitle string
	// Panels are the tables between which the reader switches.
	Panels []Panel
	// Reasons explain the numbered cells, from 1.
	Reasons   []string
	Footnotes []string
	// NotesFollow is set when the next section has the same footnotes.
	NotesFollow bool
}

// A Panel is a section's table for one metric.
type Panel struct {
	Label    string
	Metric   string // its name
	Subtitle string
	Table    *table.Table
	// NotesRepeat is set when the notes under its figures are another panel's figures.
	NotesRepeat bool
}
