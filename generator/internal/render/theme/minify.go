package theme

import (
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/js"
	"github.com/tdewolff/minify/v2/svg"
)

// templateKind stands for HTML that still holds template actions.
const templateKind = "template"

// minifier knows its kinds by file extension, without the dot.
var minifier = func() *minify.M {
	m := minify.New()
	m.AddFunc("css", css.Minify)
	m.AddFunc("js", js.Minify)
	m.AddFunc("svg", svg.Minify)
	m.Add("html", &html.Minifier{KeepDocumentTags: true})
	m.Add(templateKind, &html.Minifier{
		KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true, KeepDefaultAttrVals: true,
		TemplateDelims: html.GoTemplateDelims,
	})
	return m
}()

// MinifyHTML shortens a fragment of HTML that did not come from a template.
func MinifyHTML(fragment string) (string, error) { return minifier.String("html", fragment) }
