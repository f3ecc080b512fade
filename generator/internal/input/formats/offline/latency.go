package offline

import (
	"regexp"

	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

const latencyTool = "vllm bench latency"

// Latency reads `vllm bench latency`, which times one batch again and again.
// It saves neither the batch's size nor its lengths.
var Latency = reader.Reader{
	Name:        latencyTool,
	Markers:     []string{"avg_latency"},
	KnowsObject: func(doc reader.Field) bool { return doc.Has("avg_latency", "latencies", "percentiles") },
	ReadObject: func(s *reader.Source, doc reader.Field) {
		m := batchCell(doc.Number("avg_latency"), doc.Number("percentiles.50"), doc.Number("percentiles.90"), doc.Number("percentiles.99"))
		s.Add(record(vllmRun(latencyTool), m, batchNote))
	},
	Cues:     []string{"% percentile latency"},
	ReadText: readLatencyConsole,
}

var batchNote = run.Footnote{Text: "Times are those of a whole batch inside the engine, prefill included. The median and percentiles are over its repetitions."}

// batchCell takes its times in seconds.
func batchCell(mean, median, p90, p99 run.Number) run.Measurement {
	m := run.Measurement{Key: run.Key{Phase: run.EndToEnd}, MeanLengths: true}
	m.LatencyMeanMs, m.LatencyMs, m.LatencyP90Ms, m.LatencyP99Ms = mean.Times(1000), median.Times(1000), p90.Times(1000), p99.Times(1000)
	m.Conditions.UnknownLoad = true
	return m
}

var latencyBlock = regexp.MustCompile(`Avg latency: (\S+) seconds` + percentileLine("[12][05]", `\S+`) + "*" + percentileLine("50", `(\S+)`) + "?" +
	percentileLine("75", `\S+`) + "?" + percentileLine("90", `(\S+)`) + "?" + percentileLine("99", `(\S+)`) + "?")

func percentileLine(percent, value string) string {
	return `(?:\s+.*?` + percent + `% percentile latency: ` + value + ` seconds)`
}

func readLatencyConsole(s *reader.Source) {
	r := vllmRun(latencyTool)
	eachBlock(s, latencyBlock, func(above []byte, seconds []run.Number) {
		command := describeVLLM(&r, above, "bench latency", "benchmark_latency.py")
		m := batchCell(seconds[0], seconds[1], seconds[2], seconds[3])
		m.Context, m.OutputLength = pasted.Digits(command.Value("--input-len")), pasted.Digits(command.Value("--output-len"))
		m.Concurrency = pasted.Digits(command.Value("--batch-size"))
		m.Conditions.UnknownLoad = m.Concurrency == 0
		m.TotalTPS = run.Positive(float64(m.Concurrency) * float64(m.OutputLength)).Over(seconds[0])
		s.Add(record(r, m, batchNote))
	})
}
