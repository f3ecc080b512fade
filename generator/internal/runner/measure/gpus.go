package measure

import (
	"fmt"
	"slices"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/host"
)

// SteadyClock is the share of its earlier rate below which a clock has fallen.
// Boost clocks wander by less.
const SteadyClock = 0.9

// recordGPUs fills in the figures that the readings of a cell give.
func recordGPUs(f *run.Figures, states []host.State) {
	f.PowerW = mean(sorted(states, func(s host.State) run.Number { return s.PowerW }))
	f.PeakMemoryGB = highest(sorted(states, func(s host.State) run.Number { return s.MemoryGB }))
	f.PeakTemperatureC = highest(sorted(states, func(s host.State) run.Number { return s.TemperatureC }))
	f.ClockMHz = mean(sorted(states, clock))
	f.ThrottledShare = mean(sorted(states, func(s host.State) run.Number { return s.Throttled }))
}

func clock(s host.State) run.Number { return s.ClockMHz }

// checkClock compares the first third of a window with its last.
func checkClock(result *Result, states []host.State) {
	states = slices.DeleteFunc(slices.Clone(states), func(s host.State) bool { return !s.ClockMHz.Known() })
	third := len(states) / 3
	early, late := median(states[:third], clock), median(states[len(states)-third:], clock)
	if late.Over(early).Or(1) < SteadyClock {
		result.Caveats = append(result.Caveats, fmt.Sprintf("A GPU's clock fell from %s to %s while it served %s, so that speed may not last.",
			units.Figure(early, 0, ""), units.Figure(late, 0, "MHz"), units.Cell(result.Key)))
	}
}
