package serving

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// AIPerf reads the summary that AIPerf writes for one cell.
var AIPerf = reader.Reader{
	Name:    "AIPerf",
	Markers: []string{"aiperf_version", "output_token_throughput", "request_latency"},
	KnowsObject: func(doc reader.Field) bool {
		return doc.Has("input_config") && (doc.Has("aiperf_version") || doc.Has("was_cancelled") || doc.Has("records"))
	},
	ReadObject: readAIPerf,
}

// GenAIPerf reads the summary of AIPerf's predecessor, which has the same metrics.
var GenAIPerf = reader.Reader{
	Name: "GenAI-Perf",
	KnowsObject: func(doc reader.Field) bool {
		return doc.Has("input_config.perf_analyzer") || doc.Has("input_config", "request_throughput.unit", "request_throughput.avg")
	},
	ReadObject: readAIPerf,
}

func readAIPerf(s *reader.Source, doc reader.Field) {
	metrics, config := doc, doc.At("input_config")
	if records := doc.At("records"); records.Is(loosejson.Object) {
		metrics = records
	}
	test := aiperfTest(metrics)
	if !test.TotalTPS.Known() && !test.FailedRequests.Known() && !doc.Flag("was_cancelled") {
		if metrics.Has("request_throughput") {
			s.Skip(s.Format.Name + " output without output tokens, as for embeddings")
		}
		s.Skip(s.Format.Name + " output other than the summary of a benchmark")
		return
	}
	setAIPerfLoad(&test, config)

	model := config.At("models.items", "endpoint.model_names", "model_names", "model").First()
	r := run.Run{
		Date:   doc.Date("start_time"),
		Model:  run.Model{Served: text.Model(cmp.Or(model.TextAt("name"), pasted.Clip(model.Text())))},
		Tool:   run.Tool{Name: s.Format.Name, Version: doc.TextAt("aiperf_version")},
		Method: run.Method{Footnotes: test.notes()},
	}
	r.Hardware, test.PowerW = serverGPUs(doc.At("telemetry_data.endpoints"), config.At("endpoint.urls", "endpoint.url").First().Text())
	cell := test.cell()
	if doc.Flag("was_cancelled") {
		reader.Doubt(&cell, "the benchmark was cancelled")
	}
	// Either the model stopped early, or the tool missed tokens and so understates the speed.
	if off := metrics.Number("osl_mismatch_diff_pct.avg").Or(0); off < -50 && metrics.Number("osl_mismatch_count.avg").Or(0) > 0 {
		reader.Doubt(&cell, "replies had only "+units.Fixed(100+off, 0)+"% of the tokens that were asked for")
	}
	r.Measurements = []run.Measurement{cell}
	s.Add(reader.Record{Run: r, Setup: reader.SetupOf(&r), Fragment: true, RunNumber: reader.Unless("0")(doc.TextAt("run_info.trial"))})
}

func aiperfTest(metrics reader.Field) loadTest {
	ttft, itl, latency := metrics.At("time_to_first_token", "ttft"), metrics.At("inter_token_latency", "itl"), metrics.At("request_latency")
	test := loadTest{
		prompt: metrics.Number("input_sequence_length.avg", "isl.avg", "num_input_token.avg", "usage_prompt_tokens.avg"),
		output: metrics.Number("output_sequence_length.avg", "osl.avg", "num_output_token.avg"),
		Figures: run.Figures{
			TotalTPS:          metrics.Number("output_token_throughput.avg"),
			PerRequestTPS:     metrics.Measured("output_token_throughput_per_user.p50"),
			CombinedTPS:       metrics.Measured("total_token_throughput.avg"),
			GapP99Ms:          milliseconds(metrics.At("inter_chunk_latency"), "p99"),
			RequestsPerS:      metrics.Measured("request_throughput.avg"),
			CompletedRequests: metrics.Number("request_count.avg"),
			FailedRequests:    metrics.Measured("error_request_count.avg"),
			OutputTokens:      metrics.Measured("total_osl.avg"),
			DurationS:         milliseconds(metrics.At("benchmark_duration"), "avg").Over(run.Of(1000)),
		},
		cachedShare: metrics.Number("total_usage_prompt_cache_read_tokens.avg").Over(metrics.Number("total_usage_prompt_tokens.avg")),
		mostlyEmpty: metrics.Number("output_sequence_length.p50", "osl.p50", "num_output_token.p50").Or(1) == 0,
	}
	reader.TTFT.Read(&test.Figures, "avg", "p50", func(p string) run.Number { return milliseconds(ttft, p) })
	reader.ITL.Read(&test.Figures, "avg", "p50", func(p string) run.Number { return milliseconds(itl, p) })
	reader.Latency.Read(&test.Figures, "avg", "p50", func(p string) run.Number { return milliseconds(latency, p) })
	test.ActiveRequests = reader.NonZero(milliseconds(latency, "avg").Times(test.RequestsPerS.Or(0) / 1000))
	if test.FailedRequests.Known() && !test.TotalTPS.Known() {
		test.CompletedRequests = run.Of(test.CompletedRequests.Or(0))
	}
	return test
}

