package view

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
)

// Links say where a page finds a run and the diff of two.
type Links struct {
	Run  func(*run.Run) string
	Diff func(a, b *run.Run) string
}

// Names returns a function that names each of runs by what tells it from the others.
func Names(runs []*run.Run) func(*run.Run) string {
	names := make(map[*run.Run]string, len(runs))
	for i, label := range setup.Labels(runs) {
		names[runs[i]] = label
	}
	return func(r *run.Run) string { return names[r] }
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
	words.Readings
	ID, Name, Href, About string
	Fit                   Fit
	Why, Launch           string
	// NoLaunch is set for a winner without a launch command.
	NoLaunch string
}

// A Fit prints as its CSS class.
type Fit struct {
	fit   compare.Fit
	Label string
}

func (f Fit) String() string { return string(f.fit) }

// NewPick lays out the pick page of runs.
func NewPick(runs []*run.Run, options Options, links Links, name func(*run.Run) string) *Pick {
	const listed = 10
	demand := compare.Demand{Users: 1, MinTPS: options.ComfortableTPS}
	p := &Pick{Speed: run.Of(demand.MinTPS).String(), Note: words.PickNote}
	if best := leaders(runs, demand.MinTPS); len(best) > 0 {
		typical := best[len(best)/2].cell
		demand.Users, demand.Context = typical.Concurrency, typical.Context
		p.Leaders = leaderTable(best, p.Speed, options.Currency, links, name)
	} else if cell := firstLoad(runs); cell != nil {
		demand.Users, demand.Rate, demand.Context = cell.Concurrency, cell.RequestRate, cell.Context
	}
	if demand.Rate > 0 {
		demand.Users = 0
	}
	candidates := compare.Pick(runs, demand)
	p.Demand, p.Context, p.Answer = demand, words.ContextFlag(demand.Context), words.PickSentence(demand, candidates)
	for i, c := range candidates[:min(listed, len(candidates))] {
		shown := Candidate{
			Readings: words.PickReadings(demand, c), ID: c.Run.ID, Name: name(c.Run), Href: links.Run(c.Run),
			Fit: Fit{c.Fit, words.PickVerdict(c)}, Why: words.PickReason(demand, c), Launch: CommandText(c.Run.Launch),
		}
		shown.About = about(c.Run, shown.Name, options.Currency)
		if i == 0 && c.Fit == compare.FitMeets && c.Run.Launch.Command == "" {
			shown.NoLaunch = words.NoLaunch(shown.Name)
		}
		p.Candidates = append(p.Candidates, shown)
	}
	return p
}

// firstLoad returns a load that some run measured, by users rather than by rate.
func firstLoad(runs []*run.Run) *run.Measurement {
	for _, byRate := range []bool{false, true} {
		for _, r := range runs {
			if cells := compare.LoadCells(r, byRate); len(cells) > 0 {
				return cells[0]
			}
		}
	}
	return nil
}

// about says in a line what a run is, beyond what its name says.
func about(r *run.Run, name, currency string) string {
	facts := []string{setup.Model(r).Label, setup.Machine(r).Label, EngineLine(r)}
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
			if cmp.Or(most.Concurrency-l.cell.Concurrency, cmp.Compare(compare.LimitSpeed.Of(most, 0).Or(0), compare.LimitSpeed.Of(l.cell, 0).Or(0))) > 0 {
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

func leaderTable(best []*leader, minTPS, currency string, links Links, nameOf func(*run.Run) string) *table.Table {
	t := &table.Table{Caption: "Most users at each context", Class: "leaders", Head: []table.Cell{
		{Text: "Context"}, {Text: "Users"}, {Text: "Tok/s each"}, {Text: "Run", Left: true},
	}}
	for _, l := range best {
		question := url.Values{"users": {strconv.Itoa(l.cell.Concurrency)}, "context": {words.ContextFlag(l.cell.Context)}, "min-tps": {minTPS}}
		speed, mean := compare.SpeedEach(l.cell)
		each, name := table.Cell{Text: units.Figure(speed, 1, "")}, nameOf(l.run)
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
