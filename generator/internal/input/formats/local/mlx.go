package local

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

const (
	// MLXBenchmarkName names the tool.
	MLXBenchmarkName = "mlx_lm.benchmark"
	mlxEngine        = "mlx-lm"
)

// MLXBenchmark reads mlx_lm.benchmark, which times one batch several times.
var MLXBenchmark = reader.Reader{Name: MLXBenchmarkName, Cues: []string{"generation_tps="}, ReadText: readMLXBenchmark}

// MLXGenerate reads the timings that mlx_lm.generate prints after a reply.
var MLXGenerate = reader.Reader{Name: "mlx_lm.generate", Cues: []string{" tokens-per-sec"}, ReadText: readMLXGenerate}

var mlxNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "The speed is that of the whole batch. TTFT is the time until it is prefilled."},
	{Text: "Each of the tool's trials is a repeat, measured inside the engine after a warm-up. Total tok/s is across the whole batch."},
}

var (
	mlxShape = regexp.MustCompile(`Timing with prompt_tokens=(\d{1,9})(?:,| and) generation_tokens=(\d{1,9})(?:, batch_size=(\d{1,9}))?\.`)
	mlxTrial = regexp.MustCompile(`(?:(Trial \d+|Averages): +)?prompt_tps=([\d.]+), generation_tps=([\d.]+), peak_memory=(\d+\.\d{3})`)
)

// An mlxTest is the output of one invocation.
type mlxTest struct {
	reader.Batch
	model      string
	hasCommand bool
	start, end int
	// trials holds the prefill and the decode of each trial.
	trials [2][]run.Measurement
}

