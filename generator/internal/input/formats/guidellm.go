package formats

import (
	"cmp"
	"time"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/model/run"
)

// guideLLM reads a GuideLLM report, which has a benchmark for each load. Where
// a field has several paths, they run from the newest layout to that of 0.2.
var guideLLM = reader{
	name:    "GuideLLM",
	markers: []string{"guidellm_version", "generative_benchmark", "output_tokens_per_second"},
	knowsObject: func(doc field) bool {
		list := doc.get("benchmarks")
		return list.is(loosejson.Array) && (doc.has("metadata.guidellm_version") || list.first().has("metrics.output_tokens_per_second"))
	},
	readObject: readGuideLLM,
}

func readGuideLLM(s *source, doc field) {
	first, benchmarks := len(s.file.Records), 0
	for b := range doc.get("benchmarks").items() {
		if !b.has("metrics.output_tokens_per_second") {
			s.notUnderstood(b, "output_tokens_per_second")
			continue
		}
		test := guideLLMTest(b)
		r := run.Run{
			Model:        run.Model{Served: text.Model(b.text("config.backend.model", "worker.backend_model"))},
			Tool:         run.Tool{Name: "GuideLLM", Version: doc.text("metadata.guidellm_version")},
			Method:       run.Method{Footnotes: test.notes()},
			Measurements: []run.Measurement{test.cell()},
		}
		if start := b.number("start_time", "scheduler_metrics.start_time").Or(0); start > 1e9 && start < 1e10 {
			r.Date = time.Unix(int64(start), 0).UTC().Format(time.RFC3339)
		}
		s.extend(Record{Run: r, Setup: setupOf(&r)})
		benchmarks++
	}
	s.skip("a GuideLLM report with no benchmark in it")
	if benchmarks == 1 && len(s.file.Records) > first {
		s.file.Records[first].Fragment = true
	}
}

func guideLLMTest(b field) loadTest {
	metrics, totals := b.get("metrics"), b.get("metrics.request_totals", "request_totals")
	// Of a rate only the mean is usable: the rest describes instants.
	test := loadTest{
		prompt: metrics.number("prompt_token_count.successful.mean"),
		output: metrics.number("output_token_count.successful.mean"),
		Figures: run.Figures{
			TotalTPS:          metrics.number("output_tokens_per_second.successful.mean"),
			TTFTMs:            metrics.measured("time_to_first_token_ms.successful.median"),
			ITLMs:             metrics.measured("inter_token_latency_ms.successful.median"),
			LatencyMs:         metrics.measured("request_latency.successful.median").Times(1000),
			ActiveRequests:    metrics.measured("request_concurrency.total.mean"),
			RequestsPerS:      metrics.measured("requests_per_second.successful.mean"),
			OutputTokens:      metrics.measured("output_token_count.successful.total_sum"),
			CompletedRequests: totals.number("successful"),
			FailedRequests:    totals.measured("errored"),
			DurationS:         b.measured("duration"),
		},
		unfinished:  totals.number("incomplete").Or(0),
		mostlyEmpty: metrics.number("output_token_count.successful.median").Or(1) == 0,
	}
	// Requests that the time limit cut off made their tokens within the test too.
	if !test.FailedRequests.Known() {
		test.TotalTPS = cmp.Or(metrics.measured("output_tokens_per_second.total.mean"), test.TotalTPS)
		test.OutputTokens = cmp.Or(metrics.measured("output_token_count.total.total_sum"), test.OutputTokens)
	}
	percentile := func(metric string, scale float64) func(string) run.Number {
		return func(p string) run.Number {
			return metrics.measured(metric + ".successful.percentiles." + p).Times(scale)
		}
	}
	ttftTiming.read(&test.Figures, percentile("time_to_first_token_ms", 1))
	itlTiming.read(&test.Figures, percentile("inter_token_latency_ms", 1))
	latencyTiming.read(&test.Figures, percentile("request_latency", 1000))
	switch strategy := b.get("config.strategy", "args.strategy"); strategy.text("type_") {
	case "synchronous":
		test.limit = 1
	case "concurrent":
		test.limit = strategy.count("streams")
	case "throughput":
		// Its cap is the load if the test ran at it, and else only a ceiling.
		if limit := strategy.count("max_concurrency"); metrics.number("request_concurrency.total.median").Or(0) >= 0.9*float64(limit) {
			test.limit = limit
		}
	case "poisson":
		test.rate, test.workload = rateOf(strategy.get("rate")), []string{"Poisson arrivals"}
	case "trace":
		test.workload = []string{"replayed trace"}
	default:
		test.rate = rateOf(strategy.get("rate"))
		if test.rate == 0 {
			test.workload = []string{strategy.text("type_")} // so that it is not taken for a test without a limit
		}
	}
	return test
}
