package report

import (
	"bytes"
	"encoding/json"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/words"
)

func writeJSON(buf *bytes.Buffer, doc any) error {
	encoder := json.NewEncoder(buf)
	encoder.SetIndent("", "  ")
	return encoder.Encode(doc)
}

// mapped converts each item. The result is never nil, so JSON shows [] for none.
func mapped[T, U any](items []T, convert func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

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
	summaries := summariesJSON(mapped(c.Phases, func(p compare.PhaseChange) compare.Summary { return p.Summary }))
	return &comparisonJSON{c.A.ID, c.B.ID, summaries, c.Gained, c.Lost, c.Regression, listed(words.ComparisonWarnings(c))}
}
