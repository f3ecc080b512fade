package table

import (
	"iter"
	"slices"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// A Table is text in rows and columns. The first cell of a row is its header.
// Head, Rows, Class, and a cell's Text, Note, Detail, Href, Share and Class are
// a promise to themes.
type Table struct {
	// Caption names the table for screen readers. It is unique on its page.
	Caption string
	Class   string // "sortable" lets the reader sort it
	// Groups is a row above Head whose cells span its columns, or is empty.
	Groups []Cell
	// Head is empty for a list in a terminal.
	Head []Cell
	Rows [][]Cell
	// Stream stands in for Rows in a long table that is only written once, as
	// HTML. It may reuse its row. [Table.Collect] turns it into Rows.
	Stream iter.Seq[[]Cell]
	// Foot holds the rows that sum up the others.
	Foot [][]Cell
}

// A Cell is right-aligned unless it is the first of its row, or Left.
type Cell struct {
	Text string
	// Value is the figure behind Text, which CSV gives in full.
	Value run.Number
	Tone  Tone
	Left  bool
	Code  bool // Text is a flag or a value, to be copied as it is

	Badge  string // small, before the text
	Note   string // small, beneath
	Detail string // small, beneath the note
	Href   string // relative to the page
	Span   int    // of a cell of Groups, in columns

	// The rest is for pages alone.
	Look string // further CSS classes
	Hint string // shown on hover
	// Share, above 0, draws a bar of that share of the cell's width.
	Share float64
	// Pair draws two thin bars in the same way, one above the other.
	Pair [2]float64
	// Drawing marks the head of a column of bars, which only pages have.
	Drawing bool
}

// A Tone is what a cell means, whatever it says. It is also its CSS class.
type Tone string

// The tones.
const (
	Best    Tone = "best"
	Better  Tone = "faster"
	Worse   Tone = "slower"
	Same    Tone = "same"
	Gained  Tone = "gained"
	Lost    Tone = "lost"
	Suspect Tone = "suspect"
	Failed  Tone = "failed"
	Over    Tone = "over"   // over capacity
	Absent  Tone = "absent" // not measured
	Unset   Tone = "unset"  // a setting without a value
	Unrated Tone = "incomparable"
)

// ToneOf returns the tone of a cell of a run, which is none for a valid one.
func ToneOf(status run.Status) Tone {
	return statusTones[status]
}

var statusTones = map[run.Status]Tone{run.Suspect: Suspect, run.Error: Failed, run.OverCapacity: Over, run.NotRun: Absent}

// Texts returns plain cells.
func Texts(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

// Reserve makes room for a table's columns and rows, as cells are large to copy.
func (t *Table) Reserve(columns, rows int) {
	t.Head, t.Rows = slices.Grow(t.Head, max(0, columns-len(t.Head))), slices.Grow(t.Rows, rows)
}

// NewRow returns a row that starts with header and has room for the other columns.
func (t *Table) NewRow(header Cell) []Cell { return append(make([]Cell, 0, len(t.Head)), header) }

// Collect gives a streamed table its Rows, and returns it.
func (t *Table) Collect() *Table {
	if t.Stream != nil {
		for row := range t.Stream {
			t.Rows = append(t.Rows, slices.Clone(row))
		}
		t.Stream = nil
	}
	return t
}

// Class returns the cell's CSS classes.
func (c *Cell) Class() string {
	switch {
	case c.Left && c.Tone == "" && c.Look == "":
		return "text"
	case !c.Left && c.Look == "":
		return string(c.Tone)
	case c.Left:
		return units.Join(" ", "text", string(c.Tone), c.Look)
	case c.Tone == "":
		return c.Look
	}
	return units.Join(" ", string(c.Tone), c.Look)
}

// small returns what stands beneath a cell's text.
func (c *Cell) small() string { return units.Join(", ", c.Note, c.Detail) }

// flat returns the table's head and other rows as formats without spans and
// drawings show them: each head begins with its group's words.
func (t *Table) flat() (head []Cell, rows [][]Cell) {
	head, rows = t.Head, slices.Concat(t.Rows, t.Foot)
	if len(t.Groups) > 0 {
		head = slices.Clone(head)
	}
	column := 0
	for _, group := range t.Groups {
		for range max(group.Span, 1) {
			head[column].Text = units.Join(" ", group.Text, head[column].Text)
			column++
		}
	}
	if i := slices.IndexFunc(head, func(c Cell) bool { return c.Drawing }); i >= 0 {
		head = slices.Concat(head[:i], head[i+1:])
		for r, row := range rows {
			rows[r] = slices.Concat(row[:i], row[i+1:])
		}
	}
	return head, rows
}
