package query

import (
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/units"
)

// A Query is a question about many runs. The zero Query asks for the overview.
type Query struct {
	Rows, Columns []string // dimensions
	// X and Lines are a plot's: a dimension or a metric, and dimensions.
	X     string
	Lines []string
	// Form is a plot's too. Without one, it takes the form that fits.
	Form Form
	// Metrics is the total when empty. One that is not built in has only its name until it meets a [Data].
	Metrics []metric.Metric
	// Show names the dimensions that stand beside each row.
	Show []string
	// Relative holds values of the columns' dimensions.
	Relative string
	Keep     Keep
	Sort     string
	Title    string
	Filters  []Filter

	// MostRows and MostColumns, above 0, keep a page that nobody asked for small.
	MostRows, MostColumns int
}

// A Keep chooses among the measurements that fall on one place. With none, their row is split.
type Keep string

// The ways to choose.
const (
	KeepBest   Keep = "best"
	KeepLatest Keep = "latest"
)

// A Filter keeps the measurements that have one of some values, or none of them.
type Filter struct {
	Dimension string
	Values    string // with commas; each a name, a pattern or a range
	Not       bool
}

// Keywords are the words of a query that are no filter.
var Keywords = []string{"rows", "columns", "x", "lines", "metric", "relative", "keep", "sort", "title", "show", "form"}

// Parse reads words such as "rows=model" and "backend!=vulkan*".
func Parse(words []string) (Query, error) {
	var q Query
	var seen []string
	for _, word := range words {
		name, value, ok := strings.Cut(word, "=")
		name, not := strings.CutSuffix(strings.TrimSpace(name), "!")
		switch {
		case !ok || name == "":
			return q, fmt.Errorf(`%q is not of the form NAME=VALUE; quote a value that has spaces, as in gpu="RTX 3090"`, word)
		case !slices.Contains(Keywords, name):
			q.Filters = append(q.Filters, Filter{name, strings.TrimSpace(value), not})
			continue
		case not:
			return q, fmt.Errorf("%s is no filter; write %[1]s=%s", name, value)
		case slices.Contains(seen, name):
			return q, fmt.Errorf("%s= is given twice; give it once, with commas between several values", name)
		}
		seen = append(seen, name)
		if err := q.set(name, strings.TrimSpace(value)); err != nil {
			return q, err
		}
	}
	return q, nil
}

func (q *Query) set(keyword, value string) error {
	switch keyword {
	case "rows":
		q.Rows = list(value)
	case "columns":
		q.Columns = list(value)
	case "lines":
		q.Lines = list(value)
	case "show":
		q.Show = list(value)
	case "x":
		q.X = value
	case "relative":
		q.Relative = value
	case "sort":
		q.Sort = value
	case "title":
		q.Title = value
	case "keep":
		if q.Keep = Keep(value); q.Keep != KeepBest && q.Keep != KeepLatest {
			return fmt.Errorf("keep=%s is not known; write keep=best or keep=latest", value)
		}
	case "form":
		if q.Form = Form(value); !slices.Contains([]Form{FormBars, FormDots, FormLines, FormScatter}, q.Form) {
			return fmt.Errorf("form=%s is not known; choose from bars, dots, lines and scatter", value)
		}
	case "metric":
		for _, name := range list(value) {
			m, ok := metric.Find(name)
			if !ok {
				m.Name = name
			}
			q.Metrics = append(q.Metrics, m)
		}
	}
	return nil
}

// list splits text at its commas.
func list(text string) []string {
	var items []string
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Words returns the query as [Parse] reads it.
func (q Query) Words() []string {
	var words []string
	metrics := lists.Mapped(q.Metrics, func(m metric.Metric) string { return m.Name })
	join := func(items []string) string { return strings.Join(items, ",") }
	for i, value := range []string{join(q.Rows), join(q.Columns), q.X, join(q.Lines), join(metrics), q.Relative, string(q.Keep), q.Sort, q.Title, join(q.Show), string(q.Form)} {
		if value != "" {
			words = append(words, Keywords[i]+"="+value)
		}
	}
	for _, f := range q.Filters {
		if f.Not {
			f.Dimension += "!"
		}
		words = append(words, f.Dimension+"="+f.Values)
	}
	return words
}

// Split cuts the text of a query into words at the spaces outside quotes, and
// drops the quotes. Nothing else has a meaning, so a pattern needs no escape.
func Split(text string) ([]string, error) {
	var words []string
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		word := ""
		for text != "" && !strings.ContainsAny(text[:1], " \t\r\n") {
			end := strings.IndexAny(text+" ", " \t\r\n\"'")
			if end > 0 {
				word, text = word+text[:end], text[end:]
				continue
			}
			quoted, rest, closed := strings.Cut(text[1:], text[:1])
			if !closed {
				return nil, fmt.Errorf("the quote in %s is never closed; add a %s at its end", word+text, text[:1])
			}
			word, text = word+quoted, rest
		}
		words = append(words, word)
	}
	return words, nil
}

// ParseText is [Parse] for words that no shell has split.
func ParseText(text string) (Query, error) {
	words, err := Split(text)
	if err != nil {
		return Query{}, err
	}
	return Parse(words)
}

// unknown returns the error for a name that is not among the real ones.
func unknown(noun, name string, known []string) error {
	const most = 60
	if len(known) == 0 {
		return fmt.Errorf("there is no %s %q, as no run records one", noun, name)
	}
	return fmt.Errorf("there is no %s %q; choose from %s", noun, name, units.Some(known, most))
}
