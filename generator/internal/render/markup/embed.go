package markup

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// An Embed is a call such as {{< matrix my-run decode >}}, anywhere but in code.
type Embed struct {
	Name string
	// Words follow the name, split at spaces and without their quotes:
	// gpu="RTX 3090" is the one word gpu=RTX 3090.
	Words []string
	Line  int
	Room  Room

	// HTML takes the call's place, which is otherwise shown as written. Block
	// says that it is no part of a sentence, and so ends the paragraph.
	HTML  string
	Block bool
}

// Room says what fits in the place of an [Embed].
type Room int

// The kinds of place.
const (
	ForBlock Room = iota // in a paragraph, a list item or a table cell
	ForWords             // in a heading, or in emphasis
	NoRoom               // in a title, a link or a picture, or the call never ends
)

const embedOpen, embedClose = "{{<", ">}}"

// MayEmbed is a cheap test that is false for a text without embeds.
func MayEmbed(source string) bool { return strings.Contains(source, embedOpen) }

type embedNode struct {
	ast.BaseInline
	Embed
	written     string
	start, stop int // in the source
}

var embedKind = ast.NewNodeKind("Embed")

func (e *embedNode) Kind() ast.NodeKind            { return embedKind }
func (e *embedNode) Dump(source []byte, level int) { ast.DumpHelper(e, source, level, nil, nil) }

func (e *embedNode) render([]byte) string {
	if e.HTML == "" {
		return html.EscapeString(e.written)
	}
	return e.HTML
}

// embedParser reads a call whole, so that a * or _ in it is not emphasis.
type embedParser struct{}

func (embedParser) Trigger() []byte { return []byte{'{'} }

func (embedParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, start := block.PeekLine()
	if !bytes.HasPrefix(line, []byte(embedOpen)) {
		return nil
	}
	node := &embedNode{start: start.Start}
	node.Line, node.Room = bytes.Count(block.Source()[:start.Start], []byte("\n"))+1, NoRoom
	var written []byte
	for at := start; line != nil; line, at = block.PeekLine() {
		if end := bytes.Index(line, []byte(embedClose)); end >= 0 {
			block.Advance(end + len(embedClose))
			node.stop = at.Start - at.Padding + end + len(embedClose)
			node.written, node.Room = string(written)+string(line[:end+len(embedClose)]), ForBlock
			call := strings.TrimSpace(strings.TrimSuffix(node.written, embedClose)[len(embedOpen):])
			if words := splitWords(call); len(words) > 0 {
				node.Name, node.Words = words[0], words[1:]
			}
			return node
		}
		written = append(written, line...)
		block.AdvanceLine()
	}
	node.written = string(written)
	return node
}

// quoteParser keeps the >}} that closes an embed on a line of its own from being read as a quote.
type quoteParser struct{ parser.BlockParser }

func (p quoteParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if closesEmbed(reader) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func (p quoteParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if closesEmbed(reader) {
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

func closesEmbed(reader text.Reader) bool {
	line, _ := reader.PeekLine()
	return bytes.HasPrefix(util.TrimLeftSpace(line), []byte(embedClose))
}

var tag = regexp.MustCompile(`<[^>]*>`)

// Source returns the Markdown for a place that shows no embeds. One that is part
// of a sentence becomes its words, and a block a note of what is left out.
func (d *Document) Source() string {
	var b strings.Builder
	done := 0
	for _, node := range slices.SortedFunc(slices.Values(d.embeds), func(a, b *embedNode) int { return a.start - b.start }) {
		if node.stop == 0 || node.HTML == "" {
			continue
		}
		b.Write(d.source[done:node.start])
		if done = node.stop; node.Block {
			b.WriteString("(The page has a " + node.Name + " here.)")
		} else {
			b.WriteString(html.UnescapeString(tag.ReplaceAllString(node.HTML, "")))
		}
	}
	return b.String() + string(d.source[done:])
}

var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}

// splitWords splits a call at the spaces outside quotes. A quote opens only
// where a value can begin, so an apostrophe needs no care.
func splitWords(call string) []string {
	var words []string
	var word strings.Builder
	var closing rune
	previous := ' '
	for _, r := range call + " " {
		switch {
		case r == closing:
			closing = 0
		case closing == 0 && closingQuotes[r] != 0 && (unicode.IsSpace(previous) || previous == '=' || previous == ','):
			closing = closingQuotes[r]
		case closing != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
		case word.Len() > 0:
			words = append(words, word.String())
			word.Reset()
		}
		previous = r
	}
	if word.Len() > 0 { // Its quote was never closed.
		words = append(words, strings.TrimSpace(word.String()))
	}
	return words
}

// roomAround says what the nodes round an embed allow.
func roomAround(node ast.Node) Room {
	room := ForBlock
	for parent := node.Parent(); parent != nil; parent = parent.Parent() {
		switch {
		case parent.Kind() == ast.KindLink, parent.Kind() == ast.KindImage:
			return NoRoom
		case parent.Kind() == ast.KindHeading, parent.Type() == ast.TypeInline:
			room = ForWords
		}
	}
	return room
}

// liftOut moves an embed from its paragraph to between that paragraph's halves.
func liftOut(node *embedNode, source []byte) {
	before, ok := node.Parent().(*ast.Paragraph)
	if !ok {
		return
	}
	parent, after := before.Parent(), ast.NewParagraph()
	for node.NextSibling() != nil {
		after.AppendChild(after, node.NextSibling())
	}
	parent.InsertAfter(parent, before, after)
	parent.InsertAfter(parent, before, node)
	for _, half := range []*ast.Paragraph{before, after} {
		if isBlank(half, source) {
			parent.RemoveChild(parent, half)
		}
	}
}

func isBlank(paragraph *ast.Paragraph, source []byte) bool {
	for child := paragraph.FirstChild(); child != nil; child = child.NextSibling() {
		if raw, ok := child.(*verbatim); ok && strings.TrimSpace(raw.html) == "" {
			continue
		}
		if words, ok := child.(*ast.Text); !ok || !util.IsBlank(words.Value(source)) {
			return false
		}
	}
	return true
}
