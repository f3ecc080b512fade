package serving

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Benchy reads llama-benchy, which sends batches of requests to a server and
// reports them in the style of llama-bench.
var Benchy = reader.Reader{
	Name:    "llama-benchy",
	Markers: []string{"is_context_prefill_phase", "latency_mode"},
	KnowsObject: func(doc reader.Field) bool {
		list := doc.At("benchmarks")
		return list.Is(loosejson.Array) && (doc.Has("latency_mode") || list.First().Has("prompt_size", "is_context_prefill_phase"))
	},
	ReadObject:    readBenchyJSON,
	Headers:       []reader.Header{{"est_ppt (ms)", "model", "test"}, {"t_s_mean", "test_name", "model"}},
	EditedHeaders: []reader.Header{{"e2e_ttft (ms)", "test"}, {"est_ppt (ms)", "test"}},
	ReadTable:     readBenchyTable,
}

// A benchyTest is a batch of requests, which tables show as two rows.
type benchyTest struct {
	prompt, depth, output, concurrency int
	// loading marks the step that puts the context in the prompt cache.
	loading bool
	// hasDecode is false when the replies were too short to time, or their row is missing.
	hasDecode       bool
	promptID        string
	prefill, decode run.Figures
	// timed is the part of the TTFT that the tool takes to be prefill.
	ttft, timed run.Number
}

func readBenchyJSON(s *reader.Source, doc reader.Field) {
	var tests []benchyTest
	for b := range doc.At("benchmarks").List() {
		b.Need("prompt_size", "response_size")
		if !b.Has("pp_throughput") && !b.Has("tg_throughput") {
			s.NotUnderstood(b, "pp_throughput")
			continue
		}
		speeds := func(prefix string) run.Figures {
			return run.Figures{
				TotalTPS:       b.Number(prefix + "_throughput.mean"),
				TotalTPSStddev: b.Measured(prefix + "_throughput.std"),
				PerRequestTPS:  b.Measured(prefix + "_req_throughput.mean"),
			}
		}
		test := benchyTest{
			prompt: b.Count("prompt_size"), depth: b.Count("context_size"), output: b.Count("response_size"),
			concurrency: max(1, b.Count("concurrency")), loading: b.Flag("is_context_prefill_phase"),
			promptID: b.TextAt("prompt_id"), prefill: speeds("pp"), decode: speeds("tg"), ttft: b.Measured("e2e_ttft.mean"),
			timed: b.Measured("est_ppt.mean"),
		}
		test.hasDecode, test.decode.AcceptRate = test.output > 1 && b.Has("tg_throughput"), b.Measured("speculative.acceptance_rate")
		if tests = append(tests, test); len(tests) > reader.MaxRunCells {
			s.TooMany(b.Offset(), "measurements in one run", reader.MaxRunCells)
		}
	}
	addBenchy(s, tests, doc.Flag("prefix_caching_enabled"), run.Run{
		Date:   doc.Date("timestamp"),
		Model:  run.Model{Served: text.Model(doc.TextAt("model"))},
		Tool:   run.Tool{Version: doc.TextAt("version")},
		Method: run.Method{Facts: reader.WithFact(nil, "Latency mode", doc.TextAt("latency_mode"))},
	})
}

var (
	benchyLabel  = regexp.MustCompile(`^(?:(.+) )?(pp|tg|ctx_pp|ctx_tg)(\d{0,9})(?: @ d(\d{1,9}))?(?: \(c(\d{1,9})\))?$`)
	benchyFooter = regexp.MustCompile(`llama-benchy \(([\w.+-]+)\)\s+date: ([\d-]+ [\d:]+Z?) \| latency mode: (\w+)`)
)

func readBenchyTable(s *reader.Source, t *reader.Table) {
	var r run.Run
	if m := benchyFooter.FindSubmatch(t.After); m != nil {
		r.Tool.Version, r.Date = pasted.Clip(string(m[1])), s.Date(string(m[2]), s.Offset)
		r.Method.Facts = reader.WithFact(nil, "Latency mode", pasted.Clip(string(m[3])))
	}
	if strings.Contains(string(t.Before), "Falling back to 'gpt2' tokenizer") {
		r.Warnings = []string{"The model's tokenizer was not found, so prompts were sized with GPT-2's and their lengths are approximate."}
	}
	for rows := t.Rows; len(rows) > 0 && s.Fault == nil; {
		model := rows[0].Text("model")
		end := slices.IndexFunc(rows, func(r reader.Row) bool { return r.Text("model") != model })
		if end < 0 {
			end = len(rows)
		}
		tests := benchyTests(rows[:end])
		r.Model.Served = text.Model(model)
		if !rows[0].Has("model") {
			r.Model.Name = s.Section.HeadingModel()
		}
		rows = rows[end:]
		addBenchy(s, tests, slices.ContainsFunc(tests, func(t benchyTest) bool { return t.loading }), r)
	}
}

