package readme

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"benchsite/generator/internal/base/diag"
)

// A Block is what lies between "<!-- benchsite KIND WORDS -->" and "<!-- /benchsite -->".
type Block struct {
	Kind, Words string
	Line        int // of the opening mark

	start, end int // of what lies between the marks
	from, to   int // with the marks
	// margin is what stands before the opening mark on its line: the indent of a list, or a quote's signs.
	margin string
}

// Inline is the kind of block that may stand in a sentence.
const Inline = "value"

// Blocks returns a file's blocks in order. Marks that are shown as code are only examples.
// Marks that may not belong together are an error, as the text between them would be lost.
func Blocks(source []byte) ([]Block, error) {
	fault := func(offset int, what, cure string) error {
		line, col := diag.Position(source, offset)
		return &diag.Problem{Line: line, Col: col, What: what, Cure: cure}
	}
	var blocks []Block
	opened := -1
	code := codeBytes(source)
	if at := misspeltMark(source, code); at >= 0 {
		return nil, fault(at, "this mark is misspelt", "write <!-- benchsite KIND WORDS --> or <!-- /benchsite -->, in lower case")
	}
	for _, at := range mark.FindAllSubmatchIndex(source, -1) {
		part := func(n int) string { return string(source[max(at[2*n], 0):max(at[2*n+1], 0)]) }
		switch closing := part(1) != ""; {
		case code[at[0]]:
		case closing && opened < 0:
			return nil, fault(at[0], "this mark closes no block", "remove it, or put <!-- benchsite table WORDS --> before it")
		case closing:
			b := &blocks[len(blocks)-1]
			b.end, b.to, opened = at[0], at[1], -1
			if prose := b.prose(source); prose >= 0 {
				return nil, fault(prose, fmt.Sprintf("this text is inside the block of line %d, and would be lost", b.Line),
					"close that block before it with <!-- /benchsite -->, or remove the text")
			}
		case opened >= 0:
			return nil, fault(opened, "this block is not closed before the next", "add <!-- /benchsite --> after it")
		default:
			b := Block{Kind: part(2), Words: part(3), from: at[0], start: at[1]}
			b.Line, _ = diag.Position(source, at[0])
			b.margin = strings.TrimPrefix(string(source[bytes.LastIndexByte(source[:at[0]], '\n')+1:at[0]]), "\ufeff")
			if b.Kind != Inline && strings.Trim(b.margin, " \t>") != "" {
				return nil, fault(at[0], "this block begins in the middle of a line", "move its mark to a line of its own")
			}
			blocks, opened = append(blocks, b), at[0]
		}
	}
	if opened >= 0 {
		return nil, fault(opened, "this block is never closed", "add <!-- /benchsite --> after it")
	}
	return blocks, nil
}

// codeBytes says of each byte whether it is in a code block or a code span.
func codeBytes(source []byte) []bool {
	code := make([]bool, len(source))
	set := func(s text.Segment) {
		for i := s.Start; i < s.Stop; i++ {
			code[i] = true
		}
	}
	// The walk fails only if this function does.
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		if node.Kind() == ast.KindFencedCodeBlock || node.Kind() == ast.KindCodeBlock {
			for i := range node.Lines().Len() {
				set(node.Lines().At(i))
			}
		} else if words, ok := node.(*ast.Text); ok && node.Parent().Kind() == ast.KindCodeSpan {
			set(words.Segment)
		}
		return ast.WalkContinue, nil
	})
	return code
}

// Stale reports whether the block holds anything else than some Markdown.
func (b Block) Stale(source []byte, markdown string) bool {
	return string(source[b.start:b.end]) != b.content(source, markdown)
}

// content sets Markdown between the block's marks, with the line end and the margin of the first.
func (b Block) content(source []byte, markdown string) string {
	if b.Kind == Inline {
		return markdown
	}
	newline := "\n"
	end := bytes.IndexByte(source[b.start:], '\n') + b.start
	if end < b.start { // The file's last line has no end.
		end = bytes.IndexByte(source, '\n')
	}
	if end > 0 && source[end-1] == '\r' {
		newline = "\r\n"
	}
	var out strings.Builder
	for line := range strings.SplitSeq("\n"+strings.TrimSpace(markdown)+"\n", "\n") {
		out.WriteString(newline + strings.TrimRight(b.margin+line, " \t"))
	}
	return out.String() + newline + b.margin
}

// Rewrite returns the file with each of its blocks holding the Markdown of the same index.
func Rewrite(source []byte, blocks []Block, markdown []string) []byte {
	var out []byte
	from := 0
	for i, b := range blocks {
		out = append(append(out, source[from:b.start]...), b.content(source, markdown[i])...)
		from = b.end
	}
	return append(out, source[from:]...)
}

// WithEmbeds returns the file with an embed in the place of each block, so that
// a page answers it afresh. The lines after a table or a plot keep their numbers.
func WithEmbeds(source []byte) ([]byte, error) {
	blocks, err := Blocks(source)
	var out []byte
	done := 0
	for _, b := range blocks {
		out = fmt.Appendf(out, "%s{{< %s %s >}}", source[done:b.from], b.Kind, b.Words)
		if done = b.to; b.Kind != Inline {
			out = append(out, strings.Repeat("\n"+b.margin, bytes.Count(source[b.start:b.end], []byte("\n")))...)
		}
	}
	return append(out, source[done:]...), err
}
