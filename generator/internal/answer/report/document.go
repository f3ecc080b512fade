package report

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

func (d *Document) json(value any) error {
	encoder := json.NewEncoder(d)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// separate leaves one blank line after what came before.
func (d *Document) separate() {
	if text := d.Bytes(); len(text) > 0 && !bytes.HasSuffix(text, []byte("\n\n")) {
		d.WriteByte('\n')
	}
}

func (d *Document) heading(text string) {
	if d.Format == Markdown {
		text = "### " + table.Escape(text)
	} else {
		text = d.Terminal.Paint(text, table.Bold)
	}
	d.separate()
	d.WriteString(text + "\n")
}

func (d *Document) paragraph(text string, style table.Style) {
	if text != "" {
		d.separate()
		d.line(text, style)
	}
}

// line writes text directly beneath what came before.
func (d *Document) line(text string, style table.Style) {
	if d.Format == Markdown {
		d.WriteString(table.Escape(text) + "\n")
	} else {
		d.Terminal.Paragraph(&d.Buffer, 0, text, style)
	}
}

func (d *Document) warnings(list []string) {
	for _, warning := range list {
		d.paragraph("Warning: "+warning, table.Yellow)
	}
}

func (d *Document) table(t *table.Table) {
	d.separate()
	if d.Format == Markdown {
		t.Markdown(&d.Buffer)
	} else {
		t.Text(&d.Buffer, d.Terminal)
	}
}

// command writes a shell command, and keeps the indentation of its lines.
func (d *Document) command(command string) {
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