// benchyTests pairs each decode row with the prefill row before it, which
// alone has the prompt's length and the TTFT.
func benchyTests(rows []reader.Row) []benchyTest {
	var tests []benchyTest
	for _, r := range rows {
		m := benchyLabel.FindStringSubmatch(r.Text("test", "test_name"))
		if m == nil {
			r.Wrong("is not a test such as pp2048 or tg32 @ d4096 (c2)", "test", "test_name")
			return nil
		}
		kind, loading := strings.CutPrefix(m[2], "ctx_")
		length := pasted.Digits(m[3])
		test := benchyTest{promptID: m[1], depth: pasted.Digits(m[4]), concurrency: max(1, pasted.Digits(m[5])), loading: loading}
		if kind == "pp" {
			test.prompt, test.prefill, test.ttft = length, benchySpeeds(r), reader.NonZero(r.Number("e2e_ttft (ms)", "e2e_ttft_mean"))
			test.timed = reader.NonZero(r.Number("est_ppt (ms)", "est_ppt_mean"))
			tests = append(tests, test)
			continue
		}
		last := len(tests) - 1
		if last < 0 || tests[last].hasDecode || tests[last].depth != test.depth || tests[last].concurrency != test.concurrency || tests[last].loading != test.loading {
			r.Src.Lose(r.Offsets[0], "this row has no pp row before it, so its context is unknown", "restore that row, or use llama-benchy's JSON output")
			continue
		}
		tests[last].hasDecode, tests[last].output, tests[last].decode = true, length, benchySpeeds(r)
	}
	for i := len(tests) - 2; i >= 0; i-- {
		if tests[i].loading { // its rows do not say how long the replies were
			tests[i].output = tests[i+1].output
		}
	}
	return tests
}

func benchySpeeds(r reader.Row) run.Figures {
	total, deviation := r.Spread("t/s", "t/s (total)", "t_s_mean")
	if r.Has("t_s_std") {
		deviation = r.Number("t_s_std")
	}
	accepted := r.Number("spec_acceptance_rate")
	if percent, err := reader.ParseNumber(strings.TrimSuffix(r.Text("sar"), "%"), r.Delimiter); err == nil && percent.Known() {
		accepted = percent.Over(run.Of(100))
	}
	return run.Figures{
		TotalTPS: total, TotalTPSStddev: reader.NonZero(deviation),
		PerRequestTPS: reader.NonZero(r.Number("t/s (req)", "t_s_req_mean")), AcceptRate: reader.NonZero(accepted),
	}
}

var benchyNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "Prompt tokens over the time to the first token; with several requests, all prompts over the time to the last first token. Cached tokens are not counted."},
	{Phase: run.Decode, Text: "Requests start together, so with several the total includes time in which others were still being prefilled. TTFT includes prefill of all that was not cached."},
	{Text: "Speeds and latencies are means over llama-benchy's runs. It leaves out failed requests without counting them."},
}

func addBenchy(s *reader.Source, tests []benchyTest, caching bool, r run.Run) {
	r.Tool.Name, r.Method.Footnotes = "llama-benchy", benchyNotes
	if caching {
		r.Method.Facts = reader.WithFact(slices.Clone(r.Method.Facts), "Context", "Cached before the test")
	}
	seen := map[run.Slot]bool{}
	for i, test := range tests {
		missed := i > 0 && test.missedCache(tests[i-1])
		cells := test.cells(caching, missed)
		if seen[cells[0].Slot()] { // another split of the same context into depth and prompt
			for i := range cells {
				cells[i].Conditions = run.Conditions{Prompt: test.prompt, Depth: test.depth}
			}
		}
		seen[cells[0].Slot()] = true
		r.Measurements = append(r.Measurements, cells...)
	}
	s.Add(reader.Record{Run: r, Setup: reader.SetupOf(&r), Fragment: len(tests) == 1})
}

// missedCache reports whether a short prompt on a cached context took as long
// as loading that context had.
func (t benchyTest) missedCache(loading benchyTest) bool {
	return loading.loading && !t.loading && loading.depth == t.depth && t.depth >= 2*t.prompt &&
		loading.ttft.Known() && t.ttft.Or(0) >= loading.ttft.Or(0)
}

func (t benchyTest) cells(caching, missed bool) []run.Measurement {
	cell := run.Measurement{Key: run.Key{Context: t.depth + t.prompt, Concurrency: t.concurrency}, Cache: run.Cold}
	cell.Workload, cell.ReplyLength = t.promptID, t.output
	cached := 0
	if t.loading {
		cell.Context = t.depth
	} else if caching {
		cached = t.depth
	}
	if !missed {
		cell.Cache = reader.CacheAt(cached)
	}

	prefill, decode := cell, cell
	prefill.Phase, prefill.CachedTokens, prefill.Figures = run.Prefill, cached, t.prefill
	decode.Phase, decode.Figures = run.Decode, t.decode
	if t.concurrency == 1 {
		prefill.PerRequestTPS, decode.PerRequestTPS = run.Number{}, decode.TotalTPS
	}
	prefill.TTFTMs, decode.TTFTMs, decode.ITLMs = t.ttft, t.ttft, reader.PerThousand(decode.PerRequestTPS)
	if missed {
		reader.Doubt(&prefill, "the prompt cache seems to have missed: this took as long as loading the context")
	}
	// The tool times a server's first chunk, which may come before the prefill,
	// or subtracts a latency that may be most of the wait.
	if share, ok := t.timed.Over(t.ttft).Get(); ok && share < 0.25 && t.concurrency == 1 {
		reader.Doubt(&prefill, fmt.Sprintf("the speed counts only %s ms of the %s ms to the first token", units.Fixed(t.timed.Or(0), 0), units.Fixed(t.ttft.Or(0), 0)))
	}
	if !t.ttft.Known() && !prefill.TotalTPS.Known() && !decode.TotalTPS.Known() {
		reader.MarkFailed(&prefill, "every request failed")
		reader.MarkFailed(&decode, "every request failed")
	}
	if !t.hasDecode {
		return []run.Measurement{prefill}
	}
	return []run.Measurement{prefill, decode}
}
