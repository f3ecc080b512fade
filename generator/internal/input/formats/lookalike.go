package formats

import (
	"bytes"
	"compress/gzip"
	"io"
	"regexp"
	"slices"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/llamacpp"
	"benchsite/generator/internal/input/formats/local"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/serving"
)

// A lookalike is output that a person may well take for a readable result,
// known by words that must all be there.
type lookalike struct {
	words      []string
	what, cure string
}

func (l lookalike) isIn(text []byte) bool {
	return !slices.ContainsFunc(l.words, func(word string) bool { return !pasted.ContainsAny(text, word) })
}

// otherBenchmarks are named even in a file that has results.
var otherBenchmarks = []lookalike{
	{[]string{"= Offline Throughput Benchmark Result ="}, "the output of SGLang's offline benchmark", "measure with sglang.bench_serving"},
	{[]string{"BenchmarkModel/name=", "/step="}, "the output of Ollama's bench, which has no lengths", "run it with -format csv, and " + reader.CureRule},
	{[]string{"CtxLimit:", "T/s"}, "the timings of KoboldCpp", "measure its server with benchsite run"},
}

// lookalikes are named only in a file without results, as they may be another form of those.
var lookalikes = []lookalike{
	{[]string{",output_throughput,"}, "a CSV summary of vLLM results", "keep the JSON files that it was made from, or " + reader.CureRule},
	{[]string{"INSERT INTO ", "avg_ts"}, "llama-bench's SQL output", "run it with -o jsonl"},
	{[]string{`t/s |\n|`}, "a table of speeds inside a JSON text", `name its field as "result" in a [[match]] rule in defaults.toml (see docs/own-formats.md)`},
	{[]string{"Metric,avg,"}, "the CSV summary of AIPerf or GenAI-Perf", "keep the JSON file that was written beside it"},
	{[]string{"Output Token Throughput", "│"}, "the terminal output of AIPerf or GenAI-Perf", "keep the JSON file that it wrote"},
	{[]string{"type_: generative_benchmark"}, "a GuideLLM report in YAML", "save the report as JSON"},
	{[]string{"ctx \\ conc"}, "llm-inference-bench's terminal output", "keep the JSON file that --output names"},
	{[]string{"[ Prompt: ", "| Generation: "}, "llama-cli's speeds without their lengths", "measure with llama-bench, or keep llama-server's log"},
	{[]string{"eval rate:", " tokens/s"}, local.OllamaWithoutLengths, reader.CureVerbose},
	{[]string{"eval time =", " ms per token"}, "llama.cpp's timings in a form that is not known", "measure with llama-bench"},
	{[]string{"print_timing: ", " t/s"}, "llama-server's progress without a request's final timings", "keep the log up to the line with \"eval time\""},
	{[]string{"Output token throughput (tok/s)"}, "a part of the console block of vLLM or SGLang", reader.CureBlock},
	{[]string{"Generation: ", " tokens-per-sec"}, "mlx_lm's speeds without the lengths of one request", "measure with mlx_lm.benchmark"},
	{[]string{`"eval_count"`, `"eval_duration"`, `"done"`}, "replies of Ollama whose timings cannot be read", "keep each reply's JSON as it came"},
	{[]string{`"timings"`, `"predicted_ms"`}, "replies of llama-server whose timings cannot be read", "keep each reply's JSON as it came"},
	{[]string{"Avg generation throughput: "}, "a vLLM server's log, whose speeds are averages over idle time too", "measure with vllm bench serve --save-result"},
}

// scriptStart matches how a program begins, which may print or parse what a tool does.
var scriptStart = regexp.MustCompile(`^(#!|"""|import |from \w+ import )`)

// noteLookalike says what a file with no record is, if it is among the lookalikes.
func noteLookalike(s *reader.Source) {
	head := s.Text[:min(len(s.Text), HeadSize)]
	if scriptStart.Match(head[:min(len(head), pasted.MaxText)]) {
		return
	}
	for _, known := range slices.Concat(otherBenchmarks, lookalikes) {
		if s.RequestCount == 0 && s.File.Cure != reader.CureBlock && known.isIn(head) {
			s.File.Skipped, s.File.Cure = known.what, known.cure
			return
		}
	}
	if s.File.Skipped == "" && csvOfSpeeds(head[:min(len(head), 2*pasted.MaxLine)]) {
		s.SkipResult("a CSV table of speeds in no known format", reader.CureRule)
	}
	if s.File.Skipped == "" && llamacpp.DeviceList.Match(head) && len(head) < pasted.MaxLine && !pasted.ContainsAny(head, "```", "slot") {
		s.SkipResult("a log of llama.cpp that ends before any result or error", "run the benchmark again")
	}
}

// noteOtherBenchmarks warns of results in a file that are left out beside its records.
func noteOtherBenchmarks(s *reader.Source) {
	for _, other := range otherBenchmarks {
		if other.isIn(s.Text) {
			s.WarnUnknown(bytes.Index(s.Text, []byte(other.words[0])), other.what, other.cure)
		}
	}
}

// csvOfSpeeds reports whether a text starts, after its comments, with a header that names a speed, and a row that has one.
func csvOfSpeeds(text []byte) bool {
	for bytes.HasPrefix(text, []byte("#")) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	header, rest, _ := bytes.Cut(text, []byte("\n"))
	first, _, _ := bytes.Cut(rest, []byte("\n"))
	for _, delimiter := range []byte(",;\t") {
		names, _ := pasted.SplitCSV(header, 0, delimiter)
		values, _ := pasted.SplitCSV(first, 0, delimiter)
		if len(names) > 1 && len(names) == len(values) && slices.ContainsFunc(names, pasted.SpeedName.MatchString) && slices.ContainsFunc(values, pasted.FigureCell.MatchString) {
			return true
		}
	}
	return false
}

// HeadSize is how much of a file [Resembles] needs.
const HeadSize = 1 << 20

// Resembles reports whether the start of a file that is too large to read may
// be that of a result. A data set or a trace is not.
func Resembles(head []byte) bool {
	if z, err := gzip.NewReader(bytes.NewReader(head)); err == nil {
		head, _ = io.ReadAll(io.LimitReader(z, HeadSize)) // it is cut, so it may end in an error
	}
	head = text.Decode(head[:min(len(head), HeadSize)])
	return readers.HasMarker(head) || readers.MentionsHeader(head) || pasted.ContainsAny(head, serving.VLLM.Cues...)
}
