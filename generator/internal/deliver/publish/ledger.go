package publish

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// LedgerName is the file, at the root of a published site, that holds its [Ledger].
const LedgerName = ".benchsite-figures"

// A Ledger says how much each result file gave to a site, so that the next
// publish can tell figures that were removed from figures that became unreadable.
// It knows a file only by a hash of its name.
type Ledger map[uint64]Tally

// A Tally counts the figures that a file gave, and all the numbers that it has.
type Tally struct{ Figures, Numbers int }

// LedgerKey returns the key of a file.
func LedgerKey(name string) uint64 { return xxhash.Sum64String(name) }

// Loses reports whether a file has lost figures, short of their removal from it.
func (now Tally) Loses(before Tally) bool {
	fewer := before.Figures - now.Figures
	return fewer > 0 && (now.Figures == 0 || before.Numbers-now.Numbers < fewer)
}

// ParseLedger passes over the lines that it cannot read.
func ParseLedger(data []byte) Ledger {
	ledger := Ledger{}
	for line := range strings.Lines(string(data)) {
		var key uint64
		var t Tally
		if _, err := fmt.Sscanf(line, "%x %d %d", &key, &t.Figures, &t.Numbers); err == nil {
			ledger[key] = t
		}
	}
	return ledger
}

// Encode writes a file a line, which keeps a branch's diffs small.
func (l Ledger) Encode(buf *bytes.Buffer) error {
	for _, key := range slices.Sorted(maps.Keys(l)) {
		fmt.Fprintf(buf, "%016x %d %d\n", key, l[key].Figures, l[key].Numbers)
	}
	return nil
}
