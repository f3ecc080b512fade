package comparison

import (
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// An Item is a comparison of two runs as an item of a list.
type Item struct {
	Title, Headline, Detail string
	A, B                    table.Cell // Text and Href
	Diff                    string
}

// NewItem lays out a comparison under the given words.
func NewItem(c *Comparison, title, headline, detail string, links panel.Links) Item {
	nameA, nameB := diff.PairNames(c.A, c.B)
	return Item{
		Title: title, Headline: phrase.Capitalized(headline), Detail: detail, Diff: links.Diff(c.A, c.B),
		A: table.Cell{Text: nameA, Href: links.Run(c.A)}, B: table.Cell{Text: nameB, Href: links.Run(c.B)},
	}
}
