package formats

import (
	"cmp"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// vllm reads `vllm bench serve` and the benchmark_serving.py before it. An
// object is one cell. It does not say which engine answered: its "backend" is
// only the protocol.
var vllm = reader{
	name:        "vllm bench serve",
	markers:     []string{"total_input_tokens", "tokenizer_id", "output_throughput"},
	knowsObject: func(doc field) bool { return doc.has("model_id", "completed", "output_throughput") },
	readObject:  func(s *source, doc field) { s.add(vllmRecord(doc)) },
	cues:        []string{servingBanner},
	readText:    readServingConsole,
}

func vllmRecord(doc field) Record {
	protocol := doc.text("backend", "endpoint_type")
	r := run.Run{
		Date:   doc.date("date"),
		Model:  run.Model{Served: text.Model(doc.text("model_id"))},
		Tool:   run.Tool{Name: "vllm bench serve"},
		Method: run.Method{Facts: withFact(nil, "Request protocol", protocol)},
	}
	keys := readUserKeys(doc, &r)

	test := servingTest(doc, "e2el")
	paced := len(test.workload) > 0 // by a ramp or a trace
	test.workload = append([]string{keys.workload}, test.workload...)
	test.ActiveRequests = nonZero(meanLatency(doc, test.output).Times(test.RequestsPerS.Or(0) / 1000))
	test.readRequests(doc)
	test.AcceptLength = doc.measured("spec_decode_acceptance_length")
	test.AcceptRate = doc.measured("spec_decode_accepted_tokens").Over(doc.number("spec_decode_draft_tokens"))
	// Files from before "failed" show failures only as requests that did not
	// complete. A user's own key can replace the number sent with any text.
	sent, _ := doc.get("num_prompts").Float()
	test.FailedRequests = doc.measured("failed")
	if !doc.has("failed") {
		test.FailedRequests = run.Positive(sent - test.CompletedRequests.Or(sent))
	}
	if test.limit == 0 && test.rate == 0 && !paced && isCount(sent) && sent > 0 {
		test.workload = append(test.workload, units.Count(int(sent), "request")+" together")
	}
	var unknowns []run.Footnote
	if sent == 0 && !doc.has("failed") {
		unknowns = append(unknowns, uncountedFailuresNote)
	}
	r.Measurements, r.Method.Footnotes = []run.Measurement{test.cell()}, test.notes(unknowns...)
	return Record{Run: r, Setup: setupOf(&r, append(keys.setup, protocol)...), Fragment: true, RunNumber: keys.runNumber}
}

// servingTest reads the fields that SGLang's benchmark has kept from vLLM's.
// Each has its own name for the time of a whole request.
func servingTest(doc field, latency string) loadTest {
	doc.need("completed", "total_input_tokens")
	completed := run.Of(float64(doc.count("completed")))
	test := loadTest{
		prompt: doc.number("total_input_tokens").Over(completed),
		output: doc.number("total_output_tokens").Over(completed),
		Figures: run.Figures{
			TotalTPS:          doc.number("output_throughput"),
			TTFTMs:            doc.measured("median_ttft_ms"),
			ITLMs:             doc.measured("median_tpot_ms"), // its "itl" is between chunks, not tokens
			LatencyMs:         doc.measured("median_" + latency + "_ms"),
			CompletedRequests: completed,
			OutputTokens:      doc.number("total_output_tokens"),
			DurationS:         doc.measured("duration"),
			RequestsPerS:      doc.measured("request_throughput"),
		},
	}
	ttftTiming.read(&test.Figures, func(p string) run.Number { return doc.measured(p + "_ttft_ms") })
	itlTiming.read(&test.Figures, func(p string) run.Number { return doc.measured(p + "_tpot_ms") })
	latencyTiming.read(&test.Figures, func(p string) run.Number { return doc.measured(p + "_" + latency + "_ms") })
	// The TTFT of a reply without a first token is 0.
	test.mostlyEmpty = doc.number("median_ttft_ms").Or(1) == 0
	if doc.text("max_concurrency") != "None" {
		test.limit = doc.count("max_concurrency")
	}
	if rate := doc.get("request_rate"); rate.Text() == "trace" {
		test.workload = append(test.workload, "replayed trace")
	} else {
		test.rate = rateOf(rate)
	}
	if ramp := doc.text("ramp_up_strategy"); ramp != "" {
		test.workload = append(test.workload, "rate ramping from "+cmp.Or(doc.number("ramp_up_start_rps").String(), "?")+" to "+cmp.Or(doc.number("ramp_up_end_rps").String(), "?"))
	}
	if burstiness := doc.number("burstiness").Or(1); test.rate > 0 && burstiness != 1 {
		test.workload = append(test.workload, "burstiness "+units.Short(burstiness))
	}
	return test
}

// meanLatency returns the mean time of a whole request in milliseconds, which
// the file has only if it was asked for.
func meanLatency(doc field, output run.Number) run.Number {
	ttft, perToken := doc.measured("mean_ttft_ms"), doc.number("mean_tpot_ms")
	if stated := doc.measured("mean_e2el_ms"); stated.Known() || !ttft.Known() || !perToken.Known() {
		return stated
	}
	return run.Positive(ttft.Or(0) + perToken.Or(0)*(output.Or(1)-1))
}
