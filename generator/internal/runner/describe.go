package runner

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"benchsite/generator/internal/launch"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/units"
)

const toolName = "benchsite"

// The rows of the Run card that a resumed run takes its settings from.
const (
	factDuration    = "Time per measurement"
	factPrompts     = "Prompts"
	factTemperature = "Temperature"
	factRepeats     = "Repeats"

	sharedPrompts   = "Shared by all streams"
	distinctPrompts = "Distinct for each stream"
)

// describe returns the run as it stands before any cell.
func (s *session) describe(port string) *run.Run {
	server := s.info()
	r := &run.Run{
		Schema: run.Schema,
		Title:  s.conceal(s.Title), Notes: s.conceal(s.Notes), Tags: s.Tags, Baseline: s.Baseline,
		Date:   time.Now().Format(time.RFC3339),
		Model:  modelOf(server),
		Engine: run.Engine{Version: server.Version, Quantization: server.Quantization},
		Launch: run.Launch{Command: strings.TrimSpace(s.conceal(withPort(s.Launch, port)))},
		Tool:   run.Tool{Name: toolName, Version: s.Version},
		Method: run.Method{
			Sustained: true, MaxOutput: int(s.MaxTokens), KVBudget: server.KVBudget,
			Facts: s.facts(server), Footnotes: s.footnotes(),
		},
		Warnings: []string{},
	}
	if server.Engine != engine.Generic {
		r.Engine.Name = server.Engine
	}
	if s.machine != nil {
		r.Hardware = s.machine.Hardware
	}
	return r
}

// modelOf names the model without the folders of a path.
func modelOf(server engine.Info) run.Model {
	repo, name := launch.ModelName(server.Model)
	servedRepo, servedName := launch.ModelName(server.Served)
	return run.Model{Name: name, Repo: repo, Served: cmp.Or(servedRepo, servedName)}
}

func (s *session) facts(server engine.Info) []run.Fact {
	var facts []run.Fact
	add := func(known bool, name, value string) {
		if known {
			facts = append(facts, run.Fact{Name: name, Value: value})
		}
	}
	add(true, "Decode test", "Fixed duration")
	add(true, "Prefill mode", "Cold prompts, measured apart")
	add(true, factDuration, run.Of(s.Duration.Seconds()).String()+" s")
	add(!s.DistinctPrompts, factPrompts, sharedPrompts)
	add(s.DistinctPrompts, factPrompts, distinctPrompts)
	if s.Temperature != nil {
		add(true, factTemperature, run.Of(*s.Temperature).String())
	}
	add(s.Repeats > 1, factRepeats, strconv.Itoa(s.Repeats))
	add(server.ContextLimit > 0, "Context limit", units.Count(server.ContextLimit, "token"))
	add(server.RequestLimit > 0, "Request limit", units.Int(server.RequestLimit))
	return facts
}

func (s *session) footnotes() []run.Footnote {
	prompts := "All streams of a cell send the same prompt, which an engine may keep only once."
	if s.DistinctPrompts {
		prompts = "Each stream sends a prompt of its own, so no cache is shared between them."
	}
	return []run.Footnote{
		{Phase: run.Prefill, Text: "Prompt tokens over the time to the first token, on prompts that no cache has seen. Nothing is subtracted."},
		{Phase: run.Decode, Text: "TTFT is measured after the benchmark warms the server's prompt cache, so it mostly excludes prefill."},
		{Phase: run.Decode, Text: prompts + " The text is benchsite's own, so speculative decoding may fare differently under other tools."},
		{Text: "Latencies are medians. Total tok/s is output across all simultaneous requests, " +
			"counted over a window that opens once every stream is generating. A stream that ends is started again."},
	}
}

// conceal takes the API key, other secrets, private addresses and the home
// folder out of a text that will be printed or saved.
func (s *session) conceal(text string) string {
	const shortestSecret = 6 // Shorter ones are placeholders such as "EMPTY", or part of other words.
	if len(s.key.value) >= shortestSecret {
		text = strings.ReplaceAll(text, s.key.value, launch.Hidden)
	}
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		text = regexp.MustCompile(fmt.Sprintf(`\B%s\b`, regexp.QuoteMeta(home))).ReplaceAllLiteralString(text, "~")
	}
	return launch.Mask(text)
}
