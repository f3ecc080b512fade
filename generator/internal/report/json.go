package report

import (
	"bytes"
	"encoding/json"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/setup"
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

func newComparisonJSON(c compare.Comparison) comparisonJSON {
	return comparisonJSON{c.A.ID, c.B.ID, summariesJSON(c.Summaries), c.Gained, c.Lost, c.Regression, listed(c.Warnings)}
}

// newChangeJSON spells a change as a diff does, with null for "not set".
func newChangeJSON(c compare.SettingChange) settingJSON {
	return newSettingJSON(setup.Pair{Name: c.Name, A: c.From, B: c.To, InA: c.From != "", InB: c.To != ""})
}
