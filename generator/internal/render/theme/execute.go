package theme

import (
	"bytes"
	"html/template"
)

// An executor runs templates for one page at a time, so that their function
// draw knows where that page is being written.
type executor struct {
	templates *template.Template
	page      *bytes.Buffer
}

// A drawing is a table or a chart.
type drawing interface{ WriteHTML(*bytes.Buffer) error }

func (e *executor) funcs() template.FuncMap {
	// Drawings are most of a page. Returned as text, they would be copied three times.
	return template.FuncMap{"draw": func(d drawing) (template.HTML, error) { return "", d.WriteHTML(e.page) }}
}

// Execute appends the output of one template, such as "run.html", to buf.
func (t *Theme) Execute(buf *bytes.Buffer, name string, data any) error {
	e, err := t.executor()
	if err != nil {
		return t.problem(err)
	}
	e.page = buf
	err = e.templates.ExecuteTemplate(buf, name, data)
	e.page = nil
	select {
	case t.idle <- e:
	default:
	}
	if err != nil {
		return t.problem(err)
	}
	return nil
}

func (t *Theme) executor() (*executor, error) {
	select {
	case e := <-t.idle:
		return e, nil
	default:
	}
	templates, err := t.templates.Clone()
	if err != nil {
		return nil, err
	}
	e := new(executor)
	e.templates = templates.Funcs(e.funcs())
	return e, nil
}
