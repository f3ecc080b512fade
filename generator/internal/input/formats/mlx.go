package formats

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

const (
	mlxBenchmarkName = "mlx_lm.benchmark"
	mlxEngine        = "mlx-lm"
)

// mlxBenchmark reads mlx_lm.benchmark, which times one batch several times.
var mlxBenchmark = reader{name: mlxBenchmarkName, cues: []string{"generation_tps="}, readText: readMLXBenchmark}

// mlxGenerate reads the timings that mlx_lm.generate prints after a reply.
var mlxGenerate = reader{name: "mlx_lm.generate", cues: []string{" tokens-per-sec"}, readText: readMLXGenerate}

var mlxNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "The speed is that of the whole batch. TTFT is the time until it is prefilled."},
	{Text: "Each of the tool's trials is a repeat, measured inside the engine after a warm-up. Total tok/s is across the whole batch."},
}

var (
	mlxShape = regexp.MustCompile(`Timing with prompt_tokens=(\d{1,9})(?:,| and) generation_tokens=(\d{1,9})(?:, batch_size=(\d{1,9}))?\.`)
	mlxTrial = regexp.MustCompile(`(Trial \d+|Averages): +prompt_tps=([\d.]+), generation_tps=([\d.]+), peak_memory=(\d+\.\d{3})`)
)

// An mlxTest is the output of one invocation.
type mlxTest struct {
	batch
	model      string
	start, end int
	// trials holds the prefill and the decode of each trial.
	trials [2][]run.Measurement
}

func readMLXBenchmark(s *source) {
	var test *mlxTest
	from := 0 // where the last test ended
	finish := func() {
		if test != nil {
			s.addMLXTest(test)
			from, test = test.end, nil
		}
	}
	for offset, line := range lines(s.text) {
		if !containsAny(line, "prompt_t") || s.fault != nil {
			continue
		}
		shape, trial := mlxShape.FindSubmatch(line), mlxTrial.FindSubmatch(line)
		if shape == nil && trial == nil {
			continue
		}
		if shape != nil {
			finish()
		}
		if test == nil {
			test = newMLXTest(s.text[max(from, offset-maxSurroundings):offset], shape)
			test.start = offset
		}
		test.end = offset + len(line)
		if trial == nil {
			continue
		}
		// The averages are those of the trials, so they count only when these were not kept.
		averages := trial[1][0] == 'A'
		if !averages || test.trials[0] == nil {
			test.add(trial)
		}
		if averages {
			test.end = offset + bytes.Index(line, trial[0]) + len(trial[0]) // a fence may end on this line
			finish()
		}
	}
	finish()
}

// newMLXTest takes the lengths from the tool's own line, else from the command
// above, where they have the tool's defaults.
func newMLXTest(before []byte, shape [][]byte) *mlxTest {
	command := echoOf(before, "mlx_lm.benchmark", "mlx_lm benchmark")
	test := &mlxTest{model: command.model()}
	if shape != nil {
		test.batch = batch{digits(shape[1]), digits(shape[2]), max(1, digits(shape[3]))}
	} else if command != nil && !slices.ContainsFunc(command, func(word string) bool { return strings.Contains(word, "$") }) {
		length := func(fallback string, flags ...string) int {
			return min(digits(cmp.Or(command.value(flags...), fallback)), maxContext)
		}
		test.batch = batch{length("512", "-p", "--prompt-tokens"), length("1024", "-g", "--generation-tokens"), length("1", "-b", "--batch-size")}
	}
	return test
}

func (t *mlxTest) add(trial [][]byte) {
	promptTPS, outputTPS, peakGB := text.NumberIn(string(trial[2])), text.NumberIn(string(trial[3])), text.NumberIn(string(trial[4]))
	prefill := t.cell()
	prefill.TTFTMs, prefill.PeakMemoryGB = perThousand(promptTPS).Times(float64(t.prompt)*float64(t.sequences)), nonZero(peakGB)
	decode := prefill
	prefill.Phase, prefill.TotalTPS = run.Prefill, promptTPS
	setDecode(&decode, outputTPS)
	for i, m := range []run.Measurement{prefill, decode} {
		vetCell(&m)
		t.trials[i] = append(t.trials[i], m)
	}
}

func (s *source) addMLXTest(t *mlxTest) {
	if t.trials[0] == nil {
		return
	}
	if min(t.prompt, t.output, t.sequences) <= 0 {
		s.unread(t.start, "mlx_lm.benchmark's speeds without their lengths", `keep the command, or the line "Timing with …", above them`)
		return
	}
	s.enter(t.start, t.end)
	r := run.Run{Tool: run.Tool{Name: mlxBenchmarkName}, Model: run.Model{Name: cmp.Or(t.model, sizedHeading(s.section[:summaryLevel]))}, Engine: run.Engine{Name: mlxEngine}}
	r.Method.Footnotes, r.Measurements = mlxNotes, []run.Measurement{run.Combine(t.trials[0])}
	if t.output > 1 {
		r.Measurements = append(r.Measurements, run.Combine(t.trials[1]))
	}
	if s.count(2 * len(t.trials[0])) {
		s.extend(Record{Run: r, Source: Engine, Setup: setupOf(&r), Fragment: r.Model.Name != ""})
	}
}

var (
	mlxTiming = regexp.MustCompile(`(Prompt|Generation): (\d{1,9}) tokens, ([\d.]+) tokens-per-sec`)
	mlxMemory = regexp.MustCompile(`Peak memory: ([\d.]+) GB`)
)

func readMLXGenerate(s *source) {
	var q request
	model, from := "", 0
	for offset, line := range lines(s.text) {
		// A batch's counts are sums over requests of unknown lengths.
		if !bytes.Contains(line, []byte("tokens-per-sec")) || bytes.Contains(line, []byte("[batch_generate]")) {
			continue
		}
		m := mlxTiming.FindSubmatch(line)
		if m == nil {
			continue
		}
		tokens, speed := digits(m[2]), text.NumberIn(string(m[3]))
		if m[1][0] == 'P' {
			q = request{start: offset, prompt: tokens, promptTPS: speed}
			continue
		}
		command := echoOf(s.text[max(from, offset-maxSurroundings):offset], "mlx_lm.generate", "mlx_lm generate")
		if named := command.value("--model"); named != "" { // here -m is the length of the reply
			model = echo{"--model", named}.model()
		}
		q.facts = &run.Run{Tool: run.Tool{Name: s.format}, Model: run.Model{Name: model}, Engine: run.Engine{Name: mlxEngine}}
		q.start, q.end, q.output, q.outputTPS = cmp.Or(q.start, offset), offset+len(line), tokens, speed
		q.cacheKnown = q.prompt > 0 && command.value("--prompt-cache-file") == ""
		next := s.text[q.end:min(q.end+maxText, len(s.text))]
		if at := mlxMemory.FindSubmatchIndex(next); at != nil && bytes.Count(next[:at[0]], []byte("\n")) == 1 {
			q.peakGB = text.NumberIn(string(next[at[2]:at[3]]))
			q.end += at[1]
		}
		s.note(q)
		from, q = q.end, request{}
	}
}
