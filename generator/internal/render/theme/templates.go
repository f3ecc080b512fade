package theme

import (
	"bytes"
	"fmt"
	"html/template"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/diag"
)

// parseTemplates minifies the default templates once, instead of every page
// that they make. A site's own are parsed as they are, so that errors give
// their lines, and [Theme.Finish] then minifies the pages.
func (t *Theme) parseTemplates(sources map[string]source) error {
	t.templates = template.New("").Funcs(new(executor).funcs())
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
			t.ownTemplates = append(t.ownTemplates, src.origin)
			_, err = t.templates.New(src.origin).Parse(text)
			text = fmt.Sprintf("{{template %q .}}", src.origin)
		} else {
			text, err = minifier.String(templateKind, text)
		}
		if err == nil {
			_, err = t.templates.New(name).Parse(text)
		}
		if err != nil {
			return t.problem(err)
		}
	}
	return nil
}

// HasOwnTemplates reports whether any template differs from the built-in one.
func (t *Theme) HasOwnTemplates() bool { return len(t.ownTemplates) > 0 }

// Finish completes the page that buf holds from offset start.
func (t *Theme) Finish(buf *bytes.Buffer, start int) error {
	if !t.HasOwnTemplates() {
		return nil
	}
	page := bytes.Clone(buf.Bytes()[start:])
	buf.Truncate(start)
	return minifier.Minify("html", buf, bytes.NewReader(page))
}

// position is what follows a template's name in an error: a line, and a column from 0.
var position = regexp.MustCompile(`^(?::(\d+))?(?::(\d+))?: `)

// unknownField matches the error for a field that is misspelt, or gone since the template was copied.
var unknownField = regexp.MustCompile(`^(.*)can't evaluate field (\S+) in type `)

// problem places an error of html/template, which has its place only in its text.
func (t *Theme) problem(err error) error {
	text := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "html/"), "template:"))
	if !t.HasOwnTemplates() {
		return fmt.Errorf("the built-in template %s", text)
	}
	for _, file := range t.ownTemplates {
		rest, named := strings.CutPrefix(text, file)
		at := position.FindStringSubmatch(rest)
		if !named || at == nil {
			continue
		}
		problem := &diag.Problem{File: file, Cure: "mend the template, or delete it to use the default"}
		problem.What = strings.TrimPrefix(rest[len(at[0]):], fmt.Sprintf("executing %q ", file))
		if field := unknownField.FindStringSubmatch(problem.What); field != nil {
			problem.What = field[1] + "there is no field " + field[2] + " here"
			problem.Cure = "use those of the built-in template, which 'benchsite theme --name fresh' copies out, or delete this one to use the default"
		}
		problem.Line, _ = strconv.Atoi(at[1]) // 0 stands for none.
		if col, err := strconv.Atoi(at[2]); err == nil {
			problem.Col = col + 1
		}
		return problem
	}
	return &diag.Problem{
		File: path.Join(t.dir, "templates"), What: "a template here breaks the built-in " + text,
		Cure: "look for an unclosed tag or quote, or for a partial that is given the wrong value",
	}
}