var millisecondsIn = map[string]float64{"ns": 1e-6, "us": 1e-3, "µs": 1e-3, "ms": 1, "s": 1000, "sec": 1000, "seconds": 1000}

// milliseconds returns a statistic of a metric that states its own unit of time.
func milliseconds(metric reader.Field, statistic string) run.Number {
	value := metric.Measured(statistic)
	scale, ok := millisecondsIn[metric.TextAt("unit")]
	if value.Known() && !ok {
		metric.Wrong("in a unit of time such as ms")
	}
	return value.Times(scale)
}

type aiperfLoad struct {
	limit int
	rate  float64
}

func loadOf(f reader.Field) aiperfLoad {
	return aiperfLoad{f.At("concurrency", "session_concurrency").First().AsCount(), rateOf(f.At("request_rate", "rate", "user_centric_rate").First())}
}

func setAIPerfLoad(test *loadTest, config reader.Field) {
	load := config
	if nested := config.At("loadgen", "perf_analyzer.stimulus"); nested.Exists() {
		load = nested
	}
	var loads []aiperfLoad
	for phase := range config.At("phases").List() {
		if !phase.Flag("exclude_from_results") && cmp.Or(phase.TextAt("kind"), phase.TextAt("name")) != "warmup" {
			load, loads = phase, append(loads, loadOf(phase))
		}
	}
	stated := loadOf(load)
	test.limit, test.rate = stated.limit, stated.rate
	switch {
	case slices.ContainsFunc(loads, func(other aiperfLoad) bool { return other != stated }):
		test.limit, test.rate, test.Conditions.Arrivals = 0, 0, run.SeveralLoads
	case config.Flag("input.fixed_schedule") || load.TextAt("type") == "fixed_schedule":
		test.Conditions.Arrivals = run.Trace
	case test.limit == 0 && test.rate == 0 && test.ActiveRequests.Or(2) <= 1.01:
		test.limit = 1 // the default, which the file leaves out and the timings bear out
	}
}

// serverGPUs describes the cards that telemetry saw at work on the server's
// host, and returns their power if each reported it.
func serverGPUs(endpoints reader.Field, server string) (h run.Hardware, power run.Number) {
	cards := map[string]reader.Field{} // two endpoints may report one card
	for address, endpoint := range endpoints.Fields() {
		if mask.HostOf(address) != mask.HostOf(server) && (!mask.IsLoopback(address) || !mask.IsLoopback(server)) {
			continue
		}
		for name, gpu := range endpoint.At("gpus").Fields() {
			cards[cmp.Or(gpu.TextAt("gpu_uuid"), name)] = gpu
		}
	}
	var names []string
	watts, established := 0.0, true
	for _, id := range slices.Sorted(maps.Keys(cards)) {
		gpu := cards[id]
		// Schema 1.5 names each metric after the card's maker.
		usage := gpu.At("metrics.gpu_power_usage", "metrics.nvidia_power_usage", "metrics.amd_power")
		busy := gpu.At("metrics.gpu_utilization", "metrics.nvidia_gpu_utilization", "metrics.amd_gfx_activity").Number("max", "avg")
		if busy.Or(reader.IdleGPU) < reader.IdleGPU {
			continue
		}
		names, established = append(names, gpu.TextAt("gpu_name")), established && busy.Known()
		watts += run.Positive(usage.Number("avg").Or(0)).Or(math.NaN()) // One unknown leaves the sum unknown.
		if usage.TextAt("unit") != "W" {
			watts = math.NaN()
		}
	}
	if established {
		reader.SetGPUs(&h, names)
		power = run.Positive(watts)
	} else {
		reader.SetListedGPUs(&h, names)
	}
	reader.MarkDetected(&h)
	return h, power
}
