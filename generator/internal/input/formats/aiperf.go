package formats

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// aiperf reads the summary that AIPerf writes for one cell.
var aiperf = reader{
	name:    "AIPerf",
	markers: []string{"aiperf_version", "output_token_throughput", "request_latency"},
	knowsObject: func(doc field) bool {
		return doc.has("input_config") && (doc.has("aiperf_version") || doc.has("was_cancelled") || doc.has("records"))
	},
	readObject: readAIPerf,
}

// genAIPerf reads the summary of AIPerf's predecessor, which has the same metrics.
var genAIPerf = reader{
	name: "GenAI-Perf",
	knowsObject: func(doc field) bool {
		return doc.has("input_config.perf_analyzer") || doc.has("input_config", "request_throughput.unit", "request_throughput.avg")
	},
	readObject: readAIPerf,
}

func readAIPerf(s *source, doc field) {
	metrics, config := doc, doc.get("input_config")
	if records := doc.get("records"); records.is(loosejson.Object) {
		metrics = records
	}
	test := aiperfTest(metrics)
	if !test.TotalTPS.Known() && !test.FailedRequests.Known() && !doc.flag("was_cancelled") {
		if metrics.has("request_throughput") {
			s.skip(s.format + " output without output tokens, as for embeddings")
		}
		s.skip(s.format + " output other than the summary of a benchmark")
		return
	}
	setAIPerfLoad(&test, config)

	model := config.get("models.items", "endpoint.model_names", "model_names", "model").first()
	r := run.Run{
		Date:   doc.date("start_time"),
		Model:  run.Model{Served: text.Model(cmp.Or(model.text("name"), clip(model.Text())))},
		Tool:   run.Tool{Name: s.format, Version: doc.text("aiperf_version")},
		Method: run.Method{Footnotes: test.notes()},
	}
	r.Hardware, test.PowerW = serverGPUs(doc.get("telemetry_data.endpoints"), config.get("endpoint.urls", "endpoint.url").first().Text())
	cell := test.cell()
	if doc.flag("was_cancelled") {
		doubt(&cell, "the benchmark was cancelled")
	}
	r.Measurements = []run.Measurement{cell}
	s.add(Record{Run: r, Setup: setupOf(&r), Fragment: true, RunNumber: unless("0")(doc.text("run_info.trial"))})
}

func aiperfTest(metrics field) loadTest {
	ttft, itl, latency := metrics.get("time_to_first_token", "ttft"), metrics.get("inter_token_latency", "itl"), metrics.get("request_latency")
	test := loadTest{
		prompt: metrics.number("input_sequence_length.avg", "isl.avg", "num_input_token.avg", "usage_prompt_tokens.avg"),
		output: metrics.number("output_sequence_length.avg", "osl.avg", "num_output_token.avg"),
		Figures: run.Figures{
			TotalTPS:          metrics.number("output_token_throughput.avg"),
			PerRequestTPS:     metrics.measured("output_token_throughput_per_user.p50"),
			TTFTMs:            milliseconds(ttft, "p50"),
			ITLMs:             milliseconds(itl, "p50"),
			LatencyMs:         milliseconds(latency, "p50"),
			RequestsPerS:      metrics.measured("request_throughput.avg"),
			CompletedRequests: metrics.number("request_count.avg"),
			FailedRequests:    metrics.measured("error_request_count.avg"),
			OutputTokens:      metrics.measured("total_osl.avg"),
			DurationS:         milliseconds(metrics.get("benchmark_duration"), "avg").Over(run.Of(1000)),
		},
		cachedShare: metrics.number("total_usage_prompt_cache_read_tokens.avg").Over(metrics.number("total_usage_prompt_tokens.avg")),
		mostlyEmpty: metrics.number("output_sequence_length.p50", "osl.p50", "num_output_token.p50").Or(1) == 0,
	}
	ttftTiming.read(&test.Figures, func(p string) run.Number { return milliseconds(ttft, p) })
	itlTiming.read(&test.Figures, func(p string) run.Number { return milliseconds(itl, p) })
	latencyTiming.read(&test.Figures, func(p string) run.Number { return milliseconds(latency, p) })
	test.ActiveRequests = nonZero(milliseconds(latency, "avg").Times(test.RequestsPerS.Or(0) / 1000))
	if test.FailedRequests.Known() && !test.TotalTPS.Known() {
		test.CompletedRequests = run.Of(test.CompletedRequests.Or(0))
	}
	return test
}

