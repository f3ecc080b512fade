package markup

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

// fitHeadings shifts the headings to the level that the page has free, and
// gives each an id and a link to itself.
func (d *Document) fitHeadings(options Options) {
	headings := descendants[*ast.Heading](d.root)
	if len(headings) == 0 {
		return
	}
	top := slices.MinFunc(headings, func(a, b *ast.Heading) int { return a.Level - b.Level }).Level
	taken := map[string]bool{"": true}
	for _, id := range options.ReservedIDs {
		taken[id] = true
	}
	for _, heading := range headings {
		heading.Level = min(6, heading.Level-top+max(1, options.TopHeading))
		title := d.plainText(heading)
		id := anchor(title)
		for n := 1; taken[id]; n++ {
			id = anchor(title) + "-" + strconv.Itoa(n)
		}
		taken[id] = true
		heading.SetAttributeString("id", []byte(id))
		heading.AppendChild(heading, &verbatim{
			html: `<a class="anchor" href="#` + id + `" aria-label="Link to ` + html.EscapeString(title) + `"></a>`,
		})
	}
}

// anchor makes an id as GitHub does, so that links written there keep working.
func anchor(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r), r == '-', r == '_':
			return unicode.ToLower(r)
		case r == ' ':
			return '-'
		}
		return -1
	}, title)
}

// wrapTables puts each table in a box that scrolls, so that the page need not.
func wrapTables(root ast.Node) {
	for _, table := range descendants[*extast.Table](root) {
		parent := table.Parent()
		parent.InsertBefore(parent, table, &verbatim{html: `<div class="scroll written" role="group" tabindex="0" aria-label="Table">`})
		parent.InsertAfter(parent, table, &verbatim{html: `</div>`})
	}
}
