package run

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// A Key identifies a cell within a run and matches it between runs. Its load is
// a Concurrency or a RequestRate; with neither, requests were sent without limit.
type Key struct {
	Phase Phase `json:"phase"`
	// Context is the prompt length in tokens, cached ones included.
	Context      int     `json:"context"`
	Concurrency  int     `json:"concurrency,omitempty"`
	RequestRate  float64 `json:"request_rate,omitempty"`
	OutputLength int     `json:"output_length,omitempty"` // end to end only
	CachedTokens int     `json:"cached_tokens,omitempty"`
}

// Compare orders keys by phase, then row, then load.
func (k Key) Compare(other Key) int {
	if k.Phase != other.Phase {
		return cmp.Compare(slices.Index(Phases, k.Phase), slices.Index(Phases, other.Phase))
	}
	if k.Context != other.Context {
		return cmp.Compare(k.Context, other.Context)
	}
	return cmp.Or(
		cmp.Compare(k.CachedTokens, other.CachedTokens),
		cmp.Compare(k.OutputLength, other.OutputLength),
		cmp.Compare(k.RequestRate, other.RequestRate),
		cmp.Compare(k.Concurrency, other.Concurrency),
	)
}

// Sort puts cells in the order that a run keeps them: by key, tool and test.
func Sort(cells []Measurement) {
	sort.Stable(inOrder(cells))
}

// Order compares two cells as [Sort] does. It is 0 for two in the same place.
func Order(a, b *Measurement) int {
	if a.Key != b.Key {
		return a.Compare(b.Key)
	}
	return cmp.Or(strings.Compare(a.Tool, b.Tool), a.Order(b.Test))
}

// inOrder compares cells where they lie; package slices would copy both each time.
type inOrder []Measurement

func (cells inOrder) Len() int           { return len(cells) }
func (cells inOrder) Less(i, j int) bool { return Order(&cells[i], &cells[j]) < 0 }
func (cells inOrder) Swap(i, j int)      { cells[i], cells[j] = cells[j], cells[i] }

// A Slot is the place of a cell in a run. Two cells in one slot are repeats, or collide.
type Slot struct {
	Key
	Test Test
	Tool string
}

// Slot returns the cell's place in its run.
func (m *Measurement) Slot() Slot { return Slot{m.Key, m.Test, m.Tool} }
