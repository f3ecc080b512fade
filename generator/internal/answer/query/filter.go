package query

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/ids"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// ErrNothing means that the filters, each of which is right, leave no measurement.
var ErrNothing = errors.New("no measurement fits")

// A selection is what a query's filters leave.
type selection struct {
	// runs pass the filters of runs, whether or not any of their cells is selected.
	runs     []int32
	readings []Reading
	limits   []limit
}

// choose applies filters. A cell that has figures, and not this metric, is left out.
func (d *Data) choose(q Query, scoresOnce bool) (selection, error) {
	var s selection
	droppedRuns, droppedKinds := make([]bool, len(d.Runs)), make([]bool, len(d.Kinds))
	for _, f := range q.Filters {
		if m, ok := d.metricNamed(f.Dimension); ok {
			l, err := newLimit(m.In(d.Currency), f)
			if err != nil {
				return s, err
			}
			s.limits = append(s.limits, l)
			continue
		}
		if err := d.drop(f, droppedRuns, droppedKinds); err != nil {
			return selection{}, err
		}
	}
	room := 0
	for i, dropped := range droppedRuns {
		if !dropped && !slices.ContainsFunc(s.limits, func(l limit) bool { return l.IsScore && !l.passes(d.Runs[i], metric.WholeRun) }) {
			s.runs = append(s.runs, int32(i))
			room += lists.Count(d.KindOf[i], func(kind int32) bool { return !droppedKinds[kind] })
		}
	}
	cells := make([]Reading, 0, room)
	for _, i := range s.runs {
		r := d.Runs[i]
		for j, kind := range d.KindOf[i] {
			cell := &r.Measurements[j]
			if !droppedKinds[kind] && !slices.ContainsFunc(s.limits, func(l limit) bool { return !l.IsScore && !l.passes(r, cell) }) {
				cells = append(cells, Reading{Run: i, Kind: kind, Cell: cell})
			}
		}
	}
	var lacking int
	s.readings, lacking = d.read(cells, q.placed(), scoresOnce)
	switch {
	case lacking > 0 && !slices.ContainsFunc(s.readings, Reading.HasNumbers):
		return s, fmt.Errorf("%w: none of the chosen cells has %s; choose another metric", ErrNothing, q.Metric().Name)
	case len(s.readings) == 0:
		return s, fmt.Errorf("%w all of %s; drop one of them", ErrNothing, strings.Join(Query{Filters: q.Filters}.Words(), " "))
	}
	return s, nil
}

// drop marks the runs, or the kinds of cell, that a filter on a dimension leaves out.
func (d *Data) drop(f Filter, droppedRuns, droppedKinds []bool) error {
	dim, err := d.Dimension(f.Dimension)
	if f.Dimension == Cell {
		err = errors.New("cell is no filter; filter by phase, context, depth, output, load or workload")
	}
	if err != nil {
		return err
	}
	match := dim.Match
	if dim.Name == "run" {
		match = d.matchRuns
	}
	matches, err := match(f.Values)
	if err != nil {
		return err
	}
	dropped := droppedRuns
	if dim.OfCells {
		dropped = droppedKinds
	}
	for i, value := range dim.Of {
		dropped[i] = dropped[i] || matches[value] == f.Not
	}
	return nil
}

// matchRuns is [Dimension.Match] for run=. An id means what it does in a
// command, and only another text is taken as a label or a pattern.
func (d *Data) matchRuns(text string) ([]bool, error) {
	dim, index := d.Named("run"), ids.Index{Runs: d.Runs, Addresses: d.Addresses}
	if strings.Contains(text, ",") && slices.ContainsFunc(dim.Values, func(v Value) bool { return v.Label == text }) {
		return dim.Match(text)
	}
	matches := make([]bool, len(dim.Values))
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		ways := dim.readingsOf(item)
		if !strings.ContainsAny(item, "*?") {
			r, err := index.Find(item)
			if err != nil {
				return nil, err
			}
			if r != nil {
				ways = []func(Value) bool{func(v Value) bool { return v.Key == r.ID }}
			}
		}
		if !slices.ContainsFunc(ways, func(fits func(Value) bool) bool { return dim.mark(matches, fits) }) {
			return nil, unknown(dim.Name, item, dim.Keys())
		}
	}
	return matches, nil
}

// FilterLike returns the filter that keeps the runs which agree with one of them in a dimension of [setup.Dimensions].
func (d *Data) FilterLike(name string, r *run.Run) Filter {
	dim := d.Named(name)
	return Filter{Dimension: name, Values: dim.Values[dim.Of[slices.Index(d.Runs, r)]].Key}
}

// HasNumbers reports whether the cell has figures, valid or suspect.
func (r Reading) HasNumbers() bool { return r.Cell.Status.HasNumbers() }

// Match says which of the dimension's values a filter's text names. A name
// that fits none is an error, as it is more likely a slip than a wish for nothing.
func (dim *Dimension) Match(text string) ([]bool, error) {
	matches := make([]bool, len(dim.Values))
	exact := dim.spelled(text) // A value may itself have commas.
	for _, i := range exact {
		matches[i] = true
	}
	if len(exact) > 0 && dim.Name != "tag" {
		return matches, nil
	}
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if !slices.ContainsFunc(dim.readingsOf(item), func(fits func(Value) bool) bool { return dim.mark(matches, fits) }) {
			return nil, unknown(dim.Name, item, dim.Keys())
		}
	}
	return matches, nil
}

