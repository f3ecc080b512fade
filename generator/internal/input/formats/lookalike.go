package formats

import (
	"bytes"
	"compress/gzip"
	"io"
	"regexp"
	"slices"

	"benchsite/generator/internal/base/text"
)

// Cures for what looks like a result and is not read.
const (
	cureRule    = "describe its columns in a [[match]] rule with cells in defaults.toml (see docs/own-formats.md)"
	cureFields  = "describe its fields in a [[match]] rule with cells in defaults.toml (see docs/own-formats.md)"
	cureHeader  = "put the tool's header line above the rows"
	cureServe   = "measure with vllm bench serve --save-result"
	cureVerbose = "keep all the lines that --verbose prints"
	cureBlock   = "keep each block whole and as the tool printed it, one below the other"
)

const ollamaWithoutLengths = "Ollama's speeds without their lengths"

// A lookalike is output that a person may well take for a readable result,
// known by words that must all be there.
type lookalike struct {
	words      []string
	what, cure string
}

func (l lookalike) isIn(text []byte) bool {
	return !slices.ContainsFunc(l.words, func(word string) bool { return !containsAny(text, word) })
}

// otherBenchmarks are named even in a file that has results.
var otherBenchmarks = []lookalike{
	{[]string{"Throughput: ", " requests/s, ", " tokens/s"}, "the output of vllm bench throughput, which adds prompt and output tokens of an offline batch", cureServe},
	{[]string{"Avg latency: ", "% percentile latency"}, "the output of vllm bench latency", cureServe},
	{[]string{"= Offline Throughput Benchmark Result ="}, "the output of SGLang's offline benchmark", "measure with sglang.bench_serving"},
	{[]string{"CtxLimit:", "T/s"}, "the timings of KoboldCpp", "measure its server with benchsite run"},
}

// lookalikes are named only in a file without results, as they may be another form of those.
var lookalikes = []lookalike{
	{[]string{",output_throughput,"}, "a CSV summary of vLLM results", "keep the JSON files that it was made from, or " + cureRule},
	{[]string{"INSERT INTO ", "avg_ts"}, "llama-bench's SQL output", "run it with -o jsonl"},
	{[]string{"Metric,avg,"}, "the CSV summary of AIPerf or GenAI-Perf", "keep the JSON file that was written beside it"},
	{[]string{"Output Token Throughput", "│"}, "the terminal output of AIPerf or GenAI-Perf", "keep the JSON file that it wrote"},
	{[]string{"type_: generative_benchmark"}, "a GuideLLM report in YAML", "save the report as JSON"},
	{[]string{"ctx \\ conc"}, "llm-inference-bench's terminal output", "keep the JSON file that --output names"},
	{[]string{"[ Prompt: ", "| Generation: "}, "llama-cli's speeds without their lengths", "measure with llama-bench, or keep llama-server's log"},
	{[]string{"eval rate:", " tokens/s"}, ollamaWithoutLengths, cureVerbose},
	{[]string{"eval time =", " ms per token"}, "llama.cpp's timings in a form that is not known", "measure with llama-bench"},
	{[]string{"print_timing: ", " t/s"}, "llama-server's progress without a request's final timings", "keep the log up to the line with \"eval time\""},
	{[]string{"Output token throughput (tok/s)"}, "a part of the console block of vLLM or SGLang", cureBlock},
	{[]string{"Generation: ", " tokens-per-sec"}, "mlx_lm's speeds without the lengths of one request", "measure with mlx_lm.benchmark"},
	{[]string{`"eval_count"`, `"eval_duration"`, `"done"`}, "replies of Ollama whose timings cannot be read", "keep each reply's JSON as it came"},
	{[]string{`"timings"`, `"predicted_ms"`}, "replies of llama-server whose timings cannot be read", "keep each reply's JSON as it came"},
	{[]string{"Avg generation throughput: "}, "a vLLM server's log, whose speeds are averages over idle time too", cureServe},
}

// scriptStart matches how a program begins, which may print or parse what a tool does.
var scriptStart = regexp.MustCompile(`^(#!|"""|import |from \w+ import )`)

