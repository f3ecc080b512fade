package site

import (
	"bytes"
	"html"
	"html/template"
	"strings"
)

// Marks stand in the layout's output for what is filled in afterwards. Passing a
// page's content itself through the layout would copy it three times.
const (
	contentMark  = "<!--content-->"
	titleMark    = "\ue000"
	metadataMark = "<!--metadata-->"
)

// Content marks where in the layout the output of the page's own template goes.
func (*page) Content() template.HTML { return contentMark }

// A frame is the output of the layout, cut where the content goes.
type frame struct {
	before, after string
	hasContent    bool
}

func (p *page) frame() (frame, error) {
	var buf bytes.Buffer
	err := p.theme.Execute(&buf, "layout.html", p)
	before, after, found := strings.Cut(buf.String(), contentMark)
	return frame{before, after, found}, err
}

// frameOf runs the built-in layout once for pages that are alike, since it gives
// them all the same but for their title and metadata.
func (s *Site) frameOf(p *page) (frame, error) {
	if !p.alike || p.Standalone || s.theme.HasOwnTemplates() {
		return p.frame()
	}
	key := p.template + " " + strings.Join(p.scripts, " ")
	known, ok := s.frames.Load(key)
	if !ok {
		blank := *p
		blank.Title, blank.blank = titleMark, true
		f, err := blank.frame()
		if err != nil {
			return f, err
		}
		known, _ = s.frames.LoadOrStore(key, f)
	}
	f := known.(frame)
	start, rest, _ := strings.Cut(f.before, titleMark)
	middle, end, _ := strings.Cut(rest, metadataMark)
	f.before = start + html.EscapeString(p.Title) + middle + string(p.Metadata()) + end
	return f, nil
}

func (s *Site) render(buf *bytes.Buffer, p *page) error {
	p.addScripts("charts.js") // Any page may hold a chart, and without one it does nothing.
	f, err := s.frameOf(p)
	if err != nil {
		return err
	}
	start := buf.Len()
	buf.WriteString(f.before)
	if f.hasContent {
		if err := s.theme.Execute(buf, p.template, p); err != nil {
			return err
		}
	}
	buf.WriteString(f.after)
	return s.theme.Finish(buf, start)
}
