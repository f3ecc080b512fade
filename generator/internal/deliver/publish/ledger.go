package publish

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/units"
)

// LedgerName is the file, at the root of a published site, that holds its [Ledger].
const LedgerName = ".benchsite-figures"

// A Ledger says how much each result file gave to a site, so that the next
// publish can tell figures that were removed from figures that became unreadable.
// It knows a file only by a hash of its name.
type Ledger map[uint64]Tally

// A Tally counts the figures that a file gave, and all the numbers that it has.
type Tally struct{ Figures, Numbers int }

// NewLedger tallies the files that give a site its figures.
func NewLedger(cat *catalog.Catalog) (Ledger, error) {
	ledger := Ledger{}
	for _, file := range cat.FilesThatAre(catalog.Read) {
		data, err := os.ReadFile(file.Path)
		if err != nil {
			return nil, diag.Unreadable(file.Path, err)
		}
		key := xxhash.Sum64String(file.PublicName) // Masking may give two files one name.
		ledger[key] = Tally{ledger[key].Figures + file.Figures, ledger[key].Numbers + pasted.CountNumbers(data)}
	}
	return ledger, nil
}

// Losses names each file that is still there, and not left out by its owner, yet
// no longer gives figures that are published. A full disk, a checkout without
// Git LFS or a damaged header does that without any error.
func (l Ledger) Losses(cat *catalog.Catalog, published Ledger) []*diag.Problem {
	var losses []*diag.Problem
	for _, file := range cat.FilesThatAre(catalog.Read, catalog.NoResult, catalog.Unread) {
		key := xxhash.Sum64String(file.PublicName)
		before, now := published[key], l[key]
		fewer := before.Figures - now.Figures
		if fewer <= 0 || now.Figures > 0 && before.Numbers-now.Numbers >= fewer { // or they were taken out of it
			continue
		}
		fate := "is " + file.What
		if file.Fate == catalog.Read {
			fate = "gives " + units.Int(now.Figures)
		}
		what := fmt.Sprintf("this gave %s to the published site, and now %s", units.Count(before.Figures, "figure"), fate)
		losses = append(losses, &diag.Problem{File: file.Path, What: what, Cure: cmp.Or(file.Cure, "restore the file")})
	}
	return losses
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