// noteLookalike says what a file with no record is, if it is among the lookalikes.
func (s *source) noteLookalike() {
	head := s.text[:min(len(s.text), HeadSize)]
	if scriptStart.Match(head[:min(len(head), maxText)]) {
		return
	}
	for _, known := range slices.Concat(otherBenchmarks, lookalikes) {
		if s.requestCount == 0 && s.file.Cure != cureBlock && known.isIn(head) {
			s.file.Skipped, s.file.Cure = known.what, known.cure
			return
		}
	}
	if s.file.Skipped == "" && csvOfSpeeds(head[:min(len(head), 2*maxLine)]) {
		s.skipResult("a CSV table of speeds in no known format", cureRule)
	}
	if s.file.Skipped == "" && deviceList.Match(head) && len(head) < maxLine && !containsAny(head, "```", "slot") {
		s.skipResult("a log of llama.cpp that ends before any result or error", "run the benchmark again")
	}
}

// noteOtherBenchmarks warns of results in a file that are left out beside its records.
func (s *source) noteOtherBenchmarks() {
	for _, other := range otherBenchmarks {
		if other.isIn(s.text) {
			s.unknown(bytes.Index(s.text, []byte(other.words[0])), other.what, other.cure)
		}
	}
}

// speedName matches the name of a column or a field that may hold a speed.
var speedName = regexp.MustCompile(`(?i)\b(t|tk|toks?|tokens?) ?/ ?s(ec|econd)?\b|(\b|_)(tps|throughput|tok(en)?s?[ _-]per[ _-]s(ec|econd)?|tok_?s(ec)?|eval[ _]rate)(\b|_)|^\W*(pp|tg) ?\d+\W*$`)

// csvOfSpeeds reports whether a text starts with a header that names a speed, and a row that has one.
func csvOfSpeeds(text []byte) bool {
	header, rest, _ := bytes.Cut(text, []byte("\n"))
	first, _, _ := bytes.Cut(rest, []byte("\n"))
	for _, delimiter := range []byte(",;\t") {
		names, _ := splitCSV(header, 0, delimiter)
		values, _ := splitCSV(first, 0, delimiter)
		if len(names) > 1 && len(names) == len(values) && slices.ContainsFunc(names, speedName.MatchString) && slices.ContainsFunc(values, figureCell.MatchString) {
			return true
		}
	}
	return false
}

// noteForeignObject says what an object is that no reader knows.
func (s *source) noteForeignObject(doc field) {
	switch {
	case isEmbeddingTest(doc):
		s.skip("vllm bench serve output without output tokens, as for embeddings")
	case doc.has("elapsed_time", "tokens_per_second"), doc.has("avg_latency", "latencies"):
		s.skipResult("a result of vllm bench throughput or latency", cureServe)
	case doc.has("run_name", "batch_size", "overall_throughput"):
		s.skipResult("a result of SGLang's bench_one_batch", "measure with sglang.bench_serving, or "+cureRule)
	case doc.has("experiments", "service_kind"):
		s.skipResult("GenAI-Perf's raw requests", "keep the *_genai_perf.json that was written beside it")
	case hasSpeed(doc, 3):
		s.skipResult("JSON with speeds in no known format", cureFields)
	default:
		s.skip("JSON that is not a benchmark result")
	}
}

// hasSpeed reports whether a value has, within some levels, a field that is named like a speed.
func hasSpeed(value field, depth int) bool {
	seen := 0
	for name, member := range value.first().members() {
		if _, isNumber := member.Float(); isNumber && speedName.MatchString(name) || depth > 1 && hasSpeed(member, depth-1) {
			return true
		}
		if seen++; seen == maxColumns {
			break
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
	return hasMarker(head) || mentionsHeader(head) || containsAny(head, vllm.cues...)
}

// isEmbeddingTest reports whether an object is a result of vllm bench serve that made no tokens.
func isEmbeddingTest(doc field) bool {
	return doc.has("model_id", "completed", "request_throughput") && !doc.has("total_output_tokens")
}
