package pick

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// A Page is the pick page as it reads without scripts: the answer to one
// typical demand, and the run that serves most users at each common context.
type Page struct {
	Demand Demand
	// Context and Speed are the demand's, as its fields spell them.
	Context, Speed string
	Answer         string
	Candidates     []Row
	Note           string
	Leaders        *table.Table
}

// A Row is a run in the answer to a demand.
type Row struct {
	Readings
	Name, Href, About    string
	Fit                  Fit
	Verdict, Why, Launch string
}

// NewPage lays out the pick page of runs.
func NewPage(runs []*run.Run, minTPS float64, currency string, links panel.Links, name func(*run.Run) setup.Label) *Page {
	const listed = 10
	demand := Demand{Users: 1, MinTPS: minTPS}
	p := &Page{Speed: run.Of(demand.MinTPS).String(), Note: readingsNote}
	if best := leaders(runs, demand.MinTPS); len(best) > 0 {
		typical := best[len(best)/2].cell
		demand.Users, demand.Context = typical.Concurrency, typical.Context
		p.Leaders = leaderTable(best, p.Speed, currency, links, name)
	} else if cell := firstLoad(runs); cell != nil {
		demand.Users, demand.Rate, demand.Context = cell.Concurrency, cell.RequestRate, cell.Context
	}
	if demand.Rate > 0 {
		demand.Users = 0
	}
	candidates := Rank(runs, demand)
	p.Demand, p.Context, p.Answer = demand, ContextFlag(demand.Context), Sentence(demand, candidates)
	for _, c := range candidates[:min(listed, len(candidates))] {
		label := name(c.Run).String()
		p.Candidates = append(p.Candidates, Row{
			Readings: ReadingsOf(demand, c), Name: label, Href: links.Run(c.Run), About: about(c.Run, label, currency),
			Fit: c.Fit, Verdict: Verdict(c), Why: Reason(demand, c), Launch: phrase.CommandText(c.Run.Launch),
		})
	}
	return p
}

// firstLoad returns a load that some run measured, by users rather than by rate.
func firstLoad(runs []*run.Run) *run.Measurement {
	for _, byRate := range []bool{false, true} {
		for _, r := range runs {
			if cells := LoadCells(r, byRate); len(cells) > 0 {
				return cells[0]
			}
		}
	}
	return nil
}

// about says in a line what a run is, beyond what its name says.
func about(r *run.Run, name, currency string) string {
	facts := []string{setup.Model(r).Label, setup.Machine(r).Label, phrase.EngineLine(r)}
	if r.Hardware.PricePerHour.Known() {
		facts = append(facts, currency+units.Figure(r.Hardware.PricePerHour, 2, "")+"/h")
	}
	return units.Join(" · ", slices.DeleteFunc(facts, func(fact string) bool { return strings.Contains(name, fact) })...)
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
		for _, ladder := range Ladders(r) {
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
			if cmp.Or(most.Concurrency-l.cell.Concurrency, cmp.Compare(LimitSpeed.Of(most, 0).Or(0), LimitSpeed.Of(l.cell, 0).Or(0))) > 0 {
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

func leaderTable(best []*leader, minTPS, currency string, links panel.Links, nameOf func(*run.Run) setup.Label) *table.Table {
	t := &table.Table{Caption: "Most users at each context", Class: "leaders", Head: []table.Cell{
		{Text: "Context"}, {Text: "Users"}, {Text: "Tok/s each"}, {Text: "Run", Left: true},
	}}
	for _, l := range best {
		question := url.Values{"users": {strconv.Itoa(l.cell.Concurrency)}, "context": {ContextFlag(l.cell.Context)}, "min-tps": {minTPS}}
		speed, mean := SpeedEach(l.cell)
		each, name := table.Cell{Text: units.Figure(speed, 1, "")}, nameOf(l.run).String()
		if mean {
			each.Note = "mean"
		}
		t.Body = append(t.Body, []table.Cell{
			{Text: units.Tokens(l.cell.Context), Href: "index.html?" + question.Encode()},
			{Text: units.Int(l.cell.Concurrency)},
			each,
			{Text: name, Href: links.Run(l.run), Note: about(l.run, name, currency), Left: true, Look: "wrap"},
		})
	}
	return t
}
