package formats

import "bytes"

// lookalike names output that a person may well take for a readable result.
func lookalike(text []byte) string {
	for _, known := range [][2]string{
		{"= Serving Benchmark Result =", "the console output of vLLM's or SGLang's benchmark, not its JSON file"},
		{",output_throughput,", "a CSV summary of vLLM results, whose JSON files are what is read"},
		{"INSERT INTO llama_bench", "llama-bench's SQL output; its JSON, CSV and Markdown are read"},
		{"Metric,avg,", "the CSV summary of AIPerf or GenAI-Perf, whose JSON file is what is read"},
		{"type_: generative_benchmark", "a GuideLLM report in YAML; its JSON report is read"},
		{"| pp512 ", "a table like llama-bench's, without the columns that would show it to be one"},
	} {
		if bytes.Contains(text, []byte(known[0])) {
			return known[1]
		}
	}
	return ""
}

// foreignObject says what an object is that no reader knows.
func foreignObject(doc field) string {
	switch {
	case doc.has("model_id", "completed", "request_throughput"):
		return "vllm bench serve output without output tokens, as for embeddings"
	case doc.has("elapsed_time", "tokens_per_second"), doc.has("avg_latency", "latencies"):
		return "a result of vLLM's offline benchmarks; that of vllm bench serve is read"
	case doc.has("run_name", "batch_size", "overall_throughput"):
		return "a result of SGLang's bench_one_batch; that of bench_serving is read"
	case doc.has("experiments", "service_kind"):
		return "GenAI-Perf's raw requests; its *_genai_perf.json is what is read"
	}
	return "JSON that is not a benchmark result"
}
