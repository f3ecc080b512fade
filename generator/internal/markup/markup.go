package markup

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Options say how a text fits into its page.
type Options struct {
	// RawHTML passes HTML in the text through. Otherwise it shows as text.
	RawHTML bool
	// TakeTitle moves a heading of level 1 that opens the text to [Result.Title].
	TakeTitle bool
	// TopHeading is the level that the text's highest headings get.
	TopHeading int
	// ReservedIDs are in use on the page already.
	ReservedIDs []string
	// LocalLink returns the address for a path that the text links to.
	LocalLink func(path string, line int) string
	// Detached reduces pictures, and links into the site, to their text, for a
	// page that has no other file.
	Detached bool
	// Embed returns the HTML for a line such as {{< matrix my-run >}}. When it
	// is nil, such lines are text.
	Embed func(words []string, line int) string
}

// A Result is a rendered text.
type Result struct {
	Title string
	HTML  string
}

var (
	safeMarkdown = newMarkdown(renderer.WithNodeRenderers(util.Prioritized(htmlAsText{}, 1)))
	rawMarkdown  = newMarkdown(html.WithUnsafe())
)

func newMarkdown(htmlOption renderer.Option) goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(
			// A style attribute would break the content security policy.
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.Linkify, extension.Footnote,
		),
		goldmark.WithRendererOptions(htmlOption, renderer.WithNodeRenderers(util.Prioritized(ownNodes{}, 1))),
	)
}

// Render turns Markdown into HTML.
func Render(source []byte, options Options) (Result, error) {
	markdown := safeMarkdown
	if options.RawHTML {
		markdown = rawMarkdown
	}
	root := markdown.Parser().Parse(text.NewReader(source))

	var result Result
	if first, ok := root.FirstChild().(*ast.Heading); ok && options.TakeTitle && first.Level == 1 {
		result.Title = plainText(first, source)
		root.RemoveChild(root, first)
	}
	fitHeadings(root, source, options)
	if options.Detached {
		detach(root)
	}
	resolveLinks(root, source, options.LocalLink)
	if options.Embed != nil {
		resolveEmbeds(root, source, options.Embed)
	}
	wrapTables(root)

	var buf bytes.Buffer
	err := markdown.Renderer().Render(&buf, source, root)
	result.HTML = buf.String()
	return result, err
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

func plainText(node ast.Node, source []byte) string {
	var b strings.Builder
	for _, leaf := range descendants[*ast.Text](node) {
		b.Write(util.UnescapePunctuations(util.ResolveEntityNames(leaf.Value(source))))
	}
	return b.String()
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
