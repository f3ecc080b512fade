package theme

import (
	"bytes"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/diag"
)

// parseTemplates minifies the default templates once, instead of every page
// that they make. A site's own are parsed as they are, so that errors give
// their lines, and [Theme.Finish] then minifies the pages.
func (t *Theme) parseTemplates(sources map[string]source) error {
	t.templates = template.New("")
	for _, file := range slices.Sorted(maps.Keys(sources)) {
		name, ok := strings.CutPrefix(file, "templates/")
		if !ok || !strings.HasSuffix(name, ".html") {
			continue
		}
		src := sources[file]
		text := string(src.content)
		var err error
		if src.custom {
			// Errors quote the name under which the text was parsed.
			t.customTemplates = true
			_, err = t.templates.New(src.origin).Parse(text)
			text = fmt.Sprintf("{{template %q .}}", src.origin)
		} else {
			text, err = minifier.String(templateKind, text)
		}
		if err == nil {
			_, err = t.templates.New(name).Parse(text)
		}
		if err != nil {
			return templateProblem(err)
		}
	}
	return nil
}

// Execute appends the output of one template, such as "run.html", to buf.
func (t *Theme) Execute(buf *bytes.Buffer, name string, data any) error {
	if err := t.templates.ExecuteTemplate(buf, name, data); err != nil {
		return templateProblem(err)
	}
	return nil
}

// Finish completes the page that buf holds from offset start.
func (t *Theme) Finish(buf *bytes.Buffer, start int) error {
	if !t.customTemplates {
		return nil
	}
	page := bytes.Clone(buf.Bytes()[start:])
	buf.Truncate(start)
	return minifier.Minify("html", buf, bytes.NewReader(page))
}

// templateProblem drops the package's name from an error of html/template,
// which leaves it beginning with the file and the line.
func templateProblem(err error) error {
	what := strings.TrimPrefix(strings.TrimPrefix(err.Error(), "html/"), "template:")
	return &diag.Problem{What: strings.TrimSpace(what), Cure: "mend the template, or delete it to use the default"}
}
