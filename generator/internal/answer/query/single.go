package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Single answers a query whose filters leave one measurement, or choose one with keep=.
func (d *Data) Single(q Query) (*Place, error) {
	if len(q.Rows)+len(q.Columns)+len(q.Lines)+len(q.Show) > 0 || q.X != "" || q.Form != "" || q.Relative != "" || len(q.Metrics) > 1 {
		return nil, errors.New("a value takes only filters, one metric= and keep=")
	}
	t, err := d.arrange(q, nil, nil)
	if err != nil {
		return nil, err
	}
	if len(t.Rows) == 1 {
		return t.Rows[0].Places[0], nil
	}
	differing := slices.DeleteFunc(d.AllDimensions(), func(dim *Dimension) bool {
		return !slices.ContainsFunc(t.Rows, func(row *Row) bool { return dim.At(row.Places[0].from) != dim.At(t.Rows[0].Places[0].from) })
	})
	return nil, fmt.Errorf("%d measurements fit, and a value needs one; add a filter by %s", len(t.Rows), strings.Join(NamesOf(differing), ", "))
}
