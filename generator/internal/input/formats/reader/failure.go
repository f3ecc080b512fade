package reader

import (
	"bytes"
	"regexp"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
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
	// FailedModel captures the path of a model that did not load.
	FailedModel = regexp.MustCompile(`error: failed to (?:load|create context with) model '(.+)'`)
)

// A Failure is how a log says that its tool ended early.
type Failure struct {
	// Reason is empty when there was no failure.
	Reason string
	// Model is the one that the message names, if any.
	Model string
}

// FailureIn finds the most telling failure in a stretch of a log.
func FailureIn(log []byte) Failure {
	var f Failure
	best := len(fatalLines)
	for _, line := range pasted.Lines(log) {
		if !pasted.ContainsAny(line, fatalWords...) {
			continue
		}
		for rank, pattern := range fatalLines[:best] {
			if words := pasted.FirstMatch(pattern, line); words != "" {
				f.Reason, best = words, rank
				break
			}
		}
	}
	if f.Reason == "" {
		return f
	}
	f.Model = text.Model(pasted.FirstMatch(FailedModel, log))
	if cause := pasted.FirstMatch(knownCause, log); cause != "" {
		f.Reason += ": " + strings.ToLower(cause)
	} else if outOfMemory.Match(log) && !strings.Contains(f.Reason, "memory") {
		f.Reason += ": out of memory"
	}
	return f
}

// TableFailure returns the failure that ended a table. A table with no rows may
// follow its failure, as standard output is buffered and standard error is not.
func (s *Source) TableFailure(t *Table) Failure {
	before := sinceLastStart(t.Before)
	claimed := s.failedAfter && len(before) == len(t.Before)
	s.failedAfter = false
	if len(t.Rows) == 0 && !claimed {
		if f := FailureIn(before); f.Reason != "" {
			return f
		}
	}
	// The tools end their rows with an empty line, and people start their remarks with one.
	if next, _, _ := bytes.Cut(t.After, []byte("\n")); len(t.Rows) > 0 && t.Rows[0].Delimiter == '|' && len(bytes.TrimSpace(next)) == 0 {
		return Failure{}
	}
	f := FailureIn(untilNextStart(t.After))
	s.failedAfter = f.Reason != ""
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

// AddFailure keeps a failure with the record of its setup: as errors in the
// cells that were tried, or as an attempt if those are unknown.
func (s *Source) AddFailure(r Record, f Failure, tried []run.Measurement) {
	for i := range tried {
		MarkFailed(&tried[i], f.Reason)
	}
	r.Run.Measurements = tried
	if tried == nil {
		r.Run.FailedAttempts = []run.Attempt{{Reason: f.Reason}}
	}
	s.Extend(r)
}
