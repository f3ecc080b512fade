package runner

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/prompt"
)

const toolName = "benchsite"

// describe returns the run as it stands before any of its planned cells.
func (s *session) describe(port string, cells []run.Measurement) *run.Run {
	server, kinds := s.info(), kindsOf(cells)
	settings := s.resumeSettings(server, kinds)
	r := &run.Run{
		Schema: run.Schema,
		Title:  s.conceal(s.Title), Notes: s.conceal(s.Notes), Tags: s.Tags, Baseline: s.Baseline,
		Date:     time.Now().Format(time.RFC3339),
		Model:    s.modelOf(server),
		Engine:   run.Engine{Version: server.Version, Quantization: server.Quantization},
		Launch:   run.Launch{Command: s.concealLaunch(withPort(s.Launch, port))},
		Settings: s.swept(),
		Tool:     run.Tool{Name: toolName, Version: s.Version},
		Method: run.Method{
			Sustained: true, MaxOutput: int(s.MaxTokens), KVBudget: s.budget(),
			Facts: facts(settings, kinds), Footnotes: s.footnotes(server, kinds),
		},
		Resume:   settings,
		Warnings: []string{}, Measurements: cells,
	}
	if server.Engine != engine.Generic {
		r.Engine.Name = server.Engine
	}
	if s.machine != nil {
		r.Hardware = s.machine.Hardware
	}
	return r
}

// swept returns the values of the sweep that this run is part of.
func (s *session) swept() []run.Setting {
	var settings []run.Setting
	values := s.Swept()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		settings = append(settings, run.Setting{Name: name, Value: s.conceal(values[name])})
	}
	return settings
}

// modelOf names the model without the folders of a path.
func (s *session) modelOf(server engine.Info) run.Model {
	repo, name := text.ModelName(s.HideSecrets(server.Model))
	servedRepo, servedName := text.ModelName(s.HideSecrets(server.Served))
	return run.Model{Name: name, Repo: repo, Served: cmp.Or(servedRepo, servedName)}
}

// facts returns the rows of the Run card.
func facts(settings run.Resume, kinds []string) []run.Fact {
	rows := []run.Fact{
		{Name: "Decode test", Value: "Fixed duration"},
		{Name: "Prefill mode", Value: cmp.Or(when(len(settings.PrefillDepths) > 0, "New text on top of each depth"), "Cold prompts") + ", measured apart"},
		{Name: "Time per measurement", Value: seconds(settings.DurationS)},
		{Name: "Prompts", Value: sharing(settings.DistinctPrompts)},
		{Name: "Content", Value: cmp.Or(strings.Join(kinds, ", "), defaultKind)},
	}
	for _, file := range settings.PromptFiles {
		rows = append(rows, run.Fact{Name: "Prompts of " + file.Workload, Value: describeFile(file)})
	}
	rows = append(rows, []run.Fact{
		{Name: "Temperature", Value: settings.Temperature.String()},
		{Name: "Repeats", Value: when(settings.Repeats > 1, strconv.Itoa(settings.Repeats))},
		{Name: "Context limit", Value: tokens(settings.ContextLimit)},
		{Name: "Request limit", Value: when(settings.RequestLimit > 0, units.Int(settings.RequestLimit))},
		{Name: "Prompt cache", Value: when(settings.CacheOff, "Off")},
		{Name: "Served through", Value: when(settings.Gateway, "A gateway")},
	}...)
	return slices.DeleteFunc(rows, func(row run.Fact) bool { return row.Value == "" })
}

func seconds(s float64) string { return run.Of(s).String() + " s" }

func tokens(n int) string { return when(n > 0, units.Count(n, "token")) }

func sharing(distinct bool) string {
	return cmp.Or(when(distinct, "Distinct for each stream"), "Shared by all streams")
}

func describeFile(file run.PromptFile) string {
	return units.Count(file.Prompts, "private prompt") + ", fingerprint " + file.Fingerprint
}

func (s *session) footnotes(server engine.Info, kinds []string) []run.Footnote {
	ttft := "TTFT is measured after the benchmark warms the server's prompt cache, so it mostly excludes prefill."
	prompts := "All streams of a cell send the same prompt, which an engine may keep only once."
	if server.CacheOff {
		ttft = "The server's prompt cache is off, so every cell is cold and TTFT includes prefill."
		prompts = "All streams of a cell send the same prompt."
	}
	if s.DistinctPrompts {
		prompts = "Each stream sends a prompt of its own, so no cache is shared between them."
	}
	prompts += " The text is benchsite's own, so speculative decoding may fare differently under other tools."
	if own := slices.DeleteFunc(slices.Clone(kinds), func(name string) bool { return prompt.Generated[name] != nil }); len(own) > 0 {
		about := "Under " + strings.Join(own, " and ") + ", the streams take turns through the owner's prompts, which are not published and may be read cold. " +
			"At context 0 a prompt is sent alone, whatever its length; at other contexts, generated prose goes before it."
		if len(own) < len(kinds) {
			about += " In the other workloads, " + strings.ToLower(prompts[:1]) + prompts[1:]
		}
		prompts = about
	}
	prefill := "Prompt tokens over the time to the first token, on prompts that no cache has seen. Nothing is subtracted."
	if len(s.PrefillDepths) > 0 {
		prefill = "Prompt tokens that no cache has seen, over the time to the first token. Those of a cached depth are left out, by the server's own count."
	}
	return []run.Footnote{
		{Phase: run.Prefill, Text: prefill},
		{Phase: run.Decode, Text: ttft},
		{Phase: run.Decode, Text: prompts},
		{Text: "Latencies are medians. " + run.TotalIsOutput + " across all simultaneous requests, " +
			"counted over a window that opens once every stream is generating. A stream that ends is started again."},
	}
}

// concealLaunch also takes out what only the parser of commands finds.
func (s *session) concealLaunch(command string) string {
	command, _, _ = launch.Masked(mask.Masker{}, s.conceal(command))
	return strings.TrimSpace(command)
}

// concealReason also takes out every host, which a server's error may name.
func (s *session) concealReason(reason string) string {
	reason, _ = mask.Masker{AllHosts: true}.Text(s.conceal(reason))
	return reason
}

// conceal takes the API key, other secrets, private addresses and the home
// folder out of a text that will be printed or saved.
func (s *session) conceal(words string) string {
	const shortestSecret = 6 // Shorter ones are placeholders such as "EMPTY", or part of other words.
	if len(s.key.value) >= shortestSecret {
		words = strings.ReplaceAll(words, s.key.value, mask.Hidden)
	}
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		words = regexp.MustCompile(fmt.Sprintf(`\B%s\b`, regexp.QuoteMeta(home))).ReplaceAllLiteralString(words, "~")
	}
	return mask.Text(s.HideSecrets(words))
}
