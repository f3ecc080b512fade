package query

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// A Dimension is a named fact about every run, or about every kind of cell.
type Dimension struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Values are in the order of a table.
	Values []Value `json:"values"`
	// Of has the place in Values of every run's value or, for a dimension OfCells, every kind's.
	Of      []int32 `json:"of"`
	OfCells bool    `json:"ofCells"`
	// Ordered is set when a line may join the values.
	Ordered bool `json:"ordered"`
	// Follows names the dimensions of which this one only repeats a part.
	Follows []string `json:"follows,omitempty"`
	// Group is set for a part of the setup.
	Group setup.Group `json:"group,omitempty"`
	// Aliases has, by key, what else a value answers to: "chat" and "tg128" for "chat, tg128".
	Aliases map[string][]string `json:"aliases,omitempty"`
	// Parts has, for the dimension "run" alone, each value's label in parts.
	Parts []setup.Label `json:"parts,omitempty"`

	setup setup.Dimension
	// spellings has the places in Values of each exact key and label, once indexed.
	spellings map[string][]int
	indexed   sync.Once
}

// A Value is one that a dimension takes.
type Value struct {
	// Key is the value as a filter and JSON spell it. It is empty for an unknown one.
	Key string `json:"key"`
	// Label is for an axis of this dimension alone, and Said for among others: "64" and "max-num-seqs 64".
	Label  string     `json:"label"`
	Said   string     `json:"said"`
	Number run.Number `json:"number"`
}

// Known reports whether there is a value at all.
func (v Value) Known() bool { return v.Key != "" }

// Spelled returns the value as a filter names it, even if it is unknown.
func (v Value) Spelled() string { return cmp.Or(v.Key, v.Label) }

// At returns the place in Values of a reading's value.
func (dim *Dimension) At(r Reading) int32 {
	switch {
	case dim.Name == MetricAxis:
		return r.metric
	case dim.OfCells:
		return dim.Of[r.Kind]
	}
	return dim.Of[r.Run]
}

// runDimension gives each value the commonest of its spellings.
func (d *Data) runDimension(of setup.Dimension) *Dimension {
	dim := &Dimension{Name: of.Name, Label: of.Label, Of: make([]int32, len(d.Runs)), Ordered: of.Ordered, Group: of.Group, setup: of}
	stated := func(s run.Setting) bool { return s.Name == of.Setting }
	if of.Group == setup.GroupLaunch && slices.ContainsFunc(d.Runs, func(r *run.Run) bool { return slices.ContainsFunc(r.Settings, stated) }) {
		dim.Group = setup.GroupOwn
	}
	for _, leader := range setup.Follows[of.Setting] {
		dim.Follows = append(dim.Follows, setup.Named(leader).Name)
	}
	names := lists.Mapped(d.Runs, of.Of)
	spelled := setup.Commonest(names)
	place := map[string]int32{}
	for _, name := range slices.SortedFunc(maps.Values(spelled), func(a, b setup.Name) int {
		// What is not set is the base of a sweep, and comes first. What is not recorded comes last.
		last := func(name setup.Name) int { return lists.OneIf(runValue(of, name).Label == notRecorded) }
		if a.Key == "" || b.Key == "" {
			return cmp.Or(last(a)-last(b), cmp.Compare(a.Key, b.Key))
		}
		return cmp.Or(of.Compare(a.Label, b.Label), cmp.Compare(a.Key, b.Key))
	}) {
		place[name.Key], dim.Values = int32(len(dim.Values)), append(dim.Values, runValue(of, name))
	}
	for i, name := range names {
		dim.Of[i] = place[name.Key]
	}
	if of.Name == "run" {
		dim.Parts = make([]setup.Label, len(dim.Values))
		for i, label := range setup.Labels(d.Runs) {
			v := &dim.Values[dim.Of[i]]
			v.Label, v.Said, v.Number = label.String(), label.String(), run.Number{}
			dim.Parts[dim.Of[i]] = label
		}
	}
	dim.Ordered = dim.Ordered || !slices.ContainsFunc(dim.Values, func(v Value) bool { return v.Known() && !v.Number.Known() })
	return dim
}

