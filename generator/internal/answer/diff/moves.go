package diff

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Move is a metric, other than the total speed, that belongs in a diff's answer.
type Move struct {
	*Trend
	// Cell is set when the news is one cell's, not the mean's.
	Cell *match.Cell
	// Way is the verdict on that cell, or else on the mean.
	Way match.Verdict
	// Far is set when the metric moved far beyond its noise.
	Far bool
	// Leads is set for a latency at a set request rate, which the total only follows.
	Leads bool
	// StandsIn is set for the first metric of a phase that has no total speed.
	StandsIn bool

	factor float64 // the larger value over the smaller
}

// The least factors by which a metric must grow or shrink to have moved far.
// Latencies scatter more than speeds do: real repeats differ by 40% over a phase.
const (
	FarSure = 1.25 // where noise was measured, or latency is what the test is about
	FarMean = 1.45 // elsewhere, over four cells or more
	FarFew  = 1.75 // over fewer
	FarCell = 3    // in one cell among others
)

// FollowSpeed names the metrics that move with the total speed, as their tails
// do, and as TTFT does in prefill. They are news only where they part from it.
var FollowSpeed = []string{
	metric.PerRequest.Name, metric.PerRequestMean.Name, metric.ITL.Name, metric.Latency.Name,
	metric.PerGPU.Name, metric.Energy.Name, metric.Price.Name,
}

// Moves returns the metrics that moved far, those that are gated, the scores that
// changed and the latencies that lead. A tail is left out where its median says the same.
func (d *Difference) Moves() []Move {
	if d.moves == nil {
		d.moves = d.findMoves()
	}
	return d.moves
}

func (d *Difference) findMoves() []Move {
	moves := []Move{} // Not nil, which means not yet looked for.
	var first *Trend  // of the phase: its total, if it has one
	var leading int
	trends := d.Trends()
	for i := range trends {
		switch t := &trends[i]; {
		case !t.Judged():
		case first == nil || first.Phase != t.Phase:
			if first, leading = t, 0; t.Metric.Name != metric.Total.Name {
				moves = append(moves, Move{Trend: t, Way: t.Verdict, Far: t.Verdict != match.Same, StandsIn: true, factor: Fold(t.Percent)})
			}
		case t.Metric.Behind != "" && !d.Gated(t.Metric):
		case t.Metric.IsScore:
			told := slices.ContainsFunc(moves, func(m Move) bool { return m.Metric.Name == t.Metric.Name })
			if move := scoreMove(t); !told && (move.Way != match.Same || d.Gated(t.Metric)) {
				moves = append(moves, move)
			}
		default:
			total := first
			if first.Metric.Name != metric.Total.Name {
				total = &Trend{}
			}
			move := d.move(t, total)
			move.Leads = total.Paced && leading < 2 && t.Metric.Unit == "ms" && t.Metric.TailOf == ""
			leading += lists.OneIf(move.Leads)
			if move.Leads || d.Gated(t.Metric) || move.Far && !slices.ContainsFunc(moves, move.repeats) {
				moves = append(moves, move)
			}
		}
	}
	return moves
}

// scoreMove tells of any change that a score's decimals show. One past the threshold is far.
func scoreMove(t *Trend) Move {
	move := Move{Trend: t, Way: match.Same, Far: t.Verdict != match.Same}
	if units.Fixed(t.A, t.Metric.Decimals) != units.Fixed(t.B, t.Metric.Decimals) {
		move.Way = match.Direction(&t.Metric, t.A, t.B)
	}
	return move
}

func (d *Difference) move(t, total *Trend) Move {
	base := cmp.Or(t.Metric.TailOf, t.Metric.Name)
	follows := slices.Contains(FollowSpeed, base) || base == metric.TTFT.Name && t.Phase == run.Prefill
	// far reports whether a change exceeds a factor, beyond what the total's explains.
	far := func(way match.Verdict, percent, totalPercent, limit, noise float64) bool {
		if follows && way == match.Direction(&metric.Total, 0, totalPercent) {
			limit *= Fold(totalPercent)
		}
		return Fold(percent) > max(limit, 1+2*max(d.Threshold, noise)/100)
	}
	least := FarMean
	if t.Noise > 0 || total.Paced {
		least = FarSure
	} else if t.Cells < 4 {
		least = FarFew
	}
	mean := Move{Trend: t, Way: t.Verdict, factor: Fold(t.Percent)}
	mean.Far = t.Verdict != match.Same && far(t.Verdict, t.Percent, total.Percent, least, t.Noise)
	if mean.Far {
		if t.Cells == 1 && total.Cells > 1 {
			mean.Cell = t.Tally(t.Verdict).Furthest
		}
		return mean
	}
	for _, way := range []match.Verdict{match.Slower, match.Faster} {
		tally := t.Tally(way)
		if c := tally.Furthest; c != nil && far(way, tally.Percent, c.Percent.Or(0), FarCell, d.Judge(c, t.Metric).Noise.Or(0)) {
			return Move{Trend: t, Cell: c, Way: way, Far: true, factor: Fold(tally.Percent)}
		}
	}
	return mean
}

// Fold returns the larger value over the smaller, for a change in percent.
func Fold(percent float64) float64 { return max(1+percent/100, 1/(1+percent/100)) }

// repeats reports whether an earlier move tells of the same thing, about as loudly.
func (m Move) repeats(earlier Move) bool {
	return earlier.Phase == m.Phase && earlier.Way == m.Way && family(&earlier.Metric) == family(&m.Metric) && m.factor < 2*earlier.factor
}

// family is the same for a metric, its tails and its mean.
func family(m *metric.Metric) string {
	if m.Name == metric.PerRequestMean.Name {
		return metric.PerRequest.Name
	}
	return cmp.Or(m.TailOf, m.Name)
}
