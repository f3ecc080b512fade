package report

import (
	"bytes"

	"benchsite/generator/internal/table"
)

// A Document is an answer that reads alike in a terminal and as Markdown.
type Document struct {
	Buffer   *bytes.Buffer
	Markdown bool
	Terminal table.Terminal
}

// separate leaves one blank line after what came before.
func (d Document) separate() {
	if text := d.Buffer.Bytes(); len(text) > 0 && !bytes.HasSuffix(text, []byte("\n\n")) {
		d.Buffer.WriteByte('\n')
	}
}

func (d Document) heading(text string) {
	if d.Markdown {
		text = "### " + table.Escape(text)
	} else {
		text = d.Terminal.Paint(text, table.Bold)
	}
	d.separate()
	d.Buffer.WriteString(text + "\n")
}

func (d Document) paragraph(text string, style table.Style) {
	if text == "" {
		return
	}
	if d.separate(); d.Markdown {
		d.Buffer.WriteString(table.Escape(text) + "\n")
	} else {
		d.Terminal.Paragraph(d.Buffer, 0, text, style)
	}
}

func (d Document) warnings(list []string) {
	for _, warning := range list {
		d.paragraph("Warning: "+warning, table.Yellow)
	}
}

func (d Document) table(t *table.Table) {
	if d.separate(); d.Markdown {
		t.Markdown(d.Buffer)
	} else {
		t.Text(d.Buffer, d.Terminal)
	}
}
