// Package offline reads the benchmarks that give requests to an engine in its
// own process: vllm bench throughput, vllm bench latency and trtllm-bench.
package offline
