package comparison

import (
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/render/document"
)

// JSON is a contract with scripts: fields may be added, never changed.
type JSON struct {
	A          string         `json:"a"`
	B          string         `json:"b"`
	Summaries  []diff.Summary `json:"summaries"`
	Gained     int            `json:"gained"`
	Lost       int            `json:"lost"`
	Regression bool           `json:"regression"`
	Warnings   []string       `json:"warnings"`
}

// NewJSON returns nil for no comparison.
func NewJSON(c *Comparison) *JSON {
	if c == nil {
		return nil
	}
	summaries := lists.Mapped(c.Phases, func(p PhaseChange) diff.Summary { return p.Summary })
	return &JSON{c.A.ID, c.B.ID, summaries, c.Gained, c.Lost, c.Regression, document.List(Warnings(c))}
}
