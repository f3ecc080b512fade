package site

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"html/template"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// planAddresses plans a page at each further address of runs. They come after
// the sitemap, which must not list them, and give way to the user's own files.
func (s *Site) planAddresses() {
	for _, id := range slices.Sorted(maps.Keys(s.Addresses)) {
		path, runs := runPath(&run.Run{ID: id}), s.Addresses[id]
		switch lower := strings.ToLower(path); {
		case s.taken[lower], s.taken[strings.TrimSuffix(lower, "/index.html")]:
		case len(runs) == 1:
			s.add(path, func(buf *bytes.Buffer) error { return s.writeRedirect(buf, path, runs[0]) })
		default:
			s.addPage(path, "page.html", func(p *page) {
				choice := &article{Body: listRuns(p, runs)}
				choice.Title = "This address has " + units.Count(len(runs), "run")
				p.Title, p.Data = choice.Title, choice
			})
		}
	}
}

// writeRedirect writes a page that leads on at once, with no script and from a disk too.
func (s *Site) writeRedirect(buf *bytes.Buffer, from string, to *run.Run) error {
	target := rootFrom(from) + escapePath(runPath(to))
	_, err := fmt.Fprintf(buf, `<!doctype html><html lang="%s"><head><meta charset="utf-8">`+
		`<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">`+
		`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; base-uri 'none'"><link rel="icon" href="data:,">`+
		`<meta http-equiv="refresh" content="0; url=%s"><link rel="canonical" href="%s"><title>%s</title></head>`+
		`<body><main><h1>This run has moved</h1><p><a href="%[2]s">%[4]s</a></p></main></body></html>`,
		html.EscapeString(s.Config.Language), html.EscapeString(target),
		html.EscapeString(cmp.Or(canonicalURL(s.Config.BaseURL, runPath(to)), target)), html.EscapeString(to.Heading()))
	return err
}

// listRuns links to runs by what sets each apart.
func listRuns(p *page, runs []*run.Run) template.HTML {
	const most = 50
	var b strings.Builder
	b.WriteString("<p>Each now has an address of its own.</p><ul>")
	shown := runs[:min(len(runs), most)]
	for i, label := range setup.Labels(shown) {
		if heading := shown[i].Heading(); !strings.Contains(label.String(), setup.Model(shown[i]).Label) && heading != shown[i].ID {
			label = slices.Insert(label, 0, heading)
		}
		fmt.Fprintf(&b, `<li><a href="%s">%s</a></li>`, html.EscapeString(p.URL(escapePath(runPath(shown[i])))), html.EscapeString(label.String()))
	}
	b.WriteString("</ul>")
	if rest := len(runs) - len(shown); rest > 0 {
		fmt.Fprintf(&b, `<p>The other %s are among <a href="%s">all runs</a>.</p>`, units.Int(rest), p.URL("index.html"))
	}
	return template.HTML(b.String())
}
