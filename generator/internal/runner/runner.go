package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/host"
	"benchsite/generator/internal/runner/measure"
	"benchsite/generator/internal/runner/progress"
	"benchsite/generator/internal/runner/prompt"
)

// A Mode says what to do about a run that is already saved under the name.
type Mode int

const (
	// New refuses it.
	New Mode = iota
	// Resume needs it. It measures the cells that are missing, have failed or
	// may fit after all, with the saved settings where the benchmark has none.
	Resume
	// Complete measures what it lacks, which may be everything or nothing.
	Complete
)

// Options say what [Run] measures and where it reports.
type Options struct {
	// Benchmark is a single run, free of faults.
	config.Benchmark
	Site    string
	Results string // the folder that holds the run's own
	Mode    Mode
	DryRun  bool
	Version string // of this program

	Out      io.Writer         // the plan and the result
	Progress io.Writer         // all in between
	Terminal progress.Terminal // nil unless Progress is one
	Dial     chat.Dialer       // nil for the network
}

// A session is one call of [Run].
type session struct {
	Options
	key     apiKey
	folder  *folder
	server  *engine.Server // nil in the dry run of a launch command
	machine *host.Machine  // nil unless the server is known to run here
	result  *run.Run
	own     map[string]*prompt.Kind // the user's files of prompts, by name
	// savedShape is set when a resumed run is given no contexts or concurrency.
	savedShape bool
}

// Run measures a benchmark. However it ends, the finished cells are saved and
// a server that it launched is stopped.
func Run(ctx context.Context, o Options) error {
	s := &session{Options: o}
	if err := s.open(); err != nil {
		return err
	}
	if s.Mode == Complete && s.folder.saved != nil && len(s.plan(s.folder.saved.Measurements).steps) == 0 {
		s.showComplete()
		return nil
	}
	if saved := s.folder.saved; saved != nil && !hasSettings(saved) {
		return fmt.Errorf("%s does not record all its settings, so it cannot be continued; measure under another name, or move the folder away to measure it anew", s.dir())
	}
	err := s.readPrompts()
	if err != nil {
		return err
	}
	offline := s.DryRun && s.Launch != "" // A dry run starts no server.
	if s.key, err = findKey(s.APIKeyEnv); err != nil && !offline {
		return err
	}
	var port string
	if !offline {
		var stop func()
		if port, stop, err = s.connect(ctx); err != nil {
			return err
		}
		defer stop()
	}
	p := s.plan(s.folder.cells())
	s.result = s.describe(port, p.cells)
	if s.folder.saved != nil {
		if err := s.continueSaved(); err != nil {
			return err
		}
	} else if s.Name == "" && !offline {
		s.Name = defaultName(s.result, time.Now())
		s.folder = &folder{dir: s.dir()}
	}
	s.showPlan(p)
	if s.DryRun {
		return nil
	}
	return s.carryOut(ctx, p)
}

// RunDeclared completes every run of a site's benchmarks. One that fails does not
// hold up the rest: in a sweep, some values may well be too much for the machine.
func RunDeclared(ctx context.Context, o Options, benchmarks []config.Benchmark) error {
	inSite := func(source string) string {
		if config.IsPromptFile(source) && !filepath.IsAbs(source) {
			return filepath.Join(o.Site, source)
		}
		return source
	}
	o.Mode = Complete
	var failures []error
	for _, declared := range benchmarks {
		for _, o.Benchmark = range declared.Runs() {
			o.Prompts = lists.Mapped(listOr(o.Prompts, []string{defaultKind}), inSite)
			err := Run(ctx, o)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				fmt.Fprintf(o.Progress, "Benchmark %s failed.\n", o.Name)
				failures = append(failures, fmt.Errorf("benchmark %s: %s", o.Name, o.HideSecrets(err.Error())))
			}
		}
	}
	return errors.Join(failures...)
}

// open reads what is saved under the run's name and settles the settings.
func (s *session) open() (err error) {
	s.folder = &folder{}
	if s.Name != "" {
		if s.folder, err = openFolder(s.dir()); err != nil {
			return err
		}
	}
	switch saved := s.folder.saved; {
	case s.Mode == New && saved != nil:
		return fmt.Errorf("%s already holds a run; go on with it by --resume, or choose another --name", s.dir())
	case s.Mode == Resume && saved == nil:
		return fmt.Errorf("%s holds no run to resume; check the name, or leave out --resume", s.dir())
	case s.Mode == Resume:
		s.savedShape = len(s.Contexts) == 0 && len(s.Concurrency) == 0
		adoptSettings(&s.Benchmark, saved)
	}
	fillDefaults(&s.Benchmark)
	return nil
}

