package offline

import (
	"bytes"
	"regexp"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

const (
	trtllmTool   = "trtllm-bench"
	trtllmBanner = "= PERFORMANCE OVERVIEW"
)

// TRTLLM reads the report of TensorRT-LLM's trtllm-bench, which is one cell.
var TRTLLM = reader.Reader{
	Name:        trtllmTool,
	Markers:     []string{"system_output_throughput_tok_s"},
	KnowsObject: func(doc reader.Field) bool { return doc.Has("world_info", "request_info", "performance") },
	ReadObject: func(s *reader.Source, doc reader.Field) {
		s.Add(trtllmRecord(
			func(path string, _ ...string) string { return doc.TextAt(path) },
			func(path string, _ ...string) run.Number { return doc.Measured(path) }))
	},
	Cues:     []string{trtllmBanner},
	ReadText: readTRTLLMConsole,
}

// trtllmRecord asks for each value by its path in the JSON and by its labels on the console.
func trtllmRecord(word func(string, ...string) string, number func(string, ...string) run.Number) reader.Record {
	stated := reader.Unless("None", "null")
	r := run.Run{
		Tool:  run.Tool{Name: trtllmTool},
		Model: run.Model{Served: text.Model(word("engine.model", "model"))},
		Engine: run.Engine{
			Name: "TensorRT-LLM", Version: word("engine.version", "tensorrt-llm version", "tensorrt llm version"),
			Quantization: stated(word("engine.quantization", "quantization")),
		},
	}
	for _, s := range [][3]string{
		{"dtype", "engine.dtype", "dtype"},
		{"kv-cache-dtype", "engine.kv_cache_dtype", "kv cache dtype"},
		{"tensor-parallel-size", "world_info.tp_size", "tp size"},
		{"pipeline-parallel-size", "world_info.pp_size", "pp size"},
		{"expert-parallel-size", "world_info.ep_size", "ep size"},
		{"max-batch-size", "world_info.max_batch_size", "max runtime batch size"},
		{"max-num-tokens", "world_info.max_num_tokens", "max runtime tokens"},
	} {
		r.Settings = reader.WithSetting(r.Settings, s[0], reader.PlainCount(stated(word(s[1], s[2])), 0))
	}

	m := run.Measurement{MeanLengths: true, Figures: run.Figures{
		TotalTPS:          number("performance.system_output_throughput_tok_s", "total output throughput", "token throughput"),
		CombinedTPS:       number("performance.system_total_throughput_tok_s", "total token throughput"),
		RequestsPerS:      number("performance.request_throughput_req_s", "request throughput"),
		DurationS:         number("performance.total_latency_ms", "total latency").Over(run.Of(1000)),
		CompletedRequests: number("request_info.num_requests", "number of requests"),
		PromptTokens:      number("request_info.avg_input_length", "average input length"),
	}}
	read := func(timing reader.Timing, path, label string) {
		timing.Read(&m.Figures, "average", "p50", func(name string) run.Number { return number(path+"."+name, label+" "+name) })
	}
	read(reader.TTFT, "streaming_metrics.ttft_percentiles", "[ttft]")
	read(reader.ITL, "streaming_metrics.tpot_percentiles", "[tpot]")
	read(reader.Latency, "performance.request_latency_percentiles_ms", "[latency]")
	m.PerRequestTPS = reader.PerThousand(m.ITLMs)
	m.Key = run.Key{Phase: run.EndToEnd, Context: reader.MeanLength(m.PromptTokens), OutputLength: reader.MeanLength(number("request_info.avg_output_length", "average output length"))}
	// The limit that was asked for is not saved, and the measured mean counts queued requests too.
	m.Conditions.UnknownLoad, m.Conditions.About = true, reader.MeanLength(number("request_info.avg_num_concurrent_requests", "number of concurrent requests"))

	result := record(r, m, run.Footnote{Text: "Measured inside the engine, with no server. Speeds are over the whole test, prefill included."})
	result.SpeedOptional = false
	return result
}

// trtllmLine captures a label without its unit, and its value.
var trtllmLine = regexp.MustCompile(`^\s*([\w\[][\w\[\] -]*?) *(?:\([\w/ ]+\))? *:\s+(\S+)\s*$`)

// readTRTLLMConsole gathers the labelled lines of each report, whose last part is the overview.
func readTRTLLMConsole(s *reader.Source) {
	values, start, end, overview := map[string][2]int{}, 0, 0, false
	find := func(labels []string) (from, to int) {
		for _, label := range labels {
			if at, ok := values[label]; ok {
				end = max(end, at[1])
				return at[0], at[1]
			}
		}
		return -1, -1
	}
	word := func(_ string, labels ...string) string {
		from, to := find(labels)
		return pasted.Clip(string(s.Text[max(from, 0):max(to, 0)]))
	}
	number := func(_ string, labels ...string) run.Number {
		from, to := find(labels)
		return reader.NonZero(numberAt(s, from, to))
	}
	finish := func() {
		if word("", "total output throughput", "token throughput") != "" {
			result := trtllmRecord(word, number)
			s.EnterBlock(start, end)
			s.Add(result)
		} else if word("", "request throughput", "tp size") != "" {
			s.Interrupted(end, "this report of trtllm-bench ends before its speed")
		}
		clear(values)
		overview = false
	}
	inside := false
	for offset, line := range pasted.Lines(s.Text) {
		switch {
		case s.Fault != nil:
			return
		case pasted.ContainsAny(line, trtllmBanner, "= ENGINE DETAILS", "= PYTORCH BACKEND", "= REQUEST DETAILS", "= WORLD + RUNTIME"):
			if overview {
				finish()
			}
			if !inside || len(values) == 0 {
				start = offset
			}
			inside, overview = true, bytes.Contains(line, []byte(trtllmBanner))
		case inside:
			if at := trtllmLine.FindSubmatchIndex(line); at != nil {
				label := strings.ToLower(string(line[at[2]:at[3]]))
				if _, seen := values[label]; !seen {
					values[label] = [2]int{offset + at[4], offset + at[5]}
				}
			}
		}
	}
	finish()
}