const notRecorded = "not recorded"

func runValue(of setup.Dimension, name setup.Name) Value {
	switch {
	case name.Key == "" && of.Group == setup.GroupLaunch:
		return Value{Label: "not set", Said: of.Label + " not set"}
	case name.Key == "" && of.Setting == "" && !of.Describes && of.Name != "hardware" && of.Name != "date":
		return Value{Label: "no " + of.Name, Said: "no " + of.Name}
	case name.Key == "":
		return Value{Label: notRecorded, Said: of.Label + " " + notRecorded}
	}
	v := Value{Key: strings.TrimSuffix(name.Label, setup.FromName), Label: setup.Short(name.Label), Said: setup.Short(name.Label)}
	if of.Phrase != "" {
		v.Said = strings.TrimSuffix(fmt.Sprintf(of.Phrase, v.Label), " true")
	}
	// A version such as 0.10 is no amount.
	if n, err := strconv.ParseFloat(v.Key, 64); err == nil && of.Name != "version" && of.Name != "driver" {
		v.Number = run.Of(n)
	}
	return v
}

// Cell is the dimension that holds all that a query leaves open about a cell.
const Cell = "cell"

// A cellDimension is a fact about a kind of cell. Its values sort by rank, then by label.
type cellDimension struct {
	name, label string
	of          func(Kind) (v Value, rank float64)
}

var cellDimensions = []cellDimension{
	{"phase", "Phase", func(k Kind) (Value, float64) {
		return Value{Key: string(k.Phase), Label: k.Phase.Label(), Said: k.Phase.Label()}, float64(slices.Index(run.Phases, k.Phase))
	}},
	{"context", "Context", func(k Kind) (Value, float64) { return length(k.Context, "context %s") }},
	{"depth", "Depth", func(k Kind) (Value, float64) {
		if k.Phase == run.Decode {
			return length(k.Context, "depth %s")
		}
		return length(k.CachedTokens, "depth %s")
	}},
	{"output", "Output", func(k Kind) (Value, float64) {
		if k.Output() == 0 {
			return Value{Label: "not stated"}, 0
		}
		return length(k.Output(), "%s out")
	}},
	{"load", "Load", load},
	{"workload", "Workload", func(k Kind) (Value, float64) {
		test := k.test()
		return Value{Key: test, Label: cmp.Or(test, "no workload"), Said: test}, float64(lists.OneIf(test != ""))
	}},
}

func length(tokens int, phrase string) (Value, float64) {
	label := units.Tokens(tokens)
	return Value{strconv.Itoa(tokens), label, fmt.Sprintf(phrase, label), run.Of(float64(tokens))}, float64(tokens)
}

// RateSuffix ends the key of a load that is a rate: "0.5/s".
const RateSuffix = "/s"

// load puts requests at once before rates, and no limit last.
func load(k Kind) (Value, float64) {
	v := Value{Key: "inf", Label: units.Load(k.Key), Said: units.Load(k.Key)}
	switch {
	case k.RequestRate > 0:
		v.Number = run.Of(k.RequestRate)
		v.Key = v.Number.String() + RateSuffix
		return v, math.MaxInt32 + k.RequestRate
	case k.Concurrency > 0:
		v.Key, v.Number = strconv.Itoa(k.Concurrency), run.Of(float64(k.Concurrency))
		return v, float64(k.Concurrency)
	}
	return v, math.Inf(1)
}

