package query

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// A Table is the answer to a query.
type Table struct {
	Query
	// Panel tells a table from the others of an overview.
	Panel   string
	Rows    []*Row
	Columns []*Column
	// RowAxis and ColumnAxis are the dimensions that the query names, and Split
	// those by which some rows had to be split as well.
	RowAxis, ColumnAxis, Split []*Dimension
	// Facts are the dimensions of [Query.Show].
	Facts []*Dimension
	// Kinds are those of the chosen cells, as places in [Data.Kinds].
	Kinds []int32
	// Shared says what all cells have in common: "Decode · 1 request".
	Shared string
	// Alike holds the model, the hardware and what was filtered by, where all runs have the same.
	Alike Head
	// Differences are those among the shown runs that are on no axis.
	Differences []Difference
	// Threshold is that of the [Data].
	Threshold float64
	// CommonRows counts the ranked rows that every column has.
	CommonRows int
	// AllRows and AllColumns are the counts before [Query.MostRows] and MostColumns.
	AllRows, AllColumns int
}

// A Head is the values that place a row or a column.
type Head []Coordinate

// A Coordinate is a value of a dimension.
type Coordinate struct {
	*Dimension
	Index int32
}

// Value returns the value itself.
func (c Coordinate) Value() Value { return c.Values[c.Index] }

// Said returns the value as it is said among others, in parts.
func (c Coordinate) Said() setup.Label {
	if c.Parts != nil {
		return c.Parts[c.Index]
	}
	return setup.Label{c.Value().Said}
}

func (h Head) compare(other Head) int {
	return slices.CompareFunc(h, other, func(a, b Coordinate) int { return cmp.Compare(a.Index, b.Index) })
}

// A Row has a place for every column. An empty place is nil.
type Row struct {
	// Head has the values of the axis, then of any dimensions that split it.
	Head   Head
	Places []*Place
	// Leader is the column of the best figure, or -1 in a row that is not ranked.
	Leader int
}

// A Column sums up its places.
type Column struct {
	Head Head
	// Wins counts the rows in which it is best or ties.
	Wins int
	// OfBest is the geometric mean of its figures against the best of their
	// rows, from 0 to 1, over the rows that all columns have.
	OfBest run.Number
	// Base is set for a column that others are measured against.
	Base bool
}

// A Place is one measurement in a table.
type Place struct {
	Run *run.Run
	// Cell is nil where a run has none, and a failed attempt instead.
	Cell *run.Measurement
	// Open says what [Table.Shared] does not about a cell that was chosen from several.
	Open string
	// Who tells a run that was chosen from several from the others.
	Who    string
	Metric *metric.Metric // the first, unless they are on an axis
	Value  run.Number
	// Among counts the measurements that this one was chosen from.
	Among int
	// Best is set for the best of a row and for those that tie with it.
	Best bool
	// TooNoisy is set for one that is far from the best, yet within noise of it.
	TooNoisy bool
	// Change is against the relative column, in percent.
	Change run.Number

	from Reading
}

// Status returns that of the cell, or an error for a failed attempt.
func (p *Place) Status() run.Status {
	if p.Cell == nil {
		return run.Error
	}
	return p.Cell.Status
}

// Reason says why the place has no valid figure, if that is known.
func (p *Place) Reason() string {
	if p.Cell == nil {
		return p.Run.FailedAttempts[0].Reason
	}
	return p.Cell.Reason
}

// Trusted reports whether a rank or a change may rest on a place, which may be nil.
func (p *Place) Trusted() bool { return p != nil && p.Status() == run.Valid && p.Value.Known() }

// Sample returns a trusted place's figure with its noise.
func (p *Place) Sample() metric.Sample {
	return metric.Sample{Value: p.Value.Or(0), Noise: p.Metric.Noise(p.Run, p.Cell)}
}

// Heading returns the table's title, with its panel.
func (t *Table) Heading() string { return units.Join(" · ", t.Title, t.Panel) }

// Metric returns the metric that places are ranked by.
func (q Query) Metric() metric.Metric {
	if len(q.Metrics) == 0 {
		return metric.Total
	}
	return q.Metrics[0]
}

// Table answers a query. Without rows, there is one for each cell.
func (d *Data) Table(q Query) (*Table, error) {
	if q.X != "" || len(q.Lines) > 0 || q.Form != "" {
		return nil, errors.New("form=, x= and lines= are for a plot; a table takes rows= and columns=")
	}
	q, err := d.Resolve(q)
	if err != nil {
		return nil, err
	}
	if len(q.Rows) == 0 && q.OnlyScores() && (len(q.Columns) == 0 || q.MetricsAcross() && len(q.Columns) == 1) {
		q.Rows = []string{"run"}
	}
	if len(q.Rows) == 0 && !slices.Contains(q.Columns, Cell) {
		q.Rows = []string{Cell}
	}
	return d.arrange(q, q.Rows, q.Columns)
}

func (d *Data) arrange(q Query, rows, columns []string) (*Table, error) {
	q, err := d.Resolve(q)
	if err != nil {
		return nil, err
	}
	chosen, err := d.choose(q, d.scoresOnce(q, slices.Concat(rows, columns)))
	if err != nil {
		return nil, err
	}
	l, err := d.newLayout(q, chosen, rows, columns)
	if err != nil {
		return nil, err
	}
	if err := l.place(); err != nil {
		return nil, err
	}
	l.fillFailures()
	l.rank()
	if err := l.sortRows(); err != nil {
		return nil, err
	}
	l.trim()
	l.sumUp()
	l.noteDifferences()
	return l.Table, l.relate()
}

// maxPlaces bounds rows times columns, which can grow as the square of the
// number of runs. query-layout.js has the same limit.
const maxPlaces = 500_000

// checkSize refuses an answer past [maxPlaces]. A single column grows only with
// the measurements, and an overview is trimmed.
func (q Query) checkSize(rows, columns int) error {
	if columns <= 1 || q.MostRows > 0 || rows <= maxPlaces/columns {
		return nil
	}
	shape, cure := "%s rows by %s columns", "move a dimension from columns= to rows="
	if q.X != "" {
		shape, cure = "%s lines by %s values of x", "choose an x= or lines= with fewer values"
	}
	return fmt.Errorf("%s are more than the limit of %s places; add a filter, or %s",
		fmt.Sprintf(shape, units.Int(rows), units.Int(columns)), units.Int(maxPlaces), cure)
}

// These stand for the dimensions that each query makes for itself.
var anyCell, anyMetric = &Dimension{Name: Cell, OfCells: true}, &Dimension{Name: MetricAxis, OfCells: true}

// Axis returns the dimensions of some names. [Cell] and [MetricAxis] have no values yet.
func (d *Data) Axis(names []string) (axis []*Dimension, err error) {
	for _, name := range names {
		dim := map[string]*Dimension{Cell: anyCell, MetricAxis: anyMetric}[name]
		if dim == nil {
			if dim, err = d.Dimension(name); err != nil {
				return nil, err
			}
		}
		if slices.Contains(axis, dim) {
			return nil, fmt.Errorf("%s is on an axis twice; name it once", dim.Name)
		}
		axis = append(axis, dim)
	}
	return axis, nil
}
