package markup

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

var (
	htmlTag   = regexp.MustCompile(`(?i)<(/?)([a-z][a-z0-9]*)(?:\s[^<>]*)?/?>`)
	attribute = regexp.MustCompile(`(?i)\s(src|alt|colspan|rowspan)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`)

	keptTags    = strings.Fields("b i em strong code kbd sub sup br hr p pre ul ol li details summary table thead tbody tr th td")
	droppedTags = strings.Fields("a div span center picture source h1 h2 h3 h4 h5 h6")
)

// KeepPlainTags lets through the HTML that READMEs use, without its attributes.
// An <img> becomes a picture like any other, and an unknown tag stays text.
// It is for a document that was parsed without raw HTML.
func (d *Document) KeepPlainTags() {
	for _, node := range descendants[ast.Node](d.root) {
		var raw string
		switch node := node.(type) {
		case *ast.RawHTML:
			raw = string(node.Segments.Value(d.source))
		case *ast.HTMLBlock:
			raw = string(linesOf(node).Value(d.source))
		case *verbatim: // round an embed
			raw = html.UnescapeString(node.html)
		default:
			continue
		}
		for _, part := range plainParts(comment.ReplaceAllString(raw, "")) {
			node.Parent().InsertBefore(node.Parent(), node, part)
		}
		node.Parent().RemoveChild(node.Parent(), node)
	}
}

func plainParts(raw string) (parts []ast.Node) {
	done := 0
	textUpTo := func(end int) {
		parts = append(parts, &verbatim{html: html.EscapeString(html.UnescapeString(raw[done:end]))})
	}
	for _, at := range htmlTag.FindAllStringSubmatchIndex(raw, -1) {
		name := strings.ToLower(raw[at[4]:at[5]])
		kept := slices.Contains(keptTags, name)
		if !kept && name != "img" && !slices.Contains(droppedTags, name) {
			continue
		}
		textUpTo(at[0])
		done = at[1]
		values := map[string]string{}
		for _, m := range attribute.FindAllStringSubmatch(raw[at[0]:at[1]], -1) {
			values[strings.ToLower(m[1])] = html.UnescapeString(m[2] + m[3] + m[4])
		}
		if kept {
			tag := []string{"<" + raw[at[2]:at[3]] + name}
			for _, span := range []string{"colspan", "rowspan"} { // Without them a figure would stand under another head.
				if values[span] != "" {
					tag = append(tag, span+`="`+html.EscapeString(values[span])+`"`)
				}
			}
			parts = append(parts, &verbatim{html: strings.Join(tag, " ") + ">"})
		} else if name == "img" && values["src"] != "" {
			image := ast.NewImage(ast.NewLink())
			image.Destination = []byte(values["src"])
			image.AppendChild(image, ast.NewString([]byte(values["alt"])))
			parts = append(parts, image)
		}
	}
	textUpTo(len(raw))
	return parts
}
