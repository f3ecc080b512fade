package report

import (
	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/base/lists"
)

// listed is never nil, so that JSON shows [] for none.
func listed[T any](items []T) []T { return append([]T{}, items...) }

// comparisonJSON is a contract with scripts: fields may be added, never changed.
type comparisonJSON struct {
	A          string        `json:"a"`
	B          string        `json:"b"`
	Summaries  []summaryJSON `json:"summaries"`
	Gained     int           `json:"gained"`
	Lost       int           `json:"lost"`
	Regression bool          `json:"regression"`
	Warnings   []string      `json:"warnings"`
}

func newComparisonJSON(c *compare.Comparison) *comparisonJSON {
	if c == nil {
		return nil
	}
	summaries := lists.Mapped(c.Phases, func(p compare.PhaseChange) summaryJSON { return summaryJSON(p.Summary) })
	return &comparisonJSON{c.A.ID, c.B.ID, summaries, c.Gained, c.Lost, c.Regression, listed(words.ComparisonWarnings(c))}
}
