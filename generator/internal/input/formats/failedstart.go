package formats

import (
	"bytes"
	"regexp"
	"slices"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/llamacpp"
	"benchsite/generator/internal/input/formats/local"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// starts are the lines which show that a benchmark had started, in a log that
// got as far as no table and no result.
var starts = []struct {
	tool   string
	source reader.Timer
	cues   []string
	model  *regexp.Regexp
}{
	{"llama-bench", reader.Engine, []string{
		"llama_bench: error: ", "main: error: failed to load model '", "main: error: failed to create context with model '",
		"main: error: failed to run ", "llama-bench: benchmark 1/",
	}, reader.FailedModel},
	{"vllm bench serve", reader.Client, []string{"Starting initial single prompt test run"}, namespaceModel},
	{"SGLang bench_serving", reader.Client, []string{"Starting warmup with "}, namespaceModel},
	{local.MLXBenchmarkName, reader.Engine, []string{"Running warmup.."}, commandModel},
}

var (
	namespaceModel = regexp.MustCompile(`Namespace\((?:.*, )?model='([^']+)'`)
	commandModel   = regexp.MustCompile(`--model[ =]["']?([^\s"'$]+)`)
)

// readFailedStart reads a log that holds nothing but a failure. The cue must
// start its line, outside Markdown, since scripts and notes quote such lines too.
func readFailedStart(s *reader.Source) {
	log := s.Text[:min(len(s.Text), reader.MaxSurroundings)]
	startsLine := func(cue string) bool { return bytes.HasPrefix(log, []byte(cue)) || pasted.ContainsAny(log, "\n"+cue) }
	for _, start := range starts {
		if !slices.ContainsFunc(start.cues, startsLine) || pasted.ContainsAny(log, "```") {
			continue
		}
		f := reader.FailureIn(log)
		if f.Reason == "" {
			continue
		}
		r := run.Run{Tool: run.Tool{Name: start.tool}, Model: run.Model{Name: text.Model(pasted.FirstMatch(start.model, log))}}
		if start.tool == "llama-bench" {
			r = llamacpp.FailedLlamaBench(log, r.Model.Name)
		}
		s.Format, s.Offset = reader.Log.Of(start.tool), 0
		s.AddFailure(reader.Record{Run: r, Setup: reader.SetupOf(&r), Fragment: true, Timer: start.source}, f, nil)
		return
	}
}
