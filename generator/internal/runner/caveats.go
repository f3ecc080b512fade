package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/measure"
	"benchsite/generator/internal/runner/progress"
)

// The openings of the caveats that sum up all cells, and so are written anew after each.
const (
	heatOpening  = "A GPU was throttled by heat"
	clockOpening = "The GPU clock fell"
)

const sharedCacheCaveat = "Some cells would need more KV cache than the server is known to have, if no two requests shared a prompt. " +
	"They may have fitted only because all streams sent the same one."

// warn adds caveats to the run, each once.
func (s *session) warn(caveats ...string) {
	for _, caveat := range caveats {
		s.result.Warnings = lists.AppendKnown(s.result.Warnings, caveat)
	}
}

// reviseGPUCaveats says in which cells the GPUs were held back.
func (s *session) reviseGPUCaveats() {
	s.result.Warnings = slices.DeleteFunc(s.result.Warnings, func(w string) bool {
		return strings.HasPrefix(w, heatOpening) || strings.HasPrefix(w, clockOpening)
	})
	s.warn(heatCaveat(s.result.Measurements), clockCaveat(s.result.Measurements))
}

func heatCaveat(cells []run.Measurement) string {
	hot, _ := lists.Partition(cells, func(m run.Measurement) bool { return mostThrottled(m) > 0 })
	if len(hot) == 0 {
		return ""
	}
	worst := slices.MaxFunc(hot, func(a, b run.Measurement) int { return cmp.Compare(mostThrottled(a), mostThrottled(b)) })
	return fmt.Sprintf("%s in %s, for up to %.0f%% of the time (%s). A cooler machine may be faster.",
		heatOpening, units.Count(len(hot), "cell"), max(1, 100*mostThrottled(worst)), progress.CellOf(&worst))
}

// mostThrottled looks at the repeats too, as their median can hide one.
func mostThrottled(cell run.Measurement) float64 {
	share := cell.ThrottledShare.Or(0)
	for i := range cell.Repeats {
		share = max(share, cell.Repeats[i].ThrottledShare.Or(0))
	}
	return share
}

// clockCaveat leaves out prefill, where a GPU may idle between two prompts.
func clockCaveat(cells []run.Measurement) string {
	cells = slices.DeleteFunc(slices.Clone(cells), func(m run.Measurement) bool { return m.Phase != run.Decode || !m.ClockMHz.Known() })
	if len(cells) == 0 {
		return ""
	}
	slices.SortStableFunc(cells, func(a, b run.Measurement) int { return cmp.Compare(a.ClockMHz.Or(0), b.ClockMHz.Or(0)) })
	slowest, best := &cells[0], cells[len(cells)-1].ClockMHz
	slow := slices.IndexFunc(cells, func(m run.Measurement) bool { return m.ClockMHz.Over(best).Or(1) >= measure.SteadyClock })
	if slow == 0 {
		return ""
	}
	return fmt.Sprintf("%s in %s, from the run's best of %s to as low as %s (%s). Heat, a power limit or a light load can each cause that.",
		clockOpening, units.Count(slow, "decode cell"), units.Figure(best, 0, "MHz"), units.Figure(slowest.ClockMHz, 0, "MHz"), progress.CellOf(slowest))
}
