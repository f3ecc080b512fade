package view

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// Links say where a page finds a run and the diff of two.
type Links struct {
	Run  func(*run.Run) string
	Diff func(a, b *run.Run) string
}

// A Pick is the pick page as it reads without scripts: the answer to one
// typical demand, and the run that serves most users at each common context.
type Pick struct {
	Demand compare.Demand
	// Context and Speed are the demand's, as its fields spell them.
	Context, Speed string
	Answer         string
	Candidates     []Candidate
	Note           string
	Leaders        *table.Table
}

// A Candidate is a run in the answer to a demand.
type Candidate struct {
	compare.Readings
	ID, Href, About string
	Fit             compare.Fit
	Why, Launch     string
}

// NewPick lays out the pick page of runs.
func NewPick(runs []*run.Run, options Options, links Links) *Pick {
	const listed = 10
	demand := compare.Demand{Users: 1, MinTPS: options.ComfortableTPS}
	p := &Pick{Speed: run.Of(demand.MinTPS).String(), Note: compare.PickNote}
	if best := leaders(runs, demand.MinTPS); len(best) > 0 {
		typical := best[len(best)/2].cell
		demand.Users, demand.Context = typical.Concurrency, typical.Context
		p.Leaders = leaderTable(best, p.Speed, options.Currency, links)
	}
	candidates := compare.Pick(runs, demand)
	p.Demand, p.Context, p.Answer = demand, compare.ContextFlag(demand.Context), demand.Answer(candidates)
	for _, c := range candidates[:min(listed, len(candidates))] {
		p.Candidates = append(p.Candidates, Candidate{
			c.Readings(), c.Run.ID, links.Run(c.Run), about(c.Run, options.Currency), c.Fit, demand.Explain(c), CommandText(c.Run.Launch),
		})
	}
	return p
}

// about says in a line what a run is.
func about(r *run.Run, currency string) string {
	heading, price := r.Heading(), ""
	if heading == r.ID {
		heading = ""
	}
	if r.Hardware.PricePerHour.Known() {
		price = currency + units.Figure(r.Hardware.PricePerHour, 2, "") + "/h"
	}
	return joinKnown(" · ", heading, EngineLine(r), price)
}

// A leader is the run that serves most users at one context.
type leader struct {
	run    *run.Run
	cell   *run.Measurement
	rivals int // the ladders at this context that reach the speed
}

// leaders returns those of the commonest contexts, shortest first.
func leaders(runs []*run.Run, minTPS float64) []*leader {
	const mostContexts = 8
	byContext := map[int]*leader{}
	for _, r := range runs {
		for _, ladder := range compare.Ladders(r) {
			most, _ := ladder.Capacity(minTPS)
			if most == nil {
				continue
			}
			l := byContext[most.Context]
			if l == nil {
				l = &leader{run: r, cell: most}
				byContext[most.Context] = l
			}
			l.rivals++
			if cmp.Or(most.Concurrency-l.cell.Concurrency, cmp.Compare(most.PerRequestTPS.Or(0), l.cell.PerRequestTPS.Or(0))) > 0 {
				l.run, l.cell = r, most
			}
		}
	}
	shorter := func(a, b *leader) int { return a.cell.Context - b.cell.Context }
	list := slices.SortedFunc(maps.Values(byContext), func(a, b *leader) int { return cmp.Or(b.rivals-a.rivals, shorter(a, b)) })
	list = list[:min(mostContexts, len(list))]
	slices.SortFunc(list, shorter)
	return list
}

func leaderTable(best []*leader, speed, currency string, links Links) *table.Table {
	t := &table.Table{Caption: "Most users at each context", Class: "leaders", Head: []table.Cell{
		{Text: "Context"}, {Text: "Users"}, {Text: "Tok/s each"}, {Text: "Run", Left: true},
	}}
	for _, l := range best {
		question := url.Values{"users": {strconv.Itoa(l.cell.Concurrency)}, "context": {compare.ContextFlag(l.cell.Context)}, "min-tps": {speed}}
		t.Rows = append(t.Rows, []table.Cell{
			{Text: units.Tokens(l.cell.Context), Href: "index.html?" + question.Encode()},
			{Text: units.Int(l.cell.Concurrency)},
			{Text: metric.PerRequest.Text(l.run, l.cell)},
			{Text: l.run.ID, Href: links.Run(l.run), Note: about(l.run, currency), Left: true, Look: "wrap"},
		})
	}
	return t
}
