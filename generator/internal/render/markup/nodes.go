package markup

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// verbatim is HTML that this package or its caller made.
type verbatim struct {
	ast.BaseInline
	html string
}

var verbatimKind = ast.NewNodeKind("Verbatim")

func (v *verbatim) Kind() ast.NodeKind            { return verbatimKind }
func (v *verbatim) Dump(source []byte, level int) { ast.DumpHelper(v, source, level, nil, nil) }

// onEntering makes a renderer of a function that returns a leaf's HTML.
func onEntering[T ast.Node](html func(node T, source []byte) string) renderer.NodeRendererFunc {
	return func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		leaf, ok := node.(T)
		if !ok || !entering {
			return ast.WalkContinue, nil
		}
		_, err := w.WriteString(html(leaf, source))
		return ast.WalkSkipChildren, err
	}
}

type ownNodes struct{}

func (ownNodes) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(verbatimKind, onEntering(func(v *verbatim, _ []byte) string { return v.html }))
	r.Register(embedKind, onEntering((*embedNode).render))
}

// htmlAsText shows raw HTML as text where goldmark would drop it, so that
// "<model>" in a sentence is not lost. Comments stay private.
type htmlAsText struct{}

var comment = regexp.MustCompile(`(?s)<!--.*?(-->|$)`)

func (htmlAsText) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	escape := func(raw []byte) string {
		return string(util.EscapeHTML(bytes.TrimSpace(comment.ReplaceAll(raw, nil))))
	}
	r.Register(ast.KindRawHTML, onEntering(func(node *ast.RawHTML, source []byte) string {
		return escape(node.Segments.Value(source))
	}))
	r.Register(ast.KindHTMLBlock, onEntering(func(node *ast.HTMLBlock, source []byte) string {
		if text := escape(linesOf(node).Value(source)); text != "" {
			return "<p>" + text + "</p>\n"
		}
		return ""
	}))
}
