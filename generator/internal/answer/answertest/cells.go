package answertest

import (
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// DecodeAt returns a valid decode cell.
func DecodeAt(context, concurrency int, tps float64) run.Measurement {
	return run.Measurement{
		Key:     run.Key{Phase: run.Decode, Context: context, Concurrency: concurrency},
		Status:  run.Valid,
		Figures: run.Figures{TotalTPS: run.Of(tps), PerRequestTPS: run.Of(tps / float64(concurrency))},
	}
}

// Edited returns a changed copy of a cell.
func Edited(m run.Measurement, edit func(*run.Measurement)) run.Measurement {
	edit(&m)
	return m
}

// InStatus returns a cell in another status, without the figures that it cannot have.
func InStatus(m run.Measurement, status run.Status) run.Measurement {
	m.Status = status
	if !status.HasNumbers() {
		m.Figures = run.Figures{}
	}
	return m
}

// RepeatsOf returns a cell that was measured at each of some speeds.
func RepeatsOf(values ...float64) run.Measurement {
	return run.Combine(lists.Mapped(values, func(v float64) run.Measurement { return DecodeAt(0, 1, v) }))
}

// RunWith returns a run of some cells.
func RunWith(cells ...run.Measurement) *run.Run {
	run.Sort(cells)
	return &run.Run{Tool: run.Tool{Name: "bench"}, Measurements: cells}
}

// RunAtSpeeds returns a run with a cell for each speed, at 1, 2, 3... requests.
func RunAtSpeeds(speeds ...float64) *run.Run {
	var cells []run.Measurement
	for i, tps := range speeds {
		cells = append(cells, DecodeAt(0, i+1, tps))
	}
	return RunWith(cells...)
}

// LaunchOf returns a run with the launch settings "name=value".
func LaunchOf(flags ...string) *run.Run {
	return &run.Run{Launch: Tuned("", strings.Join(flags, " ")).Launch}
}
