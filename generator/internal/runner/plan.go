package runner

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/progress"
)

// The reasons of cells that were never sent. A resumed run tells them from a
// server's refusal by the words before their first figure.
const (
	beyondContext = "the server's context limit of %s tokens leaves no room for a reply"
	beyondRank    = "the server takes only prompts of under %s tokens, as each must fit the KV cache of one rank"
	beyondBudget  = "needs %s tokens of KV cache, and the server has %s"
)

// shortestReply is the room that a decode cell should leave in the context.
const shortestReply = 64

// A plan is every cell of a run, and the measurements that they still need.
type plan struct {
	cells []run.Measurement
	steps []step
	// retried counts the cells that failed or did not fit, and are tried again.
	retried int
}

// A step is one measurement of a cell.
type step struct {
	progress.Cell
	repeat int // from 0
}

// plan adds the benchmark's cells to the saved ones. Repeats are whole passes
// over the matrix, so that they show drift as well as jitter.
func (s *session) plan(saved []run.Measurement) plan {
	s.fillMatrix(saved)
	p := plan{cells: s.withAsked(saved)}
	var missing, failed, skipped []*run.Measurement
	for i := range p.cells {
		cell := &p.cells[i]
		fresh := s.planned(cell.Key, cell.Workload)
		switch {
		case !s.canMeasure(cell), s.Mode != Resume && cell.Status == run.OverCapacity:
		case s.measuresAgain(cell):
			failed = append(failed, cell)
		case s.Mode != Resume, cell.Status != run.Error && cell.Status != run.OverCapacity:
			missing = append(missing, cell)
		case cell.Status == run.Error, fresh.Status == run.NotRun && !wasSkipped(cell):
			failed = append(failed, cell)
		case fresh.Status == run.NotRun: // It fits by what is known now.
			*cell = fresh
			missing = append(missing, cell)
		case !cannotFit(cell.Key, s.info()) && s.names(cell.Key):
			skipped = append(skipped, cell)
		}
	}
	p.add(missing, s.Repeats, timesMeasured)
	// An estimate is put to the test only once the run is whole and has not just grown.
	if len(p.steps) == 0 && len(p.cells) == len(saved) {
		failed = append(failed, skipped...)
	}
	// A cell that brought the server down may do so again, so it goes last.
	p.add(failed, s.Repeats, func(*run.Measurement) int { return 0 })
	p.retried = len(failed)
	return p
}

// add appends the repeats that cells lack.
func (p *plan) add(cells []*run.Measurement, repeats int, done func(*run.Measurement) int) {
	for repeat := range repeats {
		for _, cell := range cells {
			if done(cell) <= repeat {
				p.steps = append(p.steps, step{progress.CellOf(cell), repeat})
			}
		}
	}
}

func timesMeasured(cell *run.Measurement) int {
	if cell.Status == run.NotRun {
		return 0
	}
	return max(1, len(cell.Repeats))
}

// withAsked returns the saved cells and those that the benchmark adds, in order.
func (s *session) withAsked(saved []run.Measurement) []run.Measurement {
	cells := slices.Clone(saved)
	add := func(key run.Key, workload string) {
		if !slices.ContainsFunc(cells, func(m run.Measurement) bool { return m.Key == key && kindOf(&m) == workload }) {
			cells = append(cells, s.planned(key, workload))
		}
	}
	for _, key := range s.prefillKeys() {
		add(key, defaultKind)
	}
	for _, source := range s.Prompts {
		kind := config.PromptName(source)
		for _, context := range s.Contexts {
			for _, streams := range s.Concurrency {
				key := run.Key{Phase: run.Decode, Context: int(context), Concurrency: streams}
				// Saved cells need not fill a rectangle. A new kind takes their shape.
				if !s.savedShape || !slices.Contains(kindsOf(saved), kind) && slices.ContainsFunc(saved, func(m run.Measurement) bool { return m.Key == key }) {
					add(key, kind)
				}
			}
		}
	}
	nameWorkloads(cells)
	run.Sort(cells)
	return cells
}

// names reports whether a cell is among those that the benchmark asks for.
func (s *session) names(key run.Key) bool {
	context := config.Tokens(key.Context)
	if key.Phase == run.Prefill {
		return s.savedShape || slices.Contains(s.prefillKeys(), key)
	}
	return slices.Contains(s.Contexts, context) && slices.Contains(s.Concurrency, key.Concurrency)
}

// planned returns a cell that is yet to be measured, or is not expected to fit.
func (s *session) planned(key run.Key, workload string) run.Measurement {
	cell := run.Measurement{Key: key, Test: run.Test{Workload: workload}, Status: run.OverCapacity}
	server, reply := s.info(), s.replyLength(key)
	slack := key.Context / 200 // A prompt is not cut to the very token.
	switch need := s.cacheNeeded(key); {
	case server.ContextLimit > 0 && key.Context+slack+server.Reserved+min(reply, shortestReply) > server.ContextLimit:
		cell.Reason = fmt.Sprintf(beyondContext, units.Int(server.ContextLimit))
	case server.PromptLimit > 0 && key.Context >= server.PromptLimit:
		cell.Reason = fmt.Sprintf(beyondRank, units.Int(server.PromptLimit))
	case s.budget() > 0 && need > s.budget():
		cell.Reason = fmt.Sprintf(beyondBudget, units.Int(need), units.Int(s.budget()))
	default:
		cell.Status, cell.Reason = run.NotRun, "the run ended before this cell"
	}
	return cell
}

// cacheNeeded charges each request its whole prompt and reply, as if it shared nothing.
func (s *session) cacheNeeded(key run.Key) int {
	server := s.info()
	each := min(key.Context+s.replyLength(key), cmp.Or(server.ContextLimit, math.MaxInt))
	// Without a prompt only replies take room. They seldom grow to their cap
	// within a window, and those that wait beyond the request limit take none.
	if limit := server.RequestLimit; key.Context == 0 && limit > 0 && (key.Concurrency <= limit || limit*each <= server.KVBudget) {
		return 0
	}
	return key.Concurrency * each
}

func (s *session) replyLength(key run.Key) int {
	if key.Phase == run.Prefill {
		return 1
	}
	return int(s.MaxTokens)
}

// budget returns the KV budget if it is sure enough to skip cells by, or else 0.
func (s *session) budget() int {
	server := s.info()
	if server.KVPerGPU && (s.machine == nil || s.machine.Hardware.GPUCount != 1) {
		return 0
	}
	return server.KVBudget
}

// cannotFit reports whether the server's own limits refuse a cell, with no margin of ours.
func cannotFit(key run.Key, server engine.Info) bool {
	return server.ContextLimit > 0 && key.Context+server.Reserved >= server.ContextLimit ||
		server.PromptLimit > 0 && key.Context >= server.PromptLimit
}

func wasSkipped(cell *run.Measurement) bool {
	return slices.ContainsFunc([]string{beyondContext, beyondRank, beyondBudget}, func(format string) bool {
		opening, _, _ := strings.Cut(format, "%")
		return strings.HasPrefix(cell.Reason, opening)
	})
}

func (s *session) estimates(steps []step) []progress.Step {
	return lists.Mapped(steps, func(step step) progress.Step {
		return progress.Step{Cell: step.Cell, Estimate: s.settings().Estimate(step.Key)}
	})
}