var millisecondsIn = map[string]float64{"ns": 1e-6, "us": 1e-3, "µs": 1e-3, "ms": 1, "s": 1000, "sec": 1000, "seconds": 1000}

// milliseconds returns a statistic of a metric that states its own unit of time.
func milliseconds(metric field, statistic string) run.Number {
	value := metric.measured(statistic)
	scale, ok := millisecondsIn[metric.text("unit")]
	if value.Known() && !ok {
		metric.wrong("in a unit of time such as ms")
	}
	return value.Times(scale)
}

type aiperfLoad struct {
	limit int
	rate  float64
}

func loadOf(f field) aiperfLoad {
	return aiperfLoad{f.get("concurrency", "session_concurrency").first().asCount(), rateOf(f.get("request_rate", "rate", "user_centric_rate").first())}
}

func setAIPerfLoad(test *loadTest, config field) {
	load := config
	if nested := config.get("loadgen", "perf_analyzer.stimulus"); nested.Exists() {
		load = nested
	}
	var loads []aiperfLoad
	for phase := range config.get("phases").items() {
		if !phase.flag("exclude_from_results") && cmp.Or(phase.text("kind"), phase.text("name")) != "warmup" {
			load, loads = phase, append(loads, loadOf(phase))
		}
	}
	stated := loadOf(load)
	test.limit, test.rate = stated.limit, stated.rate
	switch {
	case slices.ContainsFunc(loads, func(other aiperfLoad) bool { return other != stated }):
		test.limit, test.rate, test.workload = 0, 0, []string{"several phases at different loads"}
	case config.flag("input.fixed_schedule") || load.text("type") == "fixed_schedule":
		test.workload = []string{"replayed trace"}
	case test.limit == 0 && test.rate == 0 && test.ActiveRequests.Or(2) <= 1.01:
		test.limit = 1 // the default, which the file leaves out and the timings bear out
	}
}

// serverGPUs describes the cards that telemetry saw at work on the server's
// host, and returns their power if each reported it.
func serverGPUs(endpoints field, server string) (h run.Hardware, power run.Number) {
	cards := map[string]field{} // two endpoints may report one card
	for address, endpoint := range endpoints.members() {
		if mask.HostOf(address) != mask.HostOf(server) && (!mask.IsLoopback(address) || !mask.IsLoopback(server)) {
			continue
		}
		for name, gpu := range endpoint.get("gpus").members() {
			cards[cmp.Or(gpu.text("gpu_uuid"), name)] = gpu
		}
	}
	var names []string
	watts, established := 0.0, true
	for _, id := range slices.Sorted(maps.Keys(cards)) {
		gpu := cards[id]
		// Schema 1.5 names each metric after the card's maker.
		usage := gpu.get("metrics.gpu_power_usage", "metrics.nvidia_power_usage", "metrics.amd_power")
		busy := gpu.get("metrics.gpu_utilization", "metrics.nvidia_gpu_utilization", "metrics.amd_gfx_activity").number("max", "avg")
		if busy.Or(idleGPU) < idleGPU {
			continue
		}
		names, established = append(names, gpu.text("gpu_name")), established && busy.Known()
		watts += run.Positive(usage.number("avg").Or(0)).Or(math.NaN()) // One unknown leaves the sum unknown.
		if usage.text("unit") != "W" {
			watts = math.NaN()
		}
	}
	if established {
		setGPUs(&h, names)
		power = run.Positive(watts)
	} else {
		setListedGPUs(&h, names)
	}
	markDetected(&h)
	return h, power
}
