package table

import (
	"html/template"
	"slices"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Table is text in rows and columns. The first cell of a row is its header.
// docs/themes.md lists the fields that themes can rely on.
type Table struct {
	// Caption names the table for screen readers. It is unique on its page.
	Caption string
	Class   string // "sortable" lets the reader sort it
	// Groups is a row above Head whose cells span its columns, or is empty.
	Groups []Cell
	// Head is empty for a list in a terminal.
	Head []Cell
	Body [][]Cell
	// Height and At stand in for Body in the tables of every run and diff, whose
	// cells are worked out as they are written and never kept.
	Height int
	At     func(row, column int) Cell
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
	// Picture is drawn before the text.
	Picture template.HTML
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

// NewRow returns a row that starts with header and has room for the other columns.
func (t *Table) NewRow(header Cell) []Cell { return append(make([]Cell, 0, len(t.Head)), header) }

// Rows returns the rows between the head and the foot.
func (t *Table) Rows() [][]Cell {
	rows := make([][]Cell, t.height())
	for i := range rows {
		rows[i] = t.row(i, nil)
	}
	return rows
}

func (t *Table) height() int { return len(t.Body) + t.Height }

// usualWidth is room for a row on the stack.
const usualWidth = 24

// row returns a row of the body, or else works one out in the given room.
func (t *Table) row(i int, room []Cell) []Cell {
	if t.At == nil {
		return t.Body[i]
	}
	for column := range t.Head {
		room = append(room, t.At(i, column))
	}
	return room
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

// flatHead returns the head as formats without spans show it: each begins with its group's words.
func (t *Table) flatHead() []Cell {
	if len(t.Groups) == 0 {
		return t.Head
	}
	head, column := slices.Clone(t.Head), 0
	for _, group := range t.Groups {
		for range max(group.Span, 1) {
			head[column].Text = units.Join(" ", group.Text, head[column].Text)
			column++
		}
	}
	return head
}

// flat returns the head, if any, and all other rows, without a column of drawings.
func (t *Table) flat() [][]Cell {
	rows := slices.Concat(t.Rows(), t.Foot)
	if len(t.Head) > 0 {
		rows = slices.Insert(rows, 0, t.flatHead())
	}
	if i := slices.IndexFunc(t.Head, func(c Cell) bool { return c.Drawing }); i >= 0 {
		for r, row := range rows {
			rows[r] = slices.Concat(row[:i], row[i+1:])
		}
	}
	return rows
}
