package site

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"maps"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/render/markup"
)

// An embedKind is one of the things that Markdown can call for by name.
type embedKind struct {
	usage string // its words, as in "RUN [PHASE]"
	// inline is set when its HTML is part of a sentence.
	inline bool
	// render returns the HTML for a call, and must be safe for concurrent use.
	// Its error may be errEmbedUsage, or a [diag.Problem] with a cure.
	render func(*embedder, *markup.Embed) (string, error)
}

var embedKinds = map[string]embedKind{
	"matrix": {usage: "RUN [PHASE]", render: (*embedder).matrix},
	"chart":  {usage: "RUN [NAME]", render: (*embedder).chart},
	"diff":   {usage: "A B", render: (*embedder).diff},
	"table":  {usage: "rows=DIMENSION columns=DIMENSION [FILTER...]", render: (*embedder).table},
	"plot":   {usage: "x=DIMENSION lines=DIMENSION [FILTER...]", render: (*embedder).plot},
	"value":  {usage: "FILTER...", inline: true, render: (*embedder).value},
}

var errEmbedUsage = errors.New("this embed has the wrong words")

// An embedder puts live results into one text.
type embedder struct {
	site *Site
	root string // the way from the text's page to the site's root
	// standalone is set when the page has no site round it to link to.
	standalone bool
	// scripts are those of the theme that the embeds need. A kind appends its own.
	scripts []string
	ids     int
}

// fill fills a text's embeds. A broken one says so in its place, and is a problem without a file.
func (e *embedder) fill(document *markup.Document) []*diag.Problem {
	var problems []*diag.Problem
	for _, call := range document.Embeds() {
		err := e.fillOne(call)
		if err == nil {
			continue
		}
		problem := diag.Problem{What: err.Error()}
		if stated, ok := errors.AsType[*diag.Problem](err); ok && stated.File == "" {
			problem = *stated
		}
		problem.Line = call.Line
		problems = append(problems, &problem)
		call.HTML = "<em>(This " + html.EscapeString(strings.TrimSpace(call.Name+" embed")) + " cannot be shown here.)</em>"
	}
	return problems
}

func (e *embedder) fillOne(call *markup.Embed) (err error) {
	kind, known := embedKinds[call.Name]
	switch {
	case call.Name == "" && call.Room == markup.NoRoom:
		return &diag.Problem{What: "this embed never ends", Cure: "close it with >}}, or put it in backticks to show it as written"}
	case !known:
		return &diag.Problem{What: fmt.Sprintf("there is no embed %q", call.Name), Cure: embedUsage(slices.Sorted(maps.Keys(embedKinds))...)}
	case call.Room == markup.NoRoom:
		return &diag.Problem{What: "an embed cannot be part of a title, a link or a picture", Cure: "move it into the text"}
	case call.Room == markup.ForWords && !kind.inline:
		return &diag.Problem{What: "a " + call.Name + " cannot be part of a heading or of emphasis", Cure: "give it a line of its own"}
	}
	call.HTML, err = kind.render(e, call)
	if errors.Is(err, errEmbedUsage) {
		return &diag.Problem{What: err.Error(), Cure: embedUsage(call.Name)}
	}
	call.Block = err == nil && !kind.inline
	return err
}

func embedUsage(names ...string) string {
	forms := lists.Mapped(names, func(name string) string { return "{{< " + name + " " + embedKinds[name].usage + " >}}" })
	return "write " + strings.Join(forms, " or ")
}

// href returns the address of a path in the site, or "" on a standalone page.
func (e *embedder) href(path string) string {
	if e.standalone {
		return ""
	}
	return e.root + path
}

// newID returns an id that nothing else on the page has.
func (e *embedder) newID() string {
	e.ids++
	return "embed-" + strconv.Itoa(e.ids)
}

// execute returns the output of one of the theme's templates.
func (e *embedder) execute(template string, data any) (string, error) {
	var buf bytes.Buffer
	err := e.site.theme.Execute(&buf, template, data)
	return buf.String(), err
}
