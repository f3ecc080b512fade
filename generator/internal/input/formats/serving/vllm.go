package serving

import (
	"cmp"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// VLLM reads `vllm bench serve` and the benchmark_serving.py before it. An
// object is one cell. It does not say which engine answered: its "backend" is
// only the protocol.
var VLLM = reader.Reader{
	Name:        "vllm bench serve",
	Markers:     []string{"total_input_tokens", "tokenizer_id", "output_throughput"},
	KnowsObject: func(doc reader.Field) bool { return doc.Has("model_id", "completed", "output_throughput") },
	ReadObject:  func(s *reader.Source, doc reader.Field) { s.Add(vllmRecord(doc)) },
	Cues:        []string{ServingBanner},
	ReadText:    readServingConsole,
}

func vllmRecord(doc reader.Field) reader.Record {
	protocol := doc.TextAt("backend", "endpoint_type")
	r := run.Run{
		Date:   doc.Date("date"),
		Model:  run.Model{Served: text.Model(doc.TextAt("model_id"))},
		Tool:   run.Tool{Name: "vllm bench serve"},
		Method: run.Method{Facts: reader.WithFact(nil, "Request protocol", protocol)},
	}
	keys := readUserKeys(doc, &r)

	test := servingTest(doc, "e2el")
	test.Workload = keys.workload
	if limit := doc.Count("multi_turn_concurrency"); limit > 0 { // Each conversation has one request at a time.
		test.limit = min(limit, cmp.Or(doc.Count("num_conversations"), limit))
	}
	test.ActiveRequests = reader.NonZero(meanLatency(doc, test.output).Times(test.RequestsPerS.Or(0) / 1000))
	test.readRequests(doc)
	test.AcceptLength = doc.Measured("spec_decode_acceptance_length")
	test.AcceptRate = doc.Measured("spec_decode_accepted_tokens").Over(doc.Number("spec_decode_draft_tokens"))
	// Files from before "failed" show failures only as requests that did not
	// complete. A user's own key can replace the number sent with any text.
	sent, _ := doc.At("num_prompts").Float()
	test.FailedRequests = doc.Measured("failed")
	if !doc.Has("failed") {
		test.FailedRequests = run.Positive(sent - test.CompletedRequests.Or(sent))
	}
	if test.limit == 0 && test.rate == 0 && test.Conditions.Arrivals == "" && reader.IsCount(sent) && sent > 0 {
		test.Conditions.Together = int(sent)
	}
	var unknowns []run.Footnote
	if sent == 0 && !doc.Has("failed") {
		unknowns = append(unknowns, uncountedFailuresNote)
	}
	r.Measurements, r.Method.Footnotes = []run.Measurement{test.cell()}, test.notes(unknowns...)
	return reader.Record{Run: r, Setup: reader.SetupOf(&r, append(keys.setup, protocol)...), Fragment: true, RunNumber: keys.runNumber}
}

// servingTest reads the fields that SGLang's benchmark has kept from vLLM's.
// Each has its own name for the time of a whole request.
func servingTest(doc reader.Field, latency string) loadTest {
	doc.Need("completed", "total_input_tokens")
	completed := run.Of(float64(doc.Count("completed")))
	test := loadTest{
		prompt: doc.Number("total_input_tokens").Over(completed),
		output: doc.Number("total_output_tokens").Over(completed),
		Figures: run.Figures{
			TotalTPS:          doc.Number("output_throughput"),
			GapP99Ms:          doc.Measured("p99_itl_ms"), // its "itl" is between chunks, not tokens
			CompletedRequests: completed,
			OutputTokens:      doc.Number("total_output_tokens"),
			DurationS:         doc.Measured("duration"),
			RequestsPerS:      doc.Measured("request_throughput"),
		},
	}
	// The tools have named this figure in several ways, and old ones left it out.
	if ratio := test.prompt.Over(test.output).Or(0); ratio > 0 {
		test.CombinedTPS = test.TotalTPS.Times(1 + ratio)
	}
	reader.TTFT.Read(&test.Figures, "mean", "median", func(p string) run.Number { return doc.Measured(p + "_ttft_ms") })
	reader.ITL.Read(&test.Figures, "mean", "median", func(p string) run.Number { return doc.Measured(p + "_tpot_ms") })
	reader.Latency.Read(&test.Figures, "mean", "median", func(p string) run.Number { return doc.Measured(p + "_" + latency + "_ms") })
	// The TTFT of a reply without a first token is 0.
	test.mostlyEmpty = doc.Number("median_ttft_ms").Or(1) == 0
	if doc.TextAt("max_concurrency") != "None" {
		test.limit = doc.Count("max_concurrency")
	}
	if rate := doc.At("request_rate"); rate.Text() == "trace" {
		test.Conditions.Arrivals = run.Trace
	} else {
		test.rate = rateOf(rate)
	}
	if ramp := doc.TextAt("ramp_up_strategy"); ramp != "" {
		test.Conditions = run.Conditions{Arrivals: run.Ramp, RampFrom: doc.Number("ramp_up_start_rps"), RampTo: doc.Number("ramp_up_end_rps")}
	}
	if burstiness := doc.Number("burstiness").Or(1); test.rate > 0 && burstiness != 1 {
		test.Conditions.Burstiness = burstiness
	}
	return test
}

// meanLatency returns the mean time of a whole request in milliseconds, which
// the file has only if it was asked for.
func meanLatency(doc reader.Field, output run.Number) run.Number {
	ttft, perToken := doc.Measured("mean_ttft_ms"), doc.Number("mean_tpot_ms")
	if stated := doc.Measured("mean_e2el_ms"); stated.Known() || !ttft.Known() || !perToken.Known() {
		return stated
	}
	return run.Positive(ttft.Or(0) + perToken.Or(0)*(output.Or(1)-1))
}
