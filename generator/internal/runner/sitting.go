package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/measure"
	"benchsite/generator/internal/runner/progress"
)

// wentDown opens the reason of a cell that the server did not outlive.
const wentDown = "the server went down"

const (
	controlTries     = 3
	controlTolerance = 0.1 // beyond the scatter of the measurements
)

// cutShort returns what becomes of a cell in which the server went down.
func cutShort(cell *run.Measurement, cause error) run.Measurement {
	again := when(strings.HasPrefix(cell.Reason, wentDown), " again")
	return run.Measurement{Key: cell.Key, Status: run.Error, Reason: fmt.Sprintf("%s%s: %v", wentDown, again, cause)}
}

// measuresAgain reports whether a cell was cut short, or is suspect and asked for.
func (s *session) measuresAgain(cell *run.Measurement) bool {
	switch {
	case s.Mode != Resume: // Once only, or a cell that is fatal to the server would stop every build.
		return strings.HasPrefix(cell.Reason, wentDown+":")
	case cell.Status != run.Suspect:
		return false
	case cell.FailedRequests.Or(0) > 0:
		return true
	case cell.Phase == run.Prefill:
		return slices.Contains(s.prefillKeys(), cell.Key)
	}
	return s.names(cell.Key) && !s.savedShape && s.asksFor(cell)
}

// beginSitting checks that new cells may stand beside the saved ones, and says so in the run.
func (s *session) beginSitting(ctx context.Context, steps []step) error {
	if s.folder.saved == nil {
		return nil
	}
	if cell := s.control(steps); cell != nil {
		if err := s.checkControl(ctx, cell); err != nil {
			return err
		}
	}
	sittings := s.folder.saved.Resume.Sittings
	if len(steps) > 0 && slices.ContainsFunc(s.folder.cells(), func(m run.Measurement) bool { return m.Status.HasNumbers() }) {
		sittings = max(1, sittings) + 1
	}
	if s.result.Resume.Sittings = sittings; sittings > 1 {
		note := run.Footnote{Text: fmt.Sprintf("The run was measured in %d sittings.", sittings)}
		s.result.Method.Footnotes = append(s.result.Method.Footnotes, note)
	}
	return nil
}

// control returns the saved cell that best shows a change that the server does
// not report, or nil. Most flags tell on one stream's decode at a long context.
func (s *session) control(steps []step) *run.Measurement {
	cells := slices.DeleteFunc(slices.Clone(s.result.Measurements), func(m run.Measurement) bool {
		doubted := m.Status != run.Valid && slices.Contains(steps, step{progress.CellOf(&m), 0})
		return !m.Status.HasNumbers() || !s.canMeasure(&m) || doubted
	})
	if len(steps) == 0 || len(cells) == 0 {
		return nil
	}
	phases := []run.Phase{run.Decode, run.Prefill}
	return new(slices.MinFunc(cells, func(a, b run.Measurement) int {
		return cmp.Or(slices.Index(run.Statuses, a.Status)-slices.Index(run.Statuses, b.Status),
			slices.Index(phases, a.Phase)-slices.Index(phases, b.Phase), a.Concurrency-b.Concurrency, b.Context-a.Context)
	}))
}

// checkControl measures a saved cell again until it agrees, or the tries run out. It saves nothing.
func (s *session) checkControl(ctx context.Context, cell *run.Measurement) error {
	bench := &measure.Bench{Settings: s.settings(), Server: s.server}
	if err := bench.Prepare(ctx, cell.Context); err != nil {
		return err
	}
	name, was := progress.CellOf(cell), []float64{cell.TotalTPS.Or(0)}
	for repeat := range cell.Counted {
		was = append(was, repeat.TotalTPS.Or(0))
	}
	var now []float64
	var outcome string
	for range controlTries {
		measured := bench.Measure(ctx, cell.Key, s.promptsOf(cell))
		if down := s.outage(ctx, measured); down != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("%s during %s: %w", wentDown, name, down))
		}
		outcome = "no figure (" + s.concealReason(measured.Reason) + ")"
		if speed, ok := measured.TotalTPS.Get(); ok {
			now, outcome = append(now, speed), units.Figure(measured.TotalTPS, 1, "tok/s")
		}
		outcome = fmt.Sprintf("%s gave %s and now gives %s", name, units.Figure(cell.TotalTPS, 1, "tok/s"), outcome)
		fmt.Fprintf(s.Progress, "Checking: %s\n", outcome)
		if len(now) > 0 && agree(was, now) {
			return nil
		}
	}
	return s.refusal(fmt.Sprintf("%s, in the last of %d tries; a flag of the server, or other work on its machine, can cause that", outcome, controlTries))
}

// agree reports whether the ranges of two sets of speeds meet, within the tolerance.
func agree(a, b []float64) bool {
	return max(slices.Min(a), slices.Min(b)) <= min(slices.Max(a), slices.Max(b))*(1+controlTolerance)
}