func (d *Data) cellDimension(c cellDimension) *Dimension {
	dim := &Dimension{Name: c.name, Label: c.label, OfCells: true, Of: make([]int32, len(d.Kinds)), Aliases: map[string][]string{}}
	ranks, place := map[Value]float64{}, map[Value]int32{}
	for _, k := range d.Kinds {
		v, rank := c.of(k)
		ranks[v] = rank
	}
	dim.Values = slices.SortedFunc(maps.Keys(ranks), func(a, b Value) int {
		return cmp.Or(cmp.Compare(ranks[a], ranks[b]), setup.CompareText(a.Label, b.Label))
	})
	for i, v := range dim.Values {
		place[v], dim.Ordered = int32(i), dim.Ordered || v.Number.Known()
	}
	for i, k := range d.Kinds {
		v, _ := c.of(k)
		dim.Of[i] = place[v]
		for _, name := range [...]string{k.Workload, k.Reply()} {
			if c.name == "workload" && name != "" && name != v.Key {
				dim.Aliases[v.Key] = lists.AppendNew(dim.Aliases[v.Key], name)
			}
		}
	}
	return dim
}

// An Aspect is a part of a cell's label.
type Aspect struct {
	// Dimensions are those that it speaks of.
	Dimensions []string
	Of         func(Kind) string
}

// Aspects lists the parts of a cell's label in order.
var Aspects = []Aspect{
	{[]string{"phase"}, func(k Kind) string { return k.Phase.Label() }},
	{[]string{"workload"}, func(k Kind) string {
		k.ReplyLength = 0
		return k.test()
	}},
	{[]string{"workload", "output"}, Kind.Reply},
	{[]string{"context", "depth"}, func(k Kind) string {
		switch {
		case k.Stated, k.Phase == run.EndToEnd && k.Context == 0: // The length is not known.
			return ""
		case k.CachedTokens > 0 && k.Phase == run.Prefill:
			return units.CountTokens(k.Context-k.CachedTokens) + " at depth " + units.Tokens(k.CachedTokens)
		case k.OutputLength > 0 || k.CachedTokens > 0:
			return units.Row(run.Key{Context: k.Context, CachedTokens: k.CachedTokens}) + " in"
		case k.Phase == run.Prefill:
			return units.CountTokens(k.Context)
		}
		return "context " + units.Tokens(k.Context)
	}},
	{[]string{"output"}, func(k Kind) string {
		if k.Stated || k.OutputLength == 0 {
			return ""
		}
		return units.Tokens(k.OutputLength) + " out"
	}},
	{[]string{"load"}, func(k Kind) string { return units.Load(k.Key) }},
}

// Label says a kind in the given aspects.
func (k Kind) Label(aspects []Aspect) string {
	return units.Join(" · ", lists.Mapped(aspects, func(a Aspect) string { return a.Of(k) })...)
}

// OpenCell returns the dimension [Cell] for some kinds: the aspects in which
// they differ, less those that a dimension on an axis shows. It also returns the
// aspects in which they all agree.
func (d *Data) OpenCell(kinds []int32, shown []string) (dim *Dimension, shared []Aspect) {
	var open []Aspect
	for _, a := range Aspects {
		switch first := a.Of(d.Kinds[kinds[0]]); {
		case !slices.ContainsFunc(kinds, func(k int32) bool { return a.Of(d.Kinds[k]) != first }):
			shared = append(shared, a)
		case !slices.ContainsFunc(a.Dimensions, func(name string) bool { return slices.Contains(shown, name) }):
			open = append(open, a)
		}
	}
	dim = &Dimension{Name: Cell, Label: "Cell", OfCells: true, Of: make([]int32, len(d.Kinds))}
	place := map[string]int32{}
	for _, k := range kinds {
		label := cmp.Or(d.Kinds[k].Label(open), d.Kinds[k].Label(shared), "other")
		if _, ok := place[label]; !ok {
			place[label], dim.Values = int32(len(dim.Values)), append(dim.Values, Value{Key: label, Label: label, Said: label})
		}
		dim.Of[k] = place[label]
	}
	return dim, shared
}

// NamesOf returns the dimensions as a query names them.
func NamesOf(dimensions []*Dimension) []string {
	return lists.Mapped(dimensions, func(dim *Dimension) string { return dim.Name })
}
