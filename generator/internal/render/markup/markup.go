package markup

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"benchsite/generator/internal/base/lists"
)

// Options say how a text fits into its page.
type Options struct {
	// TopHeading is the level that the text's highest headings get.
	TopHeading int
	// ReservedIDs are in use on the page already.
	ReservedIDs []string
	// LocalLink returns the address for a path that the text links to, or "" to
	// keep only the link's text. LocalImage, if set, takes its place for pictures.
	LocalLink, LocalImage func(path string, line int) string
	// NoPictures reduces every picture to its text, for a page that has no other file.
	NoPictures bool
}

// A Document is a parsed text. Its embeds are filled before it is rendered.
type Document struct {
	markdown goldmark.Markdown
	source   []byte
	root     ast.Node
	embeds   []*embedNode
}

var (
	safeMarkdown = newMarkdown(renderer.WithNodeRenderers(util.Prioritized(htmlAsText{}, 1)))
	rawMarkdown  = newMarkdown(html.WithUnsafe())
)

func newMarkdown(htmlOption renderer.Option) goldmark.Markdown {
	blocks := parser.DefaultBlockParsers()
	for i, block := range blocks {
		if quotes := parser.NewBlockquoteParser(); block.Value == quotes {
			blocks[i].Value = quoteParser{quotes}
		}
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...),
			parser.WithInlineParsers(parser.DefaultInlineParsers()...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(
			// A style attribute would break the content security policy.
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.Linkify, extension.Footnote,
		),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(embedParser{}, 1))),
		goldmark.WithRendererOptions(htmlOption, renderer.WithNodeRenderers(util.Prioritized(ownNodes{}, 1))),
	)
}

// Parse reads Markdown. HTML in it shows as text, unless rawHTML passes it through.
func Parse(source []byte, rawHTML bool) *Document {
	d := &Document{markdown: safeMarkdown, source: source}
	if rawHTML {
		d.markdown = rawMarkdown
	}
	d.root = d.markdown.Parser().Parse(text.NewReader(source))
	for _, block := range descendants[*ast.HTMLBlock](d.root) {
		d.findEmbedsInHTML(block)
	}
	d.embeds = descendants[*embedNode](d.root)
	for _, node := range d.embeds {
		node.Room = max(node.Room, roomAround(node))
	}
	return d
}

// TakeTitle returns the text's title, which is the stated one or else a heading
// of level 1 that opens it. It removes that heading unless it says something else.
func (d *Document) TakeTitle(stated string) string {
	first, ok := d.root.FirstChild().(*ast.Heading)
	if !ok || first.Level != 1 {
		return stated
	}
	heading := d.plainText(first)
	if stated != "" && stated != heading {
		return stated
	}
	for _, node := range descendants[*embedNode](first) {
		node.Room = NoRoom
	}
	d.root.RemoveChild(d.root, first)
	return heading
}

// Embeds returns the text's embeds in order, for the caller to fill.
func (d *Document) Embeds() []*Embed {
	return lists.Mapped(d.embeds, func(node *embedNode) *Embed { return &node.Embed })
}

// Render returns the document as HTML. It can be called once.
func (d *Document) Render(options Options) (string, error) {
	d.fitHeadings(options)
	resolveLinks(d.root, d.source, options)
	for _, node := range d.embeds {
		if node.Block {
			liftOut(node, d.source)
		}
	}
	wrapTables(d.root)

	var buf bytes.Buffer
	err := d.markdown.Renderer().Render(&buf, d.source, d.root)
	return buf.String(), err
}

// descendants lists the nodes of one type, so that a caller may then change the tree.
func descendants[T ast.Node](root ast.Node) []T {
	var found []T
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		if node, ok := child.(T); ok {
			found = append(found, node)
		}
		found = append(found, descendants[T](child)...)
	}
	return found
}

// plainText returns the words that a heading shows.
func (d *Document) plainText(heading ast.Node) string {
	var b strings.Builder
	for _, leaf := range descendants[ast.Node](heading) {
		switch leaf := leaf.(type) {
		case *ast.Text:
			b.Write(util.UnescapePunctuations(util.ResolveEntityNames(leaf.Value(d.source))))
		case *ast.AutoLink:
			b.Write(leaf.Label(d.source))
		case *ast.RawHTML:
			if d.markdown == safeMarkdown {
				b.Write(comment.ReplaceAll(leaf.Segments.Value(d.source), nil))
			}
		}
	}
	return strings.TrimSpace(b.String())
}

// lineOf returns the line on which a node, or else its block, begins.
func lineOf(node ast.Node, source []byte) int {
	for ; node != nil; node = node.Parent() {
		if at := node.Pos(); at >= 0 {
			return bytes.Count(source[:min(at, len(source))], []byte("\n")) + 1
		}
	}
	return 0
}
