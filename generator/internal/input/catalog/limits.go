package catalog

import (
	"fmt"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// The readers hold each record to these limits. They hold for merged runs too,
// as a page draws every row against every load.
const (
	maxCells = 10_000
	maxAxis  = 1_000
)

// oversized reports whether a run is too large for a page, and says so if it is.
func (l *loader) oversized(d *grouping.Draft) bool {
	cells := d.Run.Measurements
	if len(d.Parts) == 1 || len(cells) <= maxAxis {
		return false
	}
	rows, loads := map[run.Key]bool{}, map[run.Key]bool{}
	for i := range cells {
		m := &cells[i]
		rows[run.Key{Context: m.Context, CachedTokens: m.CachedTokens, OutputLength: m.OutputLength}] = true
		loads[run.Key{Concurrency: m.Concurrency, RequestRate: m.RequestRate}] = true
	}
	if len(cells) <= maxCells && len(rows) <= maxAxis && len(loads) <= maxAxis {
		return false
	}
	l.report(&diag.Problem{
		File: d.Parts[0].Source.Path,
		What: fmt.Sprintf("the run of this file has more than %s rows or loads, or more than %s cells", units.Int(maxAxis), units.Int(maxCells)),
		Cure: "split its files over several folders",
	})
	return true
}
