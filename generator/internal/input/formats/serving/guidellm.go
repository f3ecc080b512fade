package serving

import (
	"cmp"
	"time"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// GuideLLM reads a GuideLLM report, which has a benchmark for each load. Where
// a field has several paths, they run from the newest layout to that of 0.2.
var GuideLLM = reader.Reader{
	Name:    "GuideLLM",
	Markers: []string{"guidellm_version", "generative_benchmark", "output_tokens_per_second"},
	KnowsObject: func(doc reader.Field) bool {
		list := doc.At("benchmarks")
		return list.Is(loosejson.Array) && (doc.Has("metadata.guidellm_version") || list.First().Has("metrics.output_tokens_per_second"))
	},
	ReadObject: readGuideLLM,
}

func readGuideLLM(s *reader.Source, doc reader.Field) {
	first, benchmarks := len(s.File.Records), 0
	for b := range doc.At("benchmarks").List() {
		if !b.Has("metrics.output_tokens_per_second") {
			s.NotUnderstood(b, "output_tokens_per_second")
			continue
		}
		test := guideLLMTest(b)
		r := run.Run{
			Model:        run.Model{Served: text.Model(b.TextAt("config.backend.model", "worker.backend_model"))},
			Tool:         run.Tool{Name: "GuideLLM", Version: doc.TextAt("metadata.guidellm_version")},
			Method:       run.Method{Footnotes: test.notes()},
			Measurements: []run.Measurement{test.cell()},
		}
		if start := b.Number("start_time", "scheduler_metrics.start_time").Or(0); start > 1e9 && start < 1e10 {
			r.Date = time.Unix(int64(start), 0).UTC().Format(time.RFC3339)
		}
		s.Extend(reader.Record{Run: r, Setup: reader.SetupOf(&r)})
		benchmarks++
	}
	s.Skip("a GuideLLM report with no benchmark in it")
	if benchmarks == 1 && len(s.File.Records) > first {
		s.File.Records[first].Fragment = true
	}
}

func guideLLMTest(b reader.Field) loadTest {
	metrics, totals := b.At("metrics"), b.At("metrics.request_totals", "request_totals")
	// Of a rate only the mean is usable: the rest describes instants.
	test := loadTest{
		prompt: metrics.Number("prompt_token_count.successful.mean"),
		output: metrics.Number("output_token_count.successful.mean"),
		Figures: run.Figures{
			TotalTPS:          metrics.Number("output_tokens_per_second.successful.mean"),
			CombinedTPS:       metrics.Measured("tokens_per_second.successful.mean"),
			ActiveRequests:    metrics.Measured("request_concurrency.total.mean"),
			RequestsPerS:      metrics.Measured("requests_per_second.successful.mean"),
			OutputTokens:      metrics.Measured("output_token_count.successful.total_sum"),
			CompletedRequests: totals.Number("successful"),
			FailedRequests:    totals.Measured("errored"),
			DurationS:         b.Measured("duration"),
		},
		unfinished:  totals.Number("incomplete").Or(0),
		mostlyEmpty: metrics.Number("output_token_count.successful.median").Or(1) == 0,
	}
	// Requests that the time limit cut off made their tokens within the test too.
	if !test.FailedRequests.Known() {
		test.TotalTPS = cmp.Or(metrics.Measured("output_tokens_per_second.total.mean"), test.TotalTPS)
		test.CombinedTPS = cmp.Or(metrics.Measured("tokens_per_second.total.mean"), test.CombinedTPS)
		test.OutputTokens = cmp.Or(metrics.Measured("output_token_count.total.total_sum"), test.OutputTokens)
	}
	percentile := func(metric string, scale float64) func(string) run.Number {
		return func(p string) run.Number {
			return metrics.Measured(metric+".successful.percentiles."+p, metric+".successful."+p).Times(scale)
		}
	}
	reader.TTFT.Read(&test.Figures, "mean", "median", percentile("time_to_first_token_ms", 1))
	reader.ITL.Read(&test.Figures, "mean", "median", percentile("inter_token_latency_ms", 1))
	reader.Latency.Read(&test.Figures, "mean", "median", percentile("request_latency", 1000))
	strategy := b.At("config.strategy", "args.strategy")
	switch strategy.TextAt("type_") {
	case "synchronous":
		test.limit = 1
	case "concurrent":
		test.limit = strategy.Count("streams")
	case "throughput":
		// Its cap is the load if the test ran at it, and else only a ceiling.
		if limit := strategy.Count("max_concurrency"); metrics.Number("request_concurrency.total.median").Or(0) >= 0.9*float64(limit) {
			test.limit = limit
		}
	case "poisson":
		test.rate, test.Conditions.Arrivals = rateOf(strategy.At("rate")), run.Poisson
	case "trace":
		test.Conditions.Arrivals = run.Trace
	default:
		test.rate = rateOf(strategy.At("rate"))
		if test.rate == 0 {
			test.Workload = strategy.TextAt("type_") // so that it is not taken for a test without a limit
		}
	}
	// A cap on a rate is part of the load, unless the test stayed below it.
	if limit := strategy.Count("max_concurrency"); test.rate > 0 && metrics.Number("request_concurrency.total.max").Or(float64(limit)) >= float64(limit) {
		test.limit = limit
	}
	return test
}
