package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// benchy reads llama-benchy, which sends batches of requests to a server and
// reports them in the style of llama-bench.
var benchy = reader{
	name:    "llama-benchy",
	markers: []string{"is_context_prefill_phase", "latency_mode"},
	knowsObject: func(doc field) bool {
		list := doc.get("benchmarks")
		return list.is(loosejson.Array) && (doc.has("latency_mode") || list.first().has("prompt_size", "is_context_prefill_phase"))
	},
	readObject:    readBenchyJSON,
	headers:       []header{{"est_ppt (ms)", "model", "test"}, {"t_s_mean", "test_name", "model"}},
	editedHeaders: []header{{"e2e_ttft (ms)", "test"}, {"est_ppt (ms)", "test"}},
	readTable:     readBenchyTable,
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

func readBenchyJSON(s *source, doc field) {
	var tests []benchyTest
	for b := range doc.get("benchmarks").items() {
		b.need("prompt_size", "response_size")
		if !b.has("pp_throughput") && !b.has("tg_throughput") {
			s.notUnderstood(b, "pp_throughput")
			continue
		}
		speeds := func(prefix string) run.Figures {
			return run.Figures{
				TotalTPS:       b.number(prefix + "_throughput.mean"),
				TotalTPSStddev: b.measured(prefix + "_throughput.std"),
				PerRequestTPS:  b.measured(prefix + "_req_throughput.mean"),
			}
		}
		test := benchyTest{
			prompt: b.count("prompt_size"), depth: b.count("context_size"), output: b.count("response_size"),
			concurrency: max(1, b.count("concurrency")), loading: b.flag("is_context_prefill_phase"),
			promptID: b.text("prompt_id"), prefill: speeds("pp"), decode: speeds("tg"), ttft: b.measured("e2e_ttft.mean"),
			timed: b.measured("est_ppt.mean"),
		}
		test.hasDecode, test.decode.AcceptRate = test.output > 1 && b.has("tg_throughput"), b.measured("speculative.acceptance_rate")
		if tests = append(tests, test); len(tests) > maxRunCells {
			s.tooMany(b.offset(), "measurements in one run", maxRunCells)
		}
	}
	addBenchy(s, tests, doc.flag("prefix_caching_enabled"), run.Run{
		Date:   doc.date("timestamp"),
		Model:  run.Model{Served: text.Model(doc.text("model"))},
		Tool:   run.Tool{Version: doc.text("version")},
		Method: run.Method{Facts: withFact(nil, "Latency mode", doc.text("latency_mode"))},
	})
}

var (
	benchyLabel  = regexp.MustCompile(`^(?:(.+) )?(pp|tg|ctx_pp|ctx_tg)(\d{0,9})(?: @ d(\d{1,9}))?(?: \(c(\d{1,9})\))?$`)
	benchyFooter = regexp.MustCompile(`llama-benchy \(([\w.+-]+)\)\s+date: ([\d-]+ [\d:]+Z?) \| latency mode: (\w+)`)
)

func readBenchyTable(s *source, t *table) {
	var r run.Run
	if m := benchyFooter.FindSubmatch(t.after); m != nil {
		r.Tool.Version, r.Date = clip(string(m[1])), s.date(string(m[2]), s.offset)
		r.Method.Facts = withFact(nil, "Latency mode", clip(string(m[3])))
	}
	if strings.Contains(string(t.before), "Falling back to 'gpt2' tokenizer") {
		r.Warnings = []string{"The model's tokenizer was not found, so prompts were sized with GPT-2's and their lengths are approximate."}
	}
	for rows := t.rows; len(rows) > 0 && s.fault == nil; {
		model := rows[0].text("model")
		end := slices.IndexFunc(rows, func(r row) bool { return r.text("model") != model })
		if end < 0 {
			end = len(rows)
		}
		tests := benchyTests(rows[:end])
		r.Model.Served = text.Model(model)
		if !rows[0].has("model") {
			r.Model.Name = headingModel(t)
		}
		rows = rows[end:]
		addBenchy(s, tests, slices.ContainsFunc(tests, func(t benchyTest) bool { return t.loading }), r)
	}
}

// benchyTests pairs each decode row with the prefill row before it, which
// alone has the prompt's length and the TTFT.
func benchyTests(rows []row) []benchyTest {
	var tests []benchyTest
	for _, r := range rows {
		m := benchyLabel.FindStringSubmatch(r.text("test", "test_name"))
		if m == nil {
			r.wrong("is not a test such as pp2048 or tg32 @ d4096 (c2)", "test", "test_name")
			return nil
		}
		kind, loading := strings.CutPrefix(m[2], "ctx_")
		length := digits(m[3])
		test := benchyTest{promptID: m[1], depth: digits(m[4]), concurrency: max(1, digits(m[5])), loading: loading}
		if kind == "pp" {
			test.prompt, test.prefill, test.ttft = length, benchySpeeds(r), nonZero(r.number("e2e_ttft (ms)", "e2e_ttft_mean"))
			test.timed = nonZero(r.number("est_ppt (ms)", "est_ppt_mean"))
			tests = append(tests, test)
			continue
		}
		last := len(tests) - 1
		if last < 0 || tests[last].hasDecode || tests[last].depth != test.depth || tests[last].concurrency != test.concurrency || tests[last].loading != test.loading {
			r.src.lose(r.offsets[0], "this row has no pp row before it, so its context is unknown", "restore that row, or use llama-benchy's JSON output")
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

func benchySpeeds(r row) run.Figures {
	total, deviation := r.spread("t/s", "t/s (total)", "t_s_mean")
	if r.has("t_s_std") {
		deviation = r.number("t_s_std")
	}
	accepted := r.number("spec_acceptance_rate")
	if percent, err := parseNumber(strings.TrimSuffix(r.text("sar"), "%"), r.delimiter); err == nil && percent.Known() {
		accepted = percent.Over(run.Of(100))
	}
	return run.Figures{
		TotalTPS: total, TotalTPSStddev: nonZero(deviation),
		PerRequestTPS: nonZero(r.number("t/s (req)", "t_s_req_mean")), AcceptRate: nonZero(accepted),
	}
}

var benchyNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "Prompt tokens over the time to the first token; with several requests, all prompts over the time to the last first token. Cached tokens are not counted."},
	{Phase: run.Decode, Text: "Requests start together, so with several the total includes time in which others were still being prefilled. TTFT includes prefill of all that was not cached."},
	{Text: "Speeds and latencies are means over llama-benchy's runs. It leaves out failed requests without counting them."},
}

func addBenchy(s *source, tests []benchyTest, caching bool, r run.Run) {
	r.Tool.Name, r.Method.Footnotes = "llama-benchy", benchyNotes
	if caching {
		r.Method.Facts = withFact(slices.Clone(r.Method.Facts), "Context", "Cached before the test")
	}
	seen := map[cellID]bool{}
	for i, test := range tests {
		missed := i > 0 && test.missedCache(tests[i-1])
		cells := test.cells(caching, missed)
		if seen[idOf(&cells[0])] { // another split of the same context into depth and prompt
			for i := range cells {
				cells[i].Workload += fmt.Sprintf(", pp%d @ d%d", test.prompt, test.depth)
			}
		}
		seen[idOf(&cells[0])] = true
		r.Measurements = append(r.Measurements, cells...)
	}
	s.add(Record{Run: r, Setup: setupOf(&r), Fragment: len(tests) == 1})
}

// missedCache reports whether a short prompt on a cached context took as long
// as loading that context had.
func (t benchyTest) missedCache(loading benchyTest) bool {
	return loading.loading && !t.loading && loading.depth == t.depth && t.depth >= 2*t.prompt &&
		loading.ttft.Known() && t.ttft.Or(0) >= loading.ttft.Or(0)
}

func (t benchyTest) cells(caching, missed bool) []run.Measurement {
	cell := run.Measurement{Key: run.Key{Context: t.depth + t.prompt, Concurrency: t.concurrency}, Cache: run.Cold, Workload: replyLabel(t.output)}
	if t.promptID != "" {
		cell.Workload += ", " + t.promptID
	}
	cached := 0
	if t.loading {
		cell.Context = t.depth
	} else if caching {
		cached = t.depth
	}
	if !missed {
		cell.Cache = cacheAt(cached)
	}

	prefill, decode := cell, cell
	prefill.Phase, prefill.CachedTokens, prefill.Figures = run.Prefill, cached, t.prefill
	decode.Phase, decode.Figures = run.Decode, t.decode
	if t.concurrency == 1 {
		prefill.PerRequestTPS, decode.PerRequestTPS = run.Number{}, decode.TotalTPS
	}
	prefill.TTFTMs, decode.TTFTMs, decode.ITLMs = t.ttft, t.ttft, perThousand(decode.PerRequestTPS)
	if missed {
		doubt(&prefill, "the prompt cache seems to have missed: this took as long as loading the context")
	}
	// The tool times a server's first chunk, which may come before the prefill,
	// or subtracts a latency that may be most of the wait.
	if share, ok := t.timed.Over(t.ttft).Get(); ok && share < 0.25 && t.concurrency == 1 {
		doubt(&prefill, fmt.Sprintf("the speed counts only %s ms of the %s ms to the first token", units.Fixed(t.timed.Or(0), 0), units.Fixed(t.ttft.Or(0), 0)))
	}
	if !t.ttft.Known() && !prefill.TotalTPS.Known() && !decode.TotalTPS.Known() {
		failed(&prefill, "every request failed")
		failed(&decode, "every request failed")
	}
	if !t.hasDecode {
		return []run.Measurement{prefill}
	}
	return []run.Measurement{prefill, decode}
}
