package markup

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// embedInHTML matches the start of an embed, and the stretches of HTML in which
// there is none: comments, code and tags.
var embedInHTML = regexp.MustCompile(`(?is)\\?\{\{<|<!--.*?(?:-->|$)|` + "`[^`]*`" +
	`|<(?:pre|code|script|style|textarea)[\s>].*?(?:</(?:pre|code|script|style|textarea)>|$)|<[a-z][^<>]*>`)

// findEmbedsInHTML splits a block of HTML at its embeds. Markdown takes all from
// a tag to the next blank line as one such block, and does not look inside.
func (d *Document) findEmbedsInHTML(block *ast.HTMLBlock) {
	lines := linesOf(block)
	var parts ast.Node = ast.NewParagraph()
	if d.markdown == rawMarkdown {
		parts = ast.NewTextBlock()
	}
	addHTML := func(raw []byte) {
		if d.markdown == safeMarkdown {
			raw = util.EscapeHTML(comment.ReplaceAll(raw, nil))
		}
		parts.AppendChild(parts, &verbatim{html: string(raw)})
	}
	raw, reader, done := lines.Value(d.source), text.NewBlockReader(d.source, lines), 0
	for _, at := range embedInHTML.FindAllIndex(raw, -1) {
		if at[0] < done || !bytes.HasPrefix(raw[at[0]:], []byte(embedOpen)) {
			continue
		}
		reader.Advance(at[0] - done)
		if node, ok := (embedParser{}).Parse(parts, reader, nil).(*embedNode); ok {
			addHTML(raw[done:at[0]])
			parts.AppendChild(parts, node)
			done = min(at[0]+len(node.written), len(raw))
		}
	}
	if parts.HasChildren() {
		addHTML(raw[done:])
		block.Parent().ReplaceChild(block.Parent(), block, parts)
	}
}

// linesOf returns all the lines of a block of HTML, the one that closes it too.
func linesOf(block *ast.HTMLBlock) *text.Segments {
	lines := text.NewSegments()
	lines.AppendAll(block.Lines().Sliced(0, block.Lines().Len()))
	if block.HasClosure() {
		lines.Append(block.ClosureLine)
	}
	return lines
}