// spelled returns the places of the values that have exactly this key or label.
// Every model's page asks for its own, so a search would grow as their square.
func (dim *Dimension) spelled(text string) []int {
	dim.indexed.Do(func() {
		dim.spellings = map[string][]int{}
		for i, v := range dim.Values {
			for _, name := range lists.AppendNew(dim.names(v), v.Label) {
				dim.spellings[name] = append(dim.spellings[name], i)
			}
		}
	})
	return dim.spellings[text]
}

// Keys returns the known values as a filter spells them.
func (dim *Dimension) Keys() []string {
	var keys []string
	seen := map[string]bool{"": true}
	for _, v := range dim.Values {
		for _, key := range dim.names(v) {
			if !seen[key] {
				keys, seen[key] = append(keys, key), true
			}
		}
	}
	return keys
}

// names returns what a value answers to: a run has several tags.
func (dim *Dimension) names(v Value) []string {
	if dim.Name == "tag" {
		return strings.Split(v.Key, ", ")
	}
	return append([]string{v.Key}, dim.Aliases[v.Key]...)
}

// mark notes the values that fit, and reports whether any does.
func (dim *Dimension) mark(matches []bool, fits func(Value) bool) (found bool) {
	for i, v := range dim.Values {
		for _, v.Key = range dim.names(v) {
			if fits(v) {
				matches[i], found = true, true
			}
		}
	}
	return found
}

// readingsOf lists the ways to take one item of a filter, the strictest first.
// The first that fits any value counts.
func (dim *Dimension) readingsOf(item string) []func(Value) bool {
	spelled := func(normal func(string) string) func(Value) bool {
		want := normal(item)
		return func(v Value) bool { return want != "" && (normal(v.Key) == want || normal(v.Label) == want) }
	}
	ways := []func(Value) bool{func(v Value) bool { return v.Key == item }, spelled(strings.ToLower)}
	if low, high, isRange := strings.Cut(item, ".."); isRange && dim.Ordered {
		return append(ways, func(v Value) bool {
			return v.Known() && (low == "" || dim.beyond(v, low, 1)) && (high == "" || dim.beyond(v, high, -1))
		})
	}
	if strings.ContainsAny(item, "*?") {
		pattern := regexp.MustCompile("(?is)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".", "-", "[-_ ]", "_", "[-_ ]", " ", "[-_ ]").Replace(regexp.QuoteMeta(strings.ToValidUTF8(item, ""))) + "$")
		return append(ways, func(v Value) bool { return v.Known() && (pattern.MatchString(v.Key) || pattern.MatchString(v.Label)) })
	}
	if n, ok := amount(item); ok {
		ways = append(ways, func(v Value) bool { return v.Number == run.Of(n) })
		if dim.OfCells && dim.Name != "load" {
			ways = append(ways, func(v Value) bool { return v.Number.Known() && run.SameLength(int(v.Number.Or(0)), int(n), false) })
		}
		if dim.Ordered {
			return ways
		}
	}
	return append(ways, spelled(func(text string) string { return setup.Key(dim.Name, text) }), spelled(letters))
}

// beyond reports whether a value is at a bound or on one side of it: above for 1, below for -1.
func (dim *Dimension) beyond(v Value, bound string, side float64) bool {
	if have, ok := v.Number.Get(); ok || dim.OfCells {
		n, isAmount := amount(bound)
		return ok && isAmount && side*(have-n) >= 0
	}
	// The month 2026-01 holds its days, and the version 0.10 its patches.
	holds := dim.Name == "date" && strings.HasPrefix(v.Key, bound) || strings.HasPrefix(strings.TrimPrefix(v.Key, "v"), strings.TrimPrefix(bound, "v")+".")
	return side*float64(dim.setup.Compare(v.Key, bound)) >= 0 || side < 0 && holds
}

// amount reads "0.5", "32k" or "2/s".
func amount(text string) (float64, bool) {
	if n, err := strconv.ParseFloat(strings.TrimSuffix(text, RateSuffix), 64); err == nil {
		return n, run.Of(n).Known()
	}
	n, err := units.ParseTokens(text)
	return float64(n), err == nil
}

// letters returns a name's letters and digits, in lower case.
func letters(name string) string { return strings.Join(setup.Words(name), "") }

// Readings returns the cells that a query's filters leave, in the order of their runs.
func (d *Data) Readings(q Query) ([]Reading, error) {
	q, err := d.Resolve(q)
	if err != nil {
		return nil, err
	}
	chosen, err := d.choose(q, false)
	return chosen.readings, err
}

// Filters returns those that keep the cells of this kind.
func (k Kind) Filters() (filters []Filter) {
	for _, c := range cellDimensions {
		if v, _ := c.of(k); v.Known() && (c.name != "depth" || k.CachedTokens > 0) && (c.name != "workload" || k.Stated) {
			filters = append(filters, Filter{Dimension: c.name, Values: v.Key})
		}
	}
	return filters
}
