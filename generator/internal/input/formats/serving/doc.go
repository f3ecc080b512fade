// Package serving reads the benchmarks that send requests to a server: those of
// vLLM and SGLang, GuideLLM, AIPerf, GenAI-Perf and llama-benchy.
package serving
