package runner

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

func fact(r *run.Run, name string) string {
	for _, f := range r.Method.Facts {
		if f.Name == name {
			return f.Value
		}
	}
	return ""
}

// adoptSettings fills what a benchmark leaves open from a saved run. A fact
// that cannot be read stays open, and then shows as a difference.
func adoptSettings(b *config.Benchmark, saved *run.Run) {
	duration, _ := time.ParseDuration(strings.ReplaceAll(fact(saved, factDuration), " ", ""))
	repeats, _ := strconv.Atoi(fact(saved, factRepeats))
	b.Duration, b.Repeats = cmp.Or(b.Duration, duration), max(b.Repeats, repeats)
	b.MaxTokens = cmp.Or(b.MaxTokens, config.Tokens(saved.Method.MaxOutput))
	b.DistinctPrompts = b.DistinctPrompts || fact(saved, factPrompts) == distinctPrompts
	if temperature := text.NumberIn(fact(saved, factTemperature)); temperature.Known() && b.Temperature == nil {
		b.Temperature = new(temperature.Or(0))
	}
	if b.Prompts == nil { // The user's own are not saved, so they must be given again.
		b.Prompts = slices.DeleteFunc(kindsOf(saved.Measurements), func(name string) bool { return generatedKind(name) == nil })
	}

	var contexts []config.Tokens
	var concurrency []int
	for _, cell := range saved.Measurements {
		if cell.Phase == run.Decode {
			contexts, concurrency = append(contexts, config.Tokens(cell.Context)), append(concurrency, cell.Concurrency)
		}
	}
	if len(b.Contexts) == 0 {
		b.Contexts = slices.Compact(contexts)
		if len(b.PrefillContexts) == 0 {
			b.PrefillContexts = []config.Tokens{0} // no new row, so no new prefill
		}
	}
	if len(b.Concurrency) == 0 {
		b.Concurrency = slices.Compact(slices.Sorted(slices.Values(concurrency)))
	}
}

// continueSaved goes on with the saved run, if new cells would belong in it.
func (s *session) continueSaved() error {
	saved := s.folder.saved
	if changes := s.changes(saved, s.result); len(changes) > 0 {
		return fmt.Errorf("%s was measured differently, so it cannot be continued:\n  %s\nrestore what changed, or measure under another name",
			s.dir(), strings.Join(changes, "\n  "))
	}
	continued, now := *saved, s.result
	continued.Measurements, continued.Settings = now.Measurements, now.Settings
	if now.Settings == nil {
		continued.Settings = saved.Settings
	}
	continued.Method = now.Method // There may be more repeats and kinds of prompt.
	if isEarly(saved) {
		continued.Engine, continued.Model, continued.Hardware = now.Engine, now.Model, now.Hardware
		if s.info().CacheOff {
			markCold(continued.Measurements)
		}
	}
	s.result = &continued
	return nil
}

// changes lists what tells the present setup from a saved one.
func (s *session) changes(saved, now *run.Run) []string {
	if isEarly(saved) {
		saved = s.seenToday(saved, now)
	}
	var changes []string
	compare := func(name, was, is string) {
		// A dry run loads no model, so some things are unknown to it.
		if was != is && (is != "" || !s.DryRun) {
			changes = append(changes, fmt.Sprintf("%s was %s and is now %s", name, cmp.Or(was, "not set"), cmp.Or(is, "not set")))
		}
	}
	compare("the engine", saved.Engine.Name, now.Engine.Name)
	compare("the engine's version", saved.Engine.Version, now.Engine.Version)
	compare("the model", saved.Model.Label(), now.Model.Label())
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
	seen := map[string]bool{factRepeats: true, factContent: true}
	for _, f := range slices.Concat(saved.Method.Facts, now.Method.Facts) {
		added := strings.HasPrefix(f.Name, factOwnPrefix) && fact(saved, f.Name) == ""
		if !seen[f.Name] && !added {
			seen[f.Name] = true
			compare(strings.ToLower(f.Name), fact(saved, f.Name), fact(now, f.Name))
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
