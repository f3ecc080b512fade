package document

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"benchsite/generator/internal/render/table"
)

// The formats that every answer has.
const (
	Text     = "text"
	Markdown = "md"
	JSON     = "json"
)

// A Document is a command's answer as it is being written.
type Document struct {
	bytes.Buffer
	Format   string
	Terminal table.Terminal // for [Text]
}

// Encode writes a value as JSON.
func (d *Document) Encode(value any) error {
	encoder := json.NewEncoder(d)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// Separate leaves one blank line after what came before.
func (d *Document) Separate() {
	if text := d.Bytes(); len(text) > 0 && !bytes.HasSuffix(text, []byte("\n\n")) {
		d.WriteByte('\n')
	}
}

// Heading starts a part of the answer.
func (d *Document) Heading(text string) {
	if d.Format == Markdown {
		text = "### " + table.Escape(text)
	} else {
		text = d.Terminal.Paint(text, table.Bold)
	}
	d.Separate()
	d.WriteString(text + "\n")
}

// Paragraph writes text, if any, after a blank line.
func (d *Document) Paragraph(text string, style table.Style) {
	if text != "" {
		d.Separate()
		d.Line(text, style)
	}
}

// Line writes text directly beneath what came before.
func (d *Document) Line(text string, style table.Style) {
	if d.Format == Markdown {
		d.WriteString(table.Escape(text) + "\n")
	} else {
		d.Terminal.Paragraph(&d.Buffer, 0, text, style)
	}
}

// Warnings writes a paragraph for each.
func (d *Document) Warnings(list []string) {
	for _, warning := range list {
		d.Paragraph("Warning: "+warning, table.Yellow)
	}
}

// Table writes a table after a blank line.
func (d *Document) Table(t *table.Table) {
	d.Separate()
	if d.Format == Markdown {
		t.Markdown(&d.Buffer)
	} else {
		t.Text(&d.Buffer, d.Terminal)
	}
}

// Command writes a shell command, and keeps the indentation of its lines.
func (d *Document) Command(command string) {
	var lines strings.Builder
	for line := range strings.Lines(command) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		lines.WriteString(line[:indent] + table.Plain(line) + "\n")
	}
	if d.Format != Markdown || command == "" {
		d.WriteString(lines.String())
		return
	}
	fence := "```"
	for strings.Contains(command, fence) {
		fence += "`"
	}
	fmt.Fprintf(d, "\n%ssh\n%s%s\n", fence, &lines, fence)
}

// List is never nil, so that JSON shows [] for none.
func List[T any](items []T) []T { return append([]T{}, items...) }