func readMLXBenchmark(s *reader.Source) {
	var test *mlxTest
	last := &mlxTest{}
	finish := func() {
		if test != nil {
			addMLXTest(s, test)
			last, test = test, nil
		}
	}
	for offset, line := range pasted.Lines(s.Text) {
		if !pasted.ContainsAny(line, "prompt_t") || s.Fault != nil {
			continue
		}
		shape, trial := mlxShape.FindSubmatch(line), mlxTrial.FindSubmatch(line)
		if shape == nil && trial == nil {
			continue
		}
		if shape != nil || string(trial[1]) == "Trial 1" && test != nil && test.trials[0] != nil {
			finish()
		}
		if test == nil {
			test = newMLXTest(s.Text[max(last.end, offset-reader.MaxSurroundings):offset], shape)
			test.start = offset
			if shape == nil {
				test.start += bytes.Index(line, trial[0])
			}
			// Lines with labels in front, such as "Pre:" and "Post:", share the command above them.
			if !test.hasCommand && bytes.HasSuffix(bytes.TrimRight(s.Text[offset:test.start], " *"), []byte(":")) {
				test.Batch, test.model = last.Batch, last.model
			}
		}
		test.end = offset + len(line)
		if trial == nil {
			continue
		}
		// The averages are those of the trials, so they count only when these were not kept.
		averages := !bytes.HasPrefix(trial[1], []byte("Trial"))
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
	command := pasted.LastCommand(before, "mlx_lm.benchmark", "mlx_lm benchmark")
	test := &mlxTest{model: command.Model(), hasCommand: command != nil}
	if shape != nil {
		test.Batch = reader.Batch{Prompt: pasted.Digits(shape[1]), Output: pasted.Digits(shape[2]), Sequences: max(1, pasted.Digits(shape[3]))}
	} else if command != nil && !slices.ContainsFunc(command, func(word string) bool { return strings.Contains(word, "$") }) {
		length := func(fallback string, flags ...string) int {
			return min(pasted.Digits(cmp.Or(command.Value(flags...), fallback)), reader.MaxContext)
		}
		test.Batch = reader.Batch{Prompt: length("512", "-p", "--prompt-tokens"), Output: length("1024", "-g", "--generation-tokens"), Sequences: length("1", "-b", "--batch-size")}
	}
	return test
}

func (t *mlxTest) add(trial [][]byte) {
	promptTPS, outputTPS, peakGB := units.NumberIn(string(trial[2])), units.NumberIn(string(trial[3])), units.NumberIn(string(trial[4]))
	prefill := t.Cell()
	prefill.TTFTMs, prefill.PeakMemoryGB = reader.PerThousand(promptTPS).Times(float64(t.Prompt)*float64(t.Sequences)), reader.NonZero(peakGB)
	decode := prefill
	prefill.Phase, prefill.TotalTPS = run.Prefill, promptTPS
	reader.SetDecode(&decode, outputTPS)
	for i, m := range []run.Measurement{prefill, decode} {
		reader.VetCell(&m)
		t.trials[i] = append(t.trials[i], m)
	}
}

func addMLXTest(s *reader.Source, t *mlxTest) {
	if t.trials[0] == nil {
		return
	}
	if min(t.Prompt, t.Output, t.Sequences) <= 0 {
		s.LoseDamaged(t.start, "mlx_lm.benchmark's speeds without their lengths", `keep the command, or the line "Timing with …", above them`)
		return
	}
	s.EnterBlock(t.start, t.end)
	r := run.Run{Tool: run.Tool{Name: MLXBenchmarkName}, Model: run.Model{Name: cmp.Or(t.model, s.Section.SizedHeading())}, Engine: run.Engine{Name: mlxEngine}}
	r.Method.Footnotes, r.Measurements = mlxNotes, []run.Measurement{run.Combine(t.trials[0])}
	if t.Output > 1 {
		r.Measurements = append(r.Measurements, run.Combine(t.trials[1]))
	}
	if s.HasRoomFor(2 * len(t.trials[0])) {
		s.Extend(reader.Record{Run: r, Timer: reader.Engine, Setup: reader.SetupOf(&r), Fragment: r.Model.Name != ""})
	}
}

var (
	mlxTiming = regexp.MustCompile(`(Prompt|Generation): (\d{1,9}) tokens, ([\d.]+) tokens-per-sec`)
	mlxMemory = regexp.MustCompile(`Peak memory: ([\d.]+) GB`)
)

func readMLXGenerate(s *reader.Source) {
	var q reader.Request
	model, from := "", 0
	for offset, line := range pasted.Lines(s.Text) {
		// A batch's counts are sums over requests of unknown lengths.
		if !bytes.Contains(line, []byte("tokens-per-sec")) || bytes.Contains(line, []byte("[batch_generate]")) {
			continue
		}
		m := mlxTiming.FindSubmatch(line)
		if m == nil {
			continue
		}
		start := offset + bytes.Index(line, m[0])
		tokens, speed := pasted.Digits(m[2]), units.NumberIn(string(m[3]))
		if m[1][0] == 'P' {
			q = reader.Request{Start: start, Prompt: tokens, PromptTPS: speed}
			continue
		}
		command := pasted.LastCommand(s.Text[max(from, offset-reader.MaxSurroundings):offset], "mlx_lm.generate", "mlx_lm generate")
		if named := command.Value("--model"); named != "" { // here -m is the length of the reply
			model = pasted.Command{"--model", named}.Model()
		}
		q.Facts = &run.Run{Tool: run.Tool{Name: s.Format.Name}, Model: run.Model{Name: model}, Engine: run.Engine{Name: mlxEngine}}
		if q.Prompt == 0 {
			q.Start = start
		}
		q.End, q.Output, q.OutputTPS = offset+len(line), tokens, speed
		q.CacheKnown = q.Prompt > 0 && command.Value("--prompt-cache-file") == ""
		next := s.Text[q.End:min(q.End+pasted.MaxText, len(s.Text))]
		if at := mlxMemory.FindSubmatchIndex(next); at != nil && bytes.Count(next[:at[0]], []byte("\n")) == 1 {
			q.PeakGB = units.NumberIn(string(next[at[2]:at[3]]))
			q.End += at[1]
		}
		s.AddRequest(q)
		from, q = q.End, reader.Request{}
	}
}
