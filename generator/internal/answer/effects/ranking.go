package effects

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// SettingEffects are what the values of one setting did, on all setups. Settings
// that only ever change together have one entry: "cache-type-k + cache-type-v".
type SettingEffects struct {
	Name, Label string
	// Rankings has the one on most setups first. There are several only when no
	// value was measured beside all the others.
	Rankings []*ValueRanking
	// Narrow is set when few setups have it, of those that another setting has.
	Narrow bool

	decision *decision
}

// A ValueRanking sets values against one that was measured beside each of them.
type ValueRanking struct {
	// Effects lead from that reference to each value, the fastest in the first
	// span's phase first. The reference has its place too, with no pairs.
	Effects []*Effect
	// Spans has an entry for each phase, the widest first.
	Spans []Span
	// Setups counts the models and machines behind it.
	Setups int
}

// A Span is the effect of going from the slowest value in a phase to the fastest,
// or the other way if the fastest is the reference.
type Span struct {
	*Effect
	Phase *PhaseEffect
	Best  string
	// Shared is set when the fastest does not clearly beat some other value.
	Shared bool
	// Faster holds the narrowly measured values that beat it.
	Faster []string
}

// newSettingEffects ranks each sweep against the value of it that most sweeps have.
func newSettingEffects(d *decision, threshold float64) *SettingEffects {
	const mostTries = 3 // for a sweep whose references turn out to pair with nothing
	s := &SettingEffects{Name: d.name, Label: d.label, decision: d}
	tries := map[*sweep]int{}
	for _, reference := range slices.SortedStableFunc(slices.Values(d.values), func(a, b *value) int { return len(b.sweeps) - len(a.sweeps) }) {
		effects := map[*value]*Effect{}
		for _, sw := range reference.sweeps {
			tries[sw]++
			if tries[sw] > mostTries {
				continue
			}
			for v := range sw.sides {
				for _, diff := range d.pairUp(sw, reference, v, threshold) {
					if effects[v] == nil {
						effects[v] = newEffect(reference, v)
					}
					effects[v].add(diff)
					tries[sw] = mostTries
				}
			}
		}
		if len(effects) > 0 {
			effects[reference] = newEffect(reference, reference)
			s.Rankings = append(s.Rankings, d.rank(reference, effects, threshold))
		}
	}
	slices.SortStableFunc(s.Rankings, func(a, b *ValueRanking) int { return cmp.Or(b.Setups-a.Setups, cmp.Compare(b.size(), a.size())) })
	return s
}

func (d *decision) rank(reference *value, effects map[*value]*Effect, threshold float64) *ValueRanking {
	r := &ValueRanking{Effects: slices.SortedFunc(maps.Values(effects), func(a, b *Effect) int { return a.to.place - b.to.place })}
	r.Setups = len(lists.Grouped(Pairs(r.Effects...), func(c *comparison.Comparison) setupKey { return setupOf(c.A) }))
	measured := map[[2]*value]*Effect{}
	for _, e := range r.Effects {
		e.finish(threshold)
		measured[[2]*value{reference, e.to}] = e
	}
	between := func(from, to *value) *Effect {
		e := measured[[2]*value{from, to}]
		if e == nil {
			e = newEffect(from, to)
			for _, sw := range to.sweeps {
				for _, diff := range d.pairUp(sw, from, to, threshold) {
					e.add(diff)
				}
			}
			e.finish(threshold)
			measured[[2]*value{from, to}] = e
		}
		return e
	}
	for _, phase := range run.Phases {
		if span := r.span(phase, reference, between, threshold); span.Phase != nil {
			r.Spans = append(r.Spans, span)
		}
	}
	slices.SortStableFunc(r.Spans, func(a, b Span) int { return cmp.Compare(b.size(), a.size()) })
	if len(r.Spans) > 0 {
		phase := r.Spans[0].Phase.Phase
		slices.SortStableFunc(r.Effects, func(a, b *Effect) int { return cmp.Compare(b.Change(phase).Or(-100), a.Change(phase).Or(-100)) })
	}
	return r
}

// span compares the slowest value with the fastest directly, as their changes
// against the reference may rest on different setups and cells.
func (r *ValueRanking) span(phase run.Phase, reference *value, between func(from, to *value) *Effect, threshold float64) Span {
	widest := 0
	for _, e := range r.Effects {
		if p := e.Phase(phase); p != nil {
			widest = max(widest, len(p.Setups))
		}
	}
	contends := func(e *Effect) bool {
		p := e.Phase(phase)
		return e.to == reference || p != nil && !narrow(len(p.Setups), widest)
	}
	ranked := slices.DeleteFunc(slices.Clone(r.Effects), func(e *Effect) bool { return !contends(e) })
	if len(ranked) < 2 {
		return Span{}
	}
	slices.SortStableFunc(ranked, func(a, b *Effect) int { return cmp.Compare(a.Change(phase).Or(0), b.Change(phase).Or(0)) })
	worst, best := ranked[0], ranked[len(ranked)-1]
	span := Span{Effect: worst, Best: best.To}
	if best.to != reference {
		span.Effect = between(worst.to, best.to)
		if span.Effect.Phase(phase) == nil { // No setup has both.
			span.Effect = best
		}
	}
	span.Phase = span.Effect.Phase(phase)
	// Only the two values' own pairs know their noise, and whether the setups agree.
	unbeaten := func(e *Effect) bool {
		direct, beaten := e, match.Slower
		if best.to != reference {
			direct, beaten = between(e.to, best.to), match.Faster
		}
		p := direct.Phase(phase)
		return p != nil && (p.Verdict != beaten || p.varies())
	}
	for _, e := range r.Effects {
		change, ok := e.Change(phase).Get()
		top := best.Change(phase).Or(0)
		switch tied := !apart(change, top, threshold); {
		case !ok || e == best || e == worst:
		case contends(e) && (span.Shared || tied || unbeaten(e)):
			span.Shared = true
		case !tied && change > top:
			span.Faster = append(span.Faster, e.To)
		}
	}
	return span
}

// Decided reports whether the evidence agrees that the fastest value is faster than the slowest.
func (s Span) Decided() bool {
	return !s.Phase.Crossover && (s.Phase.Verdict == match.Faster && s.To == s.Best || s.Phase.Verdict == match.Slower && s.From == s.Best)
}

// size is how much a span matters. A crossover counts by half its width.
func (s Span) size() float64 {
	size := math.Abs(comparison.LogRatio(s.Phase.Percent))
	if s.Phase.Crossover {
		size = max(size, (comparison.LogRatio(s.Phase.Most.Percent)-comparison.LogRatio(s.Phase.Least.Percent))/2)
	}
	return size
}

// size orders settings by how much they matter. Losing a tenth of the cells
// weighs about as much as losing a tenth of the speed.
func (r *ValueRanking) size() float64 {
	var moved, cells int
	for _, e := range r.Effects {
		for i := range e.Cells {
			moved, cells = moved+e.Cells[i].Gained+e.Cells[i].Lost, cells+e.Cells[i].Pairs
		}
	}
	size := float64(moved) / float64(max(cells, 1))
	if len(r.Spans) > 0 {
		size = max(size, r.Spans[0].size())
	}
	return size
}
