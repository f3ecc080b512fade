package formats

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

// fatalLines capture the words with which a tool, its backend or the shell
// reports the end. Only these words are published, so no path or address is.
// The most telling come first.
var fatalLines = []*regexp.Regexp{
	regexp.MustCompile(`\b((?:CUDA|ROCm|HIP|MUSA|SYCL|CANN) error(?:: [a-z][a-z ]{3,80}\b)?)`),
	regexp.MustCompile(`(Memory access fault by GPU|GPU Hang|ErrorDeviceLost|Command buffer execution failed|\[metal::malloc\])`),
	regexp.MustCompile(`\berror: (failed to (?:load model|create context|create the llama_context|run (?:prompt|gen|depth)(?: warmup)?)|unable to load model)`),
	regexp.MustCompile(`(llama_decode\(\) failed|GGML_ASSERT\([\w ()<>=!&|*+,.%\[\]-]{1,120}\) failed)`),
	regexp.MustCompile(`^\w*Error: (Initial test run failed|Warmup failed|model requires more system memory|llama runner process has terminated)`),
	regexp.MustCompile(`(?:^|\.(?:c|cpp|cu):\d+: )(fatal error|terminate called)`),
	regexp.MustCompile(`(?:^|\d +)(Segmentation fault|Aborted|Killed|Bus error|Illegal instruction|Abort trap)(?:$|: \d| +\(core dumped\)|  )`),
}

var (
	// fatalWords is a quick test of whether a line may be among the fatalLines.
	fatalWords  = []string{"rror", "fail", "fault", "Hang", "malloc", "terminate", "Abort", "Killed", "Illegal"}
	outOfMemory = regexp.MustCompile(`(?i)out ?of ?(device|host)? ?memory|insufficient memory|bad_alloc|(failed|unable) to allocate (\w+ )?buffer|metal::malloc`)
	knownCause  = regexp.MustCompile(`(unknown model architecture|No such file or directory|V cache quantization requires flash_attn)`)
	failedModel = regexp.MustCompile(`error: failed to (?:load|create context with) model '(.+)'`)
)

// A failure is how a log says that its tool ended early.
type failure struct {
	// reason is empty when there was no failure.
	reason string
	// model is the one that the message names, if any.
	model string
}

// failureIn finds the most telling failure in a stretch of a log.
func failureIn(log []byte) failure {
	var f failure
	best := len(fatalLines)
	for _, line := range lines(log) {
		if !containsAny(line, fatalWords...) {
			continue
		}
		for rank, pattern := range fatalLines[:best] {
			if words := firstMatch(pattern, line); words != "" {
				f.reason, best = words, rank
				break
			}
		}
	}
	if f.reason == "" {
		return f
	}
	f.model = text.Model(firstMatch(failedModel, log))
	if cause := firstMatch(knownCause, log); cause != "" {
		f.reason += ": " + strings.ToLower(cause)
	} else if outOfMemory.Match(log) && !strings.Contains(f.reason, "memory") {
		f.reason += ": out of memory"
	}
	return f
}

// tableFailure returns the failure that ended a table. A table with no rows may
// follow its failure, as standard output is buffered and standard error is not.
func (s *source) tableFailure(t *table) failure {
	before := sinceLastStart(t.before)
	claimed := s.failedAfter && len(before) == len(t.before)
	s.failedAfter = false
	if len(t.rows) == 0 && !claimed {
		if f := failureIn(before); f.reason != "" {
			return f
		}
	}
	// The tools end their rows with an empty line, and people start their remarks with one.
	if next, _, _ := bytes.Cut(t.after, []byte("\n")); len(t.rows) > 0 && t.rows[0].delimiter == '|' && len(bytes.TrimSpace(next)) == 0 {
		return failure{}
	}
	f := failureIn(untilNextStart(t.after))
	s.failedAfter = f.reason != ""
	return f
}

// boundary matches a line that lies between two invocations of llama.cpp's tools.
var boundary = regexp.MustCompile("(?m)^(#+ |```)|" + `\bbuild: \w+ \(|(?i:found \d+ \w+ devices)|llama_perf_context_print|llama_print_timings`)

func sinceLastStart(log []byte) []byte {
	if all := boundary.FindAllIndex(log, -1); all != nil {
		return log[all[len(all)-1][0]:]
	}
	return log
}

func untilNextStart(log []byte) []byte {
	if at := boundary.FindIndex(log); at != nil {
		return log[:at[0]]
	}
	return log
}

// addFailure keeps a failure with the record of its setup: as errors in the
// cells that were tried, or as an attempt if those are unknown.
func (s *source) addFailure(r Record, f failure, tried []run.Measurement) {
	for i := range tried {
		failed(&tried[i], f.reason)
	}
	r.Run.Measurements = tried
	if tried == nil {
		r.Run.FailedAttempts = []run.Attempt{{Reason: f.reason}}
	}
	s.extend(r)
}

// starts are the lines which show that a benchmark had started, in a log that
// got as far as no table and no result.
var starts = []struct {
	tool   string
	source Source
	cues   []string
	model  *regexp.Regexp
}{
	{"llama-bench", Engine, []string{
		"llama_bench: error: ", "main: error: failed to load model '", "main: error: failed to create context with model '",
		"main: error: failed to run ", "llama-bench: benchmark 1/",
	}, failedModel},
	{"vllm bench serve", Client, []string{"Starting initial single prompt test run"}, namespaceModel},
	{"SGLang bench_serving", Client, []string{"Starting warmup with "}, namespaceModel},
	{mlxBenchmarkName, Engine, []string{"Running warmup.."}, commandModel},
}

var (
	namespaceModel = regexp.MustCompile(`Namespace\((?:.*, )?model='([^']+)'`)
	commandModel   = regexp.MustCompile(`--model[ =]["']?([^\s"'$]+)`)
)

// readFailedStart reads a log that holds nothing but a failure. The cue must
// start its line, outside Markdown, since scripts and notes quote such lines too.
func (s *source) readFailedStart() {
	log := s.text[:min(len(s.text), maxSurroundings)]
	startsLine := func(cue string) bool { return bytes.HasPrefix(log, []byte(cue)) || containsAny(log, "\n"+cue) }
	for _, start := range starts {
		if !slices.ContainsFunc(start.cues, startsLine) || containsAny(log, "```") {
			continue
		}
		f := failureIn(log)
		if f.reason == "" {
			continue
		}
		r := run.Run{Tool: run.Tool{Name: start.tool}, Model: run.Model{Name: text.Model(firstMatch(start.model, log))}}
		if start.tool == "llama-bench" {
			r = failedLlamaBench(log, r.Model.Name)
		}
		s.format, s.offset = start.tool+" log", 0
		s.addFailure(Record{Run: r, Setup: setupOf(&r), Fragment: true, Source: start.source}, f, nil)
		return
	}
}
