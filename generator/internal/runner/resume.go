package runner

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/prompt"
)

// resumeSettings returns the present settings, for a run with these kinds of prompt.
func (s *session) resumeSettings(server engine.Info, kinds []string) run.Resume {
	settings := run.Resume{
		DurationS: s.Duration.Seconds(), Repeats: s.Repeats, DistinctPrompts: s.DistinctPrompts,
		ContextLimit: server.ContextLimit, RequestLimit: server.RequestLimit, CacheOff: server.CacheOff, Gateway: server.Gateway,
	}
	settings.Reported = map[string]string{}
	for name, value := range server.Reported {
		settings.Reported[name] = s.conceal(value)
	}
	for _, depth := range distinct(s.PrefillDepths) {
		settings.PrefillDepths = append(settings.PrefillDepths, int(depth))
	}
	if s.Temperature != nil {
		settings.Temperature = run.Of(*s.Temperature)
	}
	for _, name := range kinds {
		if kind := s.own[name]; kind != nil {
			settings.PromptFiles = append(settings.PromptFiles, promptFile(kind))
		} else if file, ok := s.savedFile(name); ok {
			settings.PromptFiles = append(settings.PromptFiles, file)
		}
	}
	return settings
}

// adoptSettings fills what a benchmark leaves open from a saved run.
func adoptSettings(b *config.Benchmark, saved *run.Run) {
	was := saved.Resume
	b.Duration = cmp.Or(b.Duration, time.Duration(math.Round(was.DurationS*float64(time.Second))))
	b.Repeats = max(b.Repeats, was.Repeats)
	b.MaxTokens = cmp.Or(b.MaxTokens, config.Tokens(saved.Method.MaxOutput))
	b.DistinctPrompts = b.DistinctPrompts || was.DistinctPrompts
	if temperature, ok := was.Temperature.Get(); ok && b.Temperature == nil {
		b.Temperature = &temperature
	}
	if b.Prompts == nil { // The user's own are not saved, so they must be given again.
		b.Prompts = slices.DeleteFunc(kindsOf(saved.Measurements), func(name string) bool { return prompt.Generated[name] == nil })
	}
	if len(b.Contexts)+len(b.PrefillContexts)+len(b.PrefillDepths) == 0 {
		b.PrefillContexts = []config.Tokens{0} // no new row, so no new prefill
	}
	for _, depth := range was.PrefillDepths {
		b.PrefillDepths = append(slices.Clip(b.PrefillDepths), config.Tokens(depth))
	}
}

// continueSaved goes on with the saved run, if new cells would belong in it.
func (s *session) continueSaved() error {
	saved := s.folder.saved
	if changes := s.changes(saved, s.result); len(changes) > 0 {
		return s.refusal(changes...)
	}
	continued, now := *saved, s.result
	continued.Measurements, continued.Settings = now.Measurements, listOr(now.Settings, saved.Settings)
	continued.Method, continued.Resume = now.Method, now.Resume // There may be more repeats and kinds of prompt.
	s.result = &continued
	return nil
}

func (s *session) refusal(changes ...string) error {
	return fmt.Errorf("%s was measured differently, so it cannot be continued:\n  %s\nrestore what changed, or measure under another name",
		s.dir(), strings.Join(changes, "\n  "))
}

// changes lists what tells the present setup from a saved one.
func (s *session) changes(saved, now *run.Run) []string {
	var changes []string
	// A dry run starts no server and loads no model, so some things are unknown to it.
	blind := s.DryRun && (s.server == nil || s.server.OnDemand)
	compare := func(name, was, is string) {
		if was != is && (is != "" || !blind) {
			changes = append(changes, fmt.Sprintf("%s was %s and is now %s", name, cmp.Or(was, "not set"), cmp.Or(is, "not set")))
		}
	}
	compare("the engine", saved.Engine.Name, now.Engine.Name)
	compare("the engine's version", saved.Engine.Version, now.Engine.Version)
	if !blind || s.info().Model != "" {
		compare("the model", saved.Model.Label(), now.Model.Label())
	}
	compare("the served name", saved.Model.Served, now.Model.Served)
	compare("the quantization", saved.Engine.Quantization, now.Engine.Quantization)
	compare("the hardware", saved.Hardware.Label(), now.Hardware.Label())
	compare("the driver", saved.Hardware.Driver, now.Hardware.Driver)
	compare("the power limit", saved.Hardware.PowerLimitW.String(), now.Hardware.PowerLimitW.String())
	compare("max output", units.Int(saved.Method.MaxOutput), units.Int(now.Method.MaxOutput))
	// Engines size their cache from free memory, which varies a little by start.
	// A stated budget only says which cells to try.
	if was, is := saved.Method.KVBudget, now.Method.KVBudget; s.KVBudget == 0 && !run.SameLength(was, is, false) {
		compare("the KV budget", run.Positive(float64(was)).String(), run.Positive(float64(is)).String())
	}
	if !s.launchedAlike(saved) {
		compare("the launch command", saved.Launch.Command, now.Launch.Command)
	}
	was, is := saved.Resume, now.Resume
	compare("time per measurement", seconds(was.DurationS), seconds(is.DurationS))
	compare("prompts", sharing(was.DistinctPrompts), sharing(is.DistinctPrompts))
	for _, file := range is.PromptFiles {
		if before, ok := s.savedFile(file.Workload); ok {
			compare("prompts of "+file.Workload, describeFile(before), describeFile(file))
		}
	}
	compare("temperature", was.Temperature.String(), is.Temperature.String())
	compare("context limit", tokens(was.ContextLimit), tokens(is.ContextLimit))
	compare("request limit", run.Positive(float64(was.RequestLimit)).String(), run.Positive(float64(is.RequestLimit)).String())
	compare("prompt cache", when(was.CacheOff, "Off"), when(is.CacheOff, "Off"))
	compare("served through", when(was.Gateway, "A gateway"), when(is.Gateway, "A gateway"))
	// Those would only be said again. A run may also be older than this record.
	if len(changes) == 0 && len(was.Reported) > 0 {
		names := maps.Clone(was.Reported)
		maps.Copy(names, is.Reported)
		for _, name := range slices.Sorted(maps.Keys(names)) {
			compare("the server's "+name, was.Reported[name], is.Reported[name])
		}
	}
	return changes
}

// launchedAlike reports whether a saved run has this launch command, on any port.
func (s *session) launchedAlike(saved *run.Run) bool {
	const anyPort = "59173" // Masking must see a number there, as it did then.
	pattern := regexp.QuoteMeta(s.concealLaunch(withPort(s.Launch, anyPort)))
	// The saved command may date from a version that masked less.
	matched, _ := regexp.MatchString("^"+strings.ReplaceAll(pattern, anyPort, `\d+`)+"$", s.concealLaunch(saved.Launch.Command))
	return matched
}
