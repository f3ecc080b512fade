package formats_test

import (
	"testing"

	"benchsite/generator/internal/input/formats/readtest"
)

// The fixtures have round numbers, and decoys in the fields that are easy to
// take by mistake, so each figure here can be checked by hand.
func TestFixtures(t *testing.T) {
	batchedCells := []string{
		"prefill context=128 concurrency=1 reply_length=32 cache=cold status=valid total_tps=1024 ttft_ms=125",
		"prefill context=128 concurrency=4 reply_length=32 cache=cold status=valid total_tps=2048 ttft_ms=250",
		"prefill context=1024 concurrency=1 reply_length=32 cache=cold status=valid total_tps=1024 ttft_ms=1000",
		"prefill context=1024 concurrency=4 reply_length=32 cache=cold status=over_capacity",
		"decode context=128 concurrency=1 reply_length=32 cache=cold status=valid total_tps=64 per_request_tps=64 ttft_ms=125 itl_ms=15.625 output_tokens=32 duration_s=0.5",
		"decode context=128 concurrency=4 reply_length=32 cache=cold status=valid total_tps=128 per_request_tps=32 ttft_ms=250 itl_ms=31.25 output_tokens=128 duration_s=1",
		"decode context=1024 concurrency=1 reply_length=32 cache=cold status=valid total_tps=50 per_request_tps=50 ttft_ms=1000 itl_ms=20 output_tokens=32 duration_s=0.64",
		"decode context=1024 concurrency=4 reply_length=32 cache=cold status=over_capacity",
	}
	benchyCells := []string{
		"prefill context=8192 concurrency=2 reply_length=32 cache=cold status=valid total_tps=4096 per_request_tps=2100 ttft_ms=4000 total_tps_stddev=8",
		"prefill context=9216 concurrency=2 cached_tokens=8192 reply_length=32 cache=warm status=valid total_tps=2048 per_request_tps=1100 ttft_ms=1000 total_tps_stddev=4",
		"decode context=8192 concurrency=2 reply_length=32 cache=cold status=valid total_tps=90 per_request_tps=50 ttft_ms=4000 itl_ms=20 total_tps_stddev=1",
		"decode context=9216 concurrency=2 reply_length=32 cache=warm status=valid total_tps=75 per_request_tps=40 ttft_ms=1000 itl_ms=25 total_tps_stddev=0.5",
	}
	llamaBenchCells := []string{
		"prefill context=4608 concurrency=1 cached_tokens=4096 cache=warm status=valid total_tps=1024.5 duration_s=0.5 total_tps_stddev=2.5",
		"decode context=4096 concurrency=1 reply_length=128 status=valid total_tps=62.5 per_request_tps=62.5 itl_ms=16 output_tokens=128 duration_s=2 total_tps_stddev=0.25",
		"end_to_end context=96 concurrency=1 output_length=32 cache=cold status=valid total_tps=32 output_tokens=32 duration_s=1 total_tps_stddev=1 combined_tps=128",
	}
	tests := []struct {
		name, format, facts string
		cells               []string
	}{
		{
			"aiperf.json", "AIPerf",
			"2026-03-04T05:06:07 | served=acme/Tiny-8B | gpu=Acme X1 gpu_count=1 detected=[gpu gpu_count] |  |  | name=AIPerf version=0.10.0",
			[]string{
				"end_to_end context=100 concurrency=4 output_length=200 mean_lengths=true status=valid total_tps=190 per_request_tps=50 ttft_ms=40 itl_ms=20 completed_requests=64 duration_s=67.5 prompt_tokens=100 power_w=250",
			},
		},
		{
			"batched-bench.jsonl", "llama-batched-bench JSON",
			" |  |  | name=llama.cpp | batch-size=512 ctx-size=2048 flash-attn=auto threads=8 | name=llama-batched-bench",
			batchedCells,
		},
		{
			"batched-bench.md", "llama-batched-bench Markdown",
			" | name=acme/Tiny-8B-Q8_0 |  | name=llama.cpp quantization=Q8_0 | batch-size=512 ctx-size=2048 flash-attn=auto threads=8 | name=llama-batched-bench",
			batchedCells,
		},
		{
			"benchy.csv", "llama-benchy CSV",
			" | served=tiny |  |  |  | name=llama-benchy",
			benchyCells,
		},
		{
			"benchy.json", "llama-benchy",
			"2026-03-04T05:06:07Z | served=tiny |  |  |  | name=llama-benchy version=0.4.0",
			benchyCells,
		},
		{
			"benchy.md", "llama-benchy Markdown",
			"2026-03-04T05:06:07 | served=tiny |  |  |  | name=llama-benchy version=0.4.0",
			benchyCells,
		},
		{
			"genai-perf.json", "GenAI-Perf",
			" | served=acme/Tiny-8B |  |  |  | name=GenAI-Perf",
			[]string{
				"end_to_end context=550 request_rate=2 output_length=200 mean_lengths=true status=valid total_tps=400 per_request_tps=100 ttft_ms=50 itl_ms=10 prompt_tokens=550 requests_per_s=2",
			},
		},
		{
			"guidellm.json", "GuideLLM",
			"2026-03-04T05:06:07Z | served=acme/Tiny-8B |  |  |  | name=GuideLLM version=0.7.3",
			[]string{
				"end_to_end context=256 concurrency=8 output_length=128 mean_lengths=true status=valid total_tps=270 per_request_tps=40 ttft_ms=80 itl_ms=25 active_requests=7.5 completed_requests=60 output_tokens=7680 duration_s=30 prompt_tokens=256.2",
				"end_to_end context=256 request_rate=1.5 output_length=128 mean_lengths=true status=suspect reason=5 of 45 requests failed total_tps=170 completed_requests=40 failed_requests=5 prompt_tokens=256",
			},
		},
		{
			"inference-bench.json", "llm-inference-bench",
			"2026-03-04T05:06:07 | served=Tiny-8B | gpu=Acme X1 gpu_count=2 vram_gb=24 driver=580.10 power_limit_w=300 detected=[gpu gpu_count vram_gb driver power_limit_w] | name=vllm version=0.30.1 |  | name=llm-inference-bench version=0.8.0",
			[]string{
				"prefill context=8192 concurrency=1 cache=cold status=valid total_tps=4000 ttft_ms=2000 completed_requests=1 prompt_tokens=8000",
				"decode context=0 concurrency=1 cache=warm status=valid total_tps=100 per_request_tps=125 ttft_ms=250 itl_ms=8 active_requests=1 completed_requests=0 output_tokens=2000 duration_s=20 power_w=510.5 accept_length=2.5 accept_rate=0.5",
				"decode context=0 concurrency=4 cache=warm status=suspect reason=server ran 3 of 4 requests total_tps=300 active_requests=3",
				"decode context=4096 concurrency=1 cache=warm status=error reason=no answer from [address]",
				"decode context=4096 concurrency=4 cache=warm status=not_run reason=skipped by hand",
				"decode context=8192 concurrency=1 cache=warm status=not_run",
				"decode context=8192 concurrency=4 cache=warm status=over_capacity",
				"end_to_end context=0 concurrency=4 output_length=1024 cache=warm status=valid total_tps=280",
			},
		},
		{
			"lil-bench.json", "lil-bench",
			"2026-03-04T05:06:07Z | served=tiny | gpu=Acme X1 gpu_count=1 vram_gb=24 cpu=Acme C8 ram_gb=64 power_limit_w=300 detected=[gpu gpu_count vram_gb cpu ram_gb power_limit_w] | name=vllm version=0.30.1 build=vllm-nightly |  | name=llm-inference-bench version=0.8.0",
			[]string{
				"decode context=0 concurrency=1 cache=warm status=valid total_tps=90.5",
			},
		},
		{
			"llama-bench.csv", "llama-bench CSV",
			"2026-03-04T05:06:07Z | name=Tiny-8B-Q4_K_M | gpu=Acme X1 gpu_count=2 cpu=Acme C8 detected=[gpu gpu_count cpu] | name=llama.cpp version=b7000 quantization=Q4_K_M backend=Vulkan build=abc1234 | flash-attn=on n-gpu-layers=99 ubatch-size=512 | name=llama-bench",
			llamaBenchCells,
		},
		{
			"llama-bench.json", "llama-bench JSON",
			"2026-03-04T05:06:07Z | name=Tiny-8B-Q4_K_M | gpu=Acme X1 gpu_count=2 cpu=Acme C8 detected=[gpu gpu_count cpu] | name=llama.cpp version=b7000 quantization=Q4_K_M backend=Vulkan build=abc1234 | flash-attn=on n-gpu-layers=99 ubatch-size=512 | name=llama-bench",
			llamaBenchCells,
		},
		{
			"llama-bench.md", "llama-bench Markdown",
			" | name=llama 8B Q4_K - Medium params_b=8.03 size_gb=4.92 | gpu=Acme X1 gpu_count=1 vram_gb=24 detected=[gpu gpu_count vram_gb] | name=llama.cpp version=b7000 quantization=Q4_K_M backend=CUDA build=abc1234 | flash-attn=on n-gpu-layers=99 | name=llama-bench",
			[]string{
				"prefill context=4608 concurrency=1 cached_tokens=4096 cache=warm status=valid total_tps=1024.5 total_tps_stddev=2.5",
				"decode context=4096 concurrency=1 reply_length=128 status=valid total_tps=62.5 per_request_tps=62.5 itl_ms=16 output_tokens=128 total_tps_stddev=0.25",
				"end_to_end context=96 concurrency=1 output_length=32 cache=cold status=valid total_tps=32 output_tokens=32 total_tps_stddev=1 combined_tps=128",
			},
		},
		{
			"llama-reply.json", "llama.cpp timings",
			" | served=Tiny-8B-Q4_0 |  | name=llama.cpp version=b7000 quantization=Q4_0 build=abc1234 |  | name=llama.cpp timings",
			[]string{
				"prefill context=1500 concurrency=1 cached_tokens=1000 mean_lengths=true cache=warm status=valid total_tps=2000 ttft_ms=250 prompt_tokens=1500",
				"decode context=1500 concurrency=1 mean_lengths=true status=valid total_tps=50 per_request_tps=50 itl_ms=20 output_tokens=100 prompt_tokens=1500 accept_rate=0.75",
			},
		},
		{
			"llama-server.log", "llama.cpp timings",
			" | name=Tiny-8B-Q4_0 | gpu=Acme X1 gpu_count=1 detected=[gpu gpu_count] | name=llama.cpp version=b7000 quantization=Q4_0 build=abc1234 | ctx-size=8192 flash-attn=on | name=llama.cpp timings",
			[]string{
				"prefill context=1000 concurrency=1 mean_lengths=true cache=cold status=valid total_tps=2000 ttft_ms=500 prompt_tokens=1000",
				"decode context=1000 concurrency=1 mean_lengths=true status=valid total_tps=50 per_request_tps=50 itl_ms=20 output_tokens=100 prompt_tokens=1000",
				"decode context=1120 concurrency=1 mean_lengths=true status=valid total_tps=40 per_request_tps=40 itl_ms=25 output_tokens=80 prompt_tokens=1120 accept_rate=0.5",
			},
		},
		{
			"mlx-benchmark.txt", "mlx_lm.benchmark",
			" | name=Tiny-8B |  | name=mlx-lm |  | name=mlx_lm.benchmark",
			[]string{
				"prefill context=1000 concurrency=2 reply_length=64 cache=cold status=valid total_tps=500 ttft_ms=4000 peak_memory_gb=5",
				"decode context=1000 concurrency=2 reply_length=64 cache=cold status=valid total_tps=80 per_request_tps=40 ttft_ms=4000 itl_ms=25 peak_memory_gb=5",
			},
		},
		{
			"mlx-generate.txt", "mlx_lm.generate",
			" | name=Tiny-8B |  | name=mlx-lm |  | name=mlx_lm.generate",
			[]string{
				"prefill context=500 concurrency=1 mean_lengths=true cache=cold status=valid total_tps=250 ttft_ms=2000 prompt_tokens=500 peak_memory_gb=4.5",
				"decode context=500 concurrency=1 mean_lengths=true status=valid total_tps=40 per_request_tps=40 itl_ms=25 output_tokens=100 prompt_tokens=500 peak_memory_gb=4.5",
			},
		},
		{
			"ollama.jsonl", "Ollama timings",
			" | served=tiny:8b-q8_0 |  | name=ollama quantization=Q8_0 |  | name=Ollama timings",
			[]string{
				"prefill context=1000 concurrency=1 mean_lengths=true status=valid total_tps=500 ttft_ms=2000 prompt_tokens=1000",
				"decode context=1000 concurrency=1 mean_lengths=true status=valid total_tps=25 per_request_tps=25 itl_ms=40 output_tokens=100 prompt_tokens=1000",
			},
		},
		{
			"ollama.txt", "Ollama timings",
			" | served=tiny:8b |  | name=ollama |  | name=Ollama timings",
			[]string{"decode context=0 concurrency=1 status=valid total_tps=25 per_request_tps=25 itl_ms=40 output_tokens=100 prompt_tokens=40"},
		},
		{
			"sweep-bench.md", "llama-sweep-bench Markdown",
			" | name=Tiny-8B-IQ4_K |  | name=ik_llama.cpp quantization=IQ4_K | ctx-size=1024 flash-attn=on ubatch-size=512 | name=llama-sweep-bench",
			[]string{
				"prefill context=512 concurrency=1 cache=cold status=valid total_tps=1024 duration_s=0.5",
				"prefill context=1024 concurrency=1 cached_tokens=512 cache=warm status=valid total_tps=512 duration_s=1",
				"decode context=0 concurrency=1 reply_length=128 status=valid total_tps=64 per_request_tps=64 itl_ms=15.625 output_tokens=128 duration_s=2",
				"decode context=512 concurrency=1 reply_length=128 status=valid total_tps=32 per_request_tps=32 itl_ms=31.25 output_tokens=128 duration_s=4",
			},
		},
		{
			"localmaxxing.json", "LocalMaxxing",
			" | repo=acme/Tiny-8B revision=main served=tiny | type=Discrete GPU gpu=Acme X1 gpu_count=2 vram_gb=24 cpu=Acme C8 ram_gb=64 os=Debian 13 | name=vllm version=0.30.1 quantization=FP8 backend=cuda repository=https://example.com/engine build=engine:0.30.1 |  | name=llm-inference-bench version=0.8.0",
			[]string{
				"decode context=0 concurrency=1 cache=warm status=valid total_tps=91.5",
			},
		},
		{
			"run.json", "run.json",
			"2026-03-04 | name=Tiny-8B repo=acme/Tiny-8B revision=main served=tiny | type=Discrete GPU gpu=Acme X1 gpu_count=2 vram_gb=24 cpu=Acme C8 ram_gb=64 os=Debian 13 driver=580.10 power_limit_w=300 price_per_hour=0.5 detected=[gpu] | name=vllm version=0.30 quantization=FP8 backend=cuda repository=https://example.com/engine build=engine:0.30 | port=8000 | name=my-script version=1",
			[]string{
				"prefill context=4096 concurrency=1 cached_tokens=2048 cache=warm status=suspect reason=a doubt total_tps=3000.123456789",
				"decode context=0 concurrency=1 tool=my-script workload=prose status=valid total_tps=101 completed_requests=0 repeats=[{phase=decode context=0 concurrency=1 status=valid total_tps=100},{phase=decode context=0 concurrency=1 status=valid total_tps=102}]",
				"decode context=4096 concurrency=4 status=over_capacity",
				"end_to_end context=100 request_rate=0.5 output_length=50 mean_lengths=true status=error reason=a failure",
			},
		},
		{
			"serving-console.txt", "vllm bench serve console, SGLang bench_serving console",
			" | served=acme/Tiny-8B | gpu=Acme X1 |  |  | name=vllm bench serve",
			[]string{
				"end_to_end context=1000 concurrency=4 output_length=100 mean_lengths=true status=valid total_tps=160 per_request_tps=50 ttft_ms=500 itl_ms=20 active_requests=4 completed_requests=40 output_tokens=4000 duration_s=25 prompt_tokens=999.75 requests_per_s=1.6 ttft_p90_ms=640 combined_tps=1759.6000000000001 ttft_mean_ms=520 itl_mean_ms=20",
				"end_to_end context=260 concurrency=8 output_length=60 mean_lengths=true workload=random status=valid total_tps=300 ttft_ms=40 active_requests=7.5 completed_requests=50 output_tokens=3000 duration_s=10 prompt_tokens=260 latency_ms=1500 requests_per_s=5 combined_tps=1600",
			},
		},
		{
			"sglang.jsonl", "SGLang bench_serving",
			" | name=Tiny-8B served=tiny |  | name=sglang version=0.5.9 quantization=fp8 backend=cuda | attention-backend=fa3 disable-radix-cache=true quantization=fp8 tensor-parallel-size=2 | name=SGLang bench_serving",
			[]string{
				"end_to_end context=260 concurrency=8 output_length=60 mean_lengths=true workload=random status=valid total_tps=300 per_request_tps=40 ttft_ms=40 itl_ms=25 active_requests=7.5 completed_requests=50 output_tokens=3000 duration_s=10 prompt_tokens=260 latency_ms=1500 combined_tps=1600",
			},
		},
		{
			"vllm.jsonl", "vllm bench serve",
			"2026-03-04T05:06:07 | served=acme/Tiny-8B | gpu=Acme X1 | name=vllm version=0.30.1 | tensor-parallel-size=2 | name=vllm bench serve",
			[]string{
				"end_to_end context=1000 concurrency=4 output_length=100 mean_lengths=true status=valid total_tps=160 per_request_tps=50 ttft_ms=500 itl_ms=20 active_requests=4 completed_requests=40 output_tokens=4000 duration_s=25 prompt_tokens=999.75 requests_per_s=1.6 combined_tps=1759.6000000000001 ttft_mean_ms=520 itl_mean_ms=20",
				"end_to_end context=2000 request_rate=0.5 output_length=100 mean_lengths=true conditions={at_most=8} status=suspect reason=2 of 40 requests failed total_tps=50 per_request_tps=40 ttft_ms=900 itl_ms=25 completed_requests=38 output_tokens=3800 duration_s=76 failed_requests=2 prompt_tokens=2000 combined_tps=1050",
			},
		},
	}
	readtest.Equal(t, len(tests), len(readtest.FixtureNames(t)))
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			file := readtest.MustRead(t, readtest.Fixture(t, tt.name))
			readtest.Equal(t, file.Format.Name, tt.format)
			readtest.Equal(t, readtest.FactsOf(file.Records[0].Run), tt.facts)
			readtest.Equal(t, readtest.CellsOf(file), tt.cells)
			readtest.Equal(t, file.Problems, nil)
		})
	}
}