// carryOut measures the plan's steps and reports the outcome.
func (s *session) carryOut(ctx context.Context, p plan) error {
	release, err := s.folder.claim()
	if err != nil {
		return err
	}
	defer release()
	if err := s.beginSitting(ctx, p.steps); err != nil {
		return err
	}
	if err := errors.Join(s.folder.save(s.result), s.folder.saveMetadata(s.metadata())); err != nil {
		return err
	}
	if err := s.measure(ctx, p.steps); err != nil {
		s.showUnfinished()
		return err
	}
	s.showResult()
	if !slices.ContainsFunc(p.cells, func(m run.Measurement) bool { return m.Status.HasNumbers() }) {
		return errors.New("no cell could be measured; the reasons are in " + s.folder.file())
	}
	return nil
}

func (s *session) measure(ctx context.Context, steps []step) error {
	if len(steps) == 0 {
		return nil
	}
	display := progress.New(s.Progress, s.Terminal, s.result.Measurements, s.estimates(steps))
	defer display.Close()
	bench := &measure.Bench{Settings: s.settings(), Server: s.server, Report: display.Activity}
	if s.machine != nil {
		bench.GPUs = s.machine.State
		bench.CPU, bench.OnCPU = host.WatchCPU(ctx, s.server.Client.Port()), s.machine.Hardware.GPU == ""
	}
	longest := slices.MaxFunc(steps, func(a, b step) int { return a.Context - b.Context })
	if err := bench.Prepare(ctx, longest.Context); err != nil {
		return err
	}
	for _, step := range steps {
		cell := s.cell(step)
		if cell.Status == run.OverCapacity && step.repeat > 0 { // An earlier repeat found that out.
			display.Finish(*cell, s.result.Measurements)
			continue
		}
		measured := bench.Measure(ctx, step.Key, s.promptsOf(cell))
		down := s.outage(ctx, measured)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if down != nil {
			measured = measure.Result{Measurement: cutShort(cell, down), Quotation: chat.Quotation(down)}
		}
		measured.Workload = step.Workload
		if down == nil || step.repeat == 0 { // Finished repeats stand, and this one stays missing.
			s.record(step, measured)
		}
		measured.Reason = s.concealReason(measured.Reason) // The terminal may show a quotation.
		if err := s.folder.save(s.result); err != nil {
			return err
		}
		display.Finish(measured.Measurement, s.result.Measurements)
		if down != nil {
			return fmt.Errorf("%s during %s: %w", wentDown, step.Cell, down)
		}
	}
	return nil
}

// outage returns the sign that the server went down during a measurement, if it did.
func (s *session) outage(ctx context.Context, measured measure.Result) error {
	if measured.Unreachable {
		return chat.ErrUnreachable
	}
	return engine.Healthy(ctx, s.server.Client)
}

func (s *session) cell(step step) *run.Measurement {
	cells := s.result.Measurements
	return &cells[slices.IndexFunc(cells, func(m run.Measurement) bool { return progress.CellOf(&m) == step.Cell })]
}

// record adds a measurement to its cell.
func (s *session) record(step step, measured measure.Result) {
	if s.own[step.Workload] != nil && measured.Quotation != "" {
		measured.Reason = strings.ReplaceAll(measured.Reason, measured.Quotation, "the message is withheld, as it may quote a private prompt")
	}
	measured.Reason = s.concealReason(measured.Reason)
	if cell := s.cell(step); step.repeat == 0 {
		*cell = measured.Measurement
	} else {
		if measured.Status == run.OverCapacity {
			measured.Status = run.Error // It was tried before, so it stays on record as a repeat.
		}
		*cell = run.Combine([]run.Measurement{*cell, measured.Measurement})
	}
	s.warn(measured.Caveats...)
	server := s.info()
	shared := !s.DistinctPrompts && !server.CacheOff && step.Concurrency > 1
	if shared && measured.Status == run.Valid && server.KVBudget > 0 && step.Concurrency*step.Context > server.KVBudget {
		s.warn(sharedCacheCaveat)
	}
	s.reviseGPUCaveats()
}

// defaultName returns a name such as "qwen3-8b-vllm-20260131-154500".
func defaultName(r *run.Run, now time.Time) string {
	model := r.Model.Label()
	model = model[strings.LastIndex(model, "/")+1:]
	return slug.Of(fmt.Sprintf("%.60s %s %s", model, r.Engine.Name, now.Format("20060102-150405")))
}
